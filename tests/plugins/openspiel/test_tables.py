"""These games at a hub."""

import pytest

from kaboard.registry import installed
from tests.clients.kit.tools import need_extra
from tests.clients.telnet.people import Person
from tests.support.local_hub import LocalHub
from tests.support.playing import move, refused, start_game

need_extra("openspiel", "pyspiel")

BLACK_IS_STRIPPED = """
Nh3 g5 Nxg5 e6 Nxf7 e5 Nxd8 Nc6 Nxb7 Na5 Nxa5 Ba3 bxa3 Bb7 Nxb7 a5 Nxa5 c6 Nxc6 Ra5 Nxe5 Rc5
Nxd7 Rc3 Nxc3 Nf6 Nxf6+ Kf7 Nxh7 Rf8 Nxf8 Kf6
"""
"""Black is left with a lone king, and White is to move."""


@pytest.fixture
def local_hub(tmp_path):
    with LocalHub(tmp_path, registry=installed()) as hub:
        yield hub


@pytest.fixture
def players(local_hub):
    return local_hub.client("ann"), local_hub.client("bob")


def play(players, table, moves):
    for ply, each in enumerate(moves.split()):
        move(players[ply % 2], table, each)


@pytest.mark.parametrize(
    ("moves", "winners", "text"),
    [
        ("e4 e5", [1], "ann ran out of time."),
        (BLACK_IS_STRIPPED, [], "ann ran out of time, but bob could not have won."),
        (f"{BLACK_IS_STRIPPED} a4", [0], "bob ran out of time."),
    ],
    ids=["an army", "a lone king", "the lone king's own flag"],
)
def test_a_flag_loses_only_to_a_side_that_could_mate(local_hub, players, moves, winners, text):
    play(players, table := start_game(*players, "chess", clock="1+0"), moves)
    local_hub.pass_time(61)
    result = players[0].state(table)["result"]
    assert (result["winners"], result["reason"], result["text"]) == (winners, "time", text)


def test_a_table_is_saved_in_its_games_own_format(players):
    ann, bob = players
    chess = next(game for game in ann.games() if game["name"] == "chess")
    assert (chess["seats"], chess["formats"]) == (["White", "Black"], ["pgn"])
    play(players, table := start_game(ann, bob, "chess"), "e4 e5")
    assert ann.record(table, "PGN").endswith("\n1. e4 e5 *\n")
    bob.resign(table)
    pgn = ann.record(table, "pgn")
    assert '[White "ann"]\n[Black "bob"]\n[Result "1-0"]' in pgn
    with refused("bad_request", "record or pgn"):
        ann.record(table, "sgf")


def test_a_terminal_writes_out_the_same_formats(local_hub, players):
    play(players, table := start_game(*players, "go"), "e5 a1")
    assert ";B[ee];W[ai])" in Person(local_hub, "cy").type(f"record {table} SGF").replace("\n", "")


@pytest.mark.parametrize(
    ("game", "preset"), [("go", "club"), ("chess", "club"), ("detonator", "classic")]
)
def test_whoever_seeks_a_game_gets_the_right_rules(players, game, preset):
    ann, bob = players
    assert ann.seek(game, preset=preset)["table"] == bob.seek(game)["table"]


@pytest.mark.parametrize(
    ("game", "options", "rated"),
    [
        ("go", {"komi": 6.5}, True),
        ("go", {"komi": 60}, False),
        ("go", {"handicap": 4}, False),
        ("go", {"stones": "e5"}, False),
        ("chess", {"fen": "6k1/8/6K1/8/8/8/8/R7 w - - 0 1"}, False),
        ("detonator", {"board": "nbnnn" * 4 + "rrrrr"}, False),
    ],
)
def test_a_head_start_is_never_rated_even_in_a_rematch(players, game, options, rated):
    ann, bob = players
    ann.register("ann's password"), bob.register("bob's password")
    table = ann.create(game, options)["table"]
    assert bob.join(table)["rated"] == rated
    ann.resign(table), ann.rematch(table)
    assert bob.rematch(table)["rated"] == rated
