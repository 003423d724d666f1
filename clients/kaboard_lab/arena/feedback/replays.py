"""Games that can be stepped through, with the move that lost them marked."""

import functools
import json
from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import Element

from kaboard import CHANCE, Game
from kaboard.api import Scene
from kaboard.coach.estimates import judges_itself
from kaboard.coach.review import Review, review, summary
from kaboard.records.history import History
from kaboard_lab.arena.contest import PlayedGame
from kaboard_lab.html.markup import note, tag
from kaboard_lab.html.scenes import scene_element

MOST_FRAMES = 300
REVIEW_SECONDS = 0.2


class Replays:
    """Collects the pictures of a report's games, for its script to draw.

    From one move to the next few cells change, so each distinct element is stored once, and its
    parents refer to it by number.
    """

    def __init__(self, game: Game, reviews: dict[int, Review]) -> None:
        """`reviews`, by a game's number, is shared, so that all documents name the same mistake."""
        self._game = game
        self._reviews = reviews
        self._numbers: dict[tuple[Any, ...], int] = {}

    def element(self, game: PlayedGame, seat: int) -> Element:
        """The game as that seat saw it."""
        try:
            return self._element(game, seat)
        except Exception as error:  # a plugin's fault in drawing must not cost a run its report
            why = f"{type(error).__name__}: {error} (try: kaboard check {game.job.game})"
            return note(f"This game can't be shown: {why}")

    def ending(self, game: PlayedGame) -> str:
        history = self._history(game)
        if history.position.result is None:
            return game.outcome.text
        return history.result_text([player.name for player in game.job.players])

    def ply_to_ask_about(self, game: PlayedGame, seats: Sequence[int]) -> int | None:
        """Where the bot at these seats made its fault, its worst mistake, or its last choice."""
        history = self._history(game)
        if game.outcome.culprit is not None:
            return history.ply if history.position.to_move in seats else None
        decisions = [one for one in history.backwards() if one.to_move not in (None, CHANCE)]
        decisions = decisions[: max(0, len(decisions) - game.job.opening)]
        own = [one for one in decisions if one.to_move in seats]
        found = self._reviews.get(game.number)
        if found and found.turning_point and found.turning_point - 1 in (one.ply for one in own):
            return found.turning_point - 1
        return next((one.ply for one in own if len(one.position.legal()) > 1), None)

    def data(self) -> str:
        """JSON that is safe inside a script element."""
        return json.dumps(list(self._numbers), separators=(",", ":")).replace("<", "\\u003c")

    def _history(self, game: PlayedGame) -> History:
        start = History(self._game.setup(game.job.options))
        return functools.reduce(History.play, game.outcome.moves, start)

    def _element(self, game: PlayedGame, seat: int) -> Element:
        names = [player.name for player in game.job.players]
        history = self._history(game)
        moments = [one for one in history.backwards() if one.to_move != CHANCE]
        moments = moments[:MOST_FRAMES][::-1]
        turning_point, remarks = self._review(game, history, names)
        turned = [
            at for at, one in enumerate(moments) if turning_point and one.ply >= turning_point
        ]
        frames = [self._number(self._frame(one, seat, names, history.ply)) for one in moments]
        slider = tag("input", type="range", max=str(len(frames) - 1), aria_label="Move")
        marks = {"data_turn": str(turned[0])} if turned else {}
        return tag(
            "div",
            *([tag("p", " ".join(remarks), class_="review")] if remarks else []),
            tag(
                "div",
                tag("button", "◀", aria_label="Back"),
                slider,
                tag("button", "▶", aria_label="Next"),
                *([tag("button", "Turning point", class_="turn")] if turned else []),
                class_="steps",
            ),
            tag("div", class_="frame"),
            class_="replay",
            data_frames=" ".join(map(str, frames)),
            **marks,
        )

    def _review(
        self, game: PlayedGame, history: History, names: Sequence[str]
    ) -> tuple[int | None, list[str]]:
        """A review by random play alone would mislead more than it taught."""
        if game.outcome.reason != "rules" or not judges_itself(history.position):
            return None, []
        if (found := self._reviews.get(game.number)) is None:
            found = review(self._game, game.job.options, history, seconds=REVIEW_SECONDS)
            self._reviews[game.number] = found
        return found.turning_point, summary(found, names, game.outcome.winners)

    def _frame(self, moment: History, seat: int, names: Sequence[str], plies: int) -> Element:
        scene = moment.scene(seat, names)
        sides = (f"{name} is {look}" for name, look in zip(names, scene.seats, strict=False))
        panels = (
            f"{panel.title}: " * bool(panel.title)
            + ", ".join(f"{item.label} {item.value}".strip() for item in panel.items)
            for panel in (scene.panels if scene.grid else ())
        )
        return tag(
            "div",
            self._board(scene),
            tag(
                "div",
                tag("b", f"Move {moment.ply} of {plies}"),
                tag("p", scene.story),
                *(note(line) for line in (", ".join(sides), *panels) if line),
            ),
        )

    def _board(self, scene: Scene) -> Element:
        """With headings where they line up, since a review names the squares."""
        board, grid = scene_element(self._game, scene), scene.grid
        if grid is None or scene.hands or grid.shape in ("hexagons", "edges"):
            return board
        across, down = ([tag("span", text) for text in line] for line in (grid.columns, grid.rows))
        headings = tag("div", *across, class_="across"), tag("div", *down, class_="down")
        return tag("div", *headings, board, class_="headed")

    def _number(self, element: Element) -> int:
        """An element is its name, its attributes, and its children: text, or others' numbers."""
        children: list[str | int] = [element.text] if element.text else []
        for child in element:
            children += [self._number(child), *([child.tail] if child.tail else [])]
        key = (element.tag, tuple(element.items()), *children)
        return self._numbers.setdefault(key, len(self._numbers))
