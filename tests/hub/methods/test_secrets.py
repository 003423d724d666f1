"""No request tells anything of a move that doesn't stand. The ships are on `a` and `b`."""

import pytest

from kaboard_sdk import HubError
from tests.support.examples import registry_with_examples
from tests.support.local_hub import LocalHub
from tests.support.playing import move, refused, start_game


@pytest.fixture
def hub(tmp_path):
    with LocalHub(tmp_path, registry=registry_with_examples("fleet", "duel")) as hub:
        yield hub


@pytest.fixture
def players(hub):
    return hub.client("ann"), hub.client("bob")


def answer(request):
    try:
        return request()
    except HubError as error:
        return error.code, str(error)


@pytest.mark.parametrize("then", ["{}", "b", "f", "nonsense"])
def test_a_second_shot_is_answered_alike_after_a_hit_and_a_miss(players, then):
    ann, table = players[0], start_game(*players, "fleet")
    lines = [[first, then.format(first)] for first in ("a", "c")]
    read = {answer(lambda line=line: ann.read(table, " ".join(line))) for line in lines}
    moved = {answer(lambda line=line: move(ann, table, line)) for line in lines}
    assert len(read) == len(moved) == 1
    assert "one at a time" in read.pop()[1]
    assert ann.state(table)["ply"] == 1


def test_one_move_is_read_and_refused_as_ever(players):
    ann, table = players[0], start_game(*players, "fleet")
    move(ann, table, "a")
    assert [ann.read(table, cell)["confirm"] for cell in "Bc"] == ["For the win?"] * 2
    with refused("illegal_move", "fire at a new cell"):
        move(ann, table, ["a", "b"])


@pytest.mark.parametrize("shot", ["a", "c"])
def test_a_shot_cannot_be_undone(players, shot):
    table = start_game(*players, "fleet")
    move(players[0], table, shot)
    with refused("not_allowed", "hidden"):
        players[0].undo(table)


def test_the_computer_agrees_to_no_undo(hub, players):
    table = players[0].create("duel", opponents=["easy"])["table"]
    move(players[0], table, players[0].state(table)["legal"][0])
    with refused("not_allowed", "secrets"):
        players[0].undo(table)


def test_people_can_undo_a_move_that_showed_nothing(players):
    table = start_game(*players, "duel")
    move(players[0], table, players[0].state(table)["legal"][0])
    players[0].undo(table)
    assert players[1].undo(table)["ply"] == 1
