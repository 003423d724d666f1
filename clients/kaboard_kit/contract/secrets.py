"""Promises about secrets.

Nobody tells the checker what is secret. A game says so three times, in `view`, `from_view` and
`disclose`, and a leak is a place where one of them, or a scene, tells what another hides. So each
check makes two games that a seat should be unable to tell apart, and compares what it is sent.
Once a game is over, nothing is secret.
"""

import re
from collections import Counter
from collections.abc import Iterator
from random import Random

from kaboard.api import CHANCE, IllegalMove, Position, Viewpoint
from kaboard.records.history import History
from kaboard_kit.contract.moment import (
    Fault,
    Moment,
    difference,
    random_move,
    refusal,
    sent_view,
    who,
)
from kaboard_kit.contract.rules import stray_moves
from kaboard_kit.contract.views import guesses_anything

ENOUGH_EVIDENCE = 20
NOTHING_HIDDEN = (
    "The game has secrets, by has_secrets or disclose(), but every view shows everything: "
    "from_view() never has anything to guess."
)

OTHER_DRAWS = 12
MOVES_AHEAD = 200


def secrets_are_declared(moment: Moment) -> None:
    public = sent_view(moment.position, None)
    for seat in moment.seats:
        if not moment.game.has_secrets and (view := sent_view(moment.position, seat)) != public:
            raise Fault(
                f"Set has_secrets = True, since seat {seat} and a watcher have different views: "
                f"{difference(view, public, 'view')}."
            )


def guesses_look_alike(moment: Moment) -> None:
    """What `from_view` makes up for a seat is hidden from it, and so must not show."""
    for seat in moment.viewers:
        if not (_in_play(moment) and guesses_anything(moment.position, seat)):
            continue
        one, other = moment.guess(seat), moment.guess(seat)
        cause = "between two guesses of from_view()"
        _check_hidden("view", sent_view(one, seat), sent_view(other, seat), seat, cause)
        viewpoint = Viewpoint(seat, moment.names)
        _check_hidden("scene", one.scene(viewpoint), other.scene(viewpoint), seat, cause)
        _check_replies(moment, one, other, seat, cause)


def watchers_know_least(moment: Moment) -> None:
    """Anyone may watch, so what is hidden from any player is hidden from watchers."""
    if not _in_play(moment):
        return
    for seat in moment.seats:
        one, other = (sent_view(moment.guess(seat), None) for _ in range(2))
        _check_hidden("view", one, other, None, f"with what seat {seat} can't see")


def disclose_tells_no_secret(moment: Moment) -> None:
    real = moment.history
    for seat in moment.viewers:
        if not isinstance(word := told(real, seat), str) or (real.ply and word.split() != [word]):
            raise Fault(f"disclose({real.move!r}, {seat}) must be one word, not {word!r:.40}.")
    for twin in other_outcomes(moment, real):
        for seat in moment.viewers:
            tells = seat != real.mover and told(real, seat) != told(twin, seat)
            hides = tells and same_view(real, twin, seat)
            if hides and _is_secret(moment, twin, seat):
                raise Fault(
                    f"disclose() tells {who(seat)} a secret: their view is the same after "
                    f"{real.move!r} as after {twin.move!r}, but they are told {told(real, seat)!r}."
                )


def _is_secret(moment: Moment, twin: History, seat: int | None) -> bool:
    """Whether a seat's view is the same after two moves because it hides which one was made.

    Two public moves may also just look the same, such as discarding either of two like cards.
    """
    real = moment.history
    if real.mover != CHANCE:
        # A player's secret shows to that player, and is kept from at least one other player.
        others = [other for other in moment.seats if other != real.mover]
        if same_view(real, twin, real.mover):
            return False
        if seat is None and not any(same_view(real, twin, other) for other in others):
            return False
    return ever_differ(moment, real.position, twin.position)


def other_pasts_look_alike(moment: Moment) -> None:
    """Change a move that a seat wasn't told. This is what catches a story made from `recent`."""
    real = moment.history
    if not (_in_play(moment) and real.ply):
        return
    recent = list(range(real.before_last_turn().ply + 1, real.ply + 1))
    for ply in sorted({*moment.some(recent, 3), moment.rng.randint(1, real.ply)}):
        for seat, changed in _unnoticed_changes(moment, real.at(ply)):
            if (twin := follow(real, changed, seat)) is not None:
                cause = f"if move {ply} is {changed.move!r}, which they can't know"
                scenes = real.scene(seat, moment.names), twin.scene(seat, moment.names)
                _check_hidden("scene", *scenes, seat, cause)
                logs = [each.log(seat, moment.names, ply - 1) for each in (real, twin)]
                _check_hidden("log", logs[0], logs[1], seat, cause)
                _check_replies(moment, real.position, twin.position, seat, cause)


class Audit:
    """Finds views that hide too little, even though `from_view` plays along with them.

    The rules may well show a card that `disclose` didn't, so one such case proves nothing.
    It is a leak when it happens every time.
    """

    def __init__(self) -> None:
        self._kept: set[str] = set()
        self._given_away: Counter[str] = Counter()
        self._earliest: dict[str, Moment] = {}

    def note(self, moment: Moment) -> None:
        real = moment.history
        if NOTHING_HIDDEN not in self._kept and _in_play(moment) and _claims_secrets(moment):
            self._count(NOTHING_HIDDEN, _guesses_differ(moment), moment)
        for seat, twin in _unnoticed_changes(moment, real):
            if real.mover != CHANCE and seat is not None:
                sentence = "disclose() keeps moves secret, but the others' views always show them."
            elif real.mover == CHANCE and any(told(real, s) != told(twin, s) for s in moment.seats):
                sentence = f"disclose() keeps deals from {who(seat)}, whose view always shows them."
            else:
                continue
            self._count(sentence, same_view(real, twin, seat), moment)

    def leaks(self) -> Iterator[tuple[str, Moment]]:
        for sentence, count in self._given_away.items():
            if count >= ENOUGH_EVIDENCE and sentence not in self._kept:
                yield sentence, self._earliest[sentence]

    def _count(self, sentence: str, kept: bool, moment: Moment) -> None:
        if kept:
            self._kept.add(sentence)
            return
        self._given_away[sentence] += 1
        earliest = self._earliest.get(sentence, moment)
        self._earliest[sentence] = min(earliest, moment, key=lambda each: each.history.ply)


def _in_play(moment: Moment) -> bool:
    return moment.position.to_move not in (None, CHANCE)


def _claims_secrets(moment: Moment) -> bool:
    # With its options changed, a game with secrets may rightly be played face up.
    as_designed = all(moment.options[each.name] == each.default for each in moment.game.options)
    masked = any(_unnoticed_changes(moment, moment.history))
    return masked or (moment.game.has_secrets and as_designed)


def _guesses_differ(moment: Moment) -> bool:
    return any(ever_differ(moment, moment.guess(s), moment.guess(s)) for s in moment.viewers)


def _unnoticed_changes(moment: Moment, real: History) -> Iterator[tuple[int | None, History]]:
    """Each other last move that some seat would have been told in the same words."""
    uninformed = [seat for seat in moment.viewers if told(real, seat) != real.move]
    for twin in other_outcomes(moment, real) if uninformed else ():
        for seat in uninformed:
            if told(real, seat) == told(twin, seat):
                yield seat, twin


def _check_replies(
    moment: Moment, one: Position, other: Position, seat: int | None, cause: str
) -> None:
    if seat != moment.position.to_move:
        return
    _check_hidden("legal()", sorted(one.legal()), sorted(other.legal()), seat, cause)
    for move in stray_moves(moment):
        what = f"IllegalMove for {move!r:.40}"
        _check_hidden(what, refusal(one, move), refusal(other, move), seat, cause)


def _check_hidden(what: str, one: object, other: object, seat: int | None, cause: str) -> None:
    if one != other:
        raise Fault(
            f"A secret shows to {who(seat)}, whose {what} changes {cause}: "
            f"{difference(one, other, what.split()[0])}."
        )


def other_outcomes(moment: Moment, history: History) -> Iterator[History]:
    """`history` with its last move replaced, wherever that doesn't end the game."""
    earlier = history.earlier
    if earlier is None or history.position.to_move is None:
        return
    if history.mover == CHANCE:
        moves = _other_draws(earlier.position, history.move, moment.rng)
    else:
        moves = moment.some(earlier.position.legal())
    for move in dict.fromkeys(moves):
        try:
            other = earlier.play(move)
        except IllegalMove:
            continue
        if move != history.move and other.position.to_move is not None:
            yield other


def told(history: History, seat: int | None) -> str:
    """What a seat knows of the last move by being told, or by having made it."""
    if history.earlier is None or seat == history.mover:
        return history.move
    return history.earlier.position.disclose(history.move, seat)


def same_view(one: History, other: History, seat: int | None) -> bool:
    seen = sent_view(one.position, seat) == sent_view(other.position, seat)
    return seen and one.position.to_move == other.position.to_move


def follow(real: History, twin: History, seat: int | None) -> History | None:
    """Play the rest of `real` on its twin, unless the seat could rightly tell them apart."""
    for step in real.steps(since=twin.ply):
        if not _alike(real.at(twin.ply), twin, seat):
            return None
        if refusal(twin.position, step.move) is not None:
            return None
        twin = twin.play(step.move)
    return twin if _alike(real, twin, seat) else None


def ever_differ(moment: Moment, one: Position, other: Position) -> bool:
    """Whether two positions differ in anything that someone sees, now or in a game played on."""
    for _ in range(MOVES_AHEAD):
        if moment.snapshot(one) != moment.snapshot(other):
            return True
        if one.to_move is None:
            break
        move = random_move(one, moment.rng)
        if refusal(other, move) is not None:
            return True
        one, other = one.play(move), other.play(move)
    return False


def _alike(one: History, other: History, seat: int | None) -> bool:
    return told(one, seat) == told(other, seat) and same_view(one, other, seat)


def _other_draws(position: Position, move: str, rng: Random) -> list[str]:
    """Fresh draws, and splices of them with `move`.

    Two fresh deals of a large deck never give a seat the same hand, but a splice often does.
    """
    moves = []
    for _ in range(OTHER_DRAWS):
        fresh = position.draw(rng)
        pattern = rng.choice([r"\w+|\W", "."])
        ours, theirs = re.findall(pattern, move), re.findall(pattern, fresh)
        cut = rng.randrange(len(ours))
        splices = ["".join(ours[:cut] + theirs[cut:]), "".join(theirs[:cut] + ours[cut:])]
        # A lax `play` might accept a splice that has lost or gained a card.
        moves += [fresh, *(splice for splice in splices if _shape(splice) == _shape(move))]
    return moves


def _shape(move: str) -> str:
    return re.sub(r"\w+", "w", move)
