"""Starting from given moves, and the commands of someone who has every seat."""

import pytest

from tests.clients.telnet.people import Person
from tests.support.examples import registry_with_examples
from tests.support.hub_process import run_kaboard
from tests.support.local_hub import LocalHub


@pytest.fixture
def hub(tmp_path):
    with LocalHub(tmp_path, registry=registry_with_examples()) as hub:
        yield hub


def test_a_table_starts_after_typed_moves_and_is_listed_as_set_up(local_hub):
    ann, bob = Person(local_hub, "ann"), Person(local_hub, "bob")
    assert "move 2, c3, is illegal" in ann.type("new boomboom size=4 after b3 c3")
    ann.type("new boomboom size=4 second AFTER b3 d2 a3")
    assert "set up" in bob.type("tables")
    assert "set up" in bob.type("join 1")
    state = local_hub.client("eve").state(1)
    assert (state["ply"], state["players"][1]["name"]) == (3, "ann")


def test_the_dice_are_chosen_and_undone(local_hub):
    ann, eve = Person(local_hub, "ann"), local_hub.client("eve")
    ann.type('new detonator board="ncnnn nrrrn nrkrn nrrrn nnnsb" vs me')
    assert "roll:4,3" in ann.type("chance")
    ann.type("chance roll:4,4")
    ann.type("e end roll:1,1")
    assert eve.state(1)["view"]["dice"] == [1, 1]
    ann.type("undo")
    assert eve.state(1)["view"]["dice"] == [4, 4]


def test_only_someone_with_every_seat_peeks(hub):
    ann = Person(hub, "ann")
    ann.type("new tricks players=3 vs me me")
    first, second = ann.type("peek 1"), ann.type("peek 2")
    assert "As player 2" in second and first.split("As player")[0] != second.split("As player")[0]
    ann.type("new tricks players=3 vs easy")
    assert "every seat" in ann.type("peek 2")


@pytest.mark.parametrize(
    ("suffix", "status", "words"),
    [(":3", 0, "b3 d2 a3 d4"), ("", 1, "with :6 or less"), (":8", 1, "has 7 moves")],
)
def test_play_goes_on_from_a_record(tmp_path, suffix, status, words):
    (record := tmp_path / "game.txt").write_text(
        "game: boomboom\noptions: size=4\nb3 d2 a3 d4 b1 d4 b1"
    )
    done = run_kaboard("play", "boomboom", "--from", f"{record}{suffix}", input="d4\nrecord\n")
    assert (done.returncode, words in done.stdout + done.stderr) == (status, True), done


def test_a_game_that_has_ended_is_taken_up_again_with_every_seat(local_hub):
    ann = Person(local_hub, "ann")
    ann.type("new boomboom size=4 vs me after b3 d2 a3 d4 b1 d4")
    ann.type("b1")
    ann.type("retry 1 5 vs ME")
    state = local_hub.client("eve").state(2)
    assert (state["ply"], [player["name"] for player in state["players"]]) == (5, ["ann", "ann"])
