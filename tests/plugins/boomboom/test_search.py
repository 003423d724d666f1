import functools
import itertools
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kaboard
from kaboard_boomboom.board import SIZES
from kaboard_boomboom.kernel import MAX_DEPTH, WIN
from kaboard_boomboom.kernel.evaluation import net_for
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


def ask(search, position, depth, alpha=-WIN, beta=WIN):
    search.begin(position.own, position.other, depth, alpha, beta)
    return search.resume(NO_LIMIT)


def minimax(position, depth):
    if depth == 0 or position.result:
        return position.kernel.evaluate(None, position.own, position.other)
    return max(-minimax(position.play(move), depth - 1) for move in position.legal())


@functools.cache
def is_won(position):
    return any(not is_won(position.play(move)) for move in position.legal())


@pytest.mark.parametrize("version", VERSIONS)
@seeded
@given(positions(range(4, 9)))
def test_a_search_of_one_move_gives_the_score_and_the_move_of_plain_minimax(version, position):
    search = kernel_for(version, position.kernel.board.size).search(8, None)
    score = minimax(position, 1)
    assert ask(search, position, 1) == score
    if not position.result:
        move = position.kernel.board.names[search.best_square]
        assert -minimax(position.play(move), 0) == score


@pytest.mark.parametrize("version", VERSIONS)
def test_a_win_or_a_loss_is_proven_though_late_moves_are_reduced(version):
    rng, proofs = Random(1), []
    windows = ((-WIN, WIN), (-WIN, 1 - WIN), (-1, 0), (WIN - 1, WIN))
    for _ in range(12):
        for position in random_game(4, rng)[2:]:
            search = kernel_for(version, 4).search(8, net_for(4))
            for depth, window in itertools.product(range(3, 7), windows):
                if abs(score := ask(search, position, depth, *window)) == WIN:
                    assert is_won(position) == (score == WIN)
                    proofs.append(score)
    assert min(proofs.count(WIN), proofs.count(-WIN)) > 100


def pauses(search, position, last_depth, alpha):
    """What an observer sees at every pause, in a series of ever deeper questions."""
    seen, limit = [], 0
    for depth, beta in itertools.product(range(last_depth + 1), (alpha + 1, alpha + 40)):
        search.begin(position.own, position.other, depth, alpha, beta)
        answer = None
        while answer is None and limit < 3000:
            limit += 100
            answer = search.resume(limit)
            seen.append((answer, search.work))
        if answer is None:
            break
        seen.append(search.best_square)
    return seen


@pytest.mark.parametrize("path", C_PATHS)
@seeded
@given(positions(), st.integers(-25, 5), st.sampled_from([0, 3, 12]), st.booleans())
def test_c_and_python_agree_on_every_answer_pause_and_count(
    path, position, alpha, table_bits, learned
):
    size = position.kernel.board.size
    net = net_for(size) if learned else None
    in_c, in_python = (
        pauses(kernel_for(version, size).search(table_bits, net), position, 8, alpha)
        for version in (path, "python")
    )
    assert in_c == in_python


@pytest.mark.parametrize("path", C_PATHS)
def test_c_refuses_a_depth_that_its_stack_cannot_hold(path):
    with pytest.raises(ValueError, match="depth"):
        kernel_for(path, 8).search(0, None).begin(0, 0, MAX_DEPTH + 1, 0, 1)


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
