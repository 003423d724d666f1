"""What a searching bot leans on: the odds of chance, equal positions, and the ends of a turn."""

from collections import Counter
from random import Random

import pytest

from tests.plugins.detonator.support import (
    DECK,
    GAME,
    before_blast,
    play,
    player,
    random_game,
    seen,
    situation,
)

APART = player("a1"), player("e5")
BOXES = "nbsnn nrnnn nnnnn nnnnn rrrrr"


def test_the_sixteen_rolls_are_equally_likely():
    outcomes = situation(*APART).play("end").outcomes()
    assert dict(outcomes) == {f"roll:{a},{b}": 1 / 16 for a in "1234" for b in "1234"}


def test_a_small_deal_is_listed_and_goes_on_into_the_discards():
    deck = {**dict.fromkeys(DECK, 0), "c": 1}
    discard = {"n": 0, "r": 9, "c": 4, "b": 4, "s": 4, "k": 2, "o": 1}
    blown = before_blast(*APART, bombs={"b3": "w"}, deck=deck, discard=discard).play("end")
    odds = {"n": 2, "r": 9, "c": 4, "b": 4, "s": 4, "k": 2, "o": 1}
    assert dict(blown.outcomes()) == {f"deal:c{k}": pytest.approx(n / 26) for k, n in odds.items()}


def test_a_large_deal_is_not_listed_unless_it_is_of_fair_boards():
    assert GAME.start().outcomes() is None
    assert len(GAME.start(setup="fair").outcomes()) == 12


@pytest.mark.parametrize("seed", range(8))
def test_whatever_chance_does_was_listed(seed):
    for history in random_game(seed):
        before = history.earlier and history.earlier.position
        if before and (outcomes := before.outcomes()):
            assert history.move in dict(outcomes)
            assert sum(odds for _, odds in outcomes) == pytest.approx(1)


@pytest.mark.parametrize(
    ("one", "other", "equal"),
    [
        ("roll:3,1", "roll:1,3", True),
        ("roll:2,2 w n", "roll:2,2 n w", True),
        ("roll:2,2", "roll:3,3 w n e s", False),
        ("roll:2,1", "roll:3,2 w e", True),
        ("roll:2,2", "roll:3,1", False),
        ("roll:2,2 end", "roll:4,4 w e end", True),
    ],
)
def test_positions_are_equal_when_the_same_can_follow(one, other, equal):
    start = situation(player("a1"), player("c3")).play("end")
    assert (len({play(start, one), play(start, other)}) == 1) == equal


def test_only_the_coins_of_a_player_who_is_out_still_matter():
    def with_loser(*place, **hand):
        return situation(*APART, player(*place, alive=False, **hand), player("c3"))

    assert with_loser("b2", bombs=2) == with_loser("d4") != with_loser("d4", coins=1)


def every_end(position):
    steps = (position.play(move) for move in position.legal() if move != "end")
    return {position.play("end")}.union(*map(every_end, steps))


@pytest.mark.parametrize("detonator", [1, 6])
def test_the_ends_of_a_turn_are_all_there_once_each(detonator):
    mover = player("b1", bombs=1, spikes=1)
    position = situation(mover, player("c2"), cards=BOXES, dice=[2, 1], detonator=detonator)
    ends = position.turn_ends(limit=10**6)
    assert Counter(end for _, end in ends) == Counter(every_end(position))
    assert all(play(position, " ".join(moves)) == end for moves, end in ends)


def test_a_bound_keeps_the_ends_that_lay_least():
    position = situation(player("c3", bombs=5, spikes=5), player("e5"))
    ends = position.turn_ends(limit=30)
    laid = ["".join(moves).count("+") for moves, _ in ends]
    assert laid == [0] * 24 + [1] * 6
    assert len({seen(end)["players"][0]["at"] for _, end in ends}) == 24


def test_there_is_no_turn_to_end_while_chance_is_due():
    start = GAME.start()
    assert start.turn_ends() == start.play(start.draw(Random(0))).turn_ends() == []


@pytest.mark.parametrize("seed", range(3))
def test_the_two_sides_chances_add_up_and_end_at_the_result(seed):
    positions = [history.position for history in random_game(seed)]
    for position in positions[:: 1 if GAME.native else 20]:
        assert 0 <= position.evaluate(0) <= 1
        assert position.evaluate(0) + position.evaluate(1) == pytest.approx(1)
    winners = positions[-1].result.winners
    assert positions[-1].evaluate(0) == (0 in winners if winners else 0.5)


def test_a_coin_raises_the_chance_and_stopping_on_a_bomb_lowers_it():
    def chance(*players, **facts):
        return situation(*players, detonator=1, **facts).play("end").evaluate(0)

    assert chance(player("a1", coins=1), APART[1]) > chance(*APART) + 0.05
    assert chance(*APART, bombs={"a1": "n"}) < chance(*APART) - 0.25
