"""Each kind of board, cards and a number entry, played by touch on a phone."""

import pytest

from tests.support.examples import install_examples
from tests.support.hub_process import environment


@pytest.fixture
def hub(start_hub, tmp_path):
    return start_hub(env=environment(*install_examples(tmp_path / "site")))


def test_hexagons_edges_and_cards_are_tapped_where_they_lie(visit):
    ann = visit("ann", phone=True)
    ann.page.get_by_role("article", name="Hex").locator("[data-shape=hexagons]").wait_for()

    ann.press("Play the computer", "Hex")
    ann.play("e5")
    ann.press("Play it")  # a cell this small is easy to miss
    ann.reaches(2)
    ann.sees_cell("e5", "x")
    ann.check_view()

    ann.go("#lobby")
    ann.press("Play the computer", "Dots and Boxes")
    ann.play("a2")
    ann.reaches(2)
    ann.sees_cell("a2", "line")

    ann.go("#lobby")
    ann.press("Play the computer", "Tricks")
    ann.press("More")
    ann.press("Play")
    ann.sees("0 of 1")
    ann.sees("Pick a marked card.")
    cards = ann.marked("legal")
    assert len(cards) == 7
    ann.check_view()
    ann.play(min(cards))
    ann.page.get_by_role("row", name="Your hand").locator(f'[data-cell="{min(cards)}"]').wait_for(
        state="detached"
    )
