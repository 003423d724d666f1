"""The study's verdict on the seats."""

from random import Random

import pytest

from kaboard_lab.study.fairness import is_fair, side_shares

TWO, THREE = [[0], [1]], [[0], [1], [2]]


def games(*counts):
    return [[seat] for seat, count in enumerate(counts) for _ in range(count)]


@pytest.mark.parametrize(
    ("teams", "winners", "fair"),
    [
        (THREE, games(35, 0, 65), False),
        (THREE, [[0, 1], [1, 2], [0, 2]] * 30, True),
        (THREE, [[0, 1], [0, 2]] * 30, False),
        ([[0, 2], [1, 3]], [[0, 2], [1, 3]] * 100, True),
        (TWO, games(205, 195), True),
        (TWO, games(6, 4), None),
        (TWO, games(112, 88), None),
        (TWO, [[]] * 100, None),
        ([[0]], games(100), None),
    ],
)
def test_all_seats_are_judged(teams, winners, fair):
    assert is_fair(teams, winners) is fair


def test_a_shared_win_is_split():
    shares = side_shares(THREE, [[0, 1], [0, 2], [0], []])
    assert [share.value for share in shares] == pytest.approx([2 / 3, 1 / 6, 1 / 6])


def test_a_fair_game_of_many_seats_is_seldom_called_unfair():
    rng, teams = Random(1), [[seat] for seat in range(5)]
    studies = ([rng.sample(range(5), 2) for _ in range(60)] for _ in range(200))
    assert sum(is_fair(teams, winners) is False for winners in studies) <= 6
