"""Shorthand for tests that play at a hub, real or local."""

from contextlib import contextmanager

import pytest

from kaboard_sdk import HubError

SHORT_GAME = ["b3", "d2", "a3", "d4", "b1", "d4", "b1"]
"""Boom-boom on 4x4, which seat 0 wins."""


@contextmanager
def refused(code, words=None):
    with pytest.raises(HubError, match=words) as caught:
        yield
    assert caught.value.code == code, caught.value


def start_game(first, second, game="boomboom", options=None, **terms):
    if game == "boomboom" and options is None:
        options = {"size": 4}
    table = first.create(game, options, **terms)["table"]
    second.join(table)
    return table


def move(client, table, moves):
    return client.move(table, client.state(table)["revision"], moves)


def play_moves(clients, table, moves):
    for played in moves:
        move(clients[clients[0].state(table)["to_move"]], table, played)


def play_randomly(clients, table, rng):
    """Finish the game, with a client for each seat. Returns seat 0's last state."""
    while (state := clients[0].state(table))["status"] == "playing":
        mover = clients[state["to_move"]]
        mover.move(table, state["revision"], rng.choice(mover.state(table)["legal"]))
    return state
