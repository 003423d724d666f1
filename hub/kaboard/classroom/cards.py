"""A page of cards to print and cut up, each with a name, its password and a QR code."""

import re
from collections.abc import Callable
from html import escape, unescape
from urllib.parse import quote

import segno

from kaboard.protocol.host import Cards, MemberCard

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>kaboard cards</title>
<style>
  body {{ display: grid; grid-template-columns: 1fr 1fr; margin: 0; font: 11pt sans-serif; }}
  section {{ display: flex; gap: 4mm; align-items: center; padding: 5mm; break-inside: avoid;
    border: 1px dashed #888; overflow-wrap: anywhere; }}
  svg {{ flex: none; width: 32mm; }}
  dl, dd {{ margin: 0; }}
  dt {{ margin-top: 1.5mm; font-size: 8pt; }}
  dl {{ flex: 1; }}
  .group {{ float: right; }}
  b {{ font-size: 14pt; }}
  code {{ font-size: 16pt; letter-spacing: 0.08em; }}
</style>
{cards}
</html>
"""
_CARD = """<section>{code}<dl>
<dt>Name <span class="group">{group}</span></dt><dd><b>{name}</b></dd>
<dt>Password</dt><dd><code>{password}</code></dd>
<dt>Scan the code, or go to</dt><dd>{url}</dd>{otherwise}
</dl></section>"""


def cards_page(cards: Cards) -> str:
    url, address_url = cards["url"], cards["address_url"]
    otherwise = f"<dt>If that fails, try</dt><dd>{escape(address_url)}</dd>" * (url != address_url)
    return _PAGE.format(cards="\n".join(_card(card, url, otherwise) for card in cards["cards"]))


def without_cards(page: str, is_unwanted: Callable[[str], bool]) -> str:
    """The page without the cards that have an unwanted name."""
    card = re.compile(r"<section>.*?<b>(.*?)</b>.*?</section>", re.DOTALL)
    return card.sub(lambda found: "" if is_unwanted(unescape(found[1])) else found[0], page)


def _card(card: MemberCard, url: str, otherwise: str) -> str:
    # The link holds no password, since a browser keeps every link in its history.
    link = f"{url}#card/{quote(card['name'])}"
    # Trying all eight masks would take most of the time, and any of them scans.
    code = segno.make_qr(link, mask=2).svg_inline(border=2, omitsize=True)
    texts = {key: escape(str(value)) for key, value in card.items()}
    return _CARD.format(code=code, url=escape(url), otherwise=otherwise, **texts)
