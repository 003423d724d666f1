"""The table's log, and how a game's end is told."""

from random import Random

import pytest

from kaboard.records.history import History
from tests.plugins.detonator.support import GAME, NAMES, before_blast, play, player, situation

APART = player("a1"), player("e5")
TIES = {"variant": {"ties": "coins"}}


def history_of(position, moves):
    history = History(position)
    for move in moves.split():
        history = history.play(move)
    return history


def test_each_move_has_a_sentence():
    moves = "deal:nbscnnnnnnnnnnnnnnnnrrrrr roll:4,1 e e e+bomb:s+spike end"
    start = GAME.start(start_spikes=1)
    assert history_of(start, f"{moves} roll:1,4 end deal:rrr").log(1, NAMES[:2]) == [
        "The cards were dealt.",
        "ann rolled 4 and 1, for five points.",
        "ann stepped to b1.",
        "ann stepped to c1 and got 2 bombs.",
        "ann stepped to d1, left a bomb (south) and a spike on c1 and got 2 spikes.",
        "ann ended the turn on d1 and took a coin.",
        "bob rolled 1 and 4, for five points.",
        "bob ended the turn on a1. BOOM! The blast hit 3 cards and a spike. Nobody was hurt.",
        "3 new cards were dealt.",
    ]


@pytest.mark.parametrize(
    ("reader", "told"),
    [
        (0, "You are out: your own bomb on b2 hit you on c2."),
        (1, "cat is out: their partner ann's bomb on b2 hit them on d2."),
        (2, "ann (your partner) is out: their own bomb on b2 hit them on c2."),
        (2, "You are out: your partner ann's bomb on b2 hit you on d2."),
        (0, "cat (your partner) is out: your bomb on b2 hit them on d2."),
    ],
)
def test_a_blast_says_whose_bomb_hit_whom(reader, told):
    players = player("b2", bombs=1), player("e5"), player("d2"), player("a5")
    history = history_of(situation(*players, detonator=1), "e+bomb:e end roll:1,2 end")
    assert told in history.scene(reader, NAMES).story
    assert told in history.log(reader, NAMES)[-1]


def test_the_result_names_the_bomb_and_its_owner():
    position = situation(player("b2", bombs=1), player("d2"), detonator=1)
    history = history_of(position, "s+bomb:e end roll:1,2 end deal:rrr")
    assert history.result_text(NAMES[:2]) == "bob is out: ann's bomb on b2 hit them on d2."


def rich(*coins):
    return [player(at, coins=n) for at, n in zip(("a1", "b1", "c3", "d4"), coins, strict=False)]


@pytest.mark.parametrize(
    ("coins", "facts", "winners", "scores", "told"),
    [
        ((1, 3), {}, (1,), (1, 3), "After five blasts, bob has 3 coins and ann has 1."),
        ((1, 1), {}, (), (1, 1), "After five blasts, ann and bob have 1 coin each."),
        ((0, 0), TIES, (), (0, 0), "After five blasts, ann and bob have 0 coins each."),
        ((1, 1), TIES | {"last_coin": 1}, (1,), (1, 1), "each, but bob took the last one."),
        ((1, 0), {"variant": {"blasts": 1}}, (0,), (1, 0), "After one blast, ann has 1 coin and"),
        ((2, 1), {"bombs": {"a1": "e"}}, (), (2, 1), "hit them on b1. Both sides are out."),
        ((2, 1), TIES | {"bombs": {"a1": "e"}}, (0,), (2, 1), "are out, and ann has 2 coins and"),
        ((1, 2, 1, 0), {}, (), (2, 2, 2, 2), "After five blasts, the teams have 2 coins each."),
        (
            (1, 2, 2, 0),
            {},
            (0, 2),
            (3, 2, 3, 2),
            "the team of ann and cat has 3 coins and the team of bob and dan has 2.",
        ),
    ],
)
def test_an_ending_on_coins(coins, facts, winners, scores, told):
    position = play(before_blast(*rich(*coins), rounds=1, **facts), "end")
    history = History(position).play_chance(Random(0))
    result = history.position.result
    assert (result.winners, result.scores) == (winners, scores)
    assert told in history.result_text(NAMES[: len(coins)])
