"""The messages of tournaments."""

from typing import Any, Literal, NotRequired, TypedDict

from kaboard.protocol.games import Options
from kaboard.protocol.people import Kind

EntryStatus = Literal["in", "paused", "withdrawn", "removed"]


class TournamentListing(TypedDict):
    tournament: int
    title: str
    game: str
    format: Literal["swiss", "round_robin", "rolling", "ladder"]
    organiser: str | None
    opened_at: float


class TournamentHeading(TournamentListing):
    status: Literal["open", "running", "over"]
    round: int
    rounds: int | None
    paused: bool
    entrants: int
    changed_at: float
    deleted: bool


class TournamentNews(TournamentHeading):
    entry: EntryStatus | None
    table: int | None


class TieBreak(TypedDict):
    name: str
    value: float


class Standing(TypedDict):
    id: int
    name: str
    kind: Kind
    status: EntryStatus
    rank: int
    points: float
    games: int
    tie_breaks: list[TieBreak]
    rating: NotRequired[int]
    uncertainty: NotRequired[int]
    trend: NotRequired[list[int]]


class Pairing(TypedDict):
    id: int
    round: int
    table: int | None
    players: list[str]
    points: list[float] | None
    forfeit: bool
    corrected: bool


class SecondGame(TypedDict):
    """A match that is between its two games."""

    players: list[str]
    seconds: float | None


class TournamentSummary(TournamentHeading):
    options: Options
    clock: str
    games_per_match: int
    no_show_seconds: float
    seconds_left: float | None
    next_round_in: float | None
    second_games: list[SecondGame]
    removed: list[str]
    """The standings leave out any of these who never played."""
    end_reason: str | None
    ended_because: str


class Tournament(TournamentSummary):
    standings: list[Standing]
    pairings: list[Pairing]


class ListChanges(TypedDict):
    rows: list[dict[str, Any]]
    """Each new row, and of each changed one its `id` and the keys that changed."""
    order: list[int] | None
    """The ids of all the rows, if they or their order changed."""


class TournamentChanges(TournamentSummary):
    standings: ListChanges
    pairings: ListChanges


class TieBreakTerm(TypedDict):
    round: int
    opponent: str | None
    how: Literal["played", "forfeit", "bye", "missed"]
    value: float


class TieBreakSum(TieBreak):
    meaning: str
    terms: list[TieBreakTerm]


class TieBreakSums(TypedDict):
    sums: list[TieBreakSum]
    unplayed: str


class PastRating(TypedDict):
    at: float
    rating: int


class LadderGame(TypedDict):
    table: int
    opponent: str
    points: float
    at: float


class RatingHistory(TypedDict):
    name: str
    owner: str | None
    rating: int
    uncertainty: int
    ratings: list[PastRating]
    games: list[LadderGame]


class Projection(TypedDict):
    """What the projector shows."""

    choice: Literal["auto", "games"] | int
    tournament: int | None
