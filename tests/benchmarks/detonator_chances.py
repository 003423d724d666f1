"""Checks Detonator's `evaluate` against results, or with --fit makes its weights anew."""

import argparse
from collections import defaultdict
from random import Random
from statistics import fmean

import numpy

from kaboard_detonator import rules
from kaboard_detonator.computer.chances import winning_chance
from kaboard_detonator.computer.judge import features
from kaboard_detonator.computer.levels import ENGINE
from kaboard_detonator.weights import BEGINNER, EXPERT, LOG_ODDS, STEADY, Features, Weights
from tests.benchmarks.timing import heading, row
from tests.plugins.detonator.support import GAME

LAPSE_ODDS = 0.08
"""Good players never stay on a bomb, so without lapses the fit couldn't learn what that costs."""
RIDGE = 300


def game(players, style, lapse_odds, rng):
    """The states just after each roll, those after each turn, and the first side's score."""
    state = GAME.start(
        players=players, **rng.choice([GAME.presets["original"], GAME.presets["tournament"]])
    ).state
    rolled, ended = [], []
    while not rules.is_decided(state):
        state = rules.roll(
            rules.random_deal(state, rng.randrange), *rules.random_dice(rng.randrange)
        )
        rolled.append(state)
        weights, choices = (BEGINNER, 8) if rng.random() < lapse_odds else (style, 1)
        state = rules.play_turn(state, rng.choice(ENGINE.plans(state, weights, 1, choices)).steps)
        ended.append(state)
    return rolled, ended[:-1], {0: 1, 1: 0, None: 0.5}[rules.winning_side(state)]


def facts(state, side):
    totals = numpy.zeros((2, len(Features())))
    for seat, player in enumerate(state.players):
        if player.alive:
            totals[int(seat % 2 != side)] += features(state, seat)
    return numpy.concatenate([totals[0], -totals[1]])


def fit(players, games, rng):
    """Logistic regression, by Newton's method."""
    inputs, scores = [], []
    for _ in range(games):
        _, ended, score = game(players, rng.choice([STEADY, EXPERT]), LAPSE_ODDS, rng)
        for state in ended:
            waiting = 1 - state.seat % 2
            inputs.append(facts(state, waiting))
            scores.append(1 - score if waiting else score)
    x, y = numpy.array(inputs), numpy.array(scores)
    weights = numpy.zeros(x.shape[1])
    for _ in range(12):
        p = 1 / (1 + numpy.exp(-x @ weights))
        curvature = (x.T * p * (1 - p)) @ x + RIDGE * numpy.eye(len(weights))
        weights += numpy.linalg.solve(curvature, x.T @ (y - p) - RIDGE * weights)
    own, other = numpy.rint(weights * LOG_ODDS).astype(int).reshape(2, -1).tolist()
    return Weights(Features(*own), Features(*other))


def calibration(players, style, games, rng):
    """The favourite's mean score, by its rated chance to the nearest tenth."""
    scores = defaultdict(list)
    for _ in range(games):
        rolled, ended, score = game(players, style, 0, rng)
        for state in rolled + ended:
            chance = winning_chance(state, 0)
            scores[round(10 * max(chance, 1 - chance))].append(score if chance > 0.5 else 1 - score)
    return [f"{fmean(scores[tenth]):.0%}" for tenth in range(6, 11)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    if parser.parse_args().fit:
        print({players: fit(players, 8000, Random(f"fit {players}")) for players in (2, 4)})
        return
    heading("Rated at about", "60%", "70%", "80%", "90%", "100%")
    for title, players, style in (
        ("`medium`", 2, STEADY),
        ("`hard`'s planner", 2, EXPERT),
        ("`medium`, in teams", 4, STEADY),
    ):
        row(title, *calibration(players, style, 1500, Random(title)))


if __name__ == "__main__":
    main()
