"""Reads who plays from a command's words: bots, and the computer's levels."""

from collections.abc import Iterable
from dataclasses import replace

from kaboard import KaboardError
from kaboard.computer.levels import DEFAULT_SECONDS, LEVELS, Level, names_a_level
from kaboard_sdk.entrant import Bot, Computer, Entrant, Script, Unfit
from kaboard_sdk.finding import Listing, NoSuchBot, listings_for, named_apart, numbered

MAX_BOT_BYTES = 16 * 1024 * 1024
"""A Python file travels with each of its jobs."""


def read_entrants(
    words: Iterable[str], move_seconds: float, *, limit_moves: bool = True
) -> list[Entrant]:
    """Each has a name of its own. Without `limit_moves`, the time is for the levels alone."""
    found: list[Computer | Listing] = []
    for word in words:
        found += [read_computer(word, move_seconds)] if names_a_level(word) else _listings(word)
    listings = named_apart([one for one in found if isinstance(one, Listing)])
    seconds = move_seconds if limit_moves else None
    bots = (replace(_within_limit(listing.read()), seconds=seconds) for listing in listings)
    entrants: list[Entrant] = [one if isinstance(one, Computer) else next(bots) for one in found]
    if len(entrants) == 1 and isinstance(entrants[0], Unfit):
        raise KaboardError(entrants[0].fault[1])
    return numbered(entrants)


def read_computer(word: str, move_seconds: float) -> Computer:
    level = Level.parse(word)
    if ":" in word:
        seconds = level.seconds
    elif level.name == "hard":
        seconds = move_seconds
    else:  # These do a fixed amount of work. Cut short, they would not be the same yardstick.
        seconds = max(move_seconds, DEFAULT_SECONDS)
    return Computer("".join(word.casefold().split()), seconds, level.name)


def path_of(entrant: Entrant) -> str | None:
    return entrant.path if isinstance(entrant, Bot) else None


def _within_limit(bot: Bot) -> Bot:
    if not isinstance(bot, Script) or len(bot.source) <= MAX_BOT_BYTES:
        return bot
    why = f"{bot.path} is too big: a bot's file is at most {MAX_BOT_BYTES >> 20} MiB"
    return Unfit(name=bot.name, path=bot.path, fault=("load", why, ""))


def _listings(word: str) -> list[Listing]:
    try:
        return listings_for(word)
    except NoSuchBot as error:
        levels = ", ".join(LEVELS)
        raise KaboardError(
            f"{error.word} is neither a file nor a computer level ({levels})"
        ) from None
