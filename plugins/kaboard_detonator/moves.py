"""Steps, and how moves are written."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kaboard.api import IllegalMove
from kaboard_detonator.board import DIRECTIONS, NAMES, NEIGHBOURS, SPOT_NAMES, SPOTS

END = "end"


class Step(NamedTuple):
    direction: str
    bomb: str = ""
    """The spot at which a bomb is laid, if one is."""
    spike: bool = False

    def __str__(self) -> str:
        return self.direction + f"+bomb:{self.bomb}" * bool(self.bomb) + "+spike" * self.spike


class Plan(NamedTuple):
    """One way to play the rest of a turn."""

    value: int
    steps: tuple[Step, ...]

    @property
    def moves(self) -> list[str]:
        return [*map(str, self.steps), END]

    @property
    def first_move(self) -> str:
        return str(self.steps[0]) if self.steps else END


SPELLINGS = {
    step: str(step)
    for step in (
        Step(direction, bomb, spike)
        for direction in DIRECTIONS
        for bomb in ("", *SPOTS)
        for spike in (False, True)
    )
}
STEPS = {spelling: step for step, spelling in SPELLINGS.items()}
ALL_MOVES = (*STEPS, END)

_END_WORDS = (END, "done", "pass")
_LAID_WORDS = ("bomb", "spike")
_SPOT_WORDS = {
    **{spot: spot for spot in SPOTS},
    **{name: spot for spot, name in SPOT_NAMES.items()},
    "center": "c",
    "middle": "c",
    "up": "n",
    "right": "e",
    "down": "s",
    "left": "w",
}


def not_a_move(text: str) -> IllegalMove:
    return IllegalMove(f"{text!r:.30} is not a move: try n, e, s or w, or end")


def read_typed(words: Sequence[str], at: int) -> tuple[str, int]:
    """The first move in what the player on `at` typed, and the number of words that it took."""
    parts = _parts(words[0])
    if len(parts) == 1 and parts[0] in _END_WORDS:
        return END, 1
    if not parts:
        raise not_a_move(words[0])
    direction = _direction(parts[0], at)
    taken = 1
    while taken < len(words) and _continues(parts, _parts(words[taken])):
        parts += _parts(words[taken])
        taken += 1
    return str(_with_things_laid(Step(direction), parts[1:])), taken


def _parts(word: str) -> list[str]:
    return re.findall("[^+:,]+", word.casefold())


def _continues(so_far: Sequence[str], following: Sequence[str]) -> bool:
    """The word after `bomb` is always its spot, so `e bomb s` is one step and not two."""
    return so_far[-1] == "bomb" or not following or following[0] in _LAID_WORDS


def _direction(word: str, at: int) -> str:
    if word in NAMES:
        return _direction_to(NAMES.index(word), at)
    if word in _LAID_WORDS:
        example = "e bomb c" if word == "bomb" else "e spike"
        raise IllegalMove(f"you lay a {word} as you leave a card, so step first: {example}")
    if re.fullmatch("[nesw]{2,8}", word):
        raise IllegalMove(f"put a space between steps: {' '.join(word)}")
    if _SPOT_WORDS.get(word, "c") == "c":
        raise not_a_move(word)
    return _SPOT_WORDS[word]


def _direction_to(target: int, at: int) -> str:
    for direction, neighbour in NEIGHBOURS[at].items():
        if neighbour == target:
            return direction
    if target == at:
        raise IllegalMove(f"you are on {NAMES[at]} already: end the turn to stay there")
    raise IllegalMove(
        f"{NAMES[target]} is not next to {NAMES[at]}: step one card north, east, south or west"
    )


def _with_things_laid(step: Step, parts: Sequence[str]) -> Step:
    remaining = iter(parts)
    for part in remaining:
        if part not in _LAID_WORDS:
            raise IllegalMove(f"a step can lay a bomb or a spike, not {part!r:.30}")
        if step.spike if part == "spike" else step.bomb:
            raise IllegalMove(f"a step can lay only one {part}")
        if part == "spike":
            step = step._replace(spike=True)
        elif spot := _SPOT_WORDS.get(next(remaining, "")):
            step = step._replace(bomb=spot)
        else:
            raise IllegalMove("say where the bomb goes: bomb c for the centre, or n, e, s or w")
    return step
