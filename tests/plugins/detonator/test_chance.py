"""Deals and random playouts are unbiased. Each limit is chi-squared's at one in a thousand."""

import functools
from collections import Counter
from random import Random

import pytest

from kaboard_detonator import playouts
from kaboard_detonator.native import KERNEL
from tests.plugins.detonator.support import DECK, GAME, before_blast, player


def chi_squared(counts, odds):
    total = sum(counts.values())
    assert set(counts) <= set(odds)
    return sum((counts[key] - total * p) ** 2 / (total * p) for key, p in odds.items())


@pytest.mark.parametrize("place", [0, 12, 24])
def test_the_first_deal(place):
    rng, start = Random(place), GAME.start()
    cards = Counter(start.draw(rng).removeprefix("deal:")[place] for _ in range(2000))
    assert chi_squared(cards, {kind: count / 50 for kind, count in DECK.items()}) < 22.5


def test_a_deal_after_a_blast_comes_from_what_is_left_of_the_deck():
    blown, rng = before_blast(player("a5"), player("e5"), bombs={"a1": "n"}).play("end"), Random(1)
    left = {"r": 9, "c": 5, "b": 4, "s": 4, "k": 2, "o": 1}
    cards = Counter(blown.draw(rng).removeprefix("deal:") for _ in range(2000))
    assert chi_squared(cards, {kind: count / 25 for kind, count in left.items()}) < 20.5


@functools.cache
def exact_odds(position):
    """Of each result of a game's last turn, if every legal move is as likely as any other."""
    if position.result:
        return {position.result.winners: 1}
    moves = position.legal() or [position.draw(Random(0))]  # the last deal changes no result
    odds = Counter()
    for move in moves:
        odds.update({key: p / len(moves) for key, p in exact_odds(position.play(move)).items()})
    return odds


@pytest.mark.parametrize(
    ("engine", "games"), [(playouts, 3000), (KERNEL, 300_000)], ids=["Python", "C"]
)
def test_playouts_pick_evenly_among_the_legal_moves(engine, games):
    if engine is None:
        pytest.skip("the C kernel is not in use")
    last_turn = before_blast(
        player("b2", spikes=2),
        player("e5"),
        cards="ncnnn nnrnn nnnnn nnnnn rrrrr",
        coins=["b1"],
        bombs={"a3": "e"},
        dice=[3, 1],
        rounds=1,
    )
    tally = dict(zip([(0,), (1,), ()], engine.playouts(last_turn.state, 1, games), strict=True))
    assert chi_squared(tally, exact_odds(last_turn)) < 13.8


def test_playouts_of_whole_games_end_as_games_of_random_legal_moves_do():
    rng, start, by_moves = Random(1), GAME.start(start_bombs=3, start_spikes=2), Counter()
    for _ in range(500):
        position = start
        while position.result is None:
            legal = position.legal()
            position = position.play(rng.choice(legal) if legal else position.draw(rng))
        by_moves[position.result.winners] += 1
    games = 50_000 if KERNEL else 3000
    odds = {winners: count / games for winners, count in start.playouts(games, rng).items()}
    assert chi_squared(by_moves, odds) < 13.8 * (1 + 500 / games)


@pytest.mark.parametrize("setup", ["random", "fair"])
def test_playouts_name_whole_teams_and_lose_no_game(setup):
    tally = GAME.start(players=4, setup=setup).playouts(60, Random(1))
    assert (set(tally), sum(tally.values())) == ({(0, 2), (1, 3), ()}, 60)
