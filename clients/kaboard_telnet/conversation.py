"""The course of a conversation: log_in, then obey each line, and pass on the hub's news."""

from functools import partial
from typing import Any

from twisted.internet.defer import CancelledError, Deferred

from kaboard import KaboardError
from kaboard.core.people.names import shown_name
from kaboard_telnet.commands.dispatch import obey
from kaboard_telnet.commands.lobby import new, show_situation
from kaboard_telnet.commands.people import catch_up
from kaboard_telnet.dialogue import Dialogue, Goodbye, Terminal
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.drawing.table import is_my_turn
from kaboard_telnet.link import Link
from kaboard_telnet.login import log_in
from kaboard_telnet.news.chat import chat_lines
from kaboard_telnet.news.tables import Tables, has_ended
from kaboard_telnet.user import User

PATIENCE_SECONDS = 5
"""How long a line that was typed ahead waits for the computer to finish its turn."""


class Conversation:
    def __init__(self, hub: Link, terminal: Terminal, clock: Any, *, alone: bool = False) -> None:
        self.dialogue = Dialogue(terminal, clock)
        self._user = User(hub, self.dialogue, Tables(self.dialogue), alone)
        self._running: Deferred[None] | None = None
        self._reason: KaboardError | None = None
        hub.notified, hub.lost = self._notified, self.stop

    def start(self, name: str | None = None, table: str | None = None) -> Deferred[None]:
        """Fires when it is over, with a `KaboardError` if the person didn't choose to end it.

        `table` is one to open at once, written as after the command `new`.
        """
        self._running = Deferred.fromCoroutine(self._run(name, table))
        return self._running

    def stop(self, reason: KaboardError | None = None) -> None:
        self._reason = self._reason or reason
        if self._running is not None:
            self._running.cancel()

    async def _run(self, name: str | None, table: str | None) -> None:
        try:
            await log_in(self._user, name)
            await self._user.tournaments.follow(self._user.name)
            await (self._begin() if table is None else new(self._user, table))
            while True:
                await self._obey_next_line()
        except Goodbye:
            self.dialogue.say("Goodbye!")
        except CancelledError:
            if self._reason is not None:
                self.dialogue.tell_news()  # such as the hub's goodbye, if it came in mid-answer
                self.dialogue.leave_prompt()
                raise self._reason from None

    async def _begin(self) -> None:
        self.dialogue.tell_news()
        tables = self._user.tables
        if tables.states:
            tables.in_view = max(tables.states, key=lambda n: (is_my_turn(tables.states[n]), n))
        with self.dialogue.apologising():
            await catch_up(self._user)
            await show_situation(self._user)

    async def _obey_next_line(self) -> None:
        thinking = self._user.tables.computer_is_thinking
        try:
            line = await self.dialogue.read_line()
        except Goodbye:
            line = "quit"
        await self.dialogue.wait_while(thinking, PATIENCE_SECONDS)
        with self.dialogue.apologising():
            await obey(self._user, line)

    def _notified(self, method: str, params: Data) -> None:
        self.dialogue.between_lines(partial(self._tell, method, params))

    def _tell(self, method: str, params: Data) -> None:
        tables = self._user.tables
        if method == "state":
            tables.update(params)
            if params["table"] == tables.in_view and has_ended(params):
                # Asking for it tells the hub that the result was seen.
                self._user.hub.call("state", table=tables.in_view).addErrback(lambda _: None)
        elif method == "chat":
            is_own = params["name"] == self._user.name
            tables.chat.tell(chat_lines(params, tables.in_view), is_own=is_own)
        elif method == "tournament":
            self._user.tournaments.update(params)
        elif method == "invited":
            invitation = "{name} invites you to play {game}. To accept, type: join {table}"
            self.dialogue.say(invitation.format_map(params | {"name": shown_name(params["name"])}))
            self.dialogue.say(f"To say no, type: decline {params['table']}")
        elif method == "notice" and not self._user.alone:  # it would promise to keep the games
            self.dialogue.say(f"Notice: {params['text']}")
            self._user.name = self._user.tournaments.me = params.get("name", self._user.name)
