"""Equality, size and views."""

import pickle
import tracemalloc
from random import Random

import pytest

from kaboard import load_game
from kaboard.records.history import History
from kaboard_kit import check_game
from tests.clients.kit.tools import need_extra
from tests.plugins.openspiel.support import KO, NAMES, after, cells

need_extra("openspiel", "pyspiel")


@pytest.mark.parametrize(
    ("game", "one", "other"),
    [
        ("chess", "e4 e5 d4 d5", "d4 d5 e4 e5"),
        ("chess", "Nf3 Nf6 Nc3 Nc6 e4", "Nc3 Nc6 Nf3 Nf6 e4"),
        ("chess", "e3 e6 e4 e5", "e4 e5"),
        ("go", "d4 e5 c3", "c3 e5 d4"),
        ("othello", "d3 c3 c4", "c4 c3 d3"),
        ("connect_four", "1 2 3", "3 2 1"),
    ],
)
def test_a_transposition_is_the_same_position(game, one, other):
    assert len({after(game, one).position, after(game, other).position}) == 1


@pytest.mark.parametrize(
    ("game", "one", "other"),
    [
        ("chess", "", "Nf3 Nf6 Ng1 Ng8"),
        ("chess", "e4 e5 Nf3 Nc6", "Nf3 Nc6 e4 e5"),
        ("chess", "e4 a6 e5 d5", "e4 d5 e5 a6"),
        ("chess", "e4 e5 Ke2 Ke7 Ke1 Ke8 a3", "e4 e5 a3"),
        ("go", "d4 pass c3 e5", "d4 e5 c3 pass"),
        ("go", KO, "b1 c1 a2 d2 b3 b2 c2 c3 e5"),
        ("connect_four", "1 2", "2 1"),
    ],
)
def test_positions_with_different_futures_differ(game, one, other):
    assert after(game, one).position != after(game, other).position


def test_options_make_a_difference():
    go = load_game("go")
    assert go.start() == go.start(komi="7.5") != go.start(komi="0.5")


@pytest.mark.parametrize(
    ("game", "options"), [("go", {"size": 9, "komi": "7.5"}), ("chess", {}), ("othello", {})]
)
def test_the_view_of_a_stored_game_gains_no_option(game, options):
    view = after(game).position.view(0)
    assert view["options"] == options
    assert view.keys() - {"fen"} == {"options", "board", "actions", "to_move"}


def test_marking_dead_stones_keeps_the_contract():
    club = {**load_game("go").presets["club"], "size": 5}
    assert check_game("go", games=3, options=club).moves > 0


def long_game_of_go(moves):
    history, rng = History(load_game("go").start(size=19)), Random(0)
    for _ in range(moves):
        history = history.play(rng.choice(history.position.legal()[:-1]))
    return history


def test_a_long_game_of_go_is_small_and_can_be_pickled():
    long_game_of_go(1)
    tracemalloc.start()
    history = long_game_of_go(400)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 400_000
    assert pickle.loads(pickle.dumps(history.position)) == history.position


@pytest.mark.parametrize(("game", "moves"), [("go", "d4 e5 c3"), ("chess", "e4 e5 Nf3")])
def test_scenes_share_the_cells_that_didnt_change(game, moves):
    history = after(game, moves)
    now, before = (cells(each.scene(None, NAMES)) for each in (history, history.earlier))
    assert 0 < sum(now[name] is not before[name] for name in now) <= 4
