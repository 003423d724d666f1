"""A table at one moment, as an immutable value, and what each event does to it."""

from typing import Any, Literal, NamedTuple

from kaboard.api import Game, View
from kaboard.core.clock import Clocks
from kaboard.core.events import (
    ClocksRead,
    Closed,
    Ended,
    Event,
    Hinted,
    Moved,
    Readings,
    Seated,
    StoredTable,
    TableSpec,
    Undone,
    Unseated,
)
from kaboard.history import History

Status = Literal["open", "playing", "over", "aborted"]


class Receipt(NamedTuple):
    """Proof that a move was played, kept so that sending it again does no harm."""

    answered: str
    """The revision that the move was for."""
    event: Moved
    ply: int
    earlier: "Receipt | None"


class Board:
    """A position at a table. It asks the game for each view only once."""

    __slots__ = ("_has_secrets", "_legal", "_views", "history", "to_move")

    def __init__(self, history: History, has_secrets: bool) -> None:
        self.history = history
        self.to_move = history.position.to_move
        self._has_secrets = has_secrets
        self._views: dict[int | None, View] = {}
        self._legal: list[str] | None = None

    def view(self, seat: int | None) -> View:
        viewer = seat if self._has_secrets else None
        if viewer not in self._views:
            self._views[viewer] = self.history.position.view(viewer)
        return self._views[viewer]

    def legal(self) -> list[str]:
        if self._legal is None:
            self._legal = self.history.position.legal()
        return self._legal

    def last(self, seat: int | None) -> list[str]:
        viewer = seat if self._has_secrets else None
        return [before.disclose(move, viewer) for before, move in self.history.last_steps()]

    def everything_shown(self, seat_count: int) -> list[Any]:
        viewers = [None, *range(seat_count)] if self._has_secrets else [None]
        return [self.legal(), *[(self.view(seat), self.last(seat)) for seat in viewers]]


class TableState(NamedTuple):
    seats: tuple[Seated | None, ...]
    status: Status = "open"
    board: Board | None = None
    """None until play starts, and in a state that was rebuilt without the game."""
    revision: str = "open"
    receipt: Receipt | None = None
    clocks: Clocks | None = None
    ending: Ended | None = None
    assisted: bool = False
    """Whether there has been a hint or an undo."""

    @property
    def finished(self) -> bool:
        return self.status in ("over", "aborted")

    @property
    def to_move(self) -> int | None:
        return self.board.to_move if self.board and self.status == "playing" else None

    @property
    def names(self) -> list[str]:
        return [seated.name if seated else "" for seated in self.seats]

    def seats_of(self, player_id: int) -> list[int]:
        return [s.seat for s in self.seats if s is not None and s.player_id == player_id]

    def seat_for(self, player_id: int) -> int | None:
        """The player's seat. Of several, the one to move."""
        seats = self.seats_of(player_id)
        if len(seats) > 1 and self.to_move in seats:
            return self.to_move
        return seats[0] if seats else None

    def people(self) -> set[int]:
        return {s.player_id for s in self.seats if s is not None and s.player_id is not None}

    def readings(self, now: float, bonus_ms: int = 0) -> Readings:
        return self.clocks and self.clocks.reading(self.to_move, now, bonus_ms)

    def paused(self, now: float) -> "TableState":
        return self._replace(clocks=_clocks(self.readings(now), None))

    def after(self, event: Event, now: float | None, board: Board | None = None) -> "TableState":
        """The next state. `board` is where a move or an undo leads, and clocks run from `now`."""
        match event:
            case Moved():
                ply = board.history.ply if board else 0
                receipt = Receipt(self.revision, event, ply, self.receipt)
                clocks = _clocks(event.clocks, now)
                return TableState(
                    self.seats,
                    "playing",
                    board,
                    event.revision,
                    receipt,
                    clocks,
                    None,
                    self.assisted,
                )
            case Undone():
                receipt_kept = self.receipt
                while receipt_kept is not None and receipt_kept.ply > event.ply:
                    receipt_kept = receipt_kept.earlier
                return self._replace(
                    board=board,
                    revision=event.revision,
                    receipt=receipt_kept,
                    clocks=_clocks(event.clocks, now),
                    assisted=True,
                )
            case Seated() | Unseated():
                seats = list(self.seats)
                seats[event.seat] = event if isinstance(event, Seated) else None
                return self._replace(seats=tuple(seats))
            case Hinted():
                return self._replace(assisted=True)
            case ClocksRead():
                return self._replace(clocks=_clocks(event.clocks, now))
            case Ended():
                return self._replace(
                    status="over", ending=event, clocks=_clocks(event.clocks, None)
                )
            case Closed():
                return self._replace(status="aborted")


def empty_state(spec: TableSpec) -> TableState:
    return TableState(seats=(None,) * len(spec.reserved))


def rebuild(stored: StoredTable, game: Game | None) -> TableState:
    """The state that a log leads to, with its clocks stopped. With no game it has no board."""
    state = empty_state(stored.spec)
    history = History(game.setup(stored.spec.options)) if game else None
    for event in stored.events:
        board = None
        if game and history and isinstance(event, Moved | Undone):
            if isinstance(event, Undone):
                history = history.at(event.ply)
            else:
                for move in (*event.moves, *event.chance_moves):
                    history = history.play(move)
            board = Board(history, game.has_secrets)
        state = state.after(event, None, board)
    return state


def _clocks(readings: Readings, since: float | None) -> Clocks | None:
    return None if readings is None else Clocks(readings, since)
