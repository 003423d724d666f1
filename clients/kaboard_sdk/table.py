"""The one loop in which a bot plays a table of a hub, whether it came to play or stays there."""

import contextlib
from collections.abc import Callable
from typing import Protocol, cast

from kaboard.api import Options
from kaboard.protocol.tables import State
from kaboard_sdk.bot_adapter import illegal_answer
from kaboard_sdk.client import Blocking
from kaboard_sdk.errors import HubError
from kaboard_sdk.turn import THINK_SECONDS, Ending, Facts, share_of_clock

_CLOSED = {"winners": [], "reason": "aborted", "text": "The table was closed."}


class RunningBot(Protocol):
    """A bot for the length of one game, in this process or another."""

    def choose(self, facts: Facts) -> list[str]: ...

    def end(self, ending: Ending) -> None: ...


StartBot = Callable[[str, Options], contextlib.AbstractContextManager[RunningBot]]
"""Starts a bot for a game, given its name and its options."""


def play_table(
    hub: Blocking, state: State, start_bot: StartBot, move_seconds: float | None
) -> State:
    """Play to the end, after accepting the invitation if it is one. Gives the last state."""
    table, seat, game, options = state["table"], state["seat"], state["game"], state["options"]
    with contextlib.ExitStack() as running:
        # The bot loads before it sits down, so that this takes nothing from its clock.
        loaded = [running.enter_context(start_bot(game, options))]
        by_seat: dict[int, RunningBot] = {}  # a name may hold several seats
        if seat is None and state["status"] == "open":
            seat = hub.join(table)["seat"]
        moves: list[str] = []
        state = hub.wait(table)
        while not is_finished(state):
            moves = _moves_so_far(hub, state, moves)
            facts = _facts(state, moves, move_seconds)
            if facts["seat"] not in by_seat:
                fresh = loaded.pop() if loaded else running.enter_context(start_bot(game, options))
                by_seat[facts["seat"]] = fresh
            chosen = by_seat[facts["seat"]].choose(facts)
            played, state = _move_and_wait(hub, state, chosen)
            moves += played
        for bot in by_seat.values():
            bot.end(Ending(state["result"] or _CLOSED))
    # A name with no running game is freed when its connection drops, and comes back with no seat.
    state["seat"] = seat
    return state


def give_up(hub: Blocking, table: int) -> None:
    """Leave nobody waiting for a bot that has stopped."""
    with contextlib.suppress(HubError):  # the game may have ended meanwhile
        status = hub.leave(table)["status"]
        if status == "playing":
            hub.resign(table, hand_over=True)
        elif status == "open":
            hub.decline(table)


def is_finished(state: State) -> bool:
    return state["status"] in ("over", "aborted")


def result_line(state: State) -> str:
    """A line that says how a finished table ended for the state's seat."""
    result = state["result"]
    if result is None:
        return f"Table {state['table']} was closed."
    names = ", ".join(_names(state))
    return f"Table {state['table']} ({names}): {outcome_of(state)}. {result['text']}"


def outcome_of(state: State) -> str:
    """`won`, `lost` or `drawn`. The hub says which, unless the bot has come back as a stranger."""
    if (outcome := state.get("outcome", "none")) != "none":
        return outcome
    winners = state["result"]["winners"] if state["result"] else []
    return "won" if state["seat"] in winners else "lost" if winners else "drawn"


def _move_and_wait(hub: Blocking, state: State, chosen: list[str]) -> tuple[list[str], State]:
    """The moves that are known to have been added to the game, and the bot's next state."""
    table = state["table"]
    try:
        after = cast(State, hub.move(table, state["revision"], chosen, wait=True))
    except HubError as error:
        if error.code == "illegal_move":
            what = f"choose(turn) returned {chosen!r:.80}"
            raise illegal_answer(what, error.message, state["legal"]) from None
        if error.code not in ("stale", "not_your_turn", "not_allowed"):
            raise
        return [], hub.wait(table)  # the game went on, or ended, before the move arrived
    # Where seats choose at once, another's move may go into the game first.
    return [] if "choosing" in state else chosen, after


def _moves_so_far(hub: Blocking, state: State, known: list[str]) -> list[str]:
    """A state has only the latest few moves. If more were missed, the record has them all."""
    last, missed = state["last"], state["ply"] - len(known)
    if 0 <= missed <= len(last):
        return known + last[len(last) - missed :]
    return hub.record(state["table"]).partition("\n\n")[2].split()[: state["ply"]]


def _facts(state: State, moves: list[str], move_seconds: float | None) -> Facts:
    seat = state["seat"]
    assert seat is not None, "only a seated player is ever to move"
    clocks = [left / 1000 for left in state["clocks"]] if state["clocks"] else None
    think_seconds = move_seconds or THINK_SECONDS
    if clocks and state["clock"]:
        share = share_of_clock(clocks[seat], float(state["clock"].partition("+")[2]))
        think_seconds = min(share, move_seconds or share)
    return {
        "game": state["game"],
        "options": state["options"],
        "seat": seat,
        "view": state["view"],
        "legal": state["legal"],
        "moves": moves,
        "names": _names(state),
        "clocks": clocks,
        "seconds_left": clocks[seat] if clocks else None,
        "think_seconds": think_seconds,
    }


def _names(state: State) -> list[str]:
    return [player["name"] for player in state["players"] if player]
