"""What Tab offers: commands, games and their options, names, and legal moves."""

import re
from collections.abc import Iterator
from contextlib import suppress

from kaboard import KaboardError
from kaboard.computer.levels import LEVELS
from kaboard.records.text import plain
from kaboard_telnet.commands.arguments import leading_game
from kaboard_telnet.commands.catalogue import COMMANDS, command_called
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.user import User

_MOST_VALUES = 30


async def completions(user: User, start_of_line: str) -> list[str]:
    """The words that the line's last word could be the start of."""
    *earlier, begun = start_of_line.casefold().split(" ")
    words: list[str] = []
    with suppress(KaboardError):
        words = await _candidates(user, [*filter(None, earlier)], begun)
    return [plain(word) for word in dict.fromkeys(words) if word.casefold().startswith(begun)]


async def _candidates(user: User, earlier: list[str], begun: str) -> list[str]:
    """A command's usage says what may follow it."""
    if not earlier:
        moves = await _legal_moves(user)
        return moves if moves and not begun else [*moves, *sorted(COMMANDS)]
    command, rest = command_called(earlier[0]), earlier[1:]
    if command is None or command.name == "move":
        return await _legal_moves(user)
    if command.name == "chance":
        return list((await user.at_table("chance"))["outcomes"])
    if "GAME" in command.usage and not rest:
        return [game["name"] for game in user.games]
    if "key=value" in command.usage:
        if {"vs", "with"} & {*rest}:
            return [*LEVELS, "me", "anyone", *await _names(user)]
        game, _ = leading_game(user, rest)
        return [*(_terms(game, begun) if game else ()), *["vs"] * ("vs" in command.usage)]
    if "COMMAND" in command.usage:
        return sorted(COMMANDS)
    if "LEVEL" in command.usage:
        return [*LEVELS]
    if choice := re.search(r"\w+\|\w+", command.usage):
        return choice[0].split("|")
    return await _names(user) if "NAME" in command.usage or "TEXT" in command.usage else []


async def _legal_moves(user: User) -> list[str]:
    if user.exercise is not None:
        return list(user.exercise["legal"])
    return [] if user.tables.in_view is None else (await user.at_table("state"))["legal"]


async def _names(user: User) -> list[str]:
    return [person["name"] for person in await user.hub.call("who") if person["name"] != user.name]


def _terms(game: Data, begun: str) -> Iterator[str]:
    yield from game["presets"]
    for name, option in game["options"].items():
        if "=" not in begun:
            yield f"{name}="
            continue
        values = option["values"] if "values" in option else range(option["min"], option["max"] + 1)
        if len(values) <= _MOST_VALUES:
            yield from (f"{name}={value}" for value in values)
