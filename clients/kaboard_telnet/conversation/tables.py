"""Follows a person's tables. One is in view: it is drawn, and typed moves go to it."""

from kaboard import KaboardError
from kaboard_telnet.conversation import changes
from kaboard_telnet.conversation.dialogue import Dialogue
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.drawing.table import draw_table, headline, is_my_turn


class Tables:
    def __init__(self, dialogue: Dialogue) -> None:
        self.in_view: int | None = None
        self.states: dict[int, Data] = {}
        """The latest state of each, without its bulky parts."""
        self._dialogue = dialogue

    def number(self) -> int:
        """The table in view."""
        if self.in_view is None:
            raise KaboardError("you are not at a table; press Enter to see what you can do")
        return self.in_view

    def computer_is_thinking(self) -> bool:
        state = self.states.get(self.in_view) if self.in_view is not None else None
        if state is None or state["to_move"] is None:
            return False
        return bool(state["players"][state["to_move"]]["kind"] == "computer")

    def turn_to(self, state: Data) -> None:
        """Bring a table into view, and draw it."""
        self.remember(state)
        self._look_at(state["table"])
        self._draw(state)
        for sentence in changes.undo_request(state):
            self._dialogue.say(sentence)

    def turn_away(self, state: Data) -> None:
        if state["seat"] is None:
            self.states.pop(state["table"], None)
        self._look_at(None)

    def remember(self, state: Data) -> None:
        self.states[state["table"]] = state | {"scene": None, "view": None, "legal": ()}

    def update(self, state: Data) -> None:
        """Tell what has changed. The same state a second time tells nothing."""
        before = self.states.get(state["table"])
        if before is None:
            return
        self.remember(state)
        news = " ".join(changes.sentences(before, state))
        if state["table"] != self.in_view:
            self._mention(before, state, news)
            return
        self._dialogue.say(news)
        if changes.deserves_a_picture(before, state):
            self._draw(state)

    def remind(self) -> None:
        for number, state in self.states.items():
            if number != self.in_view and is_my_turn(state):
                self._dialogue.say(f"It is your turn at table {number}. Type: table {number}")

    def _mention(self, before: Data, state: Data, news: str) -> None:
        number = state["table"]
        starts = before["status"] == "open" and state["status"] == "playing"
        if starts and state["seat"] is not None and not self._busy():
            self._dialogue.say(f"Table {number}: {news}")
            self.turn_to(state)
            return
        if changes.has_moved_on(before, state) and (is_my_turn(state) or _has_ended(state)):
            news += f" {headline(state)}"
        if news:
            self._dialogue.say(f"Table {number}: {news.strip()} To go there, type: table {number}")
        if _has_ended(state):
            del self.states[number]

    def _busy(self) -> bool:
        """Whether a change of view could send a move, half typed, to the wrong table."""
        state = self.states.get(self.in_view) if self.in_view is not None else None
        return state is not None and state["status"] == "playing" and state["seat"] is not None

    def _look_at(self, number: int | None) -> None:
        self.in_view = number
        self.states = {
            table: state
            for table, state in self.states.items()
            if table == number or not _has_ended(state)
        }

    def _draw(self, state: Data) -> None:
        self._dialogue.show(["", *draw_table(state, self._dialogue.colour)])
        if _has_ended(state):
            self.remind()


def _has_ended(state: Data) -> bool:
    return state["status"] in ("over", "aborted")
