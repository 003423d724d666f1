"""The boards of `setup=fair`. tests/benchmarks/detonator_boards.py screens them by play."""

import itertools
from collections import Counter
from random import Random

import pytest

from kaboard import IllegalMove
from kaboard_detonator.deals import FAIR_BOARDS
from tests.plugins.detonator.fairness import boxes_within_one_turn, can_be_cut_off
from tests.plugins.detonator.support import DECK, GAME, seen


@pytest.mark.parametrize("name", FAIR_BOARDS)
def test_no_first_turn_cuts_the_second_player_off(name):
    assert not can_be_cut_off(FAIR_BOARDS[name])


@pytest.mark.parametrize("name", FAIR_BOARDS)
def test_two_bomb_boxes_are_within_one_turn(name):
    assert len(boxes_within_one_turn(FAIR_BOARDS[name])) >= 2


@pytest.mark.parametrize(
    "rows",
    [
        "nsnnn nnnnn nnbnn nnnbr rrrrr",  # two spikes shut the corner
        "nnnnn nnsnn nnnnn rrrnb rrnnn",  # or the only box
        "nnbnn onbnn nnnnn nnnnr rrrrr",  # standing on b1 is enough
    ],
)
def test_the_search_finds_the_flaw_in_an_unfair_board(rows):
    assert can_be_cut_off(rows.replace(" ", ""))


def test_the_search_counts_only_boxes_in_reach():
    assert boxes_within_one_turn("nrrrb rrrrr rrrrr nnnnr nnnnb".replace(" ", "")) == {"e1"}


def turns_and_mirror_images(cards):
    rows = [cards[start : start + 5] for start in range(0, 25, 5)]
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield "".join(rows)
        yield "".join(rows[::-1])


def test_there_are_twelve_or_more_and_no_two_are_alike_even_in_a_mirror():
    assert len(FAIR_BOARDS) >= 12
    for one, other in itertools.combinations(FAIR_BOARDS.values(), 2):
        for image in turns_and_mirror_images(other):
            assert sum(a != b for a, b in zip(one, image, strict=True)) >= 8


def test_every_board_is_dealt_as_often_as_any_other():
    start, rng = GAME.start(setup="fair"), Random(1)
    deals = Counter(start.draw(rng) for _ in range(400 * len(FAIR_BOARDS)))
    assert set(deals) == {f"deal:{cards}" for cards in FAIR_BOARDS.values()}
    assert all(330 < count < 470 for count in deals.values())


@pytest.mark.parametrize("cards", FAIR_BOARDS.values())
def test_the_other_cards_are_the_deck(cards):
    deck = seen(GAME.start(setup="fair").play(f"deal:{cards}"))["deck"]
    assert Counter(deck) + Counter(cards) == DECK


def test_no_other_board_is_accepted():
    with pytest.raises(IllegalMove, match="one of the fair boards"):
        GAME.start(setup="fair").play("deal:" + "n" * 15 + "r" * 10)
