"""Follows a person's tables. One is in view: it is drawn, and typed moves go to it."""

from kaboard import KaboardError
from kaboard_telnet.dialogue import Dialogue
from kaboard_telnet.drawing.layout import HEIGHT, Data
from kaboard_telnet.drawing.table import draw_table, headline, is_my_turn
from kaboard_telnet.news import changes
from kaboard_telnet.news.chat import Chat

TALL = HEIGHT - 4
"""A table of so many lines pushes the one before it off the screen."""


class Tables:
    def __init__(self, dialogue: Dialogue) -> None:
        self.in_view: int | None = None
        self.states: dict[int, Data] = {}
        """The latest state of each, without its bulky parts."""
        self.games_with_a_draw_move: set[str] = set()
        """In these the word never offers a draw, even when it is typed out of turn."""
        self.chat = Chat(dialogue)
        self._dialogue = dialogue
        self._fleeting_story = ""

    def number(self) -> int:
        """The table in view."""
        if self.in_view is None:
            raise KaboardError("you are not at a table; press Enter to see what you can do")
        return self.in_view

    def current(self) -> Data:
        return self.states[self.number()]

    def computer_is_thinking(self) -> bool:
        return self.in_view is not None and _kind_to_move(self.states[self.in_view]) == "computer"

    def turn_to(self, state: Data) -> None:
        """Bring a table into view, and draw it."""
        self.remember(state)
        self._look_at(state["table"])
        self._draw(state)
        for request in changes.requests(state):
            self._tell(request)

    def turn_away(self, state: Data) -> None:
        self._look_at(None)
        self.chat.release()
        if state["seat"] is None:
            self.states.pop(state["table"], None)

    def remember(self, state: Data) -> None:
        if "draw" in state["legal"] or "draw" in state["last"]:
            self.games_with_a_draw_move.add(state["game"])
        self.states[state["table"]] = state | {"scene": None, "view": None, "legal": ()}

    def update(self, state: Data) -> None:
        """Tell what has changed. The same state a second time tells nothing."""
        before = self.states.get(state["table"])
        if before is None:
            return
        self.remember(state)
        news = list(changes.news(before, state))
        if state["table"] != self.in_view:
            self._mention(before, state, " ".join(item.fact for item in news))
            return
        for item in news:
            self._tell(item)
        if changes.deserves_a_picture(before, state):
            self._draw(state)
            if has_ended(state):
                self._remind()

    def _remind(self) -> None:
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
        if changes.has_moved_on(before, state) and (is_my_turn(state) or has_ended(state)):
            news += f" {headline(state)}"
        if news:
            self._dialogue.say(f"Table {number}: {news.strip()} To go there, type: table {number}")
        if has_ended(state):
            del self.states[number]

    def _busy(self) -> bool:
        """Whether a change of view could send a move, half typed, to the wrong table."""
        state = None if self.in_view is None else self.states[self.in_view]
        return state is not None and state["status"] == "playing" and state["seat"] is not None

    def _look_at(self, number: int | None) -> None:
        self.in_view, self._fleeting_story = number, ""
        self.states = {
            table: state
            for table, state in self.states.items()
            if table == number or not has_ended(state)
        }

    def _draw(self, state: Data) -> None:
        self.chat.release()
        self._dialogue.show(["", *(screen := self._screen(state))])
        if state["status"] == "playing":
            self.chat.guard(len(screen))
        by_machine = _kind_to_move(state) in ("computer", "bot") and state["seat"] is not None
        if by_machine and state["scene"]:
            # There is room to repeat only one, and the longest has the most in it.
            self._fleeting_story = max(self._fleeting_story, state["scene"]["story"], key=len)
        else:
            self._fleeting_story = ""

    def _screen(self, state: Data) -> list[str]:
        """A machine answers before a story can be read, so a tall screen tells it again."""
        screen = draw_table(state, self._dialogue.colour)
        scene, earlier = state["scene"], self._fleeting_story
        if len(screen) < TALL or earlier in ("", scene["story"]):
            return screen
        retold = state | {"scene": scene | {"story": f"{earlier} {scene['story']}"}}
        longer = draw_table(retold, self._dialogue.colour)
        return longer if len(longer) <= HEIGHT else screen

    def _tell(self, news: changes.News) -> None:
        self._dialogue.say(" ".join(news).strip())


def _kind_to_move(state: Data) -> str | None:
    return None if state["to_move"] is None else state["players"][state["to_move"]]["kind"]


def has_ended(state: Data) -> bool:
    return state["status"] in ("over", "aborted")
