"""The examples in the rules text, the rules page and the opponents' page are true."""

import doctest
import re
from pathlib import Path

import pytest

from tests.plugins.boomboom.support import GAME, from_rows

PAGE = Path(__file__).parents[3] / "docs" / "boomboom.md"


@pytest.mark.parametrize(
    "text", [GAME.rules, PAGE.read_text(encoding="utf-8")], ids=["rules", "page"]
)
def test_the_picture_of_an_explosion(text):
    pairs = re.findall(r"\d((?: [.xo]){5}) [ >-]+ \d((?: [.xo]){5})", text)
    before, after = ([row.replace(" ", "") for row in side] for side in zip(*pairs, strict=True))
    assert from_rows(*before).play("b2").view(0)["board"] == after


@pytest.mark.parametrize("name", ["boomboom.md", "opponents.md"])
def test_the_python_example(name):
    results = doctest.testfile(str(PAGE.with_name(name)), module_relative=False)
    assert results.attempted and not results.failed


def test_the_rules_fit_a_terminal():
    assert max(map(len, GAME.rules.splitlines())) <= 78
    assert GAME.rules.isascii()
