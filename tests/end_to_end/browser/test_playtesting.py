"""A table that starts from a record, and the tools of someone who has every seat."""

from tests.support.examples import install_examples
from tests.support.hub_process import environment

BOARD = "ncnnncnnnnnnnnnnnnnnrrrrb"


def test_a_designer_starts_from_a_record_and_chooses_the_roll(visit, hub, tmp_path):
    record = tmp_path / "game.txt"
    text = f"game: detonator\noptions: start_bombs=2\ndeal:{BOARD} roll:1,1 e end"
    record.write_text(text, "utf-16")
    ann = visit("ann", phone=True)
    ann.press("Set up a table…", "Detonator")
    ann.page.get_by_label("Opponent").select_option("me")
    ann.page.get_by_text("Start from a position").click()
    ann.page.get_by_label("From a record").set_input_files(record)
    ann.page.wait_for_function("() => document.querySelector('textarea').value.endsWith('e end')")
    ann.press("Open the table")
    ann.sees("set up after 4 moves")

    ann.use_tool("Playtest…")
    ann.fill("Roll or deal", "roll:4,4")
    ann.press("Play this instead")
    ann.page.get_by_role("dialog").wait_for(state="detached")
    view = hub.client("eve").state(1)["view"]
    assert (view["dice"], view["players"][1]["bombs"]) == ([4, 4], 2)


def test_a_designer_looks_through_another_seats_eyes(start_hub, visit, tmp_path):
    hub = start_hub(env=environment(*install_examples(tmp_path / "site")))
    ann = visit("ann", hub=hub, phone=True)
    ann.set_up_table("Tricks", **{f"Player {n} (opponent)": "me" for n in (2, 3, 4)})
    ann.press("I’m Player 1")
    ann.use_tool("Playtest…")
    ann.press("See as player 2")
    ann.page.get_by_role("dialog").locator(".hand").first.wait_for()
