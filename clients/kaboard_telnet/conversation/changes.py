"""What is worth telling when a table goes from one state to the next."""

from collections.abc import Iterator
from typing import NamedTuple

from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.drawing.table import is_my_turn


class News(NamedTuple):
    fact: str
    advice: str = ""
    """What to type about it, which holds only while the table is in view."""


def news(before: Data, after: Data) -> Iterator[News]:
    """The changes that the board doesn't show."""
    for old, new in zip(before["players"], after["players"], strict=True):
        if new and not old:
            yield News(f"{new['name']} has joined.")
        elif old and not new:
            yield News(f"{old['name']} has left.")
        elif old and after["status"] == "playing" and old["connected"] != new["connected"]:
            yield _presence(new, seated=after["seat"] is not None)
    if after["ply"] < before["ply"]:
        yield News("The last turn was taken back.")
    elif after["undo"] not in (None, before["undo"]):
        yield undo_request(after)
    elif after["undo"] != before["undo"] and not has_moved_on(before, after):
        yield News("There will be no undo.")


def undo_request(state: Data) -> News:
    if state["undo"] == state["seat"]:
        return News("You have asked to take back your turn. The other side must agree.")
    advice = "" if state["seat"] is None else "Type undo to agree, or decline."
    return News(f"{state['players'][state['undo']]['name']} asks to take back a turn.", advice)


def has_moved_on(before: Data, after: Data) -> bool:
    return bool(before["revision"] != after["revision"] or before["status"] != after["status"])


def deserves_a_picture(before: Data, after: Data) -> bool:
    """The steps of someone else's turn don't: the scene after the last one tells them all."""
    one_more_step = (
        before["to_move"] == after["to_move"] is not None
        and after["ply"] > before["ply"]
        and len(after["last"]) == 1
    )
    return has_moved_on(before, after) and (is_my_turn(after) or not one_more_step)


def _presence(player: Data, *, seated: bool) -> News:
    if player["connected"]:
        return News(f"{player['name']} is back.")
    advice = "If they stay away, type claim to win." if seated else ""
    return News(f"{player['name']} is no longer connected.", advice)
