"""Every method of the RPC port. The protocol page says what each does."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from kaboard.protocol.coach import Course, Review, Try
from kaboard.protocol.games import GameInfo, TopicMap
from kaboard.protocol.lobby import About, Glance, Person, Ranked, StayingBot
from kaboard.protocol.people import PROTOCOL, ChatLine, Registration, Welcome
from kaboard.protocol.tables import (
    Hint,
    InboxItem,
    Listing,
    LogLine,
    Moment,
    PastGame,
    Reading,
    Receipt,
    State,
)
from kaboard.protocol.tournaments import TieBreakSums, Tournament, TournamentNews
from kaboard_sdk.calls import Call, remote
from kaboard_sdk.connection import Connection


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
    ) -> Call[Welcome]:
        return Call(
            "hello",
            protocol=protocol,
            name=name,
            secret=secret,
            push=push,
            scenes=scenes,
            kind=kind,
            password=password,
            keep=keep,
        )

    @remote
    def register(self, password: str) -> Call[Registration]:
        return Call("register", password=password)

    @remote
    def sign_out(self) -> Call[None]:
        return Call("sign_out")

    @remote
    def look_on(
        self,
        *,
        push: bool = False,
        scenes: bool | Literal["lean"] = False,
        password: str | None = None,
        key: str | None = None,
    ) -> Call[None]:
        return Call("look_on", push=push, scenes=scenes, password=password, key=key)

    @remote
    def console(self, key: str) -> Call[str]:
        return Call("console", key=key)

    @remote
    def about(self) -> Call[About]:
        return Call("about")

    @remote
    def games(self) -> Call[list[GameInfo]]:
        return Call("games")

    @remote
    def rules(self, game: str, options: Mapping[str, Any] | None = None) -> Call[str]:
        return Call("rules", game=game, options=options)

    @remote
    def guide(self, game: str, options: Mapping[str, Any] | None = None) -> Call[list[TopicMap]]:
        return Call("guide", game=game, options=options)

    @remote
    def ping(self) -> Call[None]:
        return Call("ping")

    @remote
    def tables(self) -> Call[list[Listing]]:
        return Call("tables")

    @remote
    def create(
        self,
        game: str,
        options: Mapping[str, Any] | None = None,
        *,
        seat: int | None = None,
        opponents: Sequence[str] | None = None,
        partners: Sequence[str] | None = None,
        fill: str | None = None,
        clock: str | None = None,
        preset: str | None = None,
    ) -> Call[State]:
        return Call(
            "create",
            game=game,
            options=options,
            seat=seat,
            opponents=opponents,
            partners=partners,
            fill=fill,
            clock=clock,
            preset=preset,
        )

    @remote
    def join(self, table: int, seat: int | None = None) -> Call[State]:
        return Call("join", table=table, seat=seat)

    @remote
    def seek(
        self,
        game: str,
        options: Mapping[str, Any] | None = None,
        *,
        clock: str | None = None,
        preset: str | None = None,
    ) -> Call[State]:
        return Call("seek", game=game, options=options, clock=clock, preset=preset)

    @remote
    def waiting(self, game: str) -> Call[list[Listing]]:
        return Call("waiting", game=game)

    @remote
    def unwatch(self, table: int) -> Call[None]:
        return Call("unwatch", table=table)

    @remote
    def watch(self, table: int) -> Call[State]:
        return Call("watch", table=table)

    @remote
    def leave(self, table: int) -> Call[State]:
        return Call("leave", table=table)

    @remote
    def state(self, table: int) -> Call[State]:
        return Call("state", table=table)

    @remote
    def rematch(self, table: int) -> Call[State]:
        return Call("rematch", table=table)

    @remote
    def wait(self, table: int) -> Call[State]:
        return Call("wait", table=table)

    @remote
    def move(self, table: int, revision: object, move: str | Sequence[str]) -> Call[Receipt]:
        return Call("move", table=table, revision=revision, move=move)

    @remote
    def read(self, table: int, text: str) -> Call[Reading]:
        return Call("read", table=table, text=text)

    @remote
    def hint(self, table: int) -> Call[Hint]:
        return Call("hint", table=table)

    @remote
    def take_back(self, table: int, revision: object) -> Call[State]:
        return Call("take_back", table=table, revision=revision)

    @remote
    def undo(self, table: int, accept: bool | None = None) -> Call[State]:
        return Call("undo", table=table, accept=accept)

    @remote
    def draw(self, table: int, accept: bool | None = None) -> Call[State]:
        return Call("draw", table=table, accept=accept)

    @remote
    def decline(
        self, table: int, what: Literal["undo", "draw", "invitation"] | None = None
    ) -> Call[State]:
        return Call("decline", table=table, what=what)

    @remote
    def inbox(self, *, follow: bool | None = None) -> Call[list[InboxItem]]:
        return Call("inbox", follow=follow)

    @remote
    def resign(self, table: int, *, hand_over: bool | None = None) -> Call[State]:
        return Call("resign", table=table, hand_over=hand_over)

    @remote
    def claim(self, table: int) -> Call[State]:
        return Call("claim", table=table)

    @remote
    def lobby(self, *, follow: bool | None = None) -> Call[Glance]:
        return Call("lobby", follow=follow)

    @remote
    def who(self) -> Call[list[Person]]:
        return Call("who")

    @remote
    def say(self, text: str, table: int | None = None) -> Call[None]:
        return Call("say", text=text, table=table)

    @remote
    def recent_chat(self, table: int | None = None) -> Call[list[ChatLine]]:
        return Call("recent_chat", table=table)

    @remote
    def ignore(self, name: str | None = None, ignored: bool = True) -> Call[list[str]]:
        return Call("ignore", name=name, ignored=ignored)

    @remote
    def report(self, name: str, reason: str | None = None) -> Call[None]:
        return Call("report", name=name, reason=reason)

    @remote
    def record(self, table: int, format: str | None = None) -> Call[str]:
        return Call("record", table=table, format=format)

    @remote
    def scene(self, table: int, ply: int | None = None) -> Call[Moment]:
        return Call("scene", table=table, ply=ply)

    @remote
    def log(
        self, table: int, since: int | None = None, until: int | None = None
    ) -> Call[list[LogLine]]:
        return Call("log", table=table, since=since, until=until)

    @remote
    def history(self, before: int | None = None) -> Call[list[PastGame]]:
        return Call("history", before=before)

    @remote
    def top(self, game: str, *, kind: Literal["bot", "human"] | None = None) -> Call[list[Ranked]]:
        return Call("top", game=game, kind=kind)

    @remote
    def stay(self, games: Sequence[str] | None = None) -> Call[list[str]]:
        return Call("stay", games=games)

    @remote
    def bots(self) -> Call[list[StayingBot]]:
        return Call("bots")

    @remote
    def course(self, game: str) -> Call[Course]:
        return Call("course", game=game)

    @remote
    def lesson(
        self, game: str, number: int, moves: Sequence[str] | None = None, hint: bool | None = None
    ) -> Call[Try]:
        return Call("lesson", game=game, number=number, moves=moves, hint=hint)

    @remote
    def puzzle(
        self, game: str, number: int, moves: Sequence[str] | None = None, hint: bool | None = None
    ) -> Call[Try]:
        return Call("puzzle", game=game, number=number, moves=moves, hint=hint)

    @remote
    def review(self, table: int) -> Call[Review]:
        return Call("review", table=table)

    @remote
    def play_on(self, table: int, ply: int, level: str | None = None) -> Call[State]:
        return Call("play_on", table=table, ply=ply, level=level)

    @remote
    def open_tournament(
        self,
        game: str,
        format: str,
        options: Mapping[str, Any] | None = None,
        *,
        preset: str | None = None,
        clock: str | None = None,
        title: str | None = None,
        rounds: int | None = None,
        minutes: float | None = None,
        games_per_match: int | None = None,
        pause_seconds: float | None = None,
    ) -> Call[Tournament]:
        return Call(
            "open_tournament",
            game=game,
            format=format,
            options=options,
            preset=preset,
            clock=clock,
            title=title,
            rounds=rounds,
            minutes=minutes,
            games_per_match=games_per_match,
            pause_seconds=pause_seconds,
        )

    @remote
    def tournaments(self) -> Call[list[Tournament]]:
        return Call("tournaments")

    @remote
    def tournament(self, tournament: int) -> Call[Tournament]:
        return Call("tournament", tournament=tournament)

    @remote
    def follow_tournaments(self) -> Call[list[TournamentNews]]:
        return Call("follow_tournaments")

    @remote
    def enter(self, tournament: int) -> Call[Tournament]:
        return Call("enter", tournament=tournament)

    @remote
    def withdraw(self, tournament: int) -> Call[Tournament]:
        return Call("withdraw", tournament=tournament)

    @remote
    def next_game(self, tournament: int) -> Call[State | None]:
        return Call("next_game", tournament=tournament)

    @remote
    def tie_breaks(self, tournament: int, name: str) -> Call[TieBreakSums]:
        return Call("tie_breaks", tournament=tournament, name=name)

    @remote
    def standings_csv(self, tournament: int) -> Call[str]:
        return Call("standings_csv", tournament=tournament)

    @remote
    def start_tournament(self, tournament: int) -> Call[Tournament]:
        return Call("start_tournament", tournament=tournament)

    @remote
    def pause_tournament(self, tournament: int, paused: bool = True) -> Call[Tournament]:
        return Call("pause_tournament", tournament=tournament, paused=paused)

    @remote
    def end_tournament(self, tournament: int) -> Call[Tournament]:
        return Call("end_tournament", tournament=tournament)

    @remote
    def remove_entrant(self, tournament: int, name: str) -> Call[Tournament]:
        return Call("remove_entrant", tournament=tournament, name=name)

    @remote
    def add_computer(self, tournament: int, level: str) -> Call[Tournament]:
        return Call("add_computer", tournament=tournament, level=level)

    @remote
    def correct_result(self, tournament: int, table: int, result: str) -> Call[Tournament]:
        return Call("correct_result", tournament=tournament, table=table, result=result)


class Client(Connection, Methods):
    """One connection to a hub, for one thread. A refused request raises `HubError`."""
