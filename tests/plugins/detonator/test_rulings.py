"""One test for each ruling, in the order of docs/detonator.md."""

from collections import Counter
from random import Random

import pytest

from kaboard import IllegalMove
from tests.plugins.detonator.support import DECK, GAME, before_blast, play, player, seen, situation

DEAL = "deal:onnnnnnnnnnnnnnnnnnrrrrrr"


def test_steps_go_four_ways_and_the_corner_is_a1_whatever_lies_there():
    assert situation(player("c3"), player("e5")).legal() == ["n", "e", "s", "w", "end"]
    on_boulder = play(GAME.start(board="any"), f"{DEAL} roll:1,1")
    assert [p["at"] for p in seen(on_boulder)["players"]] == ["a1", "a1"]
    assert on_boulder.legal() == ["e", "s", "end"]


def test_players_start_with_empty_hands():
    assert seen(GAME.start(board="any"))["players"] == [player("a1")] * 2


def test_the_dice_show_one_to_four_evenly():
    dealt, rng = GAME.start(board="any").play(DEAL), Random(1)
    rolls = Counter(dealt.draw(rng) for _ in range(3200))
    assert set(rolls) == {f"roll:{a},{b}" for a in "1234" for b in "1234"}
    assert sum((count - 200) ** 2 / 200 for count in rolls.values()) < 37.7  # chi-squared, p = .001
    for impossible in ("roll:0,1", "roll:1,5"):
        with pytest.raises(IllegalMove, match="1 to 4"):
            dealt.play(impossible)


@pytest.mark.parametrize("detonator", [1, 2])
def test_bombs_are_barred_on_every_turn_that_ends_in_a_blast(detonator):
    players = player("a1", bombs=1, spikes=1), player("e5")
    assert "e+bomb:c" in situation(*players, dice=[1, 3], detonator=3).legal()
    position = situation(*players, dice=[1, 3], detonator=detonator)
    assert position.legal() == ["e", "e+spike", "s", "s+spike", "end"]
    with pytest.raises(IllegalMove, match="ends in a blast"):
        position.play("e+bomb:c")


def test_one_bomb_is_laid_and_a_box_pays_each_time_a_card_is_left():
    position = situation(player("a1", bombs=2), player("e5"), cards="bnnnn nnnnn nnnnn nnnnr rrrrr")
    view = seen(play(position, "e+bomb:s w e+bomb:c"))
    assert (view["bombs"], view["players"][0]["bombs"]) == ({"a1": "cs"}, 4)
    with pytest.raises(IllegalMove):
        position.play("e+bomb:c+bomb:s")


def test_a_card_holds_one_bomb_per_spot_and_one_spike():
    stocked = player("a1", bombs=1, spikes=1)
    position = situation(stocked, player("e5"), bombs={"a1": "cnes"}, spikes=["a1"])
    assert position.legal() == ["e", "e+bomb:w", "s", "s+bomb:w", "end"]
    with pytest.raises(IllegalMove, match="a1 already has a north bomb"):
        position.play("e+bomb:n")
    with pytest.raises(IllegalMove, match="a1 already has a spike"):
        position.play("e+spike")


def test_bombs_do_not_block_movement():
    assert "e" in situation(player("a1"), player("e5"), bombs={"b1": "cnesw"}).legal()


def test_a_player_may_leave_a_spike_laid_under_them():
    position = play(situation(player("a1", spikes=1), player("a1")), "e+spike end roll:2,2 s")
    assert seen(position)["players"][1]["at"] == "a2"
    assert "n" not in position.legal()


def test_nothing_blocks_a_blast():
    cards = "nonnn knnnn nnnnn nnnnr rrrrr"
    position = before_blast(player("c1"), player("a3"), cards=cards, bombs={"a1": "es"})
    assert [p["alive"] for p in seen(position.play("end"))["players"]] == [False, False]


def test_a_blast_does_not_wrap_around_the_edge():
    bombs = {"e2": "ce", "a4": "w", "b1": "n", "c5": "s"}
    blown = before_blast(player("a1"), player("e5"), bombs=bombs).play("end")
    assert seen(blown)["cards"] == ["n.n.n", "nnnn.", "nnn.n", ".nnrr", "rr.rr"]


def test_the_coin_is_taken_before_the_blast():
    cards = "cnnnn nnnnn nnnnn nnnnr rrrrr"
    position = before_blast(
        player("a1"), player("e5"), cards=cards, coins=["a1"], bombs={"a1": "n"}
    )
    assert seen(position.play("end"))["players"][0] == player("a1", coins=1, alive=False)


def test_hit_cards_are_discarded_first_and_reshuffled_when_the_deck_runs_out():
    empty = dict.fromkeys(DECK, 0)
    piles = {"deck": {**empty, "o": 1}, "discard": {**DECK, "n": 0, "r": 9, "o": 0}}
    blown = before_blast(player("e1"), player("e5"), bombs={"a1": "s"}, **piles).play("end")
    with pytest.raises(IllegalMove, match="no normal ground left"):
        blown.play("deal:nno")
    view = seen(blown.play("deal:onb"))  # the only normal cards are those just hit
    assert [row[0] for row in view["cards"][:3]] == ["o", "n", "b"]
    assert (view["discard"], view["deck"]["n"]) == (empty, 2)


def test_the_detonator_returns_to_six_and_the_round_counts_with_no_bomb_laid():
    view = seen(play(before_blast(player("a1"), player("e5"), dice=[4, 1]), "end roll:1,1"))
    assert (view["detonator"], view["rounds"], view["to_move"]) == (6, 4, 1)


def test_it_is_a_draw_if_both_sides_are_out():
    position = before_blast(player("a1", coins=2), player("b1"), bombs={"a1": "e"})
    assert play(position, "end deal:rrr").result.winners == ()


def test_it_is_a_draw_if_the_coins_end_level():
    position = before_blast(player("a1", coins=2), player("b1", coins=2), rounds=1)
    assert position.play("end").result.winners == ()
