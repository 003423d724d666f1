"""Promises made by the members that a game needn't have: speed-ups, counters and encodings."""

import math
import time
from itertools import count
from random import Random

from kaboard.api import CHANCE, Position
from kaboard.computer.levels import LEVELS, move_from_view
from kaboard_kit.contract.moment import Fault, Moment, sent_view
from kaboard_kit.contract.rules import check_winners

PLAYOUTS = 30
MAX_PLAYOUT_GAP = 22
"""Two fair tallies are further apart less than once in ten million (Hoeffding's inequality)."""
POLLS_ALLOWED = 3
MAX_SEARCH_SECONDS = 2.0
"""Of CPU time, so that a busy machine raises no false alarm."""


def counters_are_counts(moment: Moment) -> None:
    for name, value in moment.position.counters().items():
        if not isinstance(name, str) or not isinstance(value, int):
            raise Fault(f"counters() must map names to whole numbers, not {name!r} to {value!r}.")


def encoding_fits(moment: Moment) -> None:
    encoding, position = moment.game.encoding(moment.options), moment.position
    if encoding is None or position.to_move == CHANCE:
        return
    if len(set(encoding.moves)) < len(encoding.moves):
        raise Fault("Encoding.moves lists a move more than once.")
    if missing := sorted(set(position.legal()) - set(encoding.moves)):
        raise Fault(f"The legal move {missing[0]!r} is not in Encoding.moves.")
    seat = moment.rng.choice(moment.seats)
    numbers = encoding.observe(sent_view(position, seat), seat)
    if len(numbers) != math.prod(encoding.shape):
        raise Fault(f"observe() gave {len(numbers)} numbers for the shape {encoding.shape}.")
    for number in numbers:
        if not 0 <= number <= 1:
            raise Fault(f"observe() must give numbers from 0 to 1, not {number}.")


def playouts_match_the_rules(moment: Moment) -> None:
    if type(moment.position).playouts is Position.playouts:
        return
    # Near the end, playouts are short and one side is clearly ahead, so a wrong tally stands out.
    ply = max(0, moment.history.ply - moment.rng.randrange(4))
    position, seed = moment.history.at(ply).position, moment.rng.random()
    call = f"After move {ply}, playouts({PLAYOUTS})"
    before = moment.snapshot(position)
    tally = dict(position.playouts(PLAYOUTS, Random(seed)))
    if moment.snapshot(position) != before:
        raise Fault(f"{call} changed the position.")
    if sum(tally.values()) != PLAYOUTS:
        raise Fault(f"{call} tallied {sum(tally.values())} games.")
    if tally != dict(position.playouts(PLAYOUTS, Random(seed))):
        raise Fault(f"{call} must use only its rng, but one seed gave two tallies.")
    expected = dict(Position.playouts(position, PLAYOUTS, moment.rng))
    for winners in [*tally, *expected]:
        check_winners(moment, winners)
        if abs(tally.get(winners, 0) - expected.get(winners, 0)) > MAX_PLAYOUT_GAP:
            raise Fault(f"{call} gave {tally}, but random games by play() gave {expected}.")


def computer_plays(moment: Moment) -> None:
    turns = [each for each in moment.history.backwards() if each.position.to_move in moment.seats]
    for turn in moment.some(turns, 1):
        for level in LEVELS:
            _check_level(turn.position, level, f"After move {turn.ply}, {level}", moment.rng)


def _check_level(position: Position, level: str, player: str, rng: Random) -> None:
    seat, polls, started = position.to_move, count(), time.thread_time()
    assert seat is not None

    def check_time() -> None:
        if time.thread_time() - started > MAX_SEARCH_SECONDS:
            raise Fault(f"{player} kept thinking: search() must call should_stop() and obey it.")

    def should_stop() -> bool:
        check_time()
        return next(polls) >= POLLS_ALLOWED

    move = move_from_view(type(position), sent_view(position, seat), seat, level, should_stop, rng)
    check_time()
    if move not in position.legal():
        raise Fault(f"{player} chose {move!r:.40}: search() must give a legal move or None.")
