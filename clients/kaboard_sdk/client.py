"""Every method of the RPC port, as a blocking call. The protocol page says what each does."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast

from kaboard.protocol.messages import PROTOCOL
from kaboard_sdk.connection import Connection

Map = dict[str, Any]


class Client(Connection):
    """One connection to a hub, for one thread. A refused request raises `HubError`."""

    def hello(
        self,
        name: str,
        secret: str | None = None,
        *,
        protocol: int = PROTOCOL,
        push: bool = False,
        scenes: bool = False,
        kind: Literal["bot", "human"] = "bot",
        password: str | None = None,
    ) -> Map:
        return self._map(
            "hello",
            protocol=protocol,
            name=name,
            secret=secret,
            push=push,
            scenes=scenes,
            kind=kind,
            password=password,
        )

    def register(self, password: str) -> Map:
        return self._map("register", password=password)

    def about(self) -> Map:
        return self._map("about")

    def games(self) -> list[Map]:
        return self._maps("games")

    def rules(self, game: str) -> str:
        return str(self.call("rules", game=game))

    def ping(self) -> None:
        self.call("ping")

    def tables(self) -> list[Map]:
        return self._maps("tables")

    def create(
        self,
        game: str,
        options: Mapping[str, Any] | None = None,
        *,
        seat: int | None = None,
        opponents: Sequence[str] | None = None,
        clock: str | None = None,
    ) -> Map:
        return self._map(
            "create", game=game, options=options, seat=seat, opponents=opponents, clock=clock
        )

    def join(self, table: int, seat: int | None = None) -> Map:
        return self._map("join", table=table, seat=seat)

    def seek(
        self, game: str, options: Mapping[str, Any] | None = None, *, clock: str | None = None
    ) -> Map:
        return self._map("seek", game=game, options=options, clock=clock)

    def watch(self, table: int) -> Map:
        return self._map("watch", table=table)

    def leave(self, table: int) -> Map:
        return self._map("leave", table=table)

    def state(self, table: int) -> Map:
        return self._map("state", table=table)

    def rematch(self, table: int) -> Map:
        return self._map("rematch", table=table)

    def wait(self, table: int) -> Map:
        return self._map("wait", table=table)

    def move(self, table: int, revision: object, move: str | Sequence[str]) -> Map:
        return self._map("move", table=table, revision=revision, move=move)

    def read(self, table: int, text: str) -> Map:
        return self._map("read", table=table, text=text)

    def hint(self, table: int) -> Map:
        return self._map("hint", table=table)

    def undo(self, table: int) -> Map:
        return self._map("undo", table=table)

    def decline(self, table: int) -> Map:
        return self._map("decline", table=table)

    def resign(self, table: int) -> Map:
        return self._map("resign", table=table)

    def claim(self, table: int) -> Map:
        return self._map("claim", table=table)

    def who(self) -> list[Map]:
        return self._maps("who")

    def say(self, text: str, table: int | None = None) -> None:
        self.call("say", text=text, table=table)

    def record(self, table: int) -> str:
        return str(self.call("record", table=table))

    def scene(self, table: int, ply: int | None = None) -> Map:
        return self._map("scene", table=table, ply=ply)

    def history(self, before: int | None = None) -> list[Map]:
        return self._maps("history", before=before)

    def top(self, game: str) -> list[Map]:
        return self._maps("top", game=game)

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
    ) -> Map:
        return self._map(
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

    def tournaments(self) -> list[Map]:
        return self._maps("tournaments")

    def tournament(self, tournament: int) -> Map:
        return self._map("tournament", tournament=tournament)

    def follow_tournaments(self) -> list[Map]:
        return self._maps("follow_tournaments")

    def enter(self, tournament: int) -> Map:
        return self._map("enter", tournament=tournament)

    def withdraw(self, tournament: int) -> Map:
        return self._map("withdraw", tournament=tournament)

    def next_game(self, tournament: int) -> Map | None:
        return cast(Map | None, self.call("next_game", tournament=tournament))

    def tie_breaks(self, tournament: int, name: str) -> Map:
        return self._map("tie_breaks", tournament=tournament, name=name)

    def standings_csv(self, tournament: int) -> str:
        return str(self.call("standings_csv", tournament=tournament))

    def start_tournament(self, tournament: int) -> Map:
        return self._map("start_tournament", tournament=tournament)

    def pause_tournament(self, tournament: int, paused: bool = True) -> Map:
        return self._map("pause_tournament", tournament=tournament, paused=paused)

    def end_tournament(self, tournament: int) -> Map:
        return self._map("end_tournament", tournament=tournament)

    def remove_entrant(self, tournament: int, name: str) -> Map:
        return self._map("remove_entrant", tournament=tournament, name=name)

    def add_computer(self, tournament: int, level: str) -> Map:
        return self._map("add_computer", tournament=tournament, level=level)

    def correct_result(self, tournament: int, table: int, result: str) -> Map:
        return self._map("correct_result", tournament=tournament, table=table, result=result)

    def _map(self, method: str, **params: Any) -> Map:
        return cast(Map, self.call(method, **params))

    def _maps(self, method: str, **params: Any) -> list[Map]:
        return cast(list[Map], self.call(method, **params))
