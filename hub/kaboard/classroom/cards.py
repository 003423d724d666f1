"""A page of cards to print and cut up, each with a name, its password and a QR code."""

from collections.abc import Iterable
from html import escape
from urllib.parse import quote

import segno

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
  b {{ font-size: 14pt; }}
  code {{ font-size: 16pt; letter-spacing: 0.08em; }}
</style>
{cards}
</html>
"""
_CARD = """<section>{code}<dl>
<dt>Name</dt><dd><b>{name}</b></dd>
<dt>Password</dt><dd><code>{password}</code></dd>
<dt>Scan the code, or go to</dt><dd>{url}</dd>
</dl></section>"""


def cards_page(passwords: Iterable[tuple[str, str]], url: str) -> str:
    """`passwords` has a name and its password for each card, and `url` is the hub's page."""
    return _PAGE.format(cards="\n".join(_card(*person, url) for person in passwords))


def _card(name: str, password: str, url: str) -> str:
    # A browser keeps what follows the # to itself, so the password reaches no log.
    link = f"{url}#card/{quote(name)}/{quote(password)}"
    # Trying all eight masks would take most of the time, and any of them scans.
    code = segno.make_qr(link, mask=2).svg_inline(border=2, omitsize=True)
    return _CARD.format(code=code, name=escape(name), password=escape(password), url=escape(url))
