"""Takes turns with a person: one line is read only when the last has been answered."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from twisted.internet.defer import CancelledError, Deferred

from kaboard import KaboardError
from kaboard.records.text import plain
from kaboard_telnet.drawing.layout import HEIGHT, page_break, paragraph
from kaboard_telnet.terminal.editor import PASSWORD, Prompt
from kaboard_telnet.terminal.lines import Signal, Typed
from kaboard_telnet.terminal.terminal import Terminal
from kaboard_telnet.wording import apology

ANSWER = Prompt()
WAYS_TO_QUIT = ("quit", "exit")
"""These work at any question too."""

log = logging.getLogger(__name__)


class Goodbye(Exception):
    """The person has finished."""


class Dialogue:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self._heard: Typed | None = None
        self._unread = ""
        self._news: deque[Callable[[], None]] = deque()
        self._sleeper: Deferred[None] | None = None

    @property
    def colour(self) -> bool:
        return self.terminal.colour

    def say(self, text: str) -> None:
        """Show anyone's text as a paragraph."""
        self.show(paragraph(text, self.terminal.width))

    def show(self, lines: Iterable[str]) -> None:
        """Show lines that are known to be harmless."""
        if shown := list(lines):
            self.terminal.show(shown, "news" if self.terminal.listening else "answer")

    async def show_in_pages(self, lines: Sequence[str]) -> None:
        """Enter turns the page. Any other line shows all the rest, and is then obeyed."""
        while len(lines) > HEIGHT and not (self._unread or self.terminal.shows_screen):
            end = page_break(lines)
            self.show(lines[:end])
            lines = lines[end:]
            try:
                self.put_back(await self.ask("(Press Enter for more.)"))
            except Goodbye:
                self.put_back("quit")
        self.show(lines)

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

    async def ask(self, question: str, prompt: Prompt = ANSWER) -> str:
        self.tell_news()
        self.say(question)
        answer = await self.read_line(prompt)
        if answer.casefold() in WAYS_TO_QUIT:
            raise Goodbye
        return answer

    async def ask_secret(self, question: str) -> str:
        warning = "" if self.terminal.hides_passwords else " It will show as you type."
        return await self.ask(question + warning, PASSWORD)

    async def agrees(self, question: str) -> bool:
        answer = await self.ask(f"{question} Type yes or no.")
        if answer.casefold() in ("yes", "y"):
            return True
        if answer.casefold() not in ("no", "n", ""):
            self.put_back(answer)
        return False

    def put_back(self, line: str) -> None:
        """Have the line read again: it was no answer to the question."""
        self._unread = line

    async def read_line(self, prompt: Prompt) -> str:
        if self._unread:
            line, self._unread = self._unread, ""
            return line
        while True:
            typed = await self._next_typed(prompt)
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
        timer = self.terminal.clock.callLater(seconds, self._wake)
        try:
            while condition() and timer.active():
                await self._sleep()
                self.tell_news()
        finally:
            if timer.active():
                timer.cancel()

    async def _next_typed(self, prompt: Prompt) -> Typed:
        self.tell_news()
        self.terminal.listen(prompt, self._hear)
        while self._heard is None:
            self.terminal.prompt()
            await self._sleep()
            self.tell_news()
        typed, self._heard = self._heard, None
        return typed

    def _hear(self, typed: Typed) -> None:
        self._heard = typed
        self._wake()

    def _sleep(self) -> Deferred[None]:
        self._sleeper = Deferred()
        return self._sleeper

    def _wake(self) -> None:
        sleeper, self._sleeper = self._sleeper, None
        if sleeper is not None:
            sleeper.callback(None)
