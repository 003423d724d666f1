"""The file formats that a game has of its own, such as chess's PGN."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from kaboard.api.option import Options
from kaboard.api.position import Result


@dataclass(frozen=True, kw_only=True)
class Transcript:
    """One game, as a file tells it."""

    moves: Sequence[str]
    """`read` may spell them as people do. `write` gets them as `play` takes them."""
    options: Options = field(default_factory=dict)
    """`read` may leave out the defaults. `write` gets them all."""
    players: Sequence[str] = ()
    """By seat. A name that isn't known is empty."""
    result: Result | None = None
    reason: str = "stated"
    """Why it ended, in one word, as in a record: `rules`, `resign`, `time` and so on."""
    date: str = ""
    """`2031-04-30`, or as much of that as is known."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """Further headers for the record, such as `event`. `write` gets them back."""
    lenient: Options = field(default_factory=dict)
    """Options to add if the usual rules refuse a move, or end the game as the file doesn't."""
    warnings: Sequence[str] = ()
    """Sentences for the person who gave the file, on what was assumed or not understood."""


class FileFormat(ABC):
    name: str
    """In lower case, such as `pgn`. It is also the extension of a file that is saved."""

    @abstractmethod
    def recognises(self, text: str) -> bool:
        """Whether a file is meant to be in this format, even if it has faults."""

    @abstractmethod
    def read(self, text: str) -> Transcript:
        """One game, or `KaboardError` with what can't be played. Its moves are checked later."""

    @abstractmethod
    def write(self, transcript: Transcript) -> str:
        """One game, as the text of a file."""

    def split(self, text: str) -> Iterator[str]:
        """The text of each game in a file."""
        yield text

    def encoding(self, data: bytes) -> str | None:
        """The encoding that the file itself states, if any. It isn't asked of Unicode files."""
        return None
