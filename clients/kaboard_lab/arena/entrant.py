"""Who plays: a bot's file, or one of the computer's levels."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from kaboard import KaboardError
from kaboard.computer.levels import DEFAULT_SECONDS, LEVELS, Level, names_a_level
from kaboard.text import plain

MAX_BOT_BYTES = 16 * 1024 * 1024


@dataclass(frozen=True)
class Computer:
    name: str
    seconds: float
    level: str


@dataclass(frozen=True)
class Bot:
    name: str
    seconds: float
    path: str
    source: bytes = field(repr=False)
    """The file as it was when the run began."""


Entrant = Computer | Bot


def read_entrants(words: Iterable[str], move_seconds: float) -> list[Entrant]:
    """The entrants that the words name. A name that is already taken gets a number."""
    entrants: dict[str, Entrant] = {}
    for word in words:
        entrant = (read_computer if names_a_level(word) else _read_bot)(word, move_seconds)
        name, number = entrant.name, 1
        while name in entrants:
            number += 1
            name = f"{entrant.name}-{number}"
        entrants[name] = replace(entrant, name=name)
    return list(entrants.values())


def read_computer(word: str, move_seconds: float) -> Computer:
    level = Level.parse(word)
    if ":" in word:
        seconds = level.seconds
    elif level.name == "hard":
        seconds = move_seconds
    else:  # These do a fixed amount of work. Cut short, they would not be the same yardstick.
        seconds = max(move_seconds, DEFAULT_SECONDS)
    return Computer("".join(word.casefold().split()), seconds, level.name)


def _read_bot(word: str, move_seconds: float) -> Bot:
    path = Path(word)
    if not path.is_file():
        if Path(f"{word}.py").is_file():
            raise KaboardError(f"there is no file {word}: did you mean {word}.py?")
        raise KaboardError(f"{word} is neither a file nor a computer level ({', '.join(LEVELS)})")
    if path.stat().st_size > MAX_BOT_BYTES:
        raise KaboardError(f"{word} is too big: a bot's file is at most {MAX_BOT_BYTES >> 20} MiB")
    return Bot(plain(path.stem), move_seconds, str(path.resolve()), path.read_bytes())
