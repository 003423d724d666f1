"""Plays one job. The referee alone holds the true position."""

import contextlib
import traceback
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import CancelledError

from kaboard import CHANCE, IllegalMove, KaboardError, Position, load_game
from kaboard.text import plain
from kaboard_lab.arena.entrant import Bot
from kaboard_lab.arena.job import Fault, Job, Outcome
from kaboard_lab.arena.luck import Luck
from kaboard_lab.arena.pool import Pool
from kaboard_lab.arena.process import PlayerProcess

MAX_MOVES = 10_000
GRACE_SECONDS = 0.2
"""Covers the trip to the bot and back, and a search that notices its deadline a little late."""
COMPUTER_GRACE_SECONDS = 10
"""A level stops by itself. This only catches a plugin's search that never does."""


def play(job: Job, pool: Pool) -> Outcome:
    with blaming(job.game), contextlib.ExitStack() as seats:
        match = _Match(job, load_game(job.game).start(**job.options))
        processes: list[PlayerProcess] = []
        try:
            for seat in range(len(job.players)):
                processes.append(seats.enter_context(pool.seat(job, seat)))
        except Fault as fault:
            return match.forfeit(len(processes), fault)
        return match.play(processes)


@contextlib.contextmanager
def blaming(game: str) -> Iterator[None]:
    """Turn a failure in a game's rules into one line that says where it happened."""
    try:
        yield
    except (CancelledError, OSError):
        raise
    except Exception as error:
        if isinstance(error, KaboardError) and not isinstance(error, IllegalMove):
            raise
        place = traceback.extract_tb(error.__traceback__)[-1]
        raise KaboardError(
            f"{game} failed at {place.filename}:{place.lineno} with {type(error).__name__}: "
            f"{error} (try: kaboard check {game})"
        ) from error


class _Match:
    def __init__(self, job: Job, position: Position) -> None:
        self._job = job
        self._position = position
        self._luck = Luck(job.luck)
        self._moves: list[str] = []
        self._branching: list[int] = []
        self._turns = 0
        self._last_seat: int | None = None
        self._counters = Counter(position.counters())

    def play(self, processes: list[PlayerProcess]) -> Outcome:
        for move in self._job.start:
            self._make(move)
        while (seat := self._position.to_move) is not None and len(self._moves) < MAX_MOVES:
            if seat == CHANCE:
                self._make(self._luck.draw(self._position))
            elif opening_move := self._opening_move():
                self._make(opening_move)
            else:
                try:
                    self._make_all(seat, self._ask(seat, processes[seat]))
                except Fault as fault:
                    return self.forfeit(seat, fault)
        if result := self._position.result:
            return self._outcome(list(result.winners), "rules", result.text)
        return self._outcome([], "endless", f"Stopped as a draw after {MAX_MOVES} moves.")

    def forfeit(self, culprit: int, fault: Fault) -> Outcome:
        players = self._job.players
        winners = [seat for seat, player in enumerate(players) if player != players[culprit]]
        text = plain(f"{players[culprit].name} forfeits: {fault.text:.1000}")
        details = "\n".join(map(plain, fault.details.splitlines()))
        return self._outcome(winners, fault.reason, text, culprit, details)

    def _opening_move(self) -> str | None:
        in_opening = len(self._branching) < self._job.opening
        return self._luck.opening_move(self._position) if in_opening else None

    def _ask(self, seat: int, process: PlayerProcess) -> list[str]:
        player = self._job.players[seat]
        grace = GRACE_SECONDS if isinstance(player, Bot) else COMPUTER_GRACE_SECONDS
        request = {"move": {"view": self._position.view(seat), "legal": self._position.legal()}}
        late = f"no move in {player.seconds:g}s"
        moves: list[str] = process.ask(request, player.seconds + grace, late)["moves"]
        return moves

    def _make_all(self, seat: int, moves: list[str]) -> None:
        """All or none, as on a hub."""
        position = self._position
        for move in moves:
            if position.to_move != seat:
                raise Fault("illegal", f"{move!r:.40} comes after the end of its turn")
            try:
                position = position.play(move)
            except IllegalMove as error:
                raise Fault("illegal", f"{move!r:.40} is illegal: {error}") from None
        for move in moves:
            self._make(move)

    def _make(self, move: str) -> None:
        seat = self._position.to_move
        if seat != CHANCE:
            self._branching.append(len(self._position.legal()))
            self._turns += seat != self._last_seat
            self._last_seat = seat
        self._position = self._position.play(move)
        self._moves.append(move)
        self._counters.update(self._position.counters())

    def _outcome(
        self,
        winners: list[int],
        reason: str,
        text: str,
        culprit: int | None = None,
        details: str = "",
    ) -> Outcome:
        return Outcome(
            moves=self._moves,
            winners=winners,
            reason=reason,
            text=text,
            culprit=culprit,
            details=details,
            branching=self._branching,
            turns=self._turns,
            counters=dict(self._counters),
        )
