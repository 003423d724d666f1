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


def test_a_game_under_the_defaults_has_only_the_first_releases_options(players):
    ann, _ = players
    assert ann.create("chess")["options"] == {}
    assert ann.create("go")["options"] == {"size": 9, "komi": "7.5"}
