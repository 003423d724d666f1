"""Takes turns with a person: one line is read only when the last has been answered."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from twisted.internet.defer import CancelledError, Deferred

from kaboard import KaboardError
from kaboard.records.text import plain
from kaboard_telnet.drawing.layout import HEIGHT, page_break, paragraph
from kaboard_telnet.stream.lines import Signal, Typed
from kaboard_telnet.wording import apology

PROMPT = "> "
WAYS_TO_QUIT = ("quit", "exit")
"""These work at any question too."""

log = logging.getLogger(__name__)


class Terminal(Protocol):
    @property
    def takes_colour(self) -> bool: ...

    def resume(self) -> None:
        """The dialogue is listening: call its `hear` or `hear_nothing`, though not at once."""

    def show(self, text: str) -> None: ...


class Goodbye(Exception):
    """The person has finished."""


class Dialogue:
    def __init__(self, terminal: Terminal, clock: Any) -> None:
        self.wants_colour: bool | None = None
        self.listening = False
        self._terminal = terminal
        self._clock = clock
        self._at_prompt = self._typed_ahead = False
        self._heard: Typed | None = None
        self._unread = ""
        self._news: deque[Callable[[], None]] = deque()
        self._sleeper: Deferred[None] | None = None

    @property
    def colour(self) -> bool:
        return self._terminal.takes_colour if self.wants_colour is None else self.wants_colour

    def say(self, text: str) -> None:
        """Show anyone's text as a paragraph."""
        self.show(paragraph(text))

    def show(self, lines: Iterable[str]) -> None:
        """Show lines that are known to be harmless."""
        if text := "".join(f"{line}\n" for line in lines):
            self.leave_prompt()
            self._terminal.show(text)

    async def show_in_pages(self, lines: Sequence[str]) -> None:
        """Enter turns the page. Any other line shows all the rest, and is then obeyed."""
        while len(lines) > HEIGHT and not self._unread:
            end = page_break(lines)
            self.show(lines[:end])
            lines = lines[end:]
            try:
                self.put_back(await self.ask("(Press Enter for more.)"))
            except Goodbye:
                self.put_back("quit")
        self.show(lines)

    def leave_prompt(self) -> None:
        if self._at_prompt:
            self._terminal.show("\n")
            self._at_prompt = False

    def between_lines(self, tell: Callable[[], None]) -> None:
        """Run `tell` as soon as it would interrupt no answer."""
        self._news.append(tell)
        self._wake()

    def tell_news(self) -> None:
        while self._news:
            with self.apologising():
                self._news.popleft()()

    @contextmanager
    def apologising(self) -> Iterator[None]:
        """A failure in here costs the one line or piece of news, and the conversation goes on."""
        try:
            yield
        except KaboardError as error:
            self.say(apology(error))
        except (Goodbye, CancelledError, OSError):
            raise
        except Exception:
            log.exception("the text interface failed")
            self.say("Sorry, something went wrong. The log has the details.")

    async def ask(self, question: str) -> str:
        self.tell_news()
        self.say(question)
        answer = await self.read_line()
        if answer.casefold() in WAYS_TO_QUIT:
            raise Goodbye
        return answer

    def put_back(self, line: str) -> None:
        """Have the line read again: it was no answer to the question."""
        self._unread = line

    async def read_line(self) -> str:
        if self._unread:
            line, self._unread = self._unread, ""
            return line
        while True:
            typed = await self._next_typed()
            if isinstance(typed, str):
                return plain(typed).strip()
            if typed is Signal.END:
                raise Goodbye
            if typed is Signal.TOO_LONG:
                self.say("Sorry, that line is too long, so none of it was used.")
            else:
                self.say("Type quit to leave.")

    async def wait_while(self, condition: Callable[[], bool], seconds: float) -> None:
        """Go on telling news while the condition holds, for `seconds` at most."""
        self.tell_news()
        if not condition():
            return
        timer = self._clock.callLater(seconds, self._wake)
        try:
            while condition() and timer.active():
                await self._sleep()
                self.tell_news()
        finally:
            if timer.active():
                timer.cancel()

    def hear(self, typed: Typed) -> None:
        """Take the next line, which is only allowed while `listening`."""
        self._heard, self.listening, self._typed_ahead = typed, False, True
        self._wake()

    def hear_nothing(self) -> None:
        """Nothing more was typed ahead, so it is time for a prompt."""
        self._typed_ahead = False
        self._wake()

    async def _next_typed(self) -> Typed:
        self.tell_news()
        self.listening = True
        self._terminal.resume()
        while self._heard is None:
            if not (self._at_prompt or self._typed_ahead):
                self._terminal.show(PROMPT)
                self._at_prompt = True
            await self._sleep()
            self.tell_news()
        typed, self._heard = self._heard, None
        # Enter has left the prompt's line, but Ctrl-C and Ctrl-D haven't.
        self._at_prompt &= typed in (Signal.INTERRUPT, Signal.END)
        return typed

    def _sleep(self) -> Deferred[None]:
        self._sleeper = Deferred()
        return self._sleeper

    def _wake(self) -> None:
        sleeper, self._sleeper = self._sleeper, None
        if sleeper is not None:
            sleeper.callback(None)
