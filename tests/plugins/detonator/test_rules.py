"""The rules as the designer gave them. Our own rulings are in test_rulings.py."""

import pytest

from kaboard import CHANCE, IllegalMove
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

MIXED = "nrnnn onnnn nnnnn nnnnr rrrrr"


def test_a_game_opens_with_a_deal_of_25_and_a_roll():
    start = GAME.start(board="any")
    assert (start.to_move, start.legal()) == (CHANCE, [])
    dealt = start.play("deal:cnnnnnnnnnnnnnnnnnrrrrrrc")
    assert dealt.to_move == CHANCE
    view = seen(dealt.play("roll:3,1"))
    assert (view["points"], view["detonator"], view["rounds"]) == (4, 6, 5)
    assert (view["coins"], view["to_move"]) == (["a1", "e5"], 0)


def test_rough_ground_costs_two_points():
    position = situation(player("a1"), player("e5"), cards=MIXED)
    assert [seen(play(position, moves))["points"] for moves in ("e", "e e")] == [6, 5]


@pytest.mark.parametrize(("kind", "stock"), [("b", "bombs"), ("s", "spikes")])
def test_a_box_pays_on_leaving_and_after_laying_up_to_a_hand_of_five(kind, stock):
    cards = f"n{kind}nnn nnnnn nnnnn nnnrr rrrrr"
    lay = "e+bomb:c" if kind == "b" else "e+spike"
    on_box = situation(player("a1"), player("e5"), cards=cards).play("e")
    assert seen(on_box)["players"][0][stock] == 0
    assert lay not in on_box.legal()
    assert seen(on_box.play("e"))["players"][0][stock] == 2
    full = situation(player("b1", **{stock: 5}), player("e5"), cards=cards)
    assert seen(full.play(lay))["players"][0][stock] == 5


def test_a_coin_is_taken_only_by_stopping_on_it_and_never_comes_back():
    cards = "ncnnn nnnnn nnnnn nnnrr rrrrr"
    position = situation(player("a1"), player("e5"), cards=cards, coins=["b1"])
    assert seen(play(position, "e e end"))["coins"] == ["b1"]
    view = seen(play(position, "e end roll:1,1 end roll:1,1 end"))
    assert (view["coins"], view["players"][0]["coins"]) == ([], 1)


@pytest.mark.parametrize(("dice", "left"), [([2, 2], 6), ([1, 2], 5), ([4, 1], 3)])
def test_the_detonator_drops_by_the_difference(dice, left):
    assert seen(situation(player("a1"), player("e5"), dice=dice).play("end"))["detonator"] == left


@pytest.mark.parametrize(
    ("spot", "rows"),
    [
        ("c", "nnnnn n.n.n nn.nn n.n.r rrrrr"),
        ("n", "nn.nn nn.nn nn.nn nnnrr rrrrr"),
        ("e", "nnnnn nnnnn nn... nnnrr rrrrr"),
        ("s", "nnnnn nnnnn nn.nn nn.rr rr.rr"),
        ("w", "nnnnn nnnnn ...nn nnnrr rrrrr"),
    ],
)
def test_the_cards_that_a_bomb_hits(spot, rows):
    position = before_blast(player("a1"), player("e5"), bombs={"c3": spot})
    assert seen(position.play("end"))["cards"] == rows.split()


def test_bedrock_stays_but_what_is_on_it_does_not():
    cards = "nnnnn nnnnn nnkkn nnnnr rrrrr"
    facts = {"cards": cards, "bombs": {"c3": "e"}, "spikes": ["a2", "c3"]}
    view = seen(before_blast(player("a1"), player("d3"), **facts).play("end"))
    assert (view["cards"][2], view["spikes"], view["bombs"]) == ("nnkk.", ["a2"], {})
    assert not view["players"][1]["alive"]


def test_a_blast_that_ends_the_game_is_still_followed_by_its_deal():
    blown = before_blast(player("a1", coins=3), player("e1"), bombs={"a1": "n"}).play("end")
    assert (blown.to_move, blown.result) == (CHANCE, None)
    over = blown.play("deal:c")
    assert (over.to_move, over.result.winners, over.legal()) == (None, (1,), [])
    assert (seen(over)["dice"], seen(over)["points"], seen(over)["coins"]) == (None, 0, ["a1"])
    with pytest.raises(IllegalMove, match="over"):
        over.play("end")


def test_most_coins_wins_after_the_fifth_blast():
    position = before_blast(player("a1", coins=1), player("e1", coins=2), rounds=1)
    assert position.play("end").result.winners == (1,)


def test_a_player_who_is_out_is_skipped_and_blocks_nothing():
    out = player("b1", alive=False)
    position = situation(player("a1"), out, player("c3"), player("e5"))
    assert play(position, "e end roll:1,1").to_move == 2


def test_a_team_loses_only_when_both_are_out():
    others = player("e1"), player("a2"), player("e5")
    assert play(before_blast(player("a1"), *others, bombs={"a1": "n"}), "end deal:r").result is None
    both = play(before_blast(player("a1"), *others, bombs={"a1": "s"}), "end deal:rrr")
    assert both.result.winners == (1, 3)


def test_a_lost_partners_coins_count():
    lost = player("a2", coins=2, alive=False)
    players = player("a1", coins=1), player("e1", coins=1), lost, player("e5", coins=1)
    assert before_blast(*players, rounds=1).play("end").result.winners == (0, 2)


def test_the_options_set_the_teams_and_the_stock():
    players = seen(GAME.start(players=4, start_bombs=3, start_spikes=5))["players"]
    assert players == [player("a1", bombs=3, spikes=5)] * 4
    assert GAME.teams({"players": 4}) == ((0, 2), (1, 3))


@pytest.mark.parametrize(
    ("at", "facts", "move", "reason"),
    [
        ("a1", {}, "n", "there is no card north of a1"),
        ("a1", {}, "s", "a2 is a boulder"),
        ("a1", {"points": 1}, "e", "b1 is rough ground: it costs 2 and you have 1"),
        ("a1", {"spikes": ["b1"]}, "e", "b1 has a spike"),
        ("d1", {}, "e", "another player is on e1"),
        ("d1", {"points": 0}, "w", "no points left"),
        ("d1", {}, "w+bomb:c", "you have no bombs"),
        ("d1", {}, "w+spike", "you have no spikes"),
        ("d1", {}, "w+spike+bomb:c", "is not a move"),
        ("d1", {}, "roll:4,4", "is not a move"),
    ],
)
def test_a_refusal_names_its_cause(at, facts, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        situation(player(at), player("e1"), cards=MIXED, **facts).play(move)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("deal:nnn", "25 of the letters"),
        ("deal:" + "x" * 25, "25 of the letters"),
        ("roll:1,1", "a deal is due"),
        ("deal:oo" + "nr" * 11 + "n", "no boulder left"),
    ],
)
def test_an_impossible_deal_is_refused(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        GAME.start().play(move)


@pytest.mark.parametrize("seed", range(40))
def test_random_games_keep_the_invariants(seed):
    deck = seen(next(random_game(seed)).position)["deck"]
    for history in random_game(seed):
        view = seen(history.position)
        cards = "".join(view["cards"])
        assert {k: cards.count(k) + view["deck"][k] + view["discard"][k] for k in DECK} == deck
        assert min(view["deck"].values()) >= 0
        assert all(0 <= p[stock] <= 5 for p in view["players"] for stock in ("bombs", "spikes"))
        assert all(view["cards"][int(r) - 1]["abcde".index(c)] == "c" for c, r in view["coins"])
        away = [p["at"] for p in view["players"] if p["alive"] and p["at"] != "a1"]
        assert len(away) == len(set(away))


@pytest.mark.parametrize("seed", range(8))
def test_exactly_the_legal_moves_play(seed):
    every_move = GAME.encoding({"players": 2}).moves
    for history in random_game(seed):
        accepted = []
        for move in every_move:
            try:
                history.position.play(move)
            except IllegalMove:
                continue
            accepted.append(move)
        assert accepted == history.position.legal()
