"""People at a hub in the test's process, each with a conversation and no socket."""

import re

from twisted.internet.task import Clock

from kaboard.settings import Limits
from kaboard_telnet.conversation import Conversation
from kaboard_telnet.link import LocalLink
from kaboard_telnet.terminal.lines import Signal
from kaboard_telnet.terminal.terminal import Terminal

KEYS = {Signal.INTERRUPT: "\x03", Signal.END: "\x04", Signal.TOO_LONG: "x" * 3000 + "\n"}


class Person:
    """At a terminal that sends whole lines, as telnet does."""

    def __init__(self, local_hub, *lines, is_overheard=False):
        self.clock = Clock()
        self.ending = []
        self.terminal = Terminal(self._write, self._resume, self.clock, Limits.line_bytes)
        self._runtime = local_hub.runtime
        self._screen = ""
        self._link = LocalLink(local_hub.hub, "10.0.0.2")
        self._link.is_overheard = is_overheard
        self._conversation = Conversation(self._link, self.terminal)
        self._set_up()
        self._conversation.start().addBoth(self.ending.append)
        self.greeting = self.type(*lines)

    @property
    def resume_code(self):
        return re.search(r"resume code is (\w+)", self.greeting)[1]

    def type(self, *lines):
        """Type ahead, and return all that has appeared since the last look."""
        self.terminal.take_in("".join(KEYS.get(it) or f"{it}\n" for it in lines).encode())
        self._resume()
        return self.look()

    def look(self):
        self._runtime.settle()
        screen, self._screen = self._screen, ""
        return screen

    def drop(self):
        self._link.session.close()
        self._conversation.stop()
        self._runtime.settle()

    def _set_up(self):
        """For a subclass to say what its terminal can do."""

    def _write(self, text):
        self._screen += text

    def _resume(self):
        self._runtime.soon(self._work)

    def _work(self):
        while not self.terminal.busy and self.terminal.step():
            pass


def at_one_table(local_hub, terms="boomboom size=4"):
    ann, bob = Person(local_hub, "ann", f"new {terms}"), Person(local_hub, "bob", "join 1")
    ann.look()
    return ann, bob
