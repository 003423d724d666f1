"""What is worth telling when a table goes from one state to the next."""

from collections.abc import Iterator
from typing import NamedTuple

from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.drawing.table import is_my_turn, is_own_seat, listed, name_of

_REQUESTS = {
    "undo": ("You have asked to take back your turn.", "asks to take back a turn.", "undo"),
    "draw": ("You have offered a draw.", "offers a draw.", "accept"),
}
"""What the asker reads, what the others read, and the word that agrees."""
_WAYS_TO_GIVE_UP = {None: "has given up", "time": "ran out of time", "abandoned": "stayed away"}
_WAYS_TO_DECLINE = {
    "refused": "said no",
    "withdrawn": "took the request back",
    "played_on": "played on",
}


class News(NamedTuple):
    fact: str
    advice: str = ""
    """What to type about it, which holds only while the table is in view."""


def news(before: Data, after: Data) -> Iterator[News]:
    """The changes that the board doesn't show."""
    yield from _players(before, after)
    yield from _hints(before, after)
    if after["clocks"] and "expected" in after and "expected" not in before:
        awaited = listed([name_of(after["players"][seat]) for seat in after["expected"]])
        yield News(f"The clocks wait for {awaited} to come.")
    if after["ply"] < before["ply"] and not _is_a_step_back(before, after):
        yield News("The last turn was taken back.")
    for what in _REQUESTS:
        if after[what] not in (None, before[what]):
            yield _request(after, what)
        elif after[what] is not None and after["to_agree"][what] != before["to_agree"][what]:
            yield News(still_to_agree(after, what))
        elif before[what] is not None and after.get("declined", {}).get("what") == what:
            yield _declined(after)


def _players(before: Data, after: Data) -> Iterator[News]:
    for seat, (old, new) in enumerate(zip(before["players"], after["players"], strict=True)):
        if new and not old:
            yield News(f"{name_of(new)} has joined.")
        elif old and not new:
            yield News(f"{name_of(old)} has left.")
        elif old and new["kind"] == "computer" != old["kind"]:
            why = next(it.get("reason") for it in after["gave_up"] if it["seat"] == seat)
            yield News(
                f"{name_of(old)} {_WAYS_TO_GIVE_UP[why]}, and the computer plays on for them."
            )
        elif old and after["status"] == "playing" and old["connected"] != new["connected"]:
            yield _presence(new, can_claim="can_claim" in after)


def _hints(before: Data, after: Data) -> Iterator[News]:
    for seat in sorted({*after.get("hinted", ())} - {*before.get("hinted", ())}):
        name = name_of(after["players"][seat])
        who = "You have" if is_own_seat(after, seat) else f"{name} has"
        cost = ", and can lose rating by this game but not gain any" if after["rated"] else ""
        if cost or not is_own_seat(after, seat):
            yield News(f"{who} had a hint{cost}.")


def requests(state: Data) -> Iterator[News]:
    return (_request(state, what) for what in _REQUESTS if state[what] is not None)


def _request(state: Data, what: str) -> News:
    mine, theirs, answer = _REQUESTS[what]
    cost = " The game will then not be rated." if what == "undo" and state["rated"] else ""
    if is_own_seat(state, state[what]):
        return News(f"{mine} {still_to_agree(state, what)}{cost}")
    must_answer = any(is_own_seat(state, seat) for seat in state["to_agree"][what])
    advice = f"Type {answer} to agree, or decline." if must_answer else ""
    return News(f"{name_of(state['players'][state[what]])} {theirs}{cost}", advice)


def still_to_agree(state: Data, what: str) -> str:
    """Who has yet to answer a request for an undo or a draw. It is empty if none stands."""
    seats = state.get("to_agree", {}).get(what, ())
    names = listed([name_of(state["players"][seat]) for seat in seats])
    return names and f"Still to agree to the {what}: {names}."


def _declined(state: Data) -> News:
    what, seat, how = (state["declined"][key] for key in ("what", "seat", "how"))
    who = "You" if is_own_seat(state, seat) else name_of(state["players"][seat])
    return News(f"{who} {_WAYS_TO_DECLINE[how]}. There will be no {what}.")


def has_moved_on(before: Data, after: Data) -> bool:
    return bool(
        before["revision"] != after["revision"]
        or any(before[key] != after[key] for key in ("status", "to_move"))
    )


def deserves_a_picture(before: Data, after: Data) -> bool:
    """The steps of someone else's turn don't: the scene after the last one tells them all."""
    one_more_step = (
        before["to_move"] == after["to_move"] is not None
        and after["ply"] > before["ply"]
        and len(after["last"]) == 1
    )
    is_a_step = one_more_step or _is_a_step_back(before, after)
    return has_moved_on(before, after) and (is_my_turn(after) or not is_a_step)


def _is_a_step_back(before: Data, after: Data) -> bool:
    same_turn = before["to_move"] == after["to_move"] and before["undo"] is None
    return bool(same_turn and after["ply"] == before["ply"] - 1)


def _presence(player: Data, *, can_claim: bool) -> News:
    if player["connected"]:
        return News(f"{name_of(player)} is back.")
    advice = "If they stay away, type claim to win." if can_claim else ""
    return News(f"{name_of(player)} is no longer connected.", advice)
