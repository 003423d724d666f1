"""Puts what waits for a person into words."""

from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.user import User

_ANSWERS = "To say no, type: decline {table}. To accept, type: join {table}"
_LINES = {
    "move": "It is your turn at table {table}. Type: table {table}",
    "undo": "{who} asks to take back a turn at table {table}. Type: table {table}",
    "draw": "{who} offers a draw at table {table}. Type: table {table}",
    "invitation": "{who} invites you to play {terms}.",
    "rematch": "{who} asks for a rematch.",
    "result": "Table {table} ({game}) has ended. To see how, type: table {table}",
}


def inbox_lines(user: User, item: Data) -> list[str]:
    """One item of the hub's inbox, with what to type about it."""
    line = _LINES["rematch" if "rematch_of" in item else item["needs"]]
    terms = user.terms_of(item | {"clock": None})
    if item.get("clock"):
        minutes, seconds = item["clock"].split("+")
        terms += f", with {minutes} min each" + f" and {seconds} s more a turn" * (seconds != "0")
    who = item.get("shown_name") or "".join(item["names"][:1])
    lines = [line, _ANSWERS] if item["needs"] == "invitation" else [line]
    return [it.format(who=who, terms=terms, **item) for it in lines]
