"""The levels and the example bot. tests/benchmarks/detonator_strength.py plays them at length."""

import itertools
from random import Random

import pytest

from kaboard_detonator.blast import hit_by
from kaboard_detonator.native import KERNEL
from tests.plugins.detonator.support import (
    EXAMPLE_BOT,
    before_blast,
    example_bot,
    level,
    match,
    play,
    player,
    random_game,
    seen,
    situation,
)
from tests.support.hub_process import run_kaboard

LEVELS = ["easy", "medium", "hard"]


def stop_after(polls):
    """A limit on work, which repeats exactly where a limit on time would not."""
    counter = itertools.count()
    return lambda: next(counter) >= polls


def after_turn(position, name, seed=0):
    rng = Random(seed)
    while position.legal():
        position = position.play(position.search(name, stop_after(200), rng))
    return seen(position)["players"][0]


WINNING_COIN = before_blast(
    player("a1"), player("e5"), cards="nncnn nnnnn nnnnn nnnnr rrrrr", coins=["c1"], rounds=1
)
COIN_ON_A_BOMB = situation(
    player("a1"),
    player("e5"),
    cards="ncnnn nnnnn nnnnn nnnnr rrrrr",
    coins=["b1"],
    bombs={"b1": "n"},
    dice=[1, 1],
    detonator=1,
)


@pytest.mark.parametrize("name", ["medium", "hard"])
def test_a_good_level_takes_a_coin_that_wins(name):
    assert after_turn(WINNING_COIN, name)["coins"] == 1


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_steps_out_of_this_turns_blast(name):
    position = before_blast(player("a1"), player("e5"), bombs={"a1": "ces"}, dice=[2, 1])
    assert after_turn(position, name)["alive"]


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_fears_a_blast_on_the_other_sides_turn(name):
    assert after_turn(COIN_ON_A_BOMB, name)["at"] != "b1"


def test_easy_goes_for_a_coin_and_has_lapses():
    coins = sum(after_turn(WINNING_COIN, "easy", seed)["coins"] for seed in range(40))
    assert 8 <= coins <= 36


def test_easy_uses_its_bombs_and_never_stops_where_they_would_hit():
    armed = situation(player("c3", bombs=5), player("e5"), dice=[3, 3])
    for seed in range(20):
        position = armed
        while position.to_move == 0:
            position = position.play(position.search("easy", lambda: False, Random(seed)))
        state = position.state
        assert state.players[0].bombs < 5
        assert not hit_by(state.bombs) >> state.players[0].at & 1


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("polls", [0, 3])
def test_a_level_that_is_stopped_early_still_has_a_legal_move(name, polls):
    for seed in range(3):
        for history in itertools.islice(random_game(seed), 0, None, 3):
            if legal := history.position.legal():
                assert history.position.search(name, stop_after(polls), Random(seed)) in legal


@pytest.mark.skipif(KERNEL is None, reason="the Python planner is too slow for whole matches")
@pytest.mark.parametrize(("stronger", "weaker"), [("easy", "random"), ("medium", "easy")])
def test_a_level_beats_the_one_below(stronger, weaker):
    wins, losses, _ = match(level(stronger), level(weaker), 60)
    assert wins > 2 * losses


def test_the_example_bot_beats_a_random_one():
    wins, losses, _ = match(example_bot(), level("random"), 20)
    assert wins >= 16 and losses <= 2


@pytest.mark.parametrize("players", [2, 4])
def test_the_example_bot_plays_on_a_hub(hub, players):
    table = ["--game", "detonator", "-o", f"players={players}", "--vs", "random"]
    played = run_kaboard("bot", EXAMPLE_BOT, *table, "--games", 1, "--server", hub.server)
    assert played.returncode == 0, played.stderr
    assert hub.client("ann").state(1)["result"]["reason"] == "rules"


@pytest.mark.parametrize("name", ["medium", "hard"])
def test_a_plan_is_the_whole_turn(name):
    *steps, final = WINNING_COIN.plan_turn(name, stop_after(200), Random(0))
    assert play(WINNING_COIN, " ".join([*steps, final])).result.winners == (0,)
