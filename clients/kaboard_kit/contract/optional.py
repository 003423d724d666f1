"""Promises made by the members that a position needn't have."""

import math
import time
from itertools import count
from random import Random

from kaboard.api import CHANCE, Position
from kaboard.computer.levels import LEVELS, move_from_view
from kaboard.records.history import History
from kaboard.records.text import is_plain
from kaboard_kit.contract.moment import Fault, Moment, difference, refusal, sent_view, who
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


def outcomes_are_the_draws(moment: Moment) -> None:
    position = moment.position
    if position.to_move != CHANCE:
        return
    if (outcomes := position.outcomes()) is None:
        return
    odds = dict(outcomes)
    if min(odds.values(), default=0) <= 0 or not math.isclose(sum(odds.values()), 1):
        raise Fault("outcomes() must give each move once, with probabilities that add up to 1.")
    for move in moment.some_moves():
        if move not in odds:
            raise Fault(f"draw() gave {move!r}, which is not among outcomes().")
    for move in moment.some(list(odds)):
        if (reason := refusal(position, move)) is not None:
            raise Fault(f"outcomes() gave {move!r}, but play() refused it: {reason}.")


def search_hooks_fit(moment: Moment) -> None:
    position = moment.position
    if position.to_move not in moment.seats:
        return
    for seat in moment.seats:
        if (chance := position.evaluate(seat)) is not None and not 0 <= chance <= 1:
            raise Fault(f"evaluate({seat}) must be from 0 to 1, or None, not {chance!r:.40}.")
    if (move := position.playout_move(moment.rng)) not in position.legal():
        raise Fault(f"playout_move() gave {move!r:.40}, which is not a legal move.")
    if position.to_move is not None and position.is_out(position.to_move):
        raise Fault(f"Seat {position.to_move} is to move, but is_out() says that it is out.")


def sentences_are_lines(moment: Moment) -> None:
    history = moment.history
    sentences = history.log(moment.rng.choice(moment.viewers), moment.names, history.ply - 1)
    if history.to_move is None:
        sentences.append(history.result_text(moment.names))
    for sentence in sentences:
        if not isinstance(sentence, str) or not is_plain(sentence):
            raise Fault(f"A move or result must be described in one line, not {sentence!r:.60}.")


def choosers_are_independent(moment: Moment) -> None:
    """The hub shows a seat its turn early, with stand-ins for the choices before its own."""
    history, choosers = moment.history, moment.history.choosers
    if not choosers:
        return
    if choosers[0] != history.to_move or sorted({*choosers} & {*moment.seats}) != sorted(choosers):
        raise Fault(f"choosers() must be different seats, from to_move on, not {choosers}.")
    if not moment.game.has_secrets and len(choosers) > 1:
        raise Fault("Set has_secrets = True, since choices that are made at once are secret.")
    for move in moment.some_moves() if len(choosers) > 1 else ():
        after = history.play(move)
        if after.choosers != choosers[1:]:
            raise Fault(f"After {move!r}, choosers() must be {choosers[1:]}, not {after.choosers}.")
        for seat in choosers[1:]:
            real, early = (_shown(each.turn_of(seat), seat, moment) for each in (after, history))
            if real != early:
                raise Fault(
                    f"Seats choose at once, but what {who(seat)} is shown depends on {move!r}: "
                    f"{difference(real, early, 'state')}."
                )


def _shown(history: History, seat: int, moment: Moment) -> dict[str, object]:
    position = history.position
    scene = history.scene(seat, moment.names)
    return {"view": sent_view(position, seat), "legal": position.legal(), "scene": scene}
