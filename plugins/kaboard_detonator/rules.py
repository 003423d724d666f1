"""How a game goes on, given moves that are known to be legal. This is the twin of `rules.c`."""

import functools
import itertools
from collections.abc import Callable, Iterable

from kaboard_detonator.blast import blast
from kaboard_detonator.board import (
    BOMB_BOX,
    BOULDER,
    COIN,
    HOLE,
    KINDS,
    NEIGHBOURS,
    SPIKE_BOX,
    SPOTS,
    around,
    entry_cost,
    members,
    squares_with,
)
from kaboard_detonator.moves import Step
from kaboard_detonator.native import KERNEL
from kaboard_detonator.state import (
    BOX_GIVES,
    DIE_FACES,
    HAND_LIMIT,
    NO_BOMBS,
    NO_CARDS,
    Player,
    State,
)

Below = Callable[[int], int]
"""A random source: it gives a number from 0 to just under its argument."""


def legal_steps(state: State) -> tuple[Step, ...]:
    player, blocked = state.mover, obstacles(state)
    directions = [
        direction
        for direction, target in NEIGHBOURS[player.at].items()
        if not blocked >> target & 1 and entry_cost(state.cards[target]) <= state.points
    ]
    may_bomb = player.bombs and not state.blast_is_due
    may_spike = player.spikes > 0 and not state.spikes >> player.at & 1
    barred_spots = state.spots_at(player.at) if may_bomb else SPOTS
    return _combinations("".join(directions), barred_spots, may_spike)


def obstacles(state: State) -> int:
    return squares_with(state.cards, BOULDER) | state.spikes | state.occupied


def is_shut_in(state: State, seat: int) -> bool:
    return not around(1 << state.players[seat].at) & ~obstacles(state)


def take_step(state: State, step: Step) -> State:
    at, bombs, spikes, coins, _ = state.mover
    target = NEIGHBOURS[at][step.direction]
    left = state.cards[at]
    bombs = min(bombs - bool(step.bomb) + BOX_GIVES * (left == BOMB_BOX), HAND_LIMIT)
    spikes = min(spikes - step.spike + BOX_GIVES * (left == SPIKE_BOX), HAND_LIMIT)
    laid = list(state.bombs)
    if step.bomb:
        laid[SPOTS.index(step.bomb)] |= 1 << at
    return state._replace(
        players=_with_mover(state, Player(target, bombs, spikes, coins)),
        spikes=state.spikes | step.spike << at,
        bombs=tuple(laid),
        points=state.points - entry_cost(state.cards[target]),
    )


def end_turn(state: State) -> State:
    state = take_coin(state)
    if state.blast_is_due:
        state = _explode(state)
    else:
        state = state._replace(detonator=state.detonator_after_turn)
    return state._replace(seat=_next_seat(state), dice=None, points=0, short_turn=False)


def play_turn(state: State, steps: Iterable[Step]) -> State:
    for step in steps:
        state = take_step(state, step)
    return end_turn(state)


def take_coin(state: State) -> State:
    player = state.mover
    if not state.coins >> player.at & 1:
        return state
    richer = player._replace(coins=player.coins + 1)
    return state._replace(
        players=_with_mover(state, richer),
        coins=state.coins ^ 1 << player.at,
        last_coin=state.seat % 2 if state.variant.coins_break_ties else None,
    )


def roll(state: State, first: int, second: int) -> State:
    points = min(first, second) if state.short_turn else first + second
    return state._replace(dice=(first, second), points=points)


def random_dice(below: Below) -> tuple[int, int]:
    return below(DIE_FACES) + 1, below(DIE_FACES) + 1


def deal(state: State, choose: Callable[[list[int]], int]) -> State:
    """Fill the holes. `choose` sees the deck's counts, and gives the index of the next kind."""
    cards, deck, discard, coins = list(state.cards), list(state.deck), state.discard, state.coins
    for hole in members(squares_with(state.cards, HOLE)):
        if not any(deck):
            deck, discard = list(discard), NO_CARDS
        kind = choose(deck)
        deck[kind] -= 1
        cards[hole] = KINDS[kind]
        coins |= (cards[hole] == COIN) << hole
    return state._replace(cards="".join(cards), deck=tuple(deck), discard=discard, coins=coins)


def random_deal(state: State, below: Below) -> State:
    def top_card(deck: list[int]) -> int:
        kind, card = 0, below(sum(deck))
        while card >= deck[kind]:
            card -= deck[kind]
            kind += 1
        return kind

    return deal(state, top_card) if HOLE in state.cards else state


def sides_standing(state: State) -> tuple[bool, bool]:
    players = state.players
    return players[0].alive or players[-2].alive, players[1].alive or players[-1].alive


def is_decided(state: State) -> bool:
    return state.rounds == 0 or not all(sides_standing(state))


def coins_of(state: State, side: int) -> int:
    return sum(player.coins for player in state.players[side::2])


def richer_side(state: State) -> int | None:
    """The side that the coins favour, if either."""
    lead = coins_of(state, 0) - coins_of(state, 1)
    return int(lead < 0) if lead else state.last_coin


def winning_side(state: State) -> int | None:
    """The winner of a decided game, or None for a draw."""
    first, second = sides_standing(state)
    if first != second:
        return int(second)
    return richer_side(state) if first or state.variant.coins_break_ties else None


@functools.cache
def _combinations(directions: str, barred_spots: str, may_spike: bool) -> tuple[Step, ...]:
    bombs = ["", *(spot for spot in SPOTS if spot not in barred_spots)]
    spikes = (False, True) if may_spike else (False,)
    return tuple(map(Step._make, itertools.product(directions, bombs, spikes)))


def _with_mover(state: State, player: Player) -> tuple[Player, ...]:
    return (*state.players[: state.seat], player, *state.players[state.seat + 1 :])


def _explode(state: State) -> State:
    _, holes, coins, spikes, survivors = KERNEL.blast(state) if KERNEL else blast(state)
    cards, discard = list(state.cards), list(state.discard)
    for hole in members(holes):
        discard[KINDS.index(cards[hole])] += 1
        cards[hole] = HOLE
    return state._replace(
        players=tuple(
            player if survivors >> player.at & 1 else player._replace(alive=False)
            for player in state.players
        ),
        cards="".join(cards),
        coins=coins,
        spikes=spikes,
        bombs=NO_BOMBS,
        detonator=state.variant.detonator,
        rounds=state.rounds - 1,
        discard=tuple(discard),
    )


def _next_seat(state: State) -> int:
    count = len(state.players)
    for seat in range(state.seat + 1, state.seat + count):
        if state.players[seat % count].alive:
            return seat % count
    return state.seat
