"""People at a hub in the test's process, seen through a terminal emulator."""

from tests.clients.telnet.people import Person
from tests.support.window import Window


class AtScreen(Person):
    """At a terminal that sends each key and can move its cursor, as ssh does."""

    def __init__(self, local_hub, *lines, size=(80, 24), moves_cursor=True):
        self.window = Window(*size)
        self._size, self._moves_cursor = size, moves_cursor
        super().__init__(local_hub, *lines)

    def press(self, keys):
        """Returns the row that is being typed on."""
        self.terminal.take_in(keys.encode())
        self._resume()
        self.look()
        return self.window.typing

    def look(self, after_seconds=0):
        self._runtime.settle()
        self.clock.advance(after_seconds)
        self.window.feed(super().look().replace("\n", "\r\n"))
        return self.window.text

    def resize(self, columns, rows):
        self.window.screen.resize(rows, columns)
        self.terminal.resize(columns, rows)
        return self.look()

    def _set_up(self):
        self.terminal.takes_colour = self._moves_cursor
        self.terminal.resize(*self._size)
        self.terminal.take_keys(moves_cursor=self._moves_cursor)
