"""The rules that a table can change. tests/benchmarks/detonator_balance.py plays them at length."""

from random import Random

import pytest

from kaboard import BadOption, IllegalMove
from kaboard_detonator.deals import FAIR_BOARDS
from tests.plugins.detonator.support import GAME, before_blast, play, player, seen

DEAL = "deal:ncnnncnnnnnnnnnnnnnnrrrrb"


def dealt(start, times):
    rng = Random(1)
    return [start.draw(rng).removeprefix("deal:") for _ in range(times)]


@pytest.mark.parametrize("preset", ["classic", "tournament"])
def test_a_preset_deals_from_the_whole_deck_but_never_a_dead_board(preset):
    deals = dealt(GAME.start(**GAME.presets[preset]), 300)
    assert len(set(deals)) == 300 and set("".join(deals)) == set("nrcbsko")
    assert {cards.count("b") for cards in deals} == {1, 2, 3, 4}
    assert any("b" not in cards for cards in dealt(GAME.start(board="any"), 300))


def test_only_the_deal_differs_from_the_designers_rules():
    start = GAME.start(**GAME.presets["original"])
    assert start != GAME.start() and start.play(DEAL) == GAME.start().play(DEAL)


@pytest.mark.parametrize("cards", ["n" * 15 + "r" * 10, "nonnnonnnnnnnnnnnnnnrrrrb"])
def test_a_live_deal_needs_a_bomb_box_that_can_be_reached(cards):
    with pytest.raises(IllegalMove, match="a bomb box in reach"):
        GAME.start(board="live", boulders=2).play(f"deal:{cards}")


@pytest.mark.parametrize("setup", ["random", "fair"])
def test_a_fair_board_can_be_picked_by_name(setup):
    start = GAME.start(setup=setup, board="swamp")
    assert set(dealt(start, 5)) == {FAIR_BOARDS["swamp"]}
    with pytest.raises(IllegalMove, match="board=swamp"):
        start.play(f"deal:{FAIR_BOARDS['moat']}")


def test_only_the_very_first_turn_gets_the_lower_die_and_it_still_drops_the_detonator():
    first = play(GAME.start(first_turn="lower_die"), f"{DEAL} roll:4,2")
    second = play(first, "end roll:4,2")
    assert [seen(each)["points"] for each in (first, second)] == [2, 6]
    assert seen(second)["detonator"] == 4
    assert first.counters()["turns"] == 1


@pytest.mark.parametrize(("ties", "winners"), [("draw", ()), ("coins", (1,))])
def test_level_coins_can_go_to_whoever_took_the_last(ties, winners):
    start = GAME.start(ties=ties, blasts=1, detonator=1)
    assert play(start, f"{DEAL} roll:1,1 e end roll:1,2 s end").result.winners == winners


def test_the_detonator_returns_to_its_length_and_the_blasts_are_counted_down():
    position = play(GAME.start(detonator=9, blasts=2), DEAL + " roll:4,1 end" * 3)
    assert (seen(position)["detonator"], seen(position)["rounds"]) == (9, 1)
    assert play(position, "roll:4,1 end " * 3).result.text == "The coins are level."


def test_a_deck_of_25_is_all_dealt_and_refills_from_the_discards():
    counts = {"normal_cards": 0, "rough_cards": 0, "coin_cards": 0, "spike_boxes": 0}
    start = GAME.start(**counts, bomb_boxes=25, bedrock=0, boulders=0, detonator=1)
    position = play(start, f"deal:{'b' * 25} roll:2,2 e e+bomb:s end roll:1,2 end")
    assert position.outcomes() == [("deal:bbb", 1)]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"normal_cards": 0, "rough_cards": 8}, "takes 25 cards, and this deck has 24"),
        ({"board": "live", "bomb_boxes": 0}, "needs a bomb box"),
        ({"board": "arsenal", "bomb_boxes": 3}, "arsenal takes 4 x bomb box, and this deck has 3"),
        ({"setup": "fair", "boulders": 0}, "bunker takes 1 x boulder"),
    ],
)
def test_an_impossible_deck_is_refused_with_the_reason(options, reason):
    with pytest.raises(BadOption, match=reason):
        GAME.start(**options)


@pytest.mark.parametrize(("ties", "chance"), [("draw", 0.5), ("coins", 1)])
def test_the_computer_knows_what_a_coin_that_draws_level_is_worth(ties, chance):
    facts = {"cards": "ncnnn nnnnn nnnnn nnnnr rrrrr", "coins": ["b1"], "variant": {"ties": ties}}
    position = before_blast(player("a1"), player("e5", coins=1), rounds=1, **facts)
    assert position.evaluate(0) == chance


@pytest.mark.parametrize("typed", ["{}{}{}{}{}", "{} {} {} {} {}", "{}/{}/{}/{}/{}"])
def test_a_board_of_ones_own_is_always_dealt(typed):
    rows = "NCnnn", "nrrrn", "nrkrn", "nrrrn", "nnnsb"
    start = GAME.start(board=typed.format(*rows), setup="fair")
    assert dealt(start, 3) == ["".join(rows).lower()] * 3
    with pytest.raises(IllegalMove, match="the first deal must be"):
        start.play(DEAL)


@pytest.mark.parametrize(
    ("board", "reason"),
    [("n" * 24, "25 letters, not 24"), ("x" * 25, "'x' is none"), ("n" * 25, "this deck has 18")],
)
def test_a_board_that_cant_be_dealt_is_refused(board, reason):
    with pytest.raises(BadOption, match=reason):
        GAME.start(board=board)
