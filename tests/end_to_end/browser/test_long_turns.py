"""A turn of several steps under a finger, and rules with pictures."""

from tests.support.examples import install_test_game
from tests.support.hub_process import environment


def test_walking_far_stepping_back_aiming_and_a_hint(visit, hub):
    ann, bob = visit("ann", phone=True), hub.client("bob")
    table = bob.create("detonator", {"board": "meadow", "start_bombs": 1, "blasts": 3}, seat=1)[
        "table"
    ]
    ann.go(f"#table/{table}")
    ann.press("Join")
    ann.play("a3")
    ann.reaches(4)
    ann.press("Step back")
    ann.reaches(3)
    ann.press("Step back")
    ann.reaches(2)
    assert not ann.button("Step back").count()

    ann.play("a2")
    ann.press("Bomb on a1")
    ann.press("East")
    assert ann.marked("preview") == {"a1", "b1", "c1"} and bob.state(table)["ply"] == 2
    ann.press("South")
    ann.press("Play it")
    ann.reaches(3)
    assert bob.state(table)["view"]["bombs"] == {"a1": "s"}

    ann.use_tool("Rules")
    ann.sees("after three blasts")
    ann.sees_no("Type n, e, s or w")
    ann.check_view()
    ann.press("Close")
    ann.press("Hint")
    ann.press("Play it")
    ann.sees("bob to move")


def test_a_hint_spells_out_the_whole_turn_and_one_tap_plays_it(visit, start_hub, tmp_path):
    hub = start_hub(env=environment(*install_test_game(tmp_path / "site", "stairs")))
    ann, bob = visit("ann", hub=hub, phone=True), hub.client("bob")
    bob.join(table := ann.set_up_table("Stairs"))
    ann.press("Hint")
    ann.sees("Hint: play jump, then step, then rest.")
    ann.press("Play it")
    ann.sees("bob to move")
    assert bob.state(table)["view"] == {"moves": ["jump", "step", "rest"]}
