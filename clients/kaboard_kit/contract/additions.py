"""Promises made by the optional members of a position."""

import math

from kaboard.api import CHANCE
from kaboard.records.history import History
from kaboard.records.text import is_plain
from kaboard_kit.contract.moment import Fault, Moment, difference, refusal, sent_view, who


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
