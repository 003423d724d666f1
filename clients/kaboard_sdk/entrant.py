"""Who can play a seat: a computer level or a bot. They are plain values, to cross a network."""

import itertools
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

from kaboard_sdk.finding.files import BotFiles

NO_FILES = BotFiles("", (), ())


@dataclass(frozen=True)
class Computer:
    name: str
    seconds: float
    level: str


@dataclass(frozen=True, kw_only=True)
class Bot:
    name: str = ""
    seconds: float | None = None
    """Its time for a move, if that is limited."""
    word: str = ""
    """What a user would type for it."""
    path: str = ""
    """Like `word`, except that for a folder it names the file that runs."""
    places: tuple[str, ...] = ()
    """Where its files lie, which no other bot may read."""
    was_handed_in: bool = False
    """Whether it came in a zip, or in a folder of several bots."""
    was_unpacked: bool = False
    """Whether its folder is a temporary one, so that it has no place of its own to run in."""
    files: BotFiles = NO_FILES
    subfolder: str = "."
    """Where in its folder it runs."""
    read_again: Callable[[], "Bot"] | None = field(default=None, repr=False, compare=False)
    code_version: str = ""
    data_version: str = ""

    @property
    def version(self) -> str:
        return f"{self.code_version}/{self.data_version}"


@dataclass(frozen=True, kw_only=True)
class Script(Bot):
    """A Python file with `choose` or `Bot`."""

    file: str


@dataclass(frozen=True, kw_only=True)
class Program(Bot):
    """Any program that answers lines of JSON."""

    command: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    """Files to compile, which gives the command."""
    named_files: tuple[str, ...] = ()
    """Those outside its folder that the host's own command names, and that it may read."""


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
