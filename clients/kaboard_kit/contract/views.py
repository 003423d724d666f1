"""Promises about views, and the positions that are rebuilt from them."""

from random import Random

from kaboard.api import CHANCE, Position
from kaboard_kit.contract.moment import Fault, Moment, difference, refusal, sent_view, who


def views_are_plain_data(moment: Moment) -> None:
    for seat in moment.viewers:
        view = moment.position.view(seat)
        if not isinstance(view, dict):
            raise Fault(f"view({seat}) must be a dict, not {view!r:.80}.")
        _check_plain(view, f"view({seat})")


def rebuilding_is_repeatable(moment: Moment) -> None:
    position = moment.position
    if position.to_move == CHANCE:  # nobody is sent such a view
        return
    seat, seed = moment.rng.choice(moment.viewers), moment.rng.random()
    view = sent_view(position, seat)
    one = moment.snapshot(position.from_view(view, seat, Random(seed)))
    if view != sent_view(position, seat):
        raise Fault("from_view() changed the view that it was given.")
    if one != moment.snapshot(position.from_view(view, seat, Random(seed))):
        raise Fault("from_view() must use only its rng, but one seed gave two positions.")


def rebuilt_position_agrees(moment: Moment) -> None:
    real = moment.position
    if real.to_move == CHANCE:
        return
    for seat in moment.viewers:
        rebuilt = moment.guess(seat)
        _check_same(sent_view(real, seat), sent_view(rebuilt, seat), "view", seat)
        _check_same(real.to_move, rebuilt.to_move, "to_move", seat)
        if seat == real.to_move:
            _check_same(sorted(real.legal()), sorted(rebuilt.legal()), "legal()", seat)
    if not moment.game.has_secrets and not guesses_anything(real, None):
        _check_plays_alike(moment, moment.guess(None))


def guesses_anything(position: Position, seat: int | None) -> bool:
    """Whether rebuilding the position from a seat's view takes any luck."""
    rng = Random(0)
    position.from_view(sent_view(position, seat), seat, rng)
    return rng.getstate() != Random(0).getstate()


def _check_plays_alike(moment: Moment, rebuilt: Position) -> None:
    """A view that leaves out part of the position shows up a move later."""
    real = moment.position
    _check_same(real.result, rebuilt.result, "result", None)
    for move in moment.some_moves()[:2]:
        _check_same(None, refusal(rebuilt, move), f"the objection to {move!r}", None)
        one, other = moment.snapshot(real.play(move)), moment.snapshot(rebuilt.play(move))
        _check_same(one._asdict(), other._asdict(), f"play({move!r})", None)


def _check_same(real: object, rebuilt: object, what: str, seat: int | None) -> None:
    if real != rebuilt:
        raise Fault(
            f"The real position and the one rebuilt from the view of {who(seat)} disagree: "
            f"{difference(real, rebuilt, what)}."
        )


def _check_plain(value: object, path: str) -> None:
    if isinstance(value, dict):
        for key, inner in value.items():
            if not isinstance(key, str):
                raise Fault(f"{path} can't go over the wire: its key {key!r:.40} is no string.")
            _check_plain(inner, f"{path}[{key!r}]")
    elif isinstance(value, list | tuple):
        for index, inner in enumerate(value):
            _check_plain(inner, f"{path}[{index}]")
    elif isinstance(value, int | float):
        if not abs(value) < 2**53:
            raise Fault(f"{path} can't go over the wire: {value} is not a number below 2**53.")
    elif not (value is None or isinstance(value, str)):
        raise Fault(f"{path} can't go over the wire: a {type(value).__name__} is not plain data.")
