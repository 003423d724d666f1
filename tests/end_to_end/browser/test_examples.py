"""Each kind of board, cards and a number entry, played by touch on a phone."""

import pytest

from tests.support.examples import EditableHex, install_examples
from tests.support.hub_process import environment
from tests.support.playing import move


@pytest.fixture
def hub(start_hub, tmp_path):
    return start_hub(env=environment(*install_examples(tmp_path / "site")))


def test_hexagons_points_edges_and_cards_are_tapped_where_they_lie(visit):
    ann = visit("ann", phone=True)
    ann.page.get_by_role("button", name="Hex").locator("[data-shape=hexagons]").wait_for()

    assert ann.page.get_by_role("region", name="Here now").bounding_box()["y"] < 2000

    ann.press("Play the computer", "Hex")
    ann.play("e5")
    ann.press("Play it")  # a cell this small is easy to miss
    ann.reaches(2)
    ann.sees_cell("e5", "x")
    ann.check_view()

    ann.go("#lobby")
    ann.press("Play the computer", "Nine Men's Morris")
    ann.play("d2")
    ann.reaches(2)
    ann.sees_cell("d2", "x")
    assert len(ann.marked("legal")) == 22

    ann.go("#lobby")
    ann.press("Play the computer", "Dots and Boxes")
    ann.play("a2")
    ann.reaches(2)
    ann.sees_cell("a2", "line")

    ann.go("#lobby")
    ann.press("Play the computer", "Tricks")
    ann.arrives_at(table=4)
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


def test_a_preset_is_picked_and_bids_are_made_at_once(visit, hub):
    ann, bob = visit("ann", phone=True), hub.client("bob")
    ann.press("Set up a table…", "Auction")
    ann.page.get_by_label("Way to play").select_option("duel")
    ann.check_view()
    ann.press("Open the table")
    table = ann.table
    ann.sees("duel")
    bob.join(table)
    ann.fill("Your bid", "23")
    move(bob, table, "5")
    ann.sees("has chosen")
    ann.check_view()
    ann.press("Play")  # what was typed has outlasted bob's choice
    ann.sees("Bids: ann $23, bob $5.")
    for _ in range(5):
        ann.press("Play")
        ann.sees("you chose 0")
        move(bob, table, "0")
    ann.sees("2nd, 0 points")


def test_an_edited_plugin_shows_without_leaving_the_page(visit, start_hub, tmp_path):
    plugin = EditableHex(tmp_path / "editable")
    ann = visit("ann", hub=start_hub("--reload", env=plugin.environment))
    ann.press("Play the computer", "Hex")
    ann.play("e5")
    ann.reaches(2)
    plugin.edit('"top to bottom"', '"north to south"')
    ann.sees("north to south")
    plugin.edit('STONES = "xo"', 'STONES = "xz"')
    ann.sees("Can’t show this table")
    with ann.page.expect_download() as download:
        ann.press("Save record")
    assert "\ne5 " in download.value.path().read_text()
    plugin.edit('STONES = "xz"', 'STONES = "xo"')
    ann.sees_cell("e5", "x")
