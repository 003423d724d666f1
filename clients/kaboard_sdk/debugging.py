"""Asks a bot about one position of a record, for `kaboard bot --at`."""

import contextlib
import io
import re
import sys
from collections.abc import Iterator

from kaboard import CHANCE, KaboardError
from kaboard.records.record import Replay
from kaboard_sdk.table import RunningBot
from kaboard_sdk.turn import Facts, facts_at


def arena_seed(replay: Replay, seat: int) -> str:
    """The seed that the arena gave that seat's bot."""
    seeds = replay.headers.get("seeds", "").split()
    return seeds[seat] if seat < len(seeds) and re.fullmatch("[0-9a-f]+", seeds[seat]) else "0"


def catch_up(bot: RunningBot, replay: Replay, turn: Facts) -> None:
    """Quietly ask the bot each of its turns before this one.

    Its memory and its random numbers are then as they were, unless it searches by the clock.
    """
    opening = replay.headers.get("opening", "0")
    if not re.fullmatch("[0-9]{1,6}", opening):
        raise KaboardError("the record's header opening must be a number")
    steps = replay.history.steps()[: len(turn["moves"])]
    players_plies = [ply for ply, step in enumerate(steps) if step.before.to_move != CHANCE]
    answered = 0
    with _quietly():
        for ply in players_plies[int(opening) :]:
            if ply >= answered and steps[ply].before.to_move == turn["seat"]:
                earlier = facts_at(replay, ply)
                earlier["think_seconds"] = turn["think_seconds"]
                earlier["seconds_left"] = turn["seconds_left"]
                answered = ply + len(bot.choose(earlier))


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    hook, sys.breakpointhook = sys.breakpointhook, lambda *arguments, **named: None
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        sys.breakpointhook = hook
