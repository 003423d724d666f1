"""The course of a conversation: log in, then obey each line, and pass on the hub's news."""

import re
from collections.abc import Awaitable
from dataclasses import replace
from functools import partial
from pathlib import Path

from twisted.internet.defer import CancelledError, Deferred

from kaboard import KaboardError
from kaboard_telnet.commands.catalogue import COMMAND_WORDS
from kaboard_telnet.commands.completion import completions
from kaboard_telnet.commands.dispatch import obey
from kaboard_telnet.commands.lobby import new, show_situation, watch
from kaboard_telnet.commands.people import catch_up
from kaboard_telnet.dialogue import Dialogue, Goodbye
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.drawing.table import is_my_turn
from kaboard_telnet.link import Link
from kaboard_telnet.login import log_in, log_in_again
from kaboard_telnet.news import notifications
from kaboard_telnet.news.tables import Tables
from kaboard_telnet.terminal.editor import Prompt
from kaboard_telnet.terminal.terminal import Terminal
from kaboard_telnet.user import User

PATIENCE_SECONDS = 5
"""How long a line that was typed ahead waits for the computer to finish its turn."""
_BEFORE_A_PASSWORD = re.compile(r"\s*register ", re.IGNORECASE)
_IN_A_REPLAY = {"left": "back", "right": "next"}


class Conversation:
    def __init__(
        self,
        hub: Link,
        terminal: Terminal,
        *,
        alone: bool = False,
        preferences_file: Path | None = None,
        own_bot: str | None = None,
    ) -> None:
        self.dialogue = Dialogue(terminal)
        self._user = User(
            hub,
            self.dialogue,
            Tables(self.dialogue, own_bot),
            alone,
            COMMAND_WORDS,
            preferences_file,
        )
        self._prompt = Prompt(_BEFORE_A_PASSWORD, self._complete, has_history=True)
        self._running: Deferred[None] | None = None
        self._reason: KaboardError | None = None
        hub.notified, hub.lost = self._notified, self.stop

    def start(
        self, name: str | None = None, table: str | None = None, *, secret: str | None = None
    ) -> Deferred[None]:
        """Fires when it is over, with a `KaboardError` if the person didn't choose to end it.

        `table` is one to open at once, written as after the command `new`.
        """
        self._running = Deferred.fromCoroutine(self._run(self._begin(name, secret, table)))
        return self._running

    def take_over(self, earlier: "Conversation") -> Deferred[None]:
        """Like `start`, but it goes on where one that lost its connection left off."""
        self._running = Deferred.fromCoroutine(self._run(self._come_back(earlier._user)))
        return self._running

    @property
    def has_logged_in(self) -> bool:
        return self._user.credentials is not None

    def stop(self, reason: KaboardError | None = None) -> None:
        self._reason = self._reason or reason
        if self._running is not None:
            self._running.cancel()

    async def _run(self, opening: Awaitable[None]) -> None:
        try:
            await opening
            while True:
                await self._obey_next_line()
        except Goodbye:
            self._repeat_resume_code()
            self.dialogue.terminal.close()
            self.dialogue.say("Goodbye!")
        except CancelledError:
            if self._reason is not None:
                self.dialogue.tell_news()  # such as the hub's goodbye, if it came in mid-answer
                raise self._reason from None
            self._repeat_resume_code()
        finally:
            self._user.tables.close()
            self.dialogue.terminal.stop_listening()

    def _complete(self, start_of_line: str) -> Deferred[list[str]]:
        return Deferred.fromCoroutine(completions(self._user, start_of_line))

    async def _begin(self, name: str | None, secret: str | None, table: str | None) -> None:
        await log_in(self._user, name, secret)
        await self._user.tournaments.follow(self._user.name)
        await (self._show_what_waits() if table is None else new(self._user, table))

    async def _come_back(self, earlier: User) -> None:
        user = self._user
        assert earlier.credentials is not None, "only someone who got in can come back"
        user.credentials = replace(earlier.credentials, name=earlier.name)
        await log_in_again(user, user.credentials)
        await user.tournaments.follow(user.name)
        if earlier.tables.in_view is None:
            await self._show_what_waits()
            return
        with self.dialogue.apologising():
            self.dialogue.tell_news()
            await watch(user, str(earlier.tables.in_view))

    async def _show_what_waits(self) -> None:
        self.dialogue.tell_news()
        tables = self._user.tables
        if tables.states:
            tables.in_view = max(tables.states, key=lambda n: (is_my_turn(tables.states[n]), n))
        with self.dialogue.apologising():
            await catch_up(self._user)
            await show_situation(self._user)

    async def _obey_next_line(self) -> None:
        thinking = self._user.tables.computer_is_thinking
        self.dialogue.terminal.shortcuts = _IN_A_REPLAY if self._user.replay else {}
        try:
            line = await self.dialogue.read_line(self._prompt)
        except Goodbye:
            line = "quit"
        await self.dialogue.wait_while(thinking, PATIENCE_SECONDS)
        with self.dialogue.apologising():
            await obey(self._user, line)
        if not (self._user.replay or self._user.exercise):
            self._user.tables.pin_again()

    def _notified(self, method: str, params: Data) -> None:
        self.dialogue.between_lines(partial(notifications.tell, self._user, method, params))

    def _repeat_resume_code(self) -> None:
        """A guest needs it to get their seat back, and the screen has long since covered it."""
        user = self._user
        if self.dialogue.terminal.shows_screen and user.tables.has_a_seat():
            self.dialogue.say(user.way_back())
