"""The shape of every result and notification. Each is a plain dict, with its keys typed.

The hub builds them and the SDK returns them, under the type checker. The page's types are written
from these by `python -m tests.page_types`.
"""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

PROTOCOL = 1

Kind = Literal["human", "bot", "computer"]
Status = Literal["open", "playing", "over", "aborted"]
EntryStatus = Literal["in", "paused", "withdrawn", "removed"]
Options = dict[str, int | str]
SceneMap = Annotated[dict[str, Any], "Scene"]
"""A map with every field of `kaboard.api.Scene`."""
TopicMap = Annotated[dict[str, Any], "Topic"]


class Suspension(TypedDict):
    table: int
    game: str
    reason: str


class Welcome(TypedDict):
    protocol: int
    name: str
    secret: str
    tables: list[int]
    registered: bool
    suspended: list[Suspension]


class Registration(TypedDict):
    secret: str | None


class Address(TypedDict):
    host: str
    port: int


class About(TypedDict):
    version: str
    addresses: dict[str, list[Address]]
    password: bool
    chat: bool
    phrases: list[str]
    members_only: bool


class RangeOption(TypedDict):
    default: int | str
    help: str
    min: int
    max: int


class ListOption(TypedDict):
    default: int | str
    help: str
    values: list[int | str]


GameOption = RangeOption | ListOption


class GameInfo(TypedDict):
    name: str
    title: str
    summary: str
    options: dict[str, GameOption]
    native: bool
    lessons: int
    puzzles: int
    presets: dict[str, Options]
    recommended: str | None
    advanced: list[str]
    seats: list[str]
    formats: list[str]


class Player(TypedDict):
    name: str
    kind: Kind
    connected: bool


class Listing(TypedDict):
    table: int
    game: str
    options: Options
    status: Status
    players: list[Player | None]
    reserved: list[str | None]
    tournament: int | None
    clock: str | None


class Result(TypedDict):
    winners: list[int]
    reason: str
    text: str
    ratings: list[int | None]
    gave_up: NotRequired[list[int]]
    scores: NotRequired[list[float]]
    places: NotRequired[list[int]]


class Declined(TypedDict):
    what: Literal["undo", "draw"]
    seat: int
    how: Literal["refused", "withdrawn", "played_on"]


class Quitter(TypedDict):
    seat: int
    name: str


class State(Listing):
    result: Result | None
    rated: bool
    unrated: NotRequired[str]
    hinted: NotRequired[list[int]]
    gave_up: NotRequired[list[Quitter]]
    teams: NotRequired[list[list[int]]]
    revision: str
    ply: int
    to_move: int | None
    clocks: list[int] | None
    undo: int | None
    draw: int | None
    declined: NotRequired[Declined]
    paused: NotRequired[bool]
    closed: NotRequired[str]
    unknown_names: NotRequired[list[str]]
    seat: int | None
    view: Any
    last: list[str]
    legal: list[str]
    scene: NotRequired[SceneMap | None]
    choosing: NotRequired[list[int]]
    choice: NotRequired[str]
    can_take_back: NotRequired[bool]


class Receipt(TypedDict):
    revision: str
    ply: int


class Reading(TypedDict):
    revision: str
    moves: list[str]
    confirm: str | None


class Hint(TypedDict):
    move: str
    moves: NotRequired[list[str]]
    taps: NotRequired[list[list[str]]]


class Moment(TypedDict):
    scene: SceneMap
    ply: int
    previous: int | None
    next: int | None
    plies: int


class LogLine(TypedDict):
    ply: int
    seat: int | None
    move: str
    text: str


class Person(TypedDict):
    name: str
    kind: Kind
    tables: list[int]


class Visitor(TypedDict):
    name: str
    kind: Kind


class Tally(TypedDict):
    open: int
    playing: int
    deserted: int
    people: int


class StayingBot(TypedDict):
    name: str
    games: dict[str, int | None]
    """Those that it plays, each with its rating if it has one."""


class Glance(TypedDict):
    mine: list[Listing]
    open: list[Listing]
    playing: list[Listing]
    people: list[Visitor]
    bots: list[StayingBot]
    tally: Tally


class PastGame(TypedDict):
    table: int
    game: str
    options: Options
    date: str
    players: list[str]
    result: Result | None


class Ranked(TypedDict):
    name: str
    kind: Kind
    rating: int
    games: int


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


class Task(TypedDict):
    number: int
    title: str
    solved: bool


class Course(TypedDict):
    lessons: list[Task]
    puzzles: list[Task]


class Try(TypedDict):
    number: int
    count: int
    title: str
    text: str
    status: Literal["trying", "solved", "failed"]
    seat: int
    moves: list[str]
    legal: list[str]
    hint: str | None
    scenes: list[SceneMap]


class Verdict(TypedDict):
    ply: int
    seat: int
    move: str
    best: str
    before: float
    after: float
    proven: bool
    line: list[str]


class Review(TypedDict):
    moves: list[Verdict]
    turning_point: int | None
    chances: list[list[float]]
    exact: list[bool]
    luck: list[float]
    mistakes: list[float]
    rough: bool
    summary: list[str]


class Connected(TypedDict):
    name: str
    kind: Kind
    address: str


class HubStatus(TypedDict):
    people: list[Connected]
    tables: list[Listing]
    problems: list[str]
    sanctions: list[list[str]]


class KeptLine(TypedDict):
    at: float
    name: str
    text: str
    table: int | None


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


class NameList(TypedDict):
    names: list[str]
    notes: list[str]


class Login(TypedDict):
    name: str
    secret: str | None


class Enrolled(TypedDict):
    accounts: list[Login]
    cards: str


class ChatLine(TypedDict):
    name: str
    text: str
    table: int | None


class Invitation(TypedDict):
    name: str
    table: int
    game: str


class InboxItem(TypedDict):
    table: int
    game: str
    needs: Literal["move", "undo", "draw", "invitation", "result"]
    names: list[str]
    rematch_of: NotRequired[int]


class InboxNews(TypedDict):
    items: list[InboxItem]


class Notice(TypedDict):
    text: str
    reloaded: NotRequired[list[str]]
    name: NotRequired[str]


class Replacement(TypedDict):
    message: str


class Failure(TypedDict):
    code: str
    message: str


class Notifications(TypedDict):
    """The parameters of each notification, by its name."""

    state: State
    lobby: Glance
    """With only the keys that have changed."""
    chat: ChatLine
    invited: Invitation
    inbox: InboxNews
    notice: Notice
    tournament: TournamentNews
    replaced: Replacement
    error: Failure
