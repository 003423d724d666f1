import functools
import itertools
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kaboard
from kaboard_boomboom.board import SIZES
from kaboard_boomboom.kernel import MAX_DEPTH, WIN
from tests.plugins.boomboom.support import (
    C_PATHS,
    GAME,
    VERSIONS,
    after,
    kernel_for,
    on_kernel,
    positions,
    random_game,
    seeded,
)

NO_LIMIT = 2**63


def never():
    return False


def after_polls(count):
    polls = itertools.count(1)
    return lambda: next(polls) >= count


def ask(search, position, depth, goal):
    search.begin(position.own, position.other, depth, goal)
    return search.resume(NO_LIMIT)


def minimax(position, depth):
    if position.result:
        return -WIN
    if depth == 0:
        return ask(position.kernel.search(0), position, 0, 0)
    return max(-minimax(position.play(move), depth - 1) for move in position.legal())


@functools.cache
def is_won(position):
    return any(not is_won(position.play(move)) for move in position.legal())


@pytest.mark.parametrize("version", VERSIONS)
@seeded
@given(positions(range(4, 6)), st.integers(1, 2))
def test_a_shallow_search_brackets_the_score_of_plain_minimax(version, position, depth):
    score = minimax(position, depth)
    kernel = kernel_for(version, position.kernel.board.size)
    if score > -WIN:
        assert ask(kernel.search(8), position, depth, score) == score
    if score < WIN:
        assert ask(kernel.search(8), position, depth, score + 1) == score


@pytest.mark.parametrize("version", VERSIONS)
def test_a_win_or_a_loss_is_proven_though_some_moves_get_only_a_glance(version):
    rng, proofs = Random(1), []
    for _ in range(20):
        for position in random_game(4, rng)[2:]:
            search = kernel_for(version, 4).search(8)
            for depth, goal in itertools.product(range(3, 7), (1 - WIN, 0, WIN)):
                if abs(score := ask(search, position, depth, goal)) == WIN:
                    assert is_won(position) == (score == WIN)
                    proofs.append(score)
    assert min(proofs.count(WIN), proofs.count(-WIN)) > 100


def pauses(search, position, last_depth, goal):
    """What an observer sees at every pause, in a series of ever deeper questions."""
    seen, limit = [], 0
    for depth, raised in itertools.product(range(last_depth + 1), (0, 2)):
        search.begin(position.own, position.other, depth, goal + raised)
        answer = None
        while answer is None and limit < 6000:
            limit += 200
            answer = search.resume(limit)
            seen.append((answer, search.work))
        if answer is None:
            break
    return seen


@pytest.mark.parametrize("path", C_PATHS)
@seeded
@given(positions(), st.integers(-5, 5), st.sampled_from([0, 3, 12]))
def test_c_and_python_agree_on_every_answer_pause_and_count(path, position, goal, table_bits):
    size = position.kernel.board.size
    in_c, in_python = (
        pauses(kernel_for(version, size).search(table_bits), position, 8, goal)
        for version in (path, "python")
    )
    assert in_c == in_python


@pytest.mark.parametrize("path", C_PATHS)
def test_c_refuses_a_depth_that_its_stack_cannot_hold(path):
    with pytest.raises(ValueError, match="depth"):
        kernel_for(path, 8).search(0).begin(0, 0, MAX_DEPTH + 1, 0)


@pytest.mark.parametrize("version", VERSIONS)
def test_hard_wins_every_won_position_and_then_stops_by_itself(version):
    rng = Random(1)
    games = [random_game(4, rng)[2:] for _ in range(15)]
    games += [random_game(5, rng)[7:] for _ in range(10)]
    won = [position for game in games for position in game if is_won(position)]
    assert len(won) > 50
    for position in won:
        assert not is_won(position.play(on_kernel(version, position).search("hard", never, rng)))


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_search_told_to_stop_gives_a_legal_move_at_once(version, level):
    polls = []

    def at_once():
        polls.append(True)
        return True

    for size in SIZES:
        polls.clear()
        position = on_kernel(version, after("b2 d4", size))
        assert position.search(level, at_once, Random(size)) in position.legal()
        assert len(polls) <= 1


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_seed_repeats_the_lower_levels_on_every_kernel(level):
    for seed, position in enumerate(random_game(8, Random(2))[:-1]):
        moves = {on_kernel(v, position).search(level, never, Random(seed)) for v in VERSIONS * 2}
        assert len(moves) == 1


def test_the_computer_varies_its_openings():
    start = GAME.start()
    assert len({kaboard.computer_move(start, "medium:60s", rng=Random(n)) for n in range(20)}) > 2


def choose(position, level, rng):
    if level == "random":
        return rng.choice(position.legal())
    return position.search(level, after_polls(10) if level == "hard" else never, rng)


@pytest.mark.parametrize(
    ("level", "below", "games"),
    [
        ("easy", "random", 300),
        ("medium", "easy", 40),
        pytest.param(
            "hard", "medium", 30, marks=pytest.mark.skipif(not GAME.native, reason="slow in Python")
        ),
    ],
)
def test_each_level_beats_the_one_below(level, below, games):
    rng = Random(1)
    wins = 0
    for game in range(games):
        position, seat = GAME.start(), game % 2
        while position.result is None:
            player = level if position.to_move == seat else below
            position = position.play(choose(position, player, rng))
        wins += seat in position.result.winners
    assert wins >= 0.7 * games
