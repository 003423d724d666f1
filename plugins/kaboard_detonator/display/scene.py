"""What a player or a watcher is shown, and how each move is picked."""

from collections.abc import Sequence

from kaboard.api import Choice, Item, Panel, Role, Scene
from kaboard_detonator import rules
from kaboard_detonator.blast import hit_by, hit_by_one
from kaboard_detonator.board import NAMES, NEIGHBOURS, SPOT_NAMES, mask_of, names_of
from kaboard_detonator.display import grid, story
from kaboard_detonator.moves import END, STEPS, Step
from kaboard_detonator.state import Player, State


def draw_scene(state: State, seat: int | None, names: Sequence[str], recent: story.Recent) -> Scene:
    my_turn = state.dice is not None and seat == state.seat
    steps = rules.legal_steps(state) if my_turn else ()
    trail = sum({1 << before.mover.at for before, move in recent if move in STEPS})
    waves = story.waves(recent)
    return Scene(
        grid=grid.draw_grid(state, names, trail, blasted=sum(map(mask_of, waves))),
        panels=[_turn_panel(state), _hands_panel(state, names)],
        choices=_choices(state, steps) if my_turn else [],
        seats=tuple(grid.SEAT_SYMBOLS[: len(state.players)]),
        legend=grid.LEGEND,
        story=story.tell(state, names, recent),
        waves=waves,
        warning=_warning(state, seat),
        advice=_advice(steps) if my_turn else "",
    )


def _turn_panel(state: State) -> Panel:
    blasts = Item("Blasts to go", str(state.rounds))
    if state.dice is None:
        return Panel("", [Item("Detonator", str(state.detonator)), blasts])
    first, second = state.dice
    faces = (f"die_{first}", f"die_{second}")
    role: Role = "danger" if state.blast_is_due else "plain"
    return Panel(
        "",
        [
            Item("Dice", f"{first}+{second}", pictures=faces),
            Item("Points left", str(state.points)),
            Item("Detonator", _countdown(state), role),
            blasts,
        ],
    )


def _countdown(state: State) -> str:
    if state.blast_is_due:
        return f"{state.detonator}, then BLAST"
    if state.detonator_after_turn == state.detonator:
        return f"{state.detonator}, stays"
    return f"{state.detonator}, drops to {state.detonator_after_turn}"


def _hands_panel(state: State, names: Sequence[str]) -> Panel:
    seats = sorted(range(len(state.players)), key=lambda seat: seat % 2)
    return Panel(
        "Teams: 1+3 against 2+4" if len(seats) == 4 else "",
        [
            Item(
                f"{grid.SEAT_SYMBOLS[seat]} {names[seat]}",
                _hand(state.players[seat]),
                grid.SEAT_ROLES[seat],
            )
            for seat in seats
        ],
    )


def _hand(player: Player) -> str:
    stock = f"{grid.BOMB}{player.bombs} {grid.SPIKE}{player.spikes}" if player.alive else "out"
    return f"{stock} {grid.COIN}{player.coins}"


def _choices(state: State, steps: Sequence[Step]) -> list[Choice]:
    at = state.mover.at
    can_bomb, can_spike = any(s.bomb for s in steps), any(s.spike for s in steps)
    choices = []
    for step in steps:
        target = NAMES[NEIGHBOURS[at][step.direction]]
        hit = names_of(hit_by_one(at, step.bomb)) if step.bomb else ()
        choices.append(Choice(str(step), (target, *_buttons(step, can_bomb, can_spike)), hit))
    caught = state.blast_is_due and _in_danger(state, state.seat)
    question = f"The blast will hit you on {NAMES[at]}. End your turn anyway?" if caught else ""
    return [*choices, Choice(END, ("End turn",), confirm=question)]


def _buttons(step: Step, can_bomb: bool, can_spike: bool) -> tuple[str, ...]:
    if step.bomb:
        bomb = f"Bomb {SPOT_NAMES[step.bomb]}"
        return (bomb, "Spike too" if step.spike else "No spike") if can_spike else (bomb,)
    if step.spike:
        return ("Spike",)
    return ("Just step",) if can_bomb or can_spike else ()


def _in_danger(state: State, seat: int) -> bool:
    return bool(hit_by(state.bombs) >> state.players[seat].at & 1)


def _warning(state: State, seat: int | None) -> str:
    if not state.blast_is_due:
        return ""
    if not state.mined:
        return "This turn ends in a blast, but there is no bomb on the board."
    if seat is None or not state.players[seat].alive:
        return "This turn ends in a blast: every bomb goes off."
    square = NAMES[state.players[seat].at]
    if _in_danger(state, seat):
        return f"This turn ends in a blast, and it will hit you on {square}!"
    return f"This turn ends in a blast: every bomb goes off. You are safe on {square}."


def _advice(steps: Sequence[Step]) -> str:
    if not steps:
        return "You can't step any further: type end."
    directions = dict.fromkeys(step.direction for step in steps)
    bombs = [f"{s.direction} bomb {s.bomb} (or n/e/s/w)" for s in steps if s.bomb]
    spikes = [f"{s.direction} spike" for s in steps if s.spike]
    if examples := bombs[:1] + spikes[:1]:
        return f"Step with {', '.join(directions)}, then end. To lay: {', '.join(examples)}."
    ways = ", ".join(f"{direction} ({SPOT_NAMES[direction]})" for direction in directions)
    return f"Step with {ways}; finish with end."
