"""A bot at one table of a hub: turns states into its turns. It does no I/O with the hub itself."""

import contextlib
from collections.abc import Callable
from typing import Protocol

from kaboard.protocol.tables import Receipt, State
from kaboard_sdk.errors import HubError
from kaboard_sdk.mind import illegal_answer
from kaboard_sdk.turn import THINK_SECONDS, Ending, Facts, share_of_clock


class Player(Protocol):
    def choose(self, facts: Facts) -> list[str]: ...

    def end(self, ending: Ending) -> None: ...


OpenPlayer = Callable[[State], contextlib.AbstractContextManager[Player]]
"""Makes a player for the game that a state is of."""


class Sitting:
    def __init__(self, open_player: OpenPlayer, move_seconds: float | None = None) -> None:
        self._open_player = open_player
        self._move_seconds = move_seconds
        self._players: dict[int, Player] = {}
        self._prepared: Player | None = None
        self._resources = contextlib.ExitStack()
        self._moves: list[str] = []

    def prepare(self, state: State) -> None:
        """Load the bot now, and not at its first turn."""
        self._prepared = self._open(state)

    def needs_record(self, state: State) -> bool:
        """Whether more moves were missed than the latest few that a state has."""
        return not 0 <= state["ply"] - len(self._moves) <= len(state["last"])

    def read_record(self, record: str, state: State) -> None:
        self._moves = record.partition("\n\n")[2].split()[: state["ply"]]

    def choose(self, state: State) -> list[str]:
        if missed := state["ply"] - len(self._moves):
            self._moves += state["last"][-missed:]
        facts = self._facts(state)
        if facts["seat"] not in self._players:  # a name may hold several seats
            self._players[facts["seat"]] = self._prepared or self._open(state)
            self._prepared = None
        return self._players[facts["seat"]].choose(facts)

    def played(self, moves: list[str], receipt: Receipt) -> None:
        """Note the moves, unless chance or another seat added some: then the record tells."""
        if receipt["ply"] == len(self._moves) + len(moves):
            self._moves += moves

    def refused(self, moves: list[str], state: State, error: HubError) -> None:
        """Raise, unless the game merely went on or ended before the move arrived."""
        if error.code == "illegal_move":
            what = f"choose(turn) returned {moves!r:.80}"
            raise illegal_answer(what, error.message, state["legal"]) from None
        if error.code not in ("stale", "not_your_turn", "not_allowed"):
            raise error

    def end(self, state: State) -> None:
        closed = {"winners": [], "reason": "aborted", "text": "The table was closed."}
        for player in self._players.values():
            player.end(Ending(state["result"] or closed))

    def close(self) -> None:
        self._resources.close()

    def _open(self, state: State) -> Player:
        return self._resources.enter_context(self._open_player(state))

    def _facts(self, state: State) -> Facts:
        seat = state["seat"]
        assert seat is not None, "only a seated player is ever to move"
        clocks = [left / 1000 for left in state["clocks"]] if state["clocks"] else None
        think_seconds = self._move_seconds or THINK_SECONDS
        if clocks and state["clock"]:
            share = share_of_clock(clocks[seat], float(state["clock"].partition("+")[2]))
            think_seconds = min(share, self._move_seconds or share)
        return {
            "game": state["game"],
            "options": state["options"],
            "seat": seat,
            "view": state["view"],
            "legal": state["legal"],
            "moves": self._moves,
            "names": _names(state),
            "clocks": clocks,
            "seconds_left": clocks[seat] if clocks else None,
            "think_seconds": think_seconds,
        }


def _names(state: State) -> list[str]:
    return [player["name"] for player in state["players"] if player]


def is_finished(state: State) -> bool:
    return state["status"] in ("over", "aborted")


def verdict(state: State) -> str:
    """A line that says how a finished table ended for the state's seat."""
    result = state["result"]
    if result is None:
        return f"Table {state['table']} was closed."
    names = ", ".join(_names(state))
    return f"Table {state['table']} ({names}): {outcome_of(state)}. {result['text']}"


def outcome_of(state: State) -> str:
    winners = state["result"]["winners"] if state["result"] else []
    return "won" if state["seat"] in winners else "lost" if winners else "drew"
