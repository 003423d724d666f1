"""Follows a person's tables. One is in view: it is drawn, and typed moves go to it."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from kaboard import KaboardError
from kaboard_telnet.dialogue import Dialogue
from kaboard_telnet.drawing.board import LOW_SECONDS, Board
from kaboard_telnet.drawing.layout import HEIGHT, Data
from kaboard_telnet.drawing.table import (
    draw_table,
    headline,
    is_my_turn,
    player_at,
    running_clocks,
    table_board,
)
from kaboard_telnet.link import SharedNews
from kaboard_telnet.news import changes
from kaboard_telnet.news.chat import Chat

T = TypeVar("T")

TALL = HEIGHT - 4
"""A table of so many lines pushes the one before it off the screen."""


class Tables:
    def __init__(self, dialogue: Dialogue, own_bot: str | None = None) -> None:
        """`own_bot` is one that runs beside this terminal. It is waited for as the computer is."""
        self._own_bot = own_bot
        self.in_view: int | None = None
        self.states: dict[int, Data] = {}
        """The latest state of each, without its bulky parts."""
        self.games_with_a_draw_move: set[str] = set()
        """In these the word never offers a draw, even when it is typed out of turn."""
        self.games_with_secrets: set[str] = set()
        self.chat = Chat(dialogue)
        self._dialogue = dialogue
        self._terminal = dialogue.terminal
        self._fleeting_story = ""
        self._seat_in_view: int | None = None
        self._board: Board | None = None
        """That of the table in view, while one screen is wanted."""
        self._low_clock_timers: dict[int, Any] = {}

    def number(self) -> int:
        """The table in view."""
        if self.in_view is None:
            raise KaboardError("you are not at a table; press Enter to see what you can do")
        return self.in_view

    def current(self) -> Data:
        return self.states[self.number()]

    def has_a_seat(self) -> bool:
        return any(it["seat"] is not None and not has_ended(it) for it in self.states.values())

    def computer_is_thinking(self) -> bool:
        if self.in_view is None:
            return False
        state = self.states[self.in_view]
        quick = ("computer", "bot") if self._own_bot else ("computer",)
        return _kind_to_move(state) in quick or self._own_bot_is_coming(state)

    def turn_to(self, state: Data) -> None:
        """Bring a table into view, and draw it."""
        self.remember(state)
        self._look_at(state["table"])
        self._seat_in_view = state["seat"]
        self._draw(state)
        for request in changes.requests(state):
            self._tell(request)

    def turn_away(self, state: Data) -> None:
        if state["table"] == self.in_view:
            self._look_at(None)
            self.pin_again()
            self.chat.release()
        if state["seat"] is None:
            self.states.pop(state["table"], None)

    def pin_again(self) -> None:
        """Put the table in view back on the screen, where a lesson or a replay may have been."""
        self._terminal.pin(self._board)

    def close(self) -> None:
        while self._low_clock_timers:
            self._low_clock_timers.popitem()[1].cancel()

    def remember(self, state: Data) -> None:
        self._watch_clock(state)
        if "draw" in state["legal"] or "draw" in state["last"]:
            self.games_with_a_draw_move.add(state["game"])
        self.states[state["table"]] = state | {"scene": None, "view": None, "legal": ()}

    def update(self, state: Data) -> None:
        """Tell what has changed. The same state a second time tells nothing."""
        before = self.states.get(state["table"])
        if before is None:
            return
        self.remember(state)
        if is_my_turn(state) and not is_my_turn(before):
            self._terminal.alert()
        news = list(changes.news(before, state))
        if state["table"] != self.in_view:
            self._mention(before, state, " ".join(item.fact for item in news))
            return
        for item in news:
            self._tell(item)
        is_worth_lines = changes.deserves_a_picture(before, state)
        if self._is_another_persons_hand(state):
            self._ask_to_pass_the_keyboard(state, as_lines_too=is_worth_lines)
        elif is_worth_lines or self._terminal.wants_screen:
            self._draw(state, as_lines_too=is_worth_lines)
        if is_worth_lines and has_ended(state):
            self._remind()

    def _is_another_persons_hand(self, state: Data) -> bool:
        is_shared = "own_seats" in state and state["game"] in self.games_with_secrets
        return is_shared and state["status"] == "playing" and state["seat"] != self._seat_in_view

    def _ask_to_pass_the_keyboard(self, state: Data, *, as_lines_too: bool) -> None:
        """Enter draws the table afresh, for the seat whose turn it is."""
        self._seat_in_view = None
        request = f"Pass the keyboard to {player_at(state, state['seat'])}, who presses Enter."
        self._board = Board("hidden hand", 0, None, [request], [[]], self._dialogue.colour, {})
        if not self._terminal.pin(self._board) and as_lines_too:
            self._dialogue.show([""] * HEIGHT)  # which scrolls the last hand out of sight
            self._dialogue.say(request)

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
        self.in_view, self._fleeting_story, self._board = number, "", None
        self.states = {
            table: state
            for table, state in self.states.items()
            if table == number or not has_ended(state)
        }

    def _draw(self, state: Data, *, as_lines_too: bool = True) -> None:
        """One screen shows every change, and plain lines only those that are worth a new board."""
        if self._own_bot_is_coming(state):
            return
        if self._pin(state):
            self.chat.release()
        elif as_lines_too:
            self.chat.release()
            colour, earlier = self._dialogue.colour, self._fleeting_story
            lines = _shared(state, _lines, colour, earlier)
            self._dialogue.show(["", *lines])
            if state["status"] == "playing":
                self.chat.guard(len(lines))
        if as_lines_too:
            self._keep_story(state)

    def _own_bot_is_coming(self, state: Data) -> bool:
        return state["status"] == "open" and (self._own_bot or "") in state["reserved"]

    def _pin(self, state: Data) -> bool:
        if not self._terminal.wants_screen:
            return False
        story = state["scene"]["story"] if state["scene"] else ""
        earlier = "" if story.startswith(self._fleeting_story) else self._fleeting_story
        board = _shared(state, table_board, self._dialogue.colour, earlier)
        now = self._terminal.clock.seconds()
        self._board = board._replace(clocks=board.clocks and board.clocks._replace(read_at=now))
        return self._terminal.pin(self._board)

    def _keep_story(self, state: Data) -> None:
        """A machine answers before a story can be read, so the next board may tell it again."""
        by_machine = _kind_to_move(state) in ("computer", "bot") and state["seat"] is not None
        if by_machine and state["scene"]:
            # There is room to repeat only one, and the longest has the most in it.
            self._fleeting_story = max(self._fleeting_story, state["scene"]["story"], key=len)
        else:
            self._fleeting_story = ""

    def _watch_clock(self, state: Data) -> None:
        """Book a warning for the moment when this person's time runs low."""
        number, seat = state["table"], state["seat"]
        if timer := self._low_clock_timers.pop(number, None):
            timer.cancel()
        limits = [state["clocks"][seat] / 1000] if seat in running_clocks(state) else []
        if is_my_turn(state) and "start_within" in state:
            limits.append(state["start_within"])
        if limits and min(limits) > LOW_SECONDS:
            self._low_clock_timers[number] = self._terminal.clock.callLater(
                min(limits) - LOW_SECONDS, self._warn_of_clock, number
            )

    def _warn_of_clock(self, number: int) -> None:
        del self._low_clock_timers[number]
        where = "" if number == self.in_view else f" at table {number}. Type: table {number}"
        warning = f"You have {LOW_SECONDS} seconds left{where or '.'}"
        self._dialogue.between_lines(partial(self._dialogue.say, warning))
        self._terminal.alert()

    def _tell(self, news: changes.News) -> None:
        self._dialogue.say(" ".join(news).strip())


def _shared(state: Data, draw: Callable[[Data, bool, str], T], colour: bool, earlier: str) -> T:
    """Draw a state once for all of the watchers who were sent it."""
    drawings = state.drawings if isinstance(state, SharedNews) else {}
    if (key := (draw, colour, earlier)) not in drawings:
        drawings[key] = draw(state, colour, earlier)
    drawing: T = drawings[key]
    return drawing


def _lines(state: Data, colour: bool, earlier_story: str) -> list[str]:
    """Lines so tall that they push the last board out of sight tell its story again."""
    lines, scene = draw_table(state, colour), state["scene"]
    if len(lines) < TALL or earlier_story in ("", scene["story"]):
        return lines
    retold = state | {"scene": scene | {"story": f"{earlier_story} {scene['story']}"}}
    longer = draw_table(retold, colour)
    return longer if len(longer) <= HEIGHT else lines


def _kind_to_move(state: Data) -> str | None:
    return None if state["to_move"] is None else state["players"][state["to_move"]]["kind"]


def has_ended(state: Data) -> bool:
    return state["status"] in ("over", "aborted")
