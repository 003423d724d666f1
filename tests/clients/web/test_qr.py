import re

import segno

from kaboard_web.qr import terminal_qr

URL = "http://192.168.1.20:7780/"


def test_the_terminal_code_has_every_module_inside_a_light_border():
    lines = re.sub(r"\x1b\[[\d;]*m", "", terminal_qr(URL)).split("\n")
    rows = [[int(c in dark) for c in line] for line in lines for dark in ("▀█", "▄█")]
    modules = [list(row) for row in segno.make_qr(URL).matrix]
    assert [row[2:-2] for row in rows[2:-3]] == modules
    assert sum(map(sum, rows)) == sum(map(sum, modules))


def test_every_line_sets_its_own_colours_and_puts_them_back():
    for line in terminal_qr(URL).split("\n"):
        assert re.fullmatch(r"\x1b\[30;107m[ ▀▄█]{29}\x1b\[0m", line)
