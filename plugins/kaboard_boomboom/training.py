"""Trains the evaluation from nothing, by self-play: python -m kaboard_boomboom.training FILE

Each round plays games with the latest net, and then fits the net to what its own search found in
the recent rounds. It needs NumPy, which playing doesn't.
"""

import argparse
import math
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np
from numpy.typing import NDArray

from kaboard_boomboom.board import SMALL, nth_square
from kaboard_boomboom.kernel import WIN, Kernel, kernel_of, play
from kaboard_boomboom.kernel.evaluation import (
    BUCKET_OF,
    BUCKETS,
    INPUTS,
    LARGEST_WEIGHT,
    POINTS_PER_LOG_ODDS,
    SUM_PER_POINT,
    UNITS,
    Net,
)
from kaboard_boomboom.kernel.interface import Search

SMALL_SIZES = (4, 5, 6, 6, 7, 7, 7, *[8] * 13)
LARGE_SIZES = (9, 9, 10, 10, 10, 11, 11, *[12] * 7, 13, 14, 15, 16, 17, 19)
"""A net's games are played on sizes drawn from one of these lists."""
ROUNDS = 150
POSITIONS_PER_ROUND = 20_000
_REMEMBERED_ROUNDS = 25
_DEPTHS = (1, 2, 2, 2, 2, 3, 3, 3, 3, 3)
"""How far the players look ahead, in each tenth of the rounds. Small boards afford one more."""
_RANDOM_MOVES = 0.05
_TRUST_IN_THE_GAME = 0.9
"""The share of a position's target that comes from the next position's, not from its own search."""
_BATCH = 256
_BATCHES_PER_POSITION = 4 / _BATCH
_FIRST_RATE, _LAST_RATE = 1e-3, 1e-4
_BLEND = 0.6
_ROW_SCALE = 128
_OUTPUT_SCALE = SUM_PER_POINT * POINTS_PER_LOG_ODDS // _ROW_SCALE

Floats = NDArray[np.float32]
Buckets = NDArray[np.uint8]


class Learner:
    """The net in floating point, and its optimiser, which is Adam.

    A bucket's row is a blend of the weights of that bucket and its neighbours, so that a rare count
    starts out like the counts near it.
    """

    def __init__(self, rng: np.random.Generator) -> None:
        distances = np.subtract.outer(np.arange(BUCKETS), np.arange(BUCKETS))
        self._blend = (_BLEND ** np.abs(distances)).astype(np.float32)
        self._rows = rng.normal(0.005, 0.03, (INPUTS, BUCKETS, UNITS)).astype(np.float32)
        self._output = np.resize([0.1, -0.1], UNITS).astype(np.float32)
        self._moments = [(np.zeros_like(w), np.zeros_like(w)) for w in (self._rows, self._output)]

    def net(self) -> Net:
        rows = (self._blend @ self._rows).ravel() * _ROW_SCALE
        weights = np.concatenate([rows, self._output * _OUTPUT_SCALE])
        return Net(np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT).round().astype(int).tolist())

    def learn(self, buckets: Buckets, targets: Floats, rate: float) -> float:
        """Take one step towards these chances, and return the mean squared error before it."""
        inputs = np.zeros((len(targets), INPUTS * BUCKETS), np.float32)
        np.put_along_axis(inputs, buckets + BUCKETS * np.arange(INPUTS), 1, axis=1)
        units = np.maximum(inputs @ (self._blend @ self._rows).reshape(-1, UNITS), 0)
        errors = (1 + np.tanh(units @ self._output / 2)) / 2 - targets
        unit_errors = np.outer(errors, self._output) * (units > 0)
        by_row = self._blend @ (inputs.T @ unit_errors).reshape(self._rows.shape)
        parts = zip(
            (self._rows, self._output), (by_row, errors @ units), self._moments, strict=True
        )
        for weights, gradient, (mean, square) in parts:
            mean += 0.1 * (gradient - mean)
            square += 0.002 * (gradient * gradient - square)
            weights -= rate * mean / (np.sqrt(square) + 0.01)
        return float(np.mean(errors * errors))


def train(
    sizes: Sequence[int], seed: int, rounds: int, positions: int = POSITIONS_PER_ROUND
) -> Iterator[tuple[Net, float]]:
    """The net after each round, with its mean squared error."""
    rng, numbers = Random(seed), np.random.default_rng(seed)
    learner = Learner(numbers)
    recent: deque[tuple[Buckets, Floats]] = deque(maxlen=_REMEMBERED_ROUNDS)
    net = learner.net()
    for done in range(rounds):
        depth = _DEPTHS[done * len(_DEPTHS) // rounds]
        recent.append(_play_round(net, sizes, depth, positions, rng))
        buckets, targets = (np.concatenate(part) for part in zip(*recent, strict=True))
        rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (done / rounds)
        shape = (math.ceil(positions * _BATCHES_PER_POSITION), _BATCH)
        batches = numbers.integers(len(targets), size=shape)
        errors = [learner.learn(buckets[batch], targets[batch], rate) for batch in batches]
        net = learner.net()
        yield net, sum(errors) / len(errors)


def _play_round(
    net: Net, sizes: Sequence[int], depth: int, positions: int, rng: Random
) -> tuple[Buckets, Floats]:
    searches = {size: kernel_of(size).search(0, net) for size in set(sizes)}
    examples: list[tuple[list[int], float]] = []
    while len(examples) < positions:
        size = rng.choice(sizes)
        examples += _play_game(kernel_of(size), searches[size], depth + (size <= SMALL), rng)
    counts, targets = zip(*examples, strict=True)
    return np.array(BUCKET_OF, np.uint8)[np.array(counts)], np.array(targets, np.float32)


def _play_game(
    kernel: Kernel, search: Search, depth: int, rng: Random
) -> Iterator[tuple[list[int], float]]:
    """Each position's inputs, and the chance of winning that the net should learn for it."""
    turns: list[tuple[list[int], int, bool]] = []
    own = other = 0
    while moves := kernel.moves(own, other):
        search.begin(own, other, depth, -WIN, WIN)
        score = search.resume(sys.maxsize)
        assert score is not None
        at_random = len(turns) < 2 or rng.random() < _RANDOM_MOVES
        turns.append((kernel.inputs(own, other), score, at_random))
        square = nth_square(moves, rng.randrange(moves.bit_count()))
        own, other = play(kernel, own, other, square if at_random else search.best_square)
    target = 0.0
    for counts, score, at_random in reversed(turns):
        # What follows a random move says nothing of the position before it, and a proof is final.
        trust = 0 if at_random or abs(score) == WIN else _TRUST_IN_THE_GAME
        searched = 1 / (1 + math.exp(-score / POINTS_PER_LOG_ODDS))
        target = (1 - trust) * searched + trust * (1 - target)
        yield counts, target


def _train_aloud(sizes: Sequence[int], seed: int, rounds: int) -> bytes:
    boards = f"sizes {min(sizes)} to {max(sizes)}"
    for number, (net, error) in enumerate(train(sizes, seed, rounds), 1):
        print(f"{boards}, round {number} of {rounds}: error {error:.4f}", flush=True)
        weights = bytes(net)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Train boom-boom's evaluation by self-play.")
    parser.add_argument("file", help="where to write the weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    arguments = parser.parse_args()
    if arguments.rounds < 1 or arguments.seed < 0:
        parser.error("--rounds must be 1 or more, and --seed 0 or more")
    job = partial(_train_aloud, seed=arguments.seed, rounds=arguments.rounds)
    with ProcessPoolExecutor(2) as pool:
        weights = b"".join(pool.map(job, (SMALL_SIZES, LARGE_SIZES)))
    np.frombuffer(weights, np.uint8).tofile(arguments.file)


if __name__ == "__main__":
    main()
