"""The coach's methods: lessons, puzzles, reviews, and playing on from a finished game."""

from collections.abc import Sequence
from typing import Literal, cast

from kaboard.api import CHANCE, Game
from kaboard.api.game import seat_count
from kaboard.api.option import stored_options
from kaboard.coach.practice import Attempt, Exercise, replayed, title_of
from kaboard.computer.levels import Level
from kaboard.core.tables.table import Table
from kaboard.methods.group import MethodGroup
from kaboard.protocol.coach import Course, CourseEntry, Review, Try
from kaboard.protocol.errors import Refusal
from kaboard.protocol.games import SceneMap
from kaboard.protocol.scenes import packed_scene
from kaboard.protocol.tables import State
from kaboard.records.history import History
from kaboard.sessions.method import method
from kaboard.sessions.session import Session


class CoachMethods(MethodGroup):
    @method()
    def course(self, caller: Session, game: str) -> Course:
        found = self.core.registry.find(game)
        return {
            "lessons": self._entries(caller, found, found.lessons),
            "puzzles": self._entries(caller, found, found.puzzles()),
        }

    @method()
    async def lesson(
        self,
        caller: Session,
        game: str,
        number: int,
        moves: list[str] | None = None,
        hint: bool = False,
    ) -> Try:
        return await self._try(caller, self.core.registry.find(game), "lesson", number, moves, hint)

    @method(order="background")
    async def puzzle(
        self,
        caller: Session,
        game: str,
        number: int,
        moves: list[str] | None = None,
        hint: bool = False,
    ) -> Try:
        return await self._try(caller, self.core.registry.find(game), "puzzle", number, moves, hint)

    @method(order="background")
    async def review(self, caller: Session, table: Table) -> Review:
        return cast(Review, await self.core.reviews.review(caller.player_id, table))

    @method()
    async def play_on(
        self, caller: Session, table: Table, ply: int, level: str | None = None
    ) -> State:
        opponent = "me" if level == "me" else str(Level.parse(level or "medium"))
        opened = self.core.reviews.play_on(caller.player_id, table, ply, opponent)
        await self.core.journal.settled()
        return self.feeds.tables.state(caller, opened)

    def _entries(
        self, caller: Session, game: Game, exercises: Sequence[Exercise]
    ) -> list[CourseEntry]:
        solved = self.core.practice.solved(caller.player_id, game, exercises)
        return [
            {"number": index + 1, "title": title_of(exercise), "solved": solved[index]}
            for index, exercise in enumerate(exercises)
        ]

    async def _try(
        self,
        caller: Session,
        game: Game,
        kind: Literal["lesson", "puzzle"],
        number: int,
        moves: list[str] | None,
        hint: bool,
    ) -> Try:
        exercises = game.lessons if kind == "lesson" else game.puzzles()
        if not 1 <= number <= len(exercises):
            extent = f"{kind}s 1 to {len(exercises)}" if exercises else f"no {kind}s"
            raise Refusal("not_found", f"{game.title} has {extent}")
        exercise, learner = exercises[number - 1], caller.me.account.name
        words = [word for move in moves or () for word in move.split()]
        found = await self.core.practice.attempt(caller.player_id, game, exercise, words, hint)
        options = stored_options(game.options, exercise.options)
        history = replayed(game.setup(options), found.played)
        seats = seat_count(game, options)
        names = [learner if seat == found.seat else "coach" for seat in range(seats)]
        return {
            "number": number,
            "count": len(exercises),
            "title": title_of(exercise),
            "text": found.text,
            "status": found.status,
            "seat": found.seat,
            "moves": list(found.moves),
            "legal": history.position.legal() if found.status == "trying" else [],
            "hint": found.hint,
            "hint_text": found.hint_text,
            "scenes": _scenes(history, found, names),
        }


def _scenes(latest: History, found: Attempt, names: Sequence[str]) -> list[SceneMap]:
    """From the learner's last move on, so that it and each reply can be seen."""
    stops = []
    for history in latest.backwards():
        if history.to_move != CHANCE:
            stops.append(history)
        if history.mover == found.seat or not found.moves:
            break
    choosing = latest if found.status == "trying" else None
    scenes = []
    for history in reversed(stops):
        packed = packed_scene(history.scene(found.seat, names), "full")
        scenes.append(packed.for_mover if history is choosing else packed.for_others)
    return cast(list[SceneMap], scenes)
