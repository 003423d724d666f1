"""Plays games on a hub with a bot's `choose` function."""

import contextlib
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from kaboard import KaboardError, load_game
from kaboard.api.option import complete_options
from kaboard.registry import UnknownGame
from kaboard_sdk.address import DEFAULT_SERVER
from kaboard_sdk.botfile import ask, illegal_answer
from kaboard_sdk.client import Map
from kaboard_sdk.errors import BotError, Disconnected, HubError
from kaboard_sdk.login import Login
from kaboard_sdk.turn import Choose, Turn

_Answer = TypeVar("_Answer")


def play(
    choose: Choose,
    game: str,
    name: str | None = None,
    server: str | tuple[str, int] = DEFAULT_SERVER,
    games: int = 1,
    *,
    vs: str | None = None,
    options: Mapping[str, Any] | None = None,
    clock: str | None = None,
    secret: str | None = None,
    password: str | None = None,
    hub_password: str | None = None,
    report: Callable[[str], None] = lambda line: None,
) -> list[Map]:
    """Play against the computer level `vs`, or whoever comes. Returns each game's last state.

    `password` registers the name, which gets it rated, and `secret` is an earlier resume code.
    `report` is given a line of progress now and then. If `choose` raises, the bot resigns and
    the exception passes on.
    """
    login = Login(server, name or "bot", name is None, secret, password, hub_password, report)
    try:
        return Runner(choose, login, game, options or {}, clock, vs).play(games)
    except BotError as error:
        failure = error.__cause__ or error
    raise failure  # out here, so that it isn't shown as raised while handling ours


class Runner:
    def __init__(
        self,
        choose: Choose,
        login: Login,
        game: str,
        options: Mapping[str, Any],
        clock: str | None,
        vs: str | None,
    ) -> None:
        self._choose = choose
        self._login = login
        self._game = game
        self._options = dict(options)
        self._clock = clock
        self._vs = vs
        self._client = login.connect()

    def play(self, games: int) -> list[Map]:
        finished: list[Map] = []
        try:
            while len(finished) < games:
                state = self._play_table(self._retrying(lambda: self._sit(len(finished))))
                self._login.report(_outcome(state))
                if state["status"] == "over":
                    finished.append(state)
        finally:
            self._client.close()
        return finished

    def _retrying(self, request: Callable[[], _Answer]) -> _Answer:
        """Every request here is safe to repeat, so a lost connection loses nothing."""
        while True:
            try:
                return request()
            except Disconnected:
                self._client = self._login.reconnect()

    def _sit(self, games_played: int) -> Map:
        client = self._client
        while self._login.tables:  # left from an earlier run, or opened just as the line dropped
            state = client.state(self._login.tables.pop(0))
            if _letters(state["game"]) == _letters(self._game) and not _is_finished(state):
                return state
        if self._vs is None:
            return client.seek(self._game, self._options, clock=self._clock)
        seats = self._seat_count()
        return client.create(
            self._game,
            self._options,
            seat=games_played % seats,
            opponents=[self._vs] * (seats - 1),
            clock=self._clock,
        )

    def _seat_count(self) -> int:
        try:
            game = load_game(self._game)
        except UnknownGame:  # only the hub has it
            return 2
        return sum(map(len, game.teams(complete_options(game.options, self._options))))

    def _play_table(self, first: Map) -> Map:
        table = first["table"]
        try:
            if first["status"] == "open":
                self._login.report(f"Waiting at table {table} for an opponent.")
            while not _is_finished(state := self._retrying(lambda: self._client.wait(table))):
                self._move(state)
        except (BotError, KeyboardInterrupt):
            self._give_up(table)
            raise
        # A name with no running game is freed as its line drops, and so comes back with no seat.
        return state | {"seat": first["seat"]}

    def _move(self, state: Map) -> None:
        seat, clocks = state["seat"], state["clocks"]
        turn = Turn(
            game=state["game"],
            options=state["options"],
            seat=seat,
            view=state["view"],
            legal=list(state["legal"]),
            seconds_left=None if clocks is None else clocks[seat] / 1000,
        )
        moves = ask(self._choose, turn)
        try:
            self._retrying(lambda: self._client.move(state["table"], state["revision"], moves))
        except HubError as error:
            if error.code == "illegal_move":
                raise illegal_answer(moves, error.message, state["legal"]) from None
            # The game went on or ended without this move, and `wait` will say how.
            if error.code not in ("stale", "not_your_turn", "not_allowed"):
                raise

    def _give_up(self, table: int) -> None:
        """Leave nobody waiting for a bot that has stopped, and free its name for the next run."""
        self._client.close()  # it may have been interrupted in the middle of a message
        with contextlib.suppress(KaboardError), self._login.connect() as client:
            if client.leave(table)["status"] == "playing":
                client.resign(table)


def _is_finished(state: Map) -> bool:
    return state["status"] in ("over", "aborted")


def _letters(game: str) -> str:
    return re.sub(r"[\s_-]", "", game.casefold())


def _outcome(state: Map) -> str:
    result = state["result"]
    if result is None:
        return f"Table {state['table']} was closed."
    verdict = (
        "won" if state["seat"] in result["winners"] else "lost" if result["winners"] else "drew"
    )
    names = ", ".join(player["name"] for player in state["players"])
    return f"Table {state['table']} ({names}): {verdict}. {result['text']}"
