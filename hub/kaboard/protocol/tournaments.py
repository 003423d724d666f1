"""The messages of tournaments."""

from typing import Literal, TypedDict

from kaboard.protocol.games import Options
from kaboard.protocol.people import Kind

EntryStatus = Literal["in", "paused", "withdrawn", "removed"]


class TournamentHeading(TypedDict):
    tournament: int
    title: str
    game: str
    format: Literal["swiss", "round_robin", "rolling"]
    status: Literal["open", "running", "over"]
    round: int
    rounds: int | None
    paused: bool
    organiser: str | None
    entrants: int
    changed_at: float


class TournamentNews(TournamentHeading):
    entry: EntryStatus | None
    table: int | None


class TieBreak(TypedDict):
    name: str
    value: float


class Standing(TypedDict):
    name: str
    kind: Kind
    status: EntryStatus
    rank: int
    points: float
    games: int
    tie_breaks: list[TieBreak]


class Pairing(TypedDict):
    round: int
    table: int | None
    players: list[str]
    points: list[float] | None
    forfeit: bool
    corrected: bool


class Tournament(TournamentHeading):
    options: Options
    clock: str
    games_per_match: int
    no_show_seconds: float
    seconds_left: float | None
    next_round_in: float | None
    ended_because: str
    standings: list[Standing]
    pairings: list[Pairing]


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
