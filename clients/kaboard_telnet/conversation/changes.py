"""What is worth telling when a table goes from one state to the next."""

from collections.abc import Iterator

from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.drawing.table import is_my_turn


def sentences(before: Data, after: Data) -> Iterator[str]:
    """The changes that the board doesn't show."""
    for old, new in zip(before["players"], after["players"], strict=True):
        if new and not old:
            yield f"{new['name']} has joined."
        elif old and not new:
            yield f"{old['name']} has left."
        elif old and after["status"] == "playing" and old["connected"] != new["connected"]:
            yield f"{new['name']} is back." if new["connected"] else _absence(new["name"], after)
    if after["ply"] < before["ply"]:
        yield "The last turn was taken back."
    elif after["undo"] != before["undo"]:
        yield from undo_request(after)
        if after["undo"] is None and not has_moved_on(before, after):
            yield "There will be no undo."


def undo_request(state: Data) -> Iterator[str]:
    if state["undo"] is None:
        return
    asker = state["players"][state["undo"]]["name"]
    if state["seat"] is None:
        yield f"{asker} asks to take back a turn."
    elif asker == state["players"][state["seat"]]["name"]:
        yield "You have asked to take back your turn. The other side must agree."
    else:
        yield f"{asker} asks to take back a turn. Type undo to agree, or decline."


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


def _absence(name: str, state: Data) -> str:
    advice = "" if state["seat"] is None else " If they stay away, type claim to win."
    return f"{name} has lost the connection.{advice}"
