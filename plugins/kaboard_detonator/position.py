"""Detonator behind the plugin interface."""

import functools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from kaboard.api import (
    CHANCE,
    Analysis,
    IllegalMove,
    Position,
    Result,
    Scene,
    View,
    Viewpoint,
    as_text,
)
from kaboard_detonator import chance, deals, playouts, referee, rules, turns
from kaboard_detonator.board import BOMB_BOX, BOULDER, HOLE, NAMES, members, spread, squares_with
from kaboard_detonator.computer.chances import best_plan, winning_chance
from kaboard_detonator.computer.levels import LEVELS
from kaboard_detonator.display import story
from kaboard_detonator.display.scene import draw_scene
from kaboard_detonator.display.words import Reader
from kaboard_detonator.memory import NOTHING, Memory
from kaboard_detonator.moves import END, SPELLINGS, read_typed
from kaboard_detonator.native import KERNEL
from kaboard_detonator.state import State, essence, seats_of
from kaboard_detonator.views import read_view, write_view


@dataclass(frozen=True, slots=True, eq=False)
class DetonatorPosition(Position):
    state: State
    deal: str = deals.ANY
    """What the first deal must be, until it is made."""
    memory: Memory = NOTHING

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DetonatorPosition) and self._essence() == other._essence()

    def __hash__(self) -> int:
        return hash(self._essence())

    def _essence(self) -> tuple[State, str]:
        return essence(self.state), self.deal

    @property
    def to_move(self) -> int | None:
        state = self.state
        if state.dice:
            return state.seat
        return None if HOLE not in state.cards and rules.is_decided(state) else CHANCE

    @property
    def result(self) -> Result | None:
        if self.to_move is not None:
            return None
        side, seats = rules.winning_side(self.state), len(self.state.players)
        return Result(
            () if side is None else seats_of(side, seats),
            story.plain_ending(self.state),
            scores=tuple(rules.coins_of(self.state, seat % 2) for seat in range(seats)),
        )

    def legal(self) -> list[str]:
        if not self.state.dice:
            return []
        return [*(SPELLINGS[step] for step in rules.legal_steps(self.state)), END]

    def play(self, move: str) -> Self:
        state, memory = self.state, self.memory
        if state.dice:
            state = referee.play_move(state, move)
            memory = memory.after(self.state, move)
        elif HOLE in state.cards:
            state = referee.play_deal(state, move)
            deals.check_deal(self.deal, state.cards)
        elif rules.is_decided(state):
            raise IllegalMove("the game is over")
        else:
            state = referee.play_roll(state, move)
        # A finished game forgets whose turn it was, as its view does.
        state = state._replace(seat=0) if rules.is_decided(state) else state
        return type(self)(state, memory=memory)

    def is_out(self, seat: int) -> bool:
        return not self.state.players[seat].alive

    def draw(self, rng: Random) -> str:
        if self.to_move != CHANCE:
            raise IllegalMove("no roll or deal is due")
        if self.deal != deals.ANY:
            return "deal:" + deals.first_deal(self.deal, self.state.deck, rng)
        if holes := squares_with(self.state.cards, HOLE):
            cards = rules.random_deal(self.state, rng.randrange).cards
            return "deal:" + "".join(cards[hole] for hole in members(holes))
        return "roll:{},{}".format(*rules.random_dice(rng.randrange))

    def outcomes(self) -> chance.Outcomes | None:
        if self.to_move != CHANCE:
            return []
        if boards := deals.fixed_boards(self.deal):
            return [(f"deal:{cards}", 1 / len(boards)) for cards in boards.values()]
        return chance.refills(self.state) if HOLE in self.state.cards else list(chance.ROLLS)

    def turn_ends(self, limit: int = 200) -> list[tuple[list[str], Self]]:
        """Up to `limit` different positions in which this turn can end, each after its moves.

        Those that lay the fewest bombs and spikes come first.
        """
        ends: dict[Self, list[str]] = {}
        for steps in turns.ways(self.state) if self.state.dice else ():
            if len(ends) >= limit:
                break
            moves = [*(SPELLINGS[step] for step in steps), END]
            ends.setdefault(functools.reduce(type(self).play, moves, self), moves)
        return [(moves, position) for position, moves in ends.items()]

    def view(self, seat: int | None) -> View:
        view = write_view(self.state, self.to_move)
        return view if self.deal == deals.ANY else {**view, "setup": self.deal}

    @classmethod
    def from_view(cls, view: View, seat: int | None, rng: Random) -> Self:
        return cls(read_view(view), view.get("setup", deals.ANY))

    def read_move(self, words: Sequence[str]) -> tuple[str, int]:
        if not self.state.dice:
            return words[0].casefold(), 1
        return read_typed(words, self.state.mover.at)

    def shortcut(self, word: str) -> list[str]:
        name = word.casefold().strip(",")
        if not self.state.dice or name not in NAMES:
            return []
        return [SPELLINGS[step] for step in turns.far_walk(self.state, NAMES.index(name))]

    def can_take_back(self, move: str) -> bool:
        return move != END

    def __str__(self) -> str:
        return as_text(self, seats=len(self.state.players))

    def scene(self, viewpoint: Viewpoint) -> Scene:
        recent = [
            (before.state, move)
            for before, move in viewpoint.recent
            if isinstance(before, DetonatorPosition)
        ]
        reader = Reader(viewpoint.seat, viewpoint.names)
        return draw_scene(self.state, recent, self.memory.explosion, reader)

    def describe_move(self, move: str, seat: int | None, names: Sequence[str]) -> str:
        after = self.play(move)
        explosion = after.memory.explosion
        return story.tell_move(self.state, move, after.state, explosion, Reader(seat, names))

    def describe_turn(self, moves: Sequence[str]) -> str:
        return story.advise(self.state, moves)

    def describe_result(self, names: Sequence[str]) -> str:
        return story.tell_ending(self.state, self.memory.explosion, Reader(None, names))

    def playouts(self, count: int, rng: Random) -> Mapping[tuple[int, ...], int]:
        if self.deal != deals.ANY:
            tally: Counter[tuple[int, ...]] = Counter()
            for deal, games in Counter(self.draw(rng) for _ in range(count)).items():
                tally.update(self.play(deal).playouts(games, rng))
            return tally
        seats = len(self.state.players)
        outcomes = seats_of(0, seats), seats_of(1, seats), ()
        totals = (KERNEL or playouts).playouts(self.state, rng.getrandbits(64), count)
        return {winners: games for winners, games in zip(outcomes, totals, strict=True) if games}

    def search(self, level: str, should_stop: Callable[[], bool], rng: Random) -> str:
        return LEVELS[level](self.state, should_stop, rng).first_move

    def plan_turn(self, level: str, should_stop: Callable[[], bool], rng: Random) -> list[str]:
        return turns.without_detours(self.state, LEVELS[level](self.state, should_stop, rng)).moves

    def evaluate(self, seat: int) -> float:
        return winning_chance(self.state, seat % 2)

    def analyse(self, should_stop: Callable[[], bool], rng: Random) -> Analysis:
        plan = turns.without_detours(self.state, best_plan(self.state))
        first = winning_chance(rules.play_turn(self.state, plan.steps), 0)
        return Analysis(plan.moves, [first, 1 - first] * (len(self.state.players) // 2))

    def counters(self) -> Mapping[str, int]:
        return _counters(self.state)


def _counters(state: State) -> dict[str, int]:
    """What a designer may want counted. Each turn is counted once, just after its roll."""
    if not state.dice or state.points < state.points_rolled:
        return {}
    no_bombs = not any(state.bombs) and not any(p.bombs for p in state.players if p.alive)
    walkable = spread(state.occupied, ~(state.spikes | squares_with(state.cards, BOULDER)))
    peaceful = no_bombs and not walkable & squares_with(state.cards, BOMB_BOX)
    return {
        "turns": 1,
        "turns on which nobody can attack": int(peaceful),
        "turns on which the player is boxed in": int(rules.is_shut_in(state, state.seat)),
        "blasts with no bomb laid": int(state.blast_is_due and not any(state.bombs)),
    }
