"""A bot that comes to a hub for a number of games, and plays them one after another."""

import contextlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, cast

from kaboard import KaboardError, load_game
from kaboard.api.game import resolve_options, seat_count
from kaboard.protocol.tables import State
from kaboard.registry import UnknownGame
from kaboard_sdk.address import DEFAULT_SERVER
from kaboard_sdk.bot_adapter import BotAdapter, BotCode
from kaboard_sdk.client import Client
from kaboard_sdk.errors import BotError
from kaboard_sdk.login import Login, ReconnectingClient
from kaboard_sdk.table import StartBot, give_up, is_finished, play_table, result_line


def play(
    choose: BotCode,
    game: str,
    name: str | None = None,
    server: str | tuple[str, int] = DEFAULT_SERVER,
    games: int = 1,
    *,
    vs: str | None = None,
    options: Mapping[str, Any] | None = None,
    preset: str | None = None,
    clock: str | None = None,
    secret: str | None = None,
    password: str | None = None,
    hub_password: str | None = None,
    report: Callable[[str], None] = lambda line: None,
) -> list[State]:
    """Play the computer level or the name `vs`, or whoever comes. Returns each game's last state.

    `choose` is a function, an `async` function or a class, as in a bot's file.
    `password` registers the name, which gets it rated, and `secret` is an earlier resume code.
    `report` is given a line of progress now and then. If `choose` raises, the bot resigns and
    the exception passes on.
    """
    login = Login(
        server=server,
        name=name or "bot",
        name_is_flexible=name is None,
        secret=secret,
        password=password,
        hub_password=hub_password,
        report=report,
    )
    series = Series(game, options or {}, games, preset, clock, vs)
    try:
        with contextlib.closing(ReconnectingClient(login)) as hub:
            return series.play(hub, in_this_process(choose))
    except BotError as error:
        failure = error.__cause__ or error
    raise failure  # out here, so that it isn't shown as raised while handling ours


def in_this_process(code: BotCode, rng: Random | None = None) -> StartBot:
    return lambda game, options: contextlib.nullcontext(BotAdapter(code, rng))


@dataclass(frozen=True)
class Series:
    game: str
    options: Mapping[str, Any]
    games: int = 1
    preset: str | None = None
    clock: str | None = None
    vs: str | None = None
    """A computer level or a name. None plays whoever comes."""
    move_seconds: float | None = None

    def play(self, hub: ReconnectingClient, start_bot: StartBot) -> list[State]:
        login, finished = hub.login, list[State]()
        while len(finished) < self.games:
            state = hub.retrying(lambda client: self._sit(client, login.tables, len(finished)))
            table = state["table"]
            try:
                if state["status"] == "open":
                    login.report(f"Waiting at table {table} for {self.vs or 'an opponent'}.")
                state = play_table(hub, state, start_bot, self.move_seconds)
            except (BotError, KeyboardInterrupt):
                hub.close()  # it may have been interrupted in the middle of a message
                with contextlib.suppress(KaboardError), login.connect() as client:
                    give_up(client, table)
                raise
            if state.get("closed_reason") in ("declined", "cannot_come"):
                raise KaboardError(f"table {table} was closed: {state['closed']}")
            login.report(result_line(state))
            if state["status"] == "over":
                finished.append(state)
        return finished

    def _sit(self, client: Client, unfinished: list[int], games_played: int) -> State:
        while unfinished:  # left from an earlier run, or opened just as the connection dropped
            state = client.state(unfinished.pop(0))
            if _letters(state["game"]) == _letters(self.game) and not is_finished(state):
                return state
        asked = {"options": dict(self.options), "preset": self.preset, "clock": self.clock}
        if self.vs is None:
            return cast(State, client.call("seek", game=self.game, **asked))
        seats = self._seat_count()
        seating = {"seat": games_played % seats, "opponents": [self.vs] * (seats - 1)}
        return cast(State, client.call("create", game=self.game, **asked, **seating))

    def _seat_count(self) -> int:
        try:
            game = load_game(self.game)
        except UnknownGame:  # only the hub has it
            return 2
        return seat_count(game, resolve_options(game, self.options, self.preset))


def _letters(game: str) -> str:
    return re.sub(r"[\s_-]", "", game.casefold())
