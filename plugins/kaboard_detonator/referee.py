"""Plays a written move, or says why the rules refuse it."""

import re

from kaboard.api import IllegalMove
from kaboard_detonator import rules
from kaboard_detonator.board import (
    BOULDER,
    HOLE,
    KIND_NAMES,
    KINDS,
    NAMES,
    NEIGHBOURS,
    SPOT_NAMES,
    entry_cost,
)
from kaboard_detonator.moves import END, STEPS, Step, not_a_move
from kaboard_detonator.state import State


def play_move(state: State, move: str) -> State:
    if move == END:
        return rules.end_turn(state)
    if move not in STEPS:
        raise not_a_move(move)
    step = STEPS[move]
    _check_walk(state, step.direction)
    _check_bomb(state, step)
    _check_spike(state, step)
    return rules.take_step(state, step)


def play_roll(state: State, move: str) -> State:
    dice = re.fullmatch("roll:([1-4]),([1-4])", move)
    if dice is None:
        raise IllegalMove("a roll is due: two dice from 1 to 4, like roll:3,1")
    return rules.roll(state, int(dice[1]), int(dice[2]))


def play_deal(state: State, move: str) -> State:
    holes = state.cards.count(HOLE)
    dealt = re.fullmatch(f"deal:([{KINDS}]{{{holes}}})", move)
    if dealt is None:
        raise IllegalMove(f"a deal is due: deal: and then {holes} of the letters {KINDS}")
    letters = iter(dealt[1])

    def next_card(deck: list[int]) -> int:
        letter = next(letters)
        if not deck[KINDS.index(letter)]:
            raise IllegalMove(f"the deck has no {KIND_NAMES[letter]} left")
        return KINDS.index(letter)

    return rules.deal(state, next_card)


def check_open(state: State, target: int) -> None:
    name, card = NAMES[target], state.cards[target]
    if card == BOULDER:
        raise IllegalMove(f"{name} is a boulder: nobody can enter it")
    if state.spikes >> target & 1:
        raise IllegalMove(f"{name} has a spike on it")
    if state.occupied >> target & 1:
        raise IllegalMove(f"another player is on {name}")


def _check_walk(state: State, direction: str) -> None:
    at = state.mover.at
    target = NEIGHBOURS[at].get(direction)
    if target is None:
        raise IllegalMove(f"there is no card {SPOT_NAMES[direction]} of {NAMES[at]}")
    check_open(state, target)
    name, card = NAMES[target], state.cards[target]
    if state.points == 0:
        raise IllegalMove("you have no points left: end the turn")
    if entry_cost(card) > state.points:
        raise IllegalMove(f"{name} is rough ground: it costs 2 and you have {state.points}")


def _check_bomb(state: State, step: Step) -> None:
    if not step.bomb:
        return
    at = state.mover.at
    if not state.mover.bombs:
        raise IllegalMove("you have no bombs: you get 2 after leaving a bomb box")
    if state.blast_is_due:
        raise IllegalMove("no bomb may be laid on a turn that ends in a blast")
    if step.bomb in state.spots_at(at):
        raise IllegalMove(f"{NAMES[at]} already has a {SPOT_NAMES[step.bomb]} bomb")


def _check_spike(state: State, step: Step) -> None:
    if not step.spike:
        return
    if not state.mover.spikes:
        raise IllegalMove("you have no spikes: you get 2 after leaving a spike box")
    if state.spikes >> state.mover.at & 1:
        raise IllegalMove(f"{NAMES[state.mover.at]} already has a spike")
