"""People at a hub in the test's process, each with a conversation and no socket."""

import re
from collections import deque

from twisted.internet.task import Clock

from kaboard_telnet.conversation import Conversation
from kaboard_telnet.link import LocalLink


class Person:
    """It is its conversation's terminal."""

    takes_colour = False

    def __init__(self, local_hub, *lines):
        self.clock = Clock()
        self.ending = []
        self._runtime = local_hub.runtime
        self._typed = deque()
        self._screen = ""
        self._link = LocalLink(local_hub.hub, "10.0.0.2")
        self._conversation = Conversation(self._link, self, self.clock)
        self._conversation.start().addBoth(self.ending.append)
        self.greeting = self.type(*lines)

    @property
    def resume_code(self):
        return re.search(r"resume code is (\w+)", self.greeting)[1]

    def type(self, *lines):
        """Type ahead, and return all that has appeared since the last look."""
        self._typed += lines
        self.resume()
        return self.look()

    def look(self):
        self._runtime.settle()
        screen, self._screen = self._screen, ""
        return screen

    def drop(self):
        self._link.session.close()
        self._conversation.stop()
        self._runtime.settle()

    def show(self, text):
        self._screen += text

    def resume(self):
        self._runtime.soon(self._hand_over)

    def _hand_over(self):
        dialogue = self._conversation.dialogue
        if dialogue.listening and self._typed:
            dialogue.hear(self._typed.popleft())
        elif dialogue.listening:
            dialogue.hear_nothing()


def at_one_table(local_hub, terms="boomboom size=4"):
    ann, bob = Person(local_hub, "ann", f"new {terms}"), Person(local_hub, "bob", "join 1")
    ann.look()
    return ann, bob
