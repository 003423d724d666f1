"""Bots that stay at a hub, for people to challenge, or to play a tournament or a ladder.

Each bot has one connection, and a thread that listens to it. Each game has a thread and a process
of its own, so that neither a slow person nor a slow bot holds up another game.
"""

import contextlib
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from kaboard import KaboardError
from kaboard.protocol.tables import InboxItem
from kaboard_sdk.client import Client
from kaboard_sdk.entrant import Bot
from kaboard_sdk.errors import BotError, Disconnected, HubError
from kaboard_sdk.finding.sources import BotSource
from kaboard_sdk.login import Login, ReconnectingClient
from kaboard_sdk.processes.launcher import Launcher, most_processes
from kaboard_sdk.processes.on_a_hub import in_a_process
from kaboard_sdk.table import give_up, is_finished, play_table, result_line

MAX_GAMES_WITH_ONE_NAME = 32
"""For each bot, so that one person who taps its button over and over leaves room for others."""
LOOK_FOR_EDITS_SECONDS = 2
GOODBYE_SECONDS = 5
_LOOK_SECONDS = 0.2


@dataclass(frozen=True)
class Duties:
    """What all the bots of one command are to do."""

    stays: bool
    games: Sequence[str]
    """Those to accept invitations to. Empty means all."""
    tournament: int | None
    move_seconds: float | None


def stay(bots: Sequence[tuple[BotSource, Login]], duties: Duties, launcher: Launcher) -> None:
    """Returns when the tournament is over, if that was all. Raises if no bot could go on."""
    everyone: list[BotAtHub] = []
    everyone += [BotAtHub(source, login, duties, launcher, everyone) for source, login in bots]
    try:
        with contextlib.suppress(_ToldToStop):
            _stop_on_signals()
            _run(everyone, duties)
    finally:
        launcher.cancelled.set()
        _join([_in_thread(bot.say_goodbye) for bot in everyone], GOODBYE_SECONDS)


def _run(bots: Sequence["BotAtHub"], duties: Duties) -> None:
    failures: list[KaboardError] = []

    def attend(bot: BotAtHub, loads: bool) -> None:
        try:
            bot.attend(loads)
        except CancelledError:
            pass
        except KaboardError as error:
            failures.append(error)
            if len(bots) > 1 and not bot.was_told_to_stop:
                bot.report(f"Stopped: {error}")

    checkers = ThreadPoolExecutor()
    checks = checkers.map(BotAtHub.loads, bots)
    checkers.shutdown(wait=False)  # so that Ctrl-C needn't wait for a bot that is slow to load
    if not any(loaded := list(checks)):
        raise KaboardError("no bot could be loaded")
    pairs = zip(bots, loaded, strict=True)
    # Only a bot that stays can wait for its file to be mended.
    _join([_in_thread(attend, bot, loads) for bot, loads in pairs if loads or duties.stays])
    if len(failures) >= sum(loaded):
        raise failures[0]


@dataclass
class _Game:
    invited_by: list[str] = field(default_factory=list)
    tournament: int | None = None
    ended: threading.Event = field(default_factory=threading.Event)


class BotAtHub:
    def __init__(
        self,
        source: BotSource,
        login: Login,
        duties: Duties,
        launcher: Launcher,
        everyone: Sequence["BotAtHub"],
        show: Callable[[str], None] | None = None,
    ) -> None:
        """Its faults and what it prints go to `show`, or else to the login's `report`."""
        self.report = login.report
        self._show = show or login.report
        self._source = source
        self._login = login
        self._duties = duties
        self._launcher = launcher
        self._everyone = everyone
        self._hub: ReconnectingClient | None = None
        self._games: dict[int, _Game] = {}
        self._accepted_games: Sequence[str] = ()
        self._tried_version: str | None = None
        self._entered: int | None = None
        """The tournament that it is in, until that is over."""

    @property
    def was_told_to_stop(self) -> bool:
        return self._launcher.cancelled.is_set()

    def loads(self) -> bool:
        bot = self._read()
        self._tried_version = bot.version
        try:
            with self._launcher.seat(bot, "", {}, "0"):
                return True
        except BotError as fault:
            self._report_fault("It can't load", fault)
            return False

    def attend(self, loads: bool) -> None:
        """Play until the duties are done, or the hub sends the bot away."""
        while not loads and not self._is_mended():
            time.sleep(LOOK_FOR_EDITS_SECONDS)
        self._login.push = True  # for the inbox
        hub = self._hub = ReconnectingClient(self._login, for_ever=True, wait_for_hub=not loads)
        try:
            if (number := self._duties.tournament) is not None:
                self.report(f"Entered tournament {number}, {hub.enter(number)['title']}.")
                self._entered = number
                if not self._duties.stays:
                    _in_thread(_while_connected, hub.retrying, self._listen)
                    self._compete(hub, number)
                    return
                _in_thread(_while_connected, self._compete, hub, number)
            hub.retrying(self._listen)
        finally:
            self.say_goodbye()

    def say_goodbye(self) -> None:
        """Leave nobody waiting for a bot that has stopped."""
        hub, self._hub = self._hub, None
        if hub is None:
            return
        hub.stop_reconnecting()
        games = self._games.copy()
        with contextlib.suppress(KaboardError), contextlib.closing(hub):
            for table, game in games.items():
                # A ladder strikes out the game of a bot that has gone, which then loses nothing.
                if game.tournament in (None, self._entered):
                    give_up(hub, table)
            if self._entered is not None:
                hub.withdraw(self._entered)
        _wait_for(games.values())

    def _is_mended(self) -> bool:
        return self._read().version != self._tried_version and self.loads()

    def _listen(self, client: Client) -> None:
        """All that belongs to one connection. Games outlast it."""
        for table in self._login.tables:
            self._begin(table)
        if self._duties.stays:
            self._accepted_games = client.stay(self._duties.games)
            self.report(f"Waiting for invitations to {', '.join(self._accepted_games)}.")
        self._answer(client, client.inbox(follow=True))
        while news := client.notification():
            if news[0] == "inbox":
                self._answer(client, news[1]["items"])

    def _answer(self, client: Client, inbox: Sequence[InboxItem]) -> None:
        """It refuses draws, and undos, which would upset a bot that keeps its own board."""
        for item in inbox:
            table, needs = item["table"], item["needs"]
            if needs == "move":  # a tournament or a ladder seats a bot without an invitation
                self._begin(table)
            elif needs == "invitation" and table in self._games:
                continue
            elif needs == "invitation" and self._can_accept(client, item):
                self._begin(table).invited_by = item["names"]
            elif needs in ("invitation", "undo", "draw"):
                with contextlib.suppress(HubError):  # it may have been withdrawn meanwhile
                    client.decline(table, what=needs)

    def _compete(self, hub: ReconnectingClient, number: int) -> None:
        while state := hub.next_game(number):
            self._begin(state["table"]).ended.wait()
        standings = hub.tournament(number)["standings"]
        self._entered = None
        for one in standings:
            if one["name"] == self._login.name:
                self.report(f"Place {one['rank']} of {len(standings)}, points: {one['points']:g}.")

    def _can_accept(self, client: Client, invitation: InboxItem) -> bool:
        games = self._games.copy()
        with_them = sum(game.invited_by == invitation["names"] for game in games.values())
        if invitation["game"] not in self._accepted_games or with_them >= MAX_GAMES_WITH_ONE_NAME:
            return False
        # An absent opponent's game is claimed only to make room, so they can usually come back.
        if not self._has_room():
            for table, game in games.items():
                with contextlib.suppress(HubError):
                    client.claim(table)
                    _wait_for([game])
        return self._has_room()

    def _has_room(self) -> bool:
        return sum(len(bot._games) for bot in self._everyone) < most_processes()

    def _begin(self, table: int) -> _Game:
        if (hub := self._hub) is None:
            raise Disconnected("the bot has left the hub")
        game = self._games.setdefault(table, new := _Game())
        if game is new:
            _in_thread(self._play, hub, table, game)
        return game

    def _play(self, hub: ReconnectingClient, table: int, game: _Game) -> None:
        """Whatever goes wrong costs this game alone."""
        try:
            if not is_finished(state := hub.state(table)):
                game.tournament = state["tournament"]
                bot = self._read()  # anew, so that an edit counts from the next game
                start_bot = in_a_process(self._launcher, bot, self._quote)
                self.report(result_line(play_table(hub, state, start_bot, bot.seconds)))
        except (CancelledError, Disconnected):
            pass
        except (KaboardError, OSError) as error:
            if not self.was_told_to_stop:
                self._report_fault(f"Table {table}", error)
                _while_connected(give_up, hub, table)
        finally:
            if not self.was_told_to_stop:  # else `say_goodbye` has yet to give it up
                del self._games[table]
            game.ended.set()

    def _read(self) -> Bot:
        return replace(self._source.read(), seconds=self._duties.move_seconds)

    def _report_fault(self, what: str, error: Exception) -> None:
        self._show(f"{what}: {error}")
        for line in getattr(error, "details", "").splitlines():
            self._quote(line)

    def _quote(self, line: str) -> None:
        self._show(f"| {line}")


class _ToldToStop(BaseException):
    pass


def _stop_on_signals() -> None:
    """So that being told to stop, or losing the terminal, is as clean as Ctrl-C."""

    def stop(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_IGN)
        raise _ToldToStop

    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as it is under nohup
                signal.signal(number, stop)


def _while_connected(work: Callable[..., object], *arguments: object) -> None:
    """For a side thread. The bot's main thread meets the same loss of the hub, and reports it."""
    with contextlib.suppress(Disconnected, HubError):
        work(*arguments)


def _in_thread(work: Callable[..., object], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _join(threads: Iterable[threading.Thread], seconds: float = float("inf")) -> None:
    deadline = time.monotonic() + seconds
    for thread in threads:
        while thread.is_alive() and time.monotonic() < deadline:
            thread.join(_LOOK_SECONDS)  # on Windows, Ctrl-C doesn't end a wait for a thread


def _wait_for(games: Iterable[_Game]) -> None:
    deadline = time.monotonic() + GOODBYE_SECONDS
    for game in games:
        game.ended.wait(max(0, deadline - time.monotonic()))
