from random import Random

import pytest

from kaboard_lab.arena.elo import Pair, rate
from kaboard_lab.arena.sprt import ERROR_RATE, MARGIN_ELO, MAX_MARGIN_ELO
from kaboard_lab.study.estimates import explained, mean, share
from tests.clients.lab.simulation import KINDS_OF_GAME, coverage, sequential_trials


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_equal_players_are_seldom_called_different(kind):
    verdicts, _ = sequential_trials(Random(1), 400, 0, kind, most_games=300)
    assert verdicts.get("first", 0) + verdicts.get("second", 0) <= ERROR_RATE


def test_players_a_margin_apart_are_seldom_called_close():
    verdicts, _ = sequential_trials(Random(1), 200, MARGIN_ELO, "drawish")
    assert verdicts.get("close", 0) <= ERROR_RATE
    assert verdicts["first"] > 0.9


def test_equal_players_are_called_close_in_the_end():
    assert sequential_trials(Random(1), 50, 0, "drawish")[0]["close"] > 0.85


@pytest.mark.parametrize("margin", [10, 200, MAX_MARGIN_ELO])
def test_any_margin_keeps_the_error_rate(margin):
    verdicts, _ = sequential_trials(Random(1), 100, margin, "plain", 300, margin)
    assert verdicts.get("close", 0) <= ERROR_RATE


def test_a_wider_margin_settles_equal_players_sooner():
    verdicts, games = sequential_trials(Random(1), 50, 0, "plain", margin=200)
    assert (verdicts["close"] > 0.85, games < 100) == (True, True)


def test_a_wide_gap_is_settled_quickly():
    verdicts, games = sequential_trials(Random(1), 200, -300, "plain")
    assert verdicts == {"second": 1}
    assert games < 50


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_error_bars_hold_the_truth_about_19_times_in_20(kind):
    assert 0.925 < coverage(Random(1), 300, [80, 0, -80], 40, kind) < 0.985


def test_three_wins_in_four_is_191_elo():
    better, worse = rate(2, [Pair(0, 1, 2, 2), Pair(0, 1, 1, 2)] * 500)
    assert better.elo == pytest.approx(-worse.elo)
    assert better.elo - worse.elo == pytest.approx(191, abs=0.5)


def test_perfect_scores_get_finite_ratings_in_order():
    pairs = [Pair(i, j, 2, 2) for j in range(5) for i in range(j)] * 500
    elos = [rating.elo for rating in rate(5, pairs)]
    assert elos == sorted(elos, reverse=True)
    assert 1000 < elos[0] < 4000


def test_one_split_pair_is_no_certainty():
    assert rate(2, [Pair(0, 1, 1, 2)])[0].error > 150


def test_intervals_match_the_textbook():
    assert tuple(vars(share(8, 10)).values()) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert tuple(vars(mean([4, 6] * 50)).values()) == pytest.approx((5, 4.803, 5.197), abs=1e-3)


@pytest.mark.parametrize("tilt", [0, 0.15, 0.3])
def test_the_interval_for_the_start_holds_the_truth(tilt):
    rng, truth, held = Random(1), 4 * tilt**2, 0
    for _ in range(200):
        chances = [0.5 + rng.choice([-tilt, tilt]) for _ in range(14)]
        estimate = explained([[float(rng.random() < p) for _ in range(14)] for p in chances])
        held += estimate.low <= truth <= estimate.high
        assert estimate.high - estimate.low < 0.5
    assert held >= 185
