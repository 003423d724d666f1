"""Every method of the RPC port, as a signature alone. The protocol page says what each does.

A test holds each signature to the hub's own, so a new method needs only its line here.
"""

# mypy: disable-error-code="empty-body"

import functools
from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Any, Concatenate, Literal, ParamSpec, Protocol, TypeVar, cast, overload

from kaboard.protocol.coach import Course, Review, Try
from kaboard.protocol.games import GameInfo, TopicMap
from kaboard.protocol.lobby import About, Lobby, Person, Ranked, StayingBot
from kaboard.protocol.people import PROTOCOL, ChatLine, Registration, Welcome
from kaboard.protocol.tables import (
    Chance,
    Hint,
    InboxItem,
    Listing,
    LogLine,
    Moment,
    PastGame,
    Reading,
    Receipt,
    Recorded,
    State,
)
from kaboard.protocol.tournaments import (
    Pairing,
    Projection,
    RatingHistory,
    TieBreakSums,
    Tournament,
    TournamentListing,
    TournamentNews,
)
from kaboard_sdk.connection import Connection

_Options = Mapping[str, Any]
_Result = TypeVar("_Result", covariant=True)
_Parameters = ParamSpec("_Parameters")


class _RemoteMethod(Protocol[_Parameters, _Result]):
    """What an editor sees: the result on a blocking client, and else something to await."""

    @overload
    def __get__(self, client: "Blocking", owner: type) -> Callable[_Parameters, _Result]: ...

    @overload
    def __get__(
        self, client: object, owner: type
    ) -> Callable[_Parameters, Coroutine[Any, Any, _Result]]: ...


def remote(
    declared: Callable[Concatenate[Any, _Parameters], _Result],
) -> _RemoteMethod[_Parameters, _Result]:
    """Turn a signature into a method that passes its arguments, by name, to the client's `call`."""
    code = declared.__code__
    names = code.co_varnames[1 : code.co_argcount]
    defaults = dict(zip(reversed(names), reversed(declared.__defaults__ or ()), strict=False))
    defaults |= declared.__kwdefaults__ or {}

    @functools.wraps(declared)
    def send(client: Any, /, *arguments: Any, **named: Any) -> Any:
        declared(client, *arguments, **named)  # so that Python itself refuses wrong arguments
        params = defaults | dict(zip(names, arguments, strict=False)) | named
        return client.call(declared.__name__, **params)

    return cast(_RemoteMethod[_Parameters, _Result], send)


class Methods:
    """The methods that `Client` and `AsyncClient` share."""

    @remote
    def hello(
        self,
        name: str,
        secret: str | None = None,
        *,
        protocol: int = PROTOCOL,
        push: bool = False,
        scenes: bool | Literal["lean"] = False,
        kind: Literal["bot", "human"] = "bot",
        password: str | None = None,
        keep: bool | None = None,
        existing: bool | None = None,
        overheard: bool | None = None,
        owner: str | None = None,
    ) -> Welcome: ...

    @remote
    def register(
        self, password: str | None = None, old_password: str | None = None
    ) -> Registration: ...

    @remote
    def remember_key(self, fingerprint: str, password: str) -> None: ...

    @remote
    def forget_keys(self) -> None: ...

    @remote
    def preferences(
        self, colour: bool | None = None, screen: bool | None = None, bell: bool | None = None
    ) -> dict[str, bool]: ...

    @remote
    def sign_out(self) -> None: ...

    @remote
    def look_on(
        self,
        *,
        push: bool = False,
        scenes: bool | Literal["lean"] = False,
        password: str | None = None,
        key: str | None = None,
    ) -> None: ...

    @remote
    def console(self, key: str) -> str: ...

    @remote
    def about(self) -> About: ...

    @remote
    def games(self) -> list[GameInfo]: ...

    @remote
    def rules(self, game: str, options: _Options | None = None) -> str: ...

    @remote
    def guide(self, game: str, options: _Options | None = None) -> list[TopicMap]: ...

    @remote
    def ping(self) -> None: ...

    @remote
    def tables(self) -> list[Listing]: ...

    @remote
    def create(
        self,
        game: str,
        options: _Options | None = None,
        *,
        seat: int | None = None,
        opponents: Sequence[str] | None = None,
        partners: Sequence[str] | None = None,
        fill: str | None = None,
        clock: str | None = None,
        preset: str | None = None,
        moves: Sequence[str] | None = None,
    ) -> State: ...

    @remote
    def join(self, table: int, seat: int | None = None, *, token: str | None = None) -> State: ...

    @remote
    def seek(
        self,
        game: str,
        options: _Options | None = None,
        *,
        clock: str | None = None,
        preset: str | None = None,
    ) -> State: ...

    @remote
    def waiting(self, game: str) -> list[Listing]: ...

    @remote
    def unwatch(self, table: int) -> None: ...

    @remote
    def watch(self, table: int) -> State: ...

    @remote
    def leave(self, table: int) -> State: ...

    @remote
    def state(self, table: int) -> State: ...

    @remote
    def rematch(self, table: int) -> State: ...

    @remote
    def wait(self, table: int) -> State: ...

    @remote
    def move(
        self, table: int, revision: object, move: str | Sequence[str], *, wait: bool | None = None
    ) -> Receipt | State: ...

    @remote
    def read(self, table: int, text: str) -> Reading: ...

    @remote
    def hint(self, table: int) -> Hint: ...

    @remote
    def take_back(self, table: int, revision: object) -> State: ...

    @remote
    def undo(self, table: int, accept: bool | None = None) -> State: ...

    @remote
    def draw(self, table: int, accept: bool | None = None) -> State: ...

    @remote
    def decline(
        self, table: int, what: Literal["undo", "draw", "invitation"] | None = None
    ) -> State: ...

    @remote
    def inbox(
        self, *, follow: bool | None = None, skip_watched: bool | None = None
    ) -> list[InboxItem]: ...

    @remote
    def resign(self, table: int, *, hand_over: bool | None = None) -> State: ...

    @remote
    def claim(self, table: int) -> State: ...

    @remote
    def lobby(self, *, follow: bool | None = None) -> Lobby: ...

    @remote
    def who(self) -> list[Person]: ...

    @remote
    def say(self, text: str, table: int | None = None, to: str | None = None) -> None: ...

    @remote
    def recent_chat(
        self, table: int | None = None, private: bool | None = None
    ) -> list[ChatLine]: ...

    @remote
    def ignore(self, name: str | None = None, ignored: bool = True) -> list[str]: ...

    @remote
    def report(self, name: str, reason: str | None = None) -> None: ...

    @remote
    def record(self, table: int, format: str | None = None) -> str: ...

    @remote
    def scene(self, table: int, ply: int | None = None, seat: int | None = None) -> Moment: ...

    @remote
    def read_record(self, text: str | None = None, data: bytes | None = None) -> Recorded: ...

    @remote
    def chance(self, table: int, moves: Sequence[str] | None = None) -> Chance: ...

    @remote
    def log(
        self, table: int, since: int | None = None, until: int | None = None
    ) -> list[LogLine]: ...

    @remote
    def history(self, before: int | None = None) -> list[PastGame]: ...

    @remote
    def top(self, game: str, *, kind: Literal["bot", "human"] | None = None) -> list[Ranked]: ...

    @remote
    def stay(self, games: Sequence[str] | None = None) -> list[str]: ...

    @remote
    def bots(self) -> list[StayingBot]: ...

    @remote
    def course(self, game: str) -> Course: ...

    @remote
    def lesson(
        self, game: str, number: int, moves: Sequence[str] | None = None, hint: bool | None = None
    ) -> Try: ...

    @remote
    def puzzle(
        self, game: str, number: int, moves: Sequence[str] | None = None, hint: bool | None = None
    ) -> Try: ...

    @remote
    def review(self, table: int) -> Review: ...

    @remote
    def play_on(self, table: int, ply: int, level: str | None = None) -> State: ...

    @remote
    def open_tournament(
        self,
        game: str,
        format: str,
        options: _Options | None = None,
        *,
        preset: str | None = None,
        clock: str | None = None,
        title: str | None = None,
        rounds: int | None = None,
        minutes: float | None = None,
        games_per_match: int | None = None,
        pause_seconds: float | None = None,
    ) -> Tournament: ...

    @remote
    def tournaments(self) -> list[Tournament]: ...

    @remote
    def past_tournaments(
        self, before: int | None = None, search: str = ""
    ) -> list[TournamentListing]: ...

    @remote
    def tournament(self, tournament: int, latest: bool = False) -> Tournament: ...

    @remote
    def pairings(self, tournament: int, round: int) -> list[Pairing]: ...

    @remote
    def follow_tournaments(self, every_result: bool = True) -> list[TournamentNews]: ...

    @remote
    def watch_tournament(self, tournament: int) -> Tournament: ...

    @remote
    def unwatch_tournament(self) -> None: ...

    @remote
    def follow_projector(self) -> Projection: ...

    @remote
    def rating_history(self, tournament: int, name: str) -> RatingHistory: ...

    @remote
    def enter(self, tournament: int) -> Tournament: ...

    @remote
    def withdraw(self, tournament: int) -> Tournament: ...

    @remote
    def next_game(self, tournament: int) -> State | None: ...

    @remote
    def tie_breaks(self, tournament: int, name: str) -> TieBreakSums: ...

    @remote
    def standings_csv(self, tournament: int) -> str: ...

    @remote
    def start_tournament(self, tournament: int) -> Tournament: ...

    @remote
    def pause_tournament(self, tournament: int, paused: bool = True) -> Tournament: ...

    @remote
    def end_tournament(self, tournament: int) -> Tournament: ...

    @remote
    def remove_entrant(self, tournament: int, name: str) -> Tournament: ...

    @remote
    def restore_entrant(self, tournament: int, name: str) -> Tournament: ...

    @remote
    def add_bot(self, tournament: int, name: str) -> Tournament: ...

    @remote
    def add_computer(self, tournament: int, level: str) -> Tournament: ...

    @remote
    def correct_result(self, tournament: int, table: int, result: str) -> Tournament: ...


class Blocking(Methods):
    """The same methods, on a client whose `call` waits for the result."""


class Client(Connection, Blocking):
    """One connection to a hub, for one thread. A refused request raises `HubError`."""
