"""Plays games on a hub with one bot, one game at a time."""

import contextlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from kaboard import KaboardError, load_game
from kaboard.api.presets import resolve_options
from kaboard.core.people.names import name_key
from kaboard.protocol.tables import State
from kaboard.registry import UnknownGame
from kaboard_sdk.address import DEFAULT_SERVER
from kaboard_sdk.errors import BotError, Disconnected, HubError
from kaboard_sdk.login import Login
from kaboard_sdk.mind import BotCode, Mind
from kaboard_sdk.sitting import OpenPlayer, Sitting, is_finished, verdict

_Answer = TypeVar("_Answer")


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
    login = Login(server, name or "bot", name is None, secret, password, hub_password, report)
    terms = Terms(game, options or {}, preset, clock, vs)
    try:
        return Runner(in_this_process(choose), login, terms).play(games)
    except BotError as error:
        failure = error.__cause__ or error
    raise failure  # out here, so that it isn't shown as raised while handling ours


@dataclass(frozen=True)
class Terms:
    """What to play."""

    game: str
    options: Mapping[str, Any]
    preset: str | None = None
    clock: str | None = None
    vs: str | None = None
    """A computer level or a name. None plays whoever comes."""
    move_seconds: float | None = None


def in_this_process(code: BotCode) -> OpenPlayer:
    return lambda state: contextlib.nullcontext(Mind(code))


class Runner:
    def __init__(self, open_player: OpenPlayer, login: Login, terms: Terms) -> None:
        self._open_player = open_player
        self._login = login
        self._terms = terms
        self._client = login.connect()

    def is_here(self, name: str) -> bool:
        people = self._retrying(lambda: self._client.who())
        return any(name_key(person["name"]) == name_key(name) for person in people)

    def play(self, games: int) -> list[State]:
        finished: list[State] = []
        try:
            while len(finished) < games:
                state = self._play_table(self._retrying(lambda: self._sit(len(finished))))
                self._login.report(verdict(state))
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

    def _sit(self, games_played: int) -> State:
        client, terms = self._client, self._terms
        while self._login.tables:  # left from an earlier run, or opened just as the line dropped
            state = client.state(self._login.tables.pop(0))
            if _letters(state["game"]) == _letters(terms.game) and not is_finished(state):
                return state
        asked: dict[str, Any] = {
            "options": dict(terms.options),
            "preset": terms.preset,
            "clock": terms.clock,
        }
        if terms.vs is None:
            return cast(State, client.call("seek", game=terms.game, **asked))
        seats = self._seat_count()
        asked |= {"seat": games_played % seats, "opponents": [terms.vs] * (seats - 1)}
        return cast(State, client.call("create", game=terms.game, **asked))

    def _seat_count(self) -> int:
        try:
            game = load_game(self._terms.game)
        except UnknownGame:  # only the hub has it
            return 2
        options = resolve_options(game, self._terms.options, self._terms.preset)
        return sum(map(len, game.teams(options)))

    def _play_table(self, first: State) -> State:
        table = first["table"]
        with contextlib.closing(Sitting(self._open_player, self._terms.move_seconds)) as sitting:
            try:
                if first["status"] == "open":
                    awaited = self._terms.vs or "an opponent"
                    self._login.report(f"Waiting at table {table} for {awaited}.")
                while not is_finished(state := self._retrying(lambda: self._client.wait(table))):
                    self._move(sitting, state)
            except (BotError, KeyboardInterrupt):
                self._give_up(table)
                raise
            sitting.end(state)
        # A name with no running game is freed as its line drops, and so comes back with no seat.
        state["seat"] = first["seat"]
        return state

    def _move(self, sitting: Sitting, state: State) -> None:
        table = state["table"]
        if sitting.needs_record(state):
            sitting.read_record(self._retrying(lambda: self._client.record(table)), state)
        moves = sitting.choose(state)
        try:
            receipt = self._retrying(lambda: self._client.move(table, state["revision"], moves))
        except HubError as error:
            sitting.refused(moves, state, error)
        else:
            sitting.played(moves, receipt)

    def _give_up(self, table: int) -> None:
        """Leave nobody waiting for a bot that has stopped, and free its name for the next run."""
        self._client.close()  # it may have been interrupted in the middle of a message
        with contextlib.suppress(KaboardError), self._login.connect() as client:
            if client.leave(table)["status"] == "playing":
                client.resign(table)


def _letters(game: str) -> str:
    return re.sub(r"[\s_-]", "", game.casefold())
