"""The messages of a table: its state, moves, invitations and inbox."""

from typing import Any, Literal, NotRequired, TypedDict

from kaboard.protocol.games import Options, SceneMap
from kaboard.protocol.people import Kind

Status = Literal["open", "playing", "over", "aborted"]
Outcome = Literal["won", "lost", "drawn", "none"]


class Player(TypedDict):
    name: str
    kind: Kind
    connected: bool
    shown_name: NotRequired[str]
    """Only where the name could pass for the hub's own, and must be shown otherwise."""


class Listing(TypedDict):
    table: int
    game: str
    options: Options
    status: Status
    players: list[Player | None]
    reserved: list[str | None]
    tournament: int | None
    clock: str | None
    set_up: NotRequired[int]
    """For a table that starts from given moves, how many there are."""
    can_join: NotRequired[bool]
    paused: NotRequired[bool]


class Result(TypedDict):
    winners: list[int]
    reason: str
    text: str
    ratings: list[int | None]
    all_lost: NotRequired[bool]
    """True if a cooperative or solo game has no winners, which is then no draw."""
    gave_up: NotRequired[list[int]]
    scores: NotRequired[list[float]]
    places: NotRequired[list[int]]
    ratings_note: NotRequired[str]


class Declined(TypedDict):
    what: Literal["undo", "draw"]
    seat: int
    how: Literal["refused", "withdrawn", "played_on"]


class Quitter(TypedDict):
    seat: int
    name: str
    reason: NotRequired[Literal["time", "abandoned"]]
    """Absent if they resigned."""


class State(Listing):
    result: Result | None
    outcome: NotRequired[Outcome]
    next_level: NotRequired[str]
    has_every_seat: NotRequired[bool]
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
    to_agree: NotRequired[dict[str, list[int]]]
    start_within: NotRequired[float]
    expected: NotRequired[list[int]]
    closed: NotRequired[str]
    closed_reason: NotRequired[str]
    unknown_names: NotRequired[list[str]]
    away_names: NotRequired[list[str]]
    tokens: NotRequired[list[str | None]]
    seat: int | None
    own_seats: NotRequired[list[int]]
    view: Any
    last: list[str]
    legal: list[str]
    scene: NotRequired[SceneMap | None]
    choosing: NotRequired[list[int]]
    choice: NotRequired[str]
    can_take_back: NotRequired[bool]
    can_claim: NotRequired[bool]
    no_help: NotRequired[bool]


class Receipt(TypedDict):
    revision: str
    ply: int


class Reading(TypedDict):
    revision: str
    moves: list[str]
    confirm: str | None


class Hint(TypedDict):
    move: str
    text: str
    moves: NotRequired[list[str]]
    taps: NotRequired[list[list[str]]]


class Moment(TypedDict):
    scene: SceneMap
    ply: int
    previous: int | None
    next: int | None
    plies: int


class Recorded(TypedDict):
    """A record's game, as `create` takes it."""

    game: str
    options: Options
    moves: list[str]


class Chance(TypedDict):
    latest: list[str]
    """The rolls and deals since a player last moved."""
    outcomes: list[str]
    """What the last of them could have been, if the game lists that."""


class LogLine(TypedDict):
    ply: int
    seat: int | None
    move: str
    text: str


class PastGame(TypedDict):
    table: int
    game: str
    options: Options
    date: str
    players: list[str]
    result: Result | None
    outcome: Outcome


class Invitation(TypedDict):
    name: str
    table: int
    game: str
    options: Options
    clock: str | None
    shown_name: NotRequired[str]


class InboxItem(TypedDict):
    table: int
    game: str
    needs: Literal["move", "undo", "draw", "invitation", "result"]
    names: list[str]
    shown_name: NotRequired[str]
    """Of whoever asks or invites."""
    rematch_of: NotRequired[int]
    options: NotRequired[Options]
    clock: NotRequired[str]


class InboxNews(TypedDict):
    items: list[InboxItem]
