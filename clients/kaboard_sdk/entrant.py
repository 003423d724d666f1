"""Who can play a seat: a computer level or a bot. They are plain values, to cross a network."""

import itertools
import unicodedata
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Computer:
    name: str
    seconds: float
    level: str


@dataclass(frozen=True, kw_only=True)
class Bot:
    name: str
    seconds: float | None = None
    """Its time for a move, if that is limited."""
    path: str
    """Where it came from, as the user would write that."""
    folder: str | None = None
    """Where it runs. None is the current folder."""
    version: str = ""
    """Changes when its code does."""


@dataclass(frozen=True, kw_only=True)
class Script(Bot):
    """A Python file with `choose` or `Bot`."""

    file: str
    source: bytes = field(repr=False)
    """The file as it was when it was read."""


@dataclass(frozen=True, kw_only=True)
class Program(Bot):
    """Any program that answers lines of JSON."""

    command: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    """Files to compile, which gives the command."""


@dataclass(frozen=True, kw_only=True)
class Unfit(Bot):
    """A bot that is known not to load, so nobody need wait for it."""

    fault: tuple[str, str, str]


Entrant = Computer | Bot


def tidy_name(text: str, filler: str) -> str:
    """The text with `filler` for each run of characters that have no place in a name."""
    runs = itertools.groupby(unicodedata.normalize("NFC", text), _belongs_in_a_name)
    return "".join("".join(run) if belongs else filler for belongs, run in runs)


def _belongs_in_a_name(character: str) -> bool:
    """Many scripts write their vowels as marks, and some need joiners."""
    kind = unicodedata.category(character)
    return kind[0] == "L" or kind in ("Mn", "Mc", "Nd") or character in "_-\u200c\u200d"
