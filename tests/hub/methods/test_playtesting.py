"""A table that starts from given moves, and what someone who has every seat may do."""

from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

import pytest

from kaboard.registry import GameFile, Registry
from tests.support.local_hub import LocalHub
from tests.support.playing import SHORT_GAME, move, refused

CLIMB = GameFile(Path(__file__).parents[3] / "examples" / "climb.py")
WATERHOLE = EntryPoint("waterhole", "examples.waterhole.kaboard_waterhole", "kaboard")
REGISTRY = Registry([*entry_points(group="kaboard"), WATERHOLE, CLIMB])
BOARD = "deal:ncnnncnnnnnnnnnnnnnnrrrrb"
HANDS = ["deal:mouse,frog,monkey,zebra,rhino", "deal:rabbit,meerkat,hyena,leopard,elephant"]


@pytest.fixture
def hub(tmp_path):
    with LocalHub(tmp_path, registry=REGISTRY) as hub:
        yield hub


def moves_at(client, table):
    return client.read_record(client.record(table))["moves"]


def test_a_table_starts_from_a_record_and_everyone_is_told(hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    ann.register("ann's password"), bob.register("bob's password")
    recorded = ann.read_record("game: boomboom\noptions: size=4\n1. B3 d2 2. a3")
    table = ann.create(**recorded)["table"]
    assert [listing["set_up"] for listing in bob.tables()] == [3]
    assert bob.waiting("boomboom") == [] and bob.seek("boomboom", {"size": 4})["table"] != table
    state = bob.join(table)
    assert (state["ply"], state["to_move"], state["set_up"], state["rated"]) == (3, 1, 3, False)
    assert "set up" in state["unrated"] and "has_every_seat" not in state
    with refused("not_allowed"):
        bob.undo(table)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(hub, encoding):
    ann, text = hub.client("ann"), "game: boomboom\nplayers: Zoë René\nb3 d2"
    assert ann.read_record(data=text.encode(encoding))["moves"] == ["b3", "d2"]
    with refused("bad_request"):
        ann.read_record()


def test_what_is_tapped_for_a_move_may_be_typed(hub):
    ann = hub.client("ann")
    ann.create("waterhole", fill="me", moves=HANDS)
    assert ann.read(1, "Zebra (7)")["moves"] == ["zebra"]
    with refused("illegal_move"):
        ann.read(1, "elephant (12)")


@pytest.mark.parametrize(
    ("moves", "code", "words"),
    [(["b3", "c3"], "illegal_move", "move 2, c3"), (SHORT_GAME, "not_allowed", "over")],
)
def test_moves_that_lead_to_no_game_open_no_table(hub, moves, code, words):
    ann = hub.client("ann")
    with refused(code, words):
        ann.create("boomboom", {"size": 4}, moves=moves)
    assert ann.tables() == []


def test_a_long_opening(hub):
    moves = [BOARD, *["roll:1,1", "end"] * 2000]
    assert hub.client("ann").create("detonator", fill="me", moves=moves)["ply"] == 4002


@pytest.mark.parametrize("opponent", ["", "easy", "bob"])
def test_a_game_with_secrets_is_set_up_only_by_someone_with_every_seat(hub, opponent):
    with refused("not_allowed", "every seat"):
        hub.client("ann").create("waterhole", opponents=[opponent], moves=HANDS)


def test_whoever_has_every_seat_sees_through_each_and_steps_back(hub):
    ann, eve = hub.client("ann"), hub.client("eve")
    state = ann.create("waterhole", fill="me", moves=[*HANDS, "mouse"])
    assert state["has_every_seat"] and state["view"]["hand"][-1] == "elephant"
    assert ["zebra" in str(ann.scene(1, seat=seat)) for seat in (0, 1)] == [True, False]
    assert "zebra" not in str([eve.watch(1), eve.record(1), eve.scene(1), eve.log(1), eve.tables()])
    assert ann.undo(1)["ply"] == 2
    with refused("bad_request"):
        ann.scene(1, seat=2)


def test_whoever_has_every_seat_chooses_the_luck_and_it_is_kept(tmp_path):
    with LocalHub(tmp_path, registry=REGISTRY) as hub:
        ann = hub.client("ann")
        ann.create("detonator", fill="me", clock="5+3")
        ann.chance(1, [BOARD])
        found = ann.chance(1, ["roll:4,4"])
        assert (found["latest"], len(found["outcomes"])) == ([BOARD, "roll:4,4"], 16)
        move(ann, 1, ann.read(1, "e end roll:1,1")["moves"])
        move(ann, 1, "s")
        with refused("not_allowed", "no roll or deal"):
            ann.chance(1, ["roll:2,2"])
        assert [ann.undo(1)["ply"] for _ in range(2)] == [5, 2]
        with refused("illegal_move"):
            ann.chance(1, ["roll:9,9"])
        ann.chance(1, ["roll:3,2"])
        secret = ann.welcome["secret"]
    with LocalHub(tmp_path, registry=REGISTRY) as hub:
        ann = hub.client("ann", secret)
        assert moves_at(ann, 1) == [BOARD, "roll:3,2"] and ann.state(1)["view"]["points"] == 5


@pytest.mark.parametrize("opponent", ["bob", "easy"])
def test_nobody_else_ever_can(hub, opponent):
    ann, bob = hub.client("ann"), hub.client("bob")
    ann.create("detonator", opponents=[opponent])
    if opponent == "bob":
        bob.join(1)
    for person in ann, bob:
        with refused("not_allowed", "every seat"):
            person.chance(1, ["roll:4,4"])
        with refused("not_allowed", "every seat"):
            person.scene(1, seat=1)
    with refused("illegal_move", "your turn ends"):
        move(ann, 1, ["end", "roll:1,1"])


def test_a_cooperative_game_that_nobody_wins_is_lost(hub):
    ann = hub.client("ann")
    ann.create("climb", {"summit": 30}, fill="me", moves=["rest"] * 7)
    move(ann, 1, ["climb", "roll:6"])
    state = ann.state(1)
    assert (state["result"]["all_lost"], state["result"]["scores"]) == (True, [6, 6])
    assert state["outcome"] == ann.history()[0]["outcome"] == "lost"


def test_a_table_that_was_undone_into_its_opening_survives_a_restart(hub):
    ann = hub.client("ann")
    ann.create("boomboom", {"size": 4}, fill="me", moves=SHORT_GAME[:3])
    before = ann.undo(1)
    hub.restart()
    ann = hub.client("ann", ann.welcome["secret"])
    assert before["ply"] == 2 and ann.state(1) == before
    ann.resign(1)
    assert [game["table"] for game in ann.history()] == [1]


@pytest.mark.parametrize("text", ["", "b3 d2", "game: boomboom\nb3 b3 b3 zz"])
def test_a_file_that_is_no_record_is_refused_with_the_reason(hub, text):
    with refused("bad_request"):
        hub.client("ann").read_record(text)
