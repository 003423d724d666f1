"""Promises about turns, moves and records."""

from random import Random

from kaboard.api import CHANCE, IllegalMove, Result
from kaboard.core.tables.moves import MAX_MOVE_LENGTH
from kaboard.records.record import BadRecord, replay_record, write_record
from kaboard_kit.contract.moment import Fault, Moment, difference, refusal

NONSENSE = ("", "?", "?:?", "-1", "0", "99", "z99", "\N{SUPERSCRIPT TWO}", "9" * 5000)


def turn_is_clear(moment: Moment) -> None:
    position = moment.position
    mover, legal, result = position.to_move, position.legal(), position.result
    if mover is not None and (type(mover) is not int or mover not in (CHANCE, *moment.seats)):
        raise Fault(f"to_move is {mover!r:.40}, which is not CHANCE, None or a seat in teams().")
    if (mover is None) == (result is None):
        raise Fault(f"to_move is {mover} and result is {result}, but just one must be None.")
    if not isinstance(legal, list) or not all(isinstance(move, str) for move in legal):
        raise Fault(f"legal() must be a list of strings, not {legal!r:.80}.")
    if mover in moment.seats and not legal:
        raise Fault(f"Seat {mover} is to move but has no legal move: add a pass, or end the game.")
    if mover not in moment.seats and legal:
        raise Fault("legal() must be empty when chance is due or the game is over.")
    if len(set(legal)) < len(legal):
        raise Fault(f"legal() lists {max(legal, key=legal.count)!r} more than once.")
    if result is not None:
        _check_result(moment, result)


def check_winners(moment: Moment, winners: tuple[int, ...]) -> None:
    if not isinstance(winners, tuple) or list(winners) != [s for s in moment.seats if s in winners]:
        raise Fault(f"Winners must be a tuple of seats in order, like (0,), not {winners!r:.80}.")
    for team in moment.game.teams(moment.options):
        if len({seat in winners for seat in team}) > 1:
            raise Fault(f"The winners {winners} split the team {tuple(team)}.")


def position_is_immutable(moment: Moment) -> None:
    position = moment.position
    before = moment.snapshot(position)

    def check_unchanged(cause: str) -> None:
        if moment.snapshot(position) != before:
            raise Fault(f"A position must never change, but {cause} changed this one.")

    check_unchanged("looking at it")
    for move in moment.some_moves()[:2]:
        refusal(position, move)
        check_unchanged(f"play({move!r})")
    position.legal().clear()
    check_unchanged("emptying the list that legal() returned")
    for seat in moment.viewers:
        _empty(position.view(seat))
    check_unchanged("emptying the data that view() returned")


def legal_moves_play(moment: Moment) -> None:
    position = moment.position
    for move in moment.some_moves():
        if not isinstance(move, str) or move.split() != [move] or not move.isprintable():
            raise Fault(f"A move must be one printable word, not {move!r:.80}.")
        if position.to_move != CHANCE and len(move) > MAX_MOVE_LENGTH:
            raise Fault(f"The hub takes moves of up to {MAX_MOVE_LENGTH} characters: {move!r:.40}.")
        if (reason := refusal(position, move)) is not None:
            source = "draw()" if position.to_move == CHANCE else "legal()"
            raise Fault(f"{source} gave {move!r}, but play() refused it: {reason}.")
        if moment.snapshot(position.play(move)) != moment.snapshot(position.play(move)):
            raise Fault(f"Playing {move!r} twice gave two outcomes: luck must be a chance move.")


def chance_uses_its_rng(moment: Moment) -> None:
    position = moment.position
    if position.to_move != CHANCE:
        return
    for seed in moment.rng.sample(range(10**9), 4):
        one, other = position.draw(Random(seed)), position.draw(Random(seed))
        if one != other:
            raise Fault(f"draw() must use only its rng, but one seed gave {one!r} and {other!r}.")


def other_moves_are_refused(moment: Moment) -> None:
    position = moment.position
    for move in stray_moves(moment):
        try:
            reason = refusal(position, move)
        except Exception as error:
            raise Fault(f"play({move!r:.40}) must raise IllegalMove.") from error
        # Chance's moves aren't listed, so only plain nonsense is sure to be none of them.
        if reason is None and (position.to_move != CHANCE or not move or "?" in move):
            raise Fault(f"play() accepted {move!r:.40}, which is not a legal move here.")
        if reason == "":
            raise Fault(f"play() refused {move!r:.40} without saying why.")


def stray_moves(moment: Moment) -> list[str]:
    """Nonsense, near misses, and moves that were legal at other times."""
    strays = list(NONSENSE)
    for move in moment.some_moves()[:2]:
        strays += [move[:-1], move[1:], f"{move}?", f"{move}0", move.swapcase()]
    for before, move in moment.some(moment.history.steps()):
        strays += [move, *moment.some(before.legal())]
    for move in moment.some_moves()[:2]:
        strays += moment.some(moment.position.play(move).legal())
    legal = set(moment.position.legal())
    return [move for move in dict.fromkeys(strays) if move not in legal]


def moves_can_be_typed(moment: Moment) -> None:
    position = moment.position
    if position.to_move is None:
        return
    for move in moment.some_moves():
        following = moment.some(position.play(move).legal(), 1)
        for words in ([move], [move, *following]):
            if (read := position.read_move(words)) != (move, 1):
                raise Fault(f"read_move({words}) must give {(move, 1)}, not {read!r:.80}.")
    for word in filter(None, moment.some(stray_moves(moment))):
        try:
            move, taken = position.read_move([word])
        except IllegalMove:
            continue
        except Exception as error:
            raise Fault(f"read_move([{word!r:.40}]) may raise only IllegalMove.") from error
        if not isinstance(move, str) or taken != 1:
            raise Fault(f"read_move([{word!r:.40}]) must give a string and 1, the words it took.")


def record_replays(moment: Moment) -> None:
    moves = moment.history.moves()
    record = write_record(moment.game.name, moment.options, moves, {})
    try:
        replayed = replay_record(record, lambda name: moment.game).history
    except BadRecord as error:
        raise Fault(f"The record does not replay: {error}.") from None
    if replayed.moves() != moves:
        raise Fault(
            "The record does not replay with the same moves: "
            "a move must not look like a header, a #comment or a move number."
        )
    played, again = moment.snapshot(moment.position), moment.snapshot(replayed.position)
    if played != again:
        where = difference(played._asdict(), again._asdict(), "position")
        raise Fault(f"The record does not replay to the same position: {where}.")


def _check_result(moment: Moment, result: Result) -> None:
    if not isinstance(result, Result) or not isinstance(result.text, str) or not result.text:
        raise Fault(f"result must be a Result that says how the game ended, not {result!r:.80}.")
    check_winners(moment, result.winners)
    scores = result.scores if isinstance(result.scores, tuple | list) else [result.scores]
    numbers = [each for each in scores if isinstance(each, int | float) and abs(each) < 2**53]
    if scores and not len(numbers) == len(scores) == len(moment.seats):
        raise Fault(f"scores must have a number for each seat, not {result.scores!r:.80}.")


def _empty(data: object) -> None:
    if isinstance(data, dict | list | tuple):
        for inner in list(data.values() if isinstance(data, dict) else data):
            _empty(inner)
    if isinstance(data, dict | list):
        data.clear()
