"""Reads who plays from a command's words: bots, and the computer's levels."""

from collections.abc import Sequence
from dataclasses import replace

from kaboard import KaboardError
from kaboard.computer.levels import DEFAULT_SECONDS, LEVELS, Level, names_a_level
from kaboard_sdk.entrant import Bot, Computer, Entrant, Unfit
from kaboard_sdk.finding.sources import BotSource, NoSuchBot, numbered, sources_for, told_apart


def read_entrants(
    words: Sequence[str], move_seconds: float, *, limit_moves: bool = True
) -> list[Entrant]:
    entrants, _ = read_players(words, (), move_seconds, limit_moves=limit_moves)
    return entrants


def read_players(
    words: Sequence[str], against: Sequence[str], move_seconds: float, *, limit_moves: bool = True
) -> tuple[list[Entrant], list[Entrant]]:
    """The entrants and the fixed opponents. Where two have one name, an opponent keeps it.

    Without `limit_moves`, the time is for the computer's levels alone.
    """
    opponents, entrants = (
        [one for word in group for one in _named_by(word, move_seconds)]
        for group in (against, words)
    )
    found = [*opponents, *entrants]
    sources = told_apart([one for one in found if isinstance(one, BotSource)])
    seconds = move_seconds if limit_moves else None
    bots = (replace(source.read(), seconds=seconds) for source in sources)
    everyone: list[Entrant] = [one if isinstance(one, Computer) else next(bots) for one in found]
    if len(everyone) == 1 and isinstance(everyone[0], Unfit):
        raise KaboardError(everyone[0].fault[1])
    everyone = numbered(everyone)
    return everyone[len(opponents) :], everyone[: len(opponents)]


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


def _named_by(word: str, move_seconds: float) -> Sequence[Computer | BotSource]:
    if names_a_level(word):
        return [read_computer(word, move_seconds)]
    try:
        return sources_for(word)
    except NoSuchBot as error:
        levels = ", ".join(LEVELS)
        raise KaboardError(
            f"{error.word} is neither a file nor a computer level ({levels})"
        ) from None
