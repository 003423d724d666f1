"""What is worth telling when a table goes from one state to the next."""

from collections.abc import Iterator
from typing import NamedTuple

from kaboard.core.people.names import shown_name
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.drawing.table import is_my_turn

_REQUESTS = {
    "undo": ("You have asked to take back your turn.", "asks to take back a turn.", "undo"),
    "draw": ("You have offered a draw.", "offers a draw.", "accept"),
}
"""What the asker reads, what the others read, and the word that agrees."""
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
    for old, new in zip(before["players"], after["players"], strict=True):
        if new and not old:
            yield News(f"{shown_name(new['name'])} has joined.")
        elif old and not new:
            yield News(f"{shown_name(old['name'])} has left.")
        elif old and new["kind"] == "computer" != old["kind"]:
            yield News(
                f"{shown_name(old['name'])} has given up, and the computer plays on in that seat."
            )
        elif old and after["status"] == "playing" and old["connected"] != new["connected"]:
            yield _presence(new, seated=after["seat"] is not None)
    yield from _hints(before, after)
    if after["ply"] < before["ply"] and not _is_a_step_back(before, after):
        yield News("The last turn was taken back.")
    for what in _REQUESTS:
        if after[what] not in (None, before[what]):
            yield _request(after, what)
        elif before[what] is not None and after.get("declined", {}).get("what") == what:
            yield _declined(after)


def _hints(before: Data, after: Data) -> Iterator[News]:
    for seat in sorted({*after.get("hinted", ())} - {*before.get("hinted", ())}):
        name = shown_name(after["players"][seat]["name"])
        who = "You have" if _is_me(after, seat) else f"{name} has"
        cost = ", and can lose rating by this game but not gain any" if after["rated"] else ""
        if cost or not _is_me(after, seat):
            yield News(f"{who} had a hint{cost}.")


def requests(state: Data) -> Iterator[News]:
    return (_request(state, what) for what in _REQUESTS if state[what] is not None)


def _request(state: Data, what: str) -> News:
    mine, theirs, answer = _REQUESTS[what]
    cost = " The game will then not be rated." if what == "undo" and state["rated"] else ""
    if _is_me(state, state[what]):
        return News(f"{mine} The other side must agree.{cost}")
    advice = "" if state["seat"] is None else f"Type {answer} to agree, or decline."
    return News(f"{shown_name(state['players'][state[what]]['name'])} {theirs}{cost}", advice)


def _declined(state: Data) -> News:
    what, seat, how = (state["declined"][key] for key in ("what", "seat", "how"))
    who = "You" if _is_me(state, seat) else shown_name(state["players"][seat]["name"])
    return News(f"{who} {_WAYS_TO_DECLINE[how]}. There will be no {what}.")


def _is_me(state: Data, seat: int) -> bool:
    return state["seat"] is not None and state["players"][seat] == state["players"][state["seat"]]


def has_moved_on(before: Data, after: Data) -> bool:
    return bool(before["revision"] != after["revision"] or before["status"] != after["status"])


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


def _presence(player: Data, *, seated: bool) -> News:
    if player["connected"]:
        return News(f"{shown_name(player['name'])} is back.")
    advice = "If they stay away, type claim to win." if seated else ""
    return News(f"{shown_name(player['name'])} is no longer connected.", advice)
