"""QR codes of the page's address, for a terminal and for the page itself."""

import functools
import io

import segno

_BLACK_ON_WHITE, _RESET = "\x1b[30;107m", "\x1b[0m"
_HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_TERMINAL_BORDER = 2


def terminal_qr(url: str) -> str:
    """Lines of half blocks. They set their own colours, so they scan in a dark or a light theme."""
    rows = [tuple(row) for row in segno.make_qr(url).matrix_iter(border=_TERMINAL_BORDER)]
    rows.append((0,) * len(rows))  # a code has an odd number of rows
    lines = (
        "".join(_HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
    return "\n".join(f"{_BLACK_ON_WHITE}{line}{_RESET}" for line in lines)


@functools.lru_cache(maxsize=64)
def svg_qr(url: str) -> bytes:
    document = io.BytesIO()
    # Any mask scans, and trying all eight would hold up the hub for four times as long.
    segno.make_qr(url, mask=2).save(document, kind="svg", border=3, light="white", omitsize=True)
    return document.getvalue()
