"""How each move is picked: by taps in the page, and by typing in a terminal."""

import functools
from collections.abc import Sequence

from kaboard.api import Choice, Item
from kaboard_detonator import turns
from kaboard_detonator.blast import hit_by_one
from kaboard_detonator.board import NAMES, NEIGHBOURS, SPOT_NAMES, names_of
from kaboard_detonator.moves import Step
from kaboard_detonator.state import State


@functools.lru_cache(maxsize=512)
def step_choices(at: int, steps: tuple[Step, ...]) -> tuple[Choice, ...]:
    can_lay = any(step.bomb or step.spike for step in steps)
    return tuple(
        Choice(
            str(step),
            (NAMES[NEIGHBOURS[at][step.direction]], *(_buttons(at, step) if can_lay else ())),
            tuple(names_of(hit_by_one(at, step.bomb))) if step.bomb else (),
        )
        for step in steps
    )


def _buttons(at: int, step: Step) -> tuple[str, ...]:
    """They name the card being left, since people expect things to go where they tapped."""
    if not step.bomb:
        return (f"Spike on {NAMES[at]}" if step.spike else "Just step",)
    return f"{'Both' if step.spike else 'Bomb'} on {NAMES[at]}", SPOT_NAMES[step.bomb].title()


@functools.cache
def button_pictures(at: int) -> tuple[Item, ...]:
    pictures = {
        f"Bomb on {NAMES[at]}": ("bomb",),
        f"Spike on {NAMES[at]}": ("spike",),
        f"Both on {NAMES[at]}": ("bomb_and_spike",),
        **{name.title(): (f"bomb_{spot}",) for spot, name in SPOT_NAMES.items()},
    }
    return tuple(Item(label, "", pictures=names) for label, names in pictures.items())


def far_cards(state: State) -> list[str]:
    """Those in range that one step doesn't reach."""
    return [NAMES[square] for square, walk in turns.walks(state).items() if len(walk) > 1]


def advice(steps: Sequence[Step]) -> str:
    if not steps:
        return "You can't step any further: type end."
    directions = dict.fromkeys(step.direction for step in steps)
    bombs = [f"{s.direction} bomb {s.bomb} (or n/e/s/w)" for s in steps if s.bomb]
    spikes = [f"{s.direction} spike" for s in steps if s.spike]
    if examples := bombs[:1] + spikes[:1]:
        return f"Step with {', '.join(directions)}, then end. To lay: {', '.join(examples)}."
    ways = ", ".join(f"{direction} ({SPOT_NAMES[direction]})" for direction in directions)
    return f"Step with {ways}; finish with end."
