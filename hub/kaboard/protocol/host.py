"""The results of the host's methods."""

from typing import TypedDict

from kaboard.protocol.people import Kind
from kaboard.protocol.tables import Listing, PastGame


class Connected(TypedDict):
    name: str
    kind: Kind
    address: str


class HubStatus(TypedDict):
    people: list[Connected]
    tables: list[Listing]
    problems: list[str]
    sanctions: list[list[str]]
    modes: dict[str, str]
    door_changed_at: float | None
    turned_away: int


class KeptLine(TypedDict):
    at: float
    name: str
    text: str
    table: int | None
    to: str | None


class Complaint(TypedDict):
    at: float
    by: str
    name: str
    reason: str
    lines: list[str]


class RoomReport(TypedDict):
    chat_mode: str
    door_mode: str
    chat_minutes: float
    chat: list[KeptLine]
    reports: list[Complaint]


class ListRow(TypedDict):
    line: int
    cells: list[str]
    name: str
    group: str
    left_out: str
    """Why the row is left out, if it is."""


class ListReading(TypedDict):
    rows: list[ListRow]
    headings: list[str]
    columns: list[int]
    group_column: int | None
    guessed_encoding: str | None
    encodings: dict[str, str]
    sheets: list[str]
    doubts: list[str]


class Member(TypedDict):
    name: str
    kind: Kind
    group: str
    registered: bool
    owner: str | None
    """The member whose bot this is."""
    here: bool
    last_seen: float | None
    games: int
    solved: int
    sanctions: list[str]


class MemberList(TypedDict):
    members: list[Member]
    count: int
    groups: list[str]


class GameProgress(TypedDict):
    game: str
    rating: int | None
    lessons: int
    puzzles: int


class MemberReport(TypedDict):
    member: Member
    progress: list[GameProgress]
    games: list[PastGame]


class MemberCard(TypedDict):
    name: str
    group: str
    password: str


class Cards(TypedDict):
    cards: list[MemberCard]
    url: str
    address_url: str


class Enrolling(TypedDict):
    name: str
    group: str
    new: bool
    note: str


class RosterPlan(TypedDict):
    people: list[Enrolling]
    doubts: list[str]


class Enrolled(TypedDict):
    people: list[Enrolling]
    cards: Cards
