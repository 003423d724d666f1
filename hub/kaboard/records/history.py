"""The moves that led to a position, as an immutable chain: going back is following a link."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from kaboard.api import CHANCE, IllegalMove, Position, Scene, Step, Viewpoint

MAX_WORDS_IN_A_MOVE = 8
MAX_SENTENCES_IN_A_STORY = 3
MAX_CHANCE_MOVES_IN_A_ROW = 1000


class History:
    """Treat it as immutable. A frozen dataclass would enforce that, but is slower to build."""

    __slots__ = ("earlier", "move", "mover", "ply", "position", "to_move")

    def __init__(
        self, position: Position, earlier: "History | None" = None, move: str = ""
    ) -> None:
        """`move` is what led here from `earlier`."""
        self.position = position
        self.to_move = position.to_move
        self.earlier = earlier
        self.move = move
        self.mover: int | None = None if earlier is None else earlier.to_move
        self.ply: int = 0 if earlier is None else earlier.ply + 1

    def play(self, move: str) -> "History":
        return History(self.position.play(move), self, move)

    def play_words(self, words: Sequence[str], start: int = 0) -> tuple["History", int]:
        """Play the move or shortcut that is spelled at `words[start]`, and give the next index."""
        if self.to_move is None:
            raise IllegalMove("the game is already over")
        if way := self.position.shortcut(words[start]):
            return functools.reduce(History.play, way, self), start + 1
        move, taken = self.position.read_move(words[start : start + MAX_WORDS_IN_A_MOVE])
        return self.play(move), start + max(taken, 1)

    def can_take_back(self) -> bool:
        """Whether the player who made the last move still has the turn, and may unmake it."""
        if self.earlier is None or self.to_move != self.mover or self.mover == CHANCE:
            return False
        return self.earlier.position.can_take_back(self.move)

    def play_chance(self, rng: Random) -> "History":
        """Make every chance move that is due."""
        history = self
        while history.to_move == CHANCE:
            if history.ply - self.ply == MAX_CHANCE_MOVES_IN_A_ROW:
                raise RuntimeError("chance never hands the turn to a player")
            try:
                history = history.play(history.position.draw(rng))
            except IllegalMove as error:  # the game's fault, so no player must be told off for it
                raise RuntimeError(f"the game refused its own chance move: {error}") from error
        return history

    @property
    def choosers(self) -> tuple[int, ...]:
        """The seats that are still to choose, if this is a round in which they do so at once."""
        return tuple(self.position.choosers())

    def turn_of(self, seat: int) -> "History":
        """Where a chooser is to move, with stand-ins for the choices that come before its own."""
        history = self
        for _ in range(self.choosers.index(seat)):
            history = history.play(history.position.legal()[0])
        return history

    def backwards(self) -> Iterator["History"]:
        """This history and each shorter one, down to the start."""
        history: History | None = self
        while history is not None:
            yield history
            history = history.earlier

    def at(self, ply: int) -> "History":
        return next(history for history in self.backwards() if history.ply <= ply)

    def steps(self, since: int = 0) -> list[Step]:
        steps = []
        history = self
        while history.earlier is not None and history.ply > since:
            steps.append(Step(history.earlier.position, history.move))
            history = history.earlier
        steps.reverse()
        return steps

    def moves(self, since: int = 0) -> tuple[str, ...]:
        return tuple(step.move for step in self.steps(since))

    def last(self, seat: int | None) -> list[str]:
        """What a seat is told of the latest player's move and the chance moves that followed."""
        if self.earlier is not None and self.mover != CHANCE:
            return [self.earlier.position.disclose(self.move, seat)]
        steps = self.steps(since=self._before_run_of(CHANCE).ply - 1)
        return [before.disclose(move, seat) for before, move in steps]

    def before_last_turn(self) -> "History":
        """Back past the latest chance moves and the player's whole run of moves before them."""
        history = self._before_run_of(CHANCE)
        return history._before_run_of(history.mover)

    def scene(self, seat: int | None, names: Sequence[str]) -> Scene:
        shown = self._before_sealed_choices()
        recent = shown.steps(since=shown.before_last_turn().ply)
        scene = self.position.scene(Viewpoint(seat, names, recent))
        return scene if scene.story else replace(scene, story=_story(recent, seat, names))

    def log(self, seat: int | None, names: Sequence[str], since: int = 0) -> list[str]:
        """What a seat reads of each move after ply `since`. A move may have an empty sentence."""
        return [_sentence(step, seat, names) for step in self.steps(since)]

    def result_text(self, names: Sequence[str]) -> str:
        """How a finished game ended, with the players' names if the game can put them in."""
        position = self.position
        assert position.result is not None
        named = position.describe_result(names)
        return named or position.result.text

    def _before_sealed_choices(self) -> "History":
        history = self
        while history.earlier is not None and len(history.earlier.choosers) > 1:
            history = history.earlier
        return history

    def _before_run_of(self, mover: int | None) -> "History":
        history = self
        while history.earlier is not None and history.mover == mover:
            history = history.earlier
        return history


def _story(steps: Sequence[Step], seat: int | None, names: Sequence[str]) -> str:
    if any(_own_sentence(step, seat, names) is not None for step in steps):
        sentences = [*filter(None, (_sentence(step, seat, names) for step in steps))]
        return " ".join(sentences[-MAX_SENTENCES_IN_A_STORY:])
    played = [before.disclose(move, seat) for before, move in steps if before.to_move != CHANCE]
    chance = [_sentence(step, seat, names) for step in steps if step.before.to_move == CHANCE]
    turn = [f"{_mover(steps[0], names)} played {' '.join(played)}."] if played else []
    return " ".join(filter(None, turn + chance))


def _sentence(step: Step, seat: int | None, names: Sequence[str]) -> str:
    if (own := _own_sentence(step, seat, names)) is not None:
        return own
    told = step.before.disclose(step.move, seat)
    if step.before.to_move == CHANCE:
        return _chance_in_words(told)
    return f"{_mover(step, names)} played {told}."


def _own_sentence(step: Step, seat: int | None, names: Sequence[str]) -> str | None:
    before, move = step
    return before.describe_move(move, seat, names)


def _mover(step: Step, names: Sequence[str]) -> str:
    assert step.before.to_move is not None
    return names[step.before.to_move]


def _chance_in_words(told: str) -> str:
    """`roll:3,1` reads `Roll: 3, 1.` A wholly hidden move, such as `deal:?`, is left out."""
    kind, _, outcome = told.partition(":") if ":" in told else ("chance", "", told)
    return f"{kind.capitalize()}: {outcome.replace(',', ', ')}." if outcome.strip("?,") else ""
