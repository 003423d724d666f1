"""What a player or a watcher is shown."""

from kaboard.api import Choice, Item, Panel, Role, Scene, Sound
from kaboard_detonator import rules
from kaboard_detonator.blast import hit_by
from kaboard_detonator.board import around, names_of
from kaboard_detonator.display import choices, grid, story, warnings
from kaboard_detonator.display.words import Reader
from kaboard_detonator.memory import Explosion
from kaboard_detonator.moves import END, STEPS
from kaboard_detonator.state import Player, State


def draw_scene(
    state: State, recent: story.Recent, explosion: Explosion | None, reader: Reader
) -> Scene:
    my_turn = state.dice is not None and reader.seat == state.seat
    steps = rules.legal_steps(state) if my_turn else ()
    can_lay = any(step.bomb or step.spike for step in steps)
    trail = sum({1 << before.mover.at for before, move in recent if move in STEPS})
    if explosion and rules.is_decided(state):
        # The cards dealt after the last blast matter to nobody, and would hide how it ended.
        board = grid.draw_explosion(explosion, reader.names)
    else:
        board = grid.draw_grid(state, reader.names, trail, explosion)
    sounds = _sounds(state, recent, explosion)
    return Scene(
        grid=board,
        panels=[_turn_panel(state, just_rolled="dice" in sounds), _hands_panel(state, reader)],
        choices=[*choices.step_choices(state.mover.at, steps), _ending(state, reader)]
        if my_turn
        else [],
        seats=tuple(grid.SEAT_SYMBOLS[: len(state.players)]),
        legend=grid.legend(explosion),
        story=story.tell_turn(state, recent, explosion, reader),
        waves=_waves(explosion.state) if explosion else [],
        warning=warnings.warning(state, reader),
        advice=choices.advice(steps) if my_turn else "",
        buttons=choices.button_pictures(state.mover.at) if can_lay else (),
        shortcuts=choices.far_cards(state) if steps else (),
        sounds=sounds,
        seat_roles=grid.SEAT_ROLES if len(state.players) > 2 else (),
    )


def _sounds(state: State, recent: story.Recent, explosion: Explosion | None) -> list[Sound]:
    """A step has the usual sound. The end of a turn has all that follows, up to the next roll."""
    if not recent or recent[-1][1] in STEPS:
        return []
    ended = [before for before, move in recent if move == END]
    heard: dict[Sound, object] = {
        "coin": ended and ended[-1].coins >> ended[-1].mover.at & 1,
        "blast": explosion,
        "dice": state.dice,
    }
    return [sound for sound, happened in heard.items() if happened]


def _ending(state: State, reader: Reader) -> Choice:
    return Choice(END, ("End turn",), confirm=warnings.question_before_ending(state, reader))


def _waves(state: State) -> list[list[str]]:
    """The cards that a blast hits, from the bombs outwards."""
    first, hit = state.mined, hit_by(state.bombs)
    second = around(first) & hit & ~first
    return [names_of(wave) for wave in (first, second, hit & ~first & ~second) if wave]


def _turn_panel(state: State, just_rolled: bool) -> Panel:
    blasts = Item("Blasts to go", str(state.rounds), "danger" if state.rounds == 1 else "plain")
    if state.dice is None:
        return Panel("", [Item("Detonator", str(state.detonator)), blasts])
    first, second = state.dice
    dice = f"lower of {first} and {second}" if state.short_turn else f"{first}+{second}"
    pictures = f"die_{first}", f"die_{second}"
    role: Role = "danger" if state.blast_is_due else "plain"
    fuse = state.detonator, state.variant.detonator
    return Panel(
        "",
        [
            Item("Dice", dice, pictures=pictures, highlight="changed" if just_rolled else ""),
            Item("Points left", str(state.points)),
            Item("Detonator", _countdown(state), role, gauge=fuse),
            blasts,
        ],
    )


def _countdown(state: State) -> str:
    if state.blast_is_due:
        return f"{state.detonator}, then BLAST"
    if state.detonator_after_turn == state.detonator:
        return f"{state.detonator}, stays"
    return f"{state.detonator}, drops to {state.detonator_after_turn}"


def _hands_panel(state: State, reader: Reader) -> Panel:
    seats = sorted(range(len(state.players)), key=lambda seat: seat % 2)
    hands = [_hand(state.players[seat], seat, reader) for seat in seats]
    if state.last_coin is not None:
        side = "+".join(grid.SEAT_SYMBOLS[state.last_coin : len(seats) : 2])
        holder = side if len(seats) > 2 else reader.names[state.last_coin]
        hands.append(Item("Last coin", holder))
    return Panel(_teams(reader.seat) if len(seats) == 4 else "", hands)


def _teams(seat: int | None) -> str:
    if seat is None:
        return "Teams: 1+3 against 2+4"
    return f"Teams: your partner is {grid.SEAT_SYMBOLS[seat ^ 2]}"


def _hand(player: Player, seat: int, reader: Reader) -> Item:
    label = f"{grid.SEAT_SYMBOLS[seat]} {reader.names[seat]}"
    role, (_, bombs, spikes, coins, alive) = grid.SEAT_ROLES[seat], player
    if not alive:
        return Item(f"{label}, out", f"{grid.COIN}{coins}", role, ("coin",), (coins,))
    stock = f"{grid.BOMB}{bombs} {grid.SPIKE}{spikes} {grid.COIN}{coins}"
    return Item(label, stock, role, ("bomb", "spike", "coin"), (bombs, spikes, coins))
