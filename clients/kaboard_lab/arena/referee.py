"""Plays one job. The referee alone holds the true position."""

import contextlib
import traceback
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import CancelledError
from dataclasses import replace

from kaboard import CHANCE, IllegalMove, KaboardError, Position, load_game
from kaboard.api.game import seat_count
from kaboard.records.history import History
from kaboard.records.text import plain
from kaboard_lab.arena.job import GameJob, Outcome, Usage
from kaboard_lab.arena.luck import Luck
from kaboard_lab.arena.timed_seat import TimedSeat, plain_lines
from kaboard_sdk.entrant import Bot, Entrant, Program
from kaboard_sdk.errors import Fault
from kaboard_sdk.processes.launcher import Launcher
from kaboard_sdk.turn import Ending

MAX_MOVES = 10_000
LONGEST_TURN = 1000
"""In moves. Without a limit, a losing bot could get a draw by never ending its turn."""
PROGRAM_TRIAL_SECONDS = 2.0
"""A program that is still running after this has started, whether or not it ever answers."""


def play(job: GameJob, launcher: Launcher) -> Outcome:
    with blaming(job.game), contextlib.ExitStack() as processes:
        referee = _Referee(job)
        if job.is_trial:
            return referee.try_out(launcher)
        faults: dict[int, Fault] = {}
        for seat, player in enumerate(job.players):
            terms = (job.game, referee.options, job.seed_of(seat), job.load_seconds)
            try:
                process = processes.enter_context(launcher.seat(player, *terms))
            except Fault as fault:
                faults[seat] = fault
            else:
                referee.seats.append(TimedSeat(player, process, job.clock))
        if not faults:
            return referee.finish(referee.play())
        outcome = referee.forfeit(min(faults), faults[min(faults)])
        winners = [seat for seat in outcome.winners if seat not in faults]
        return replace(outcome, winners=winners, usage=[Usage()] * len(job.players))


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


def _name_told_to(listener: Entrant, player: Entrant) -> str:
    """A student's bot can then neither favour a friend, nor print who has which place."""
    is_a_classmate = isinstance(player, Bot) and player.was_handed_in and player != listener
    return "rival" if is_a_classmate else player.name


class _Referee:
    def __init__(self, job: GameJob) -> None:
        game = load_game(job.game)
        self.options = job.options
        self.seats: list[TimedSeat] = []
        self._job = job
        self._position: Position = game.start(**job.options)
        self._legal = self._position.legal()
        seats = seat_count(game, job.options)
        players = job.players * (seats if job.is_trial else 1)
        self._has_rivals = len(game.teams(job.options)) > 1
        self._names = [[_name_told_to(one, other) for other in players] for one in players]
        """By seat, the players' names as that seat is told them."""
        self._told: dict[int, list[str]] = {
            seat: [] for seat, player in enumerate(players) if isinstance(player, Bot)
        }
        self._luck = Luck(job.luck)
        self._moves: list[str] = []
        self._branching: list[int] = []
        self._turns = 0
        self._moves_in_turn = 0
        self._last_seat: int | None = None
        self._counters = Counter(self._position.counters())

    def play(self) -> Outcome:
        for move in self._job.start:
            self._make(move)
        while (seat := self._position.to_move) is not None and len(self._moves) < MAX_MOVES:
            if seat == CHANCE:
                self._make(self._luck.draw(self._position))
            elif opening_move := self._opening_move():
                self._make(opening_move)
            else:
                try:
                    self._make_all(seat, self._ask(seat))
                    self._check_not_stalling(seat)
                except Fault as fault:
                    return self.forfeit(seat, fault)
        if result := self._position.result:
            outcome = self._outcome(list(result.winners), "rules", result.text)
            return replace(outcome, scores=list(result.scores))
        return self._outcome([], "endless", f"Stopped as a draw after {MAX_MOVES} moves.")

    def try_out(self, launcher: Launcher) -> Outcome:
        """Whether the job's player loads. A program is asked for a move, and must not exit."""
        job, (player,) = self._job, self._job.players
        seconds = job.load_seconds
        if is_program := isinstance(player, Program):
            seconds = min(seconds, PROGRAM_TRIAL_SECONDS)
            player = replace(player, seconds=min(player.seconds or seconds, seconds))
        try:
            with launcher.seat(player, job.game, self.options, job.seed_of(0), seconds) as process:
                if is_program:
                    self._ask_first_move(TimedSeat(player, process, job.clock))
        except Fault as fault:
            if fault.reason == "load" or not is_program:
                return self._outcome([], fault.reason, str(fault), 0, fault.details)
        return self._outcome([], "rules", "It loads.")

    def forfeit(self, culprit: int, fault: Fault) -> Outcome:
        players = self._job.players
        winners = [seat for seat, player in enumerate(players) if player != players[culprit]]
        text = f"{players[culprit].name} forfeits: {fault}"
        could_win = any(map(self._position.can_win, winners))
        if self._job.clock and fault.reason == "time" and not could_win:
            winners, text = [], f"{text}, and it is a draw, since nobody else could win"
        return self._outcome(winners, fault.reason, text, culprit, fault.details)

    def finish(self, outcome: Outcome) -> Outcome:
        usage = [timed.leave(self._ending(outcome, seat)) for seat, timed in enumerate(self.seats)]
        return replace(outcome, usage=usage)

    def _ending(self, outcome: Outcome, seat: int) -> Ending:
        """A bot may print this into its feedback, so it is not told of a rival's error."""
        names, players, text = self._names[seat], self._job.players, outcome.text
        if outcome.reason == "rules":
            text = History(self._position).result_text(names)
        elif outcome.culprit is not None and players[outcome.culprit] != players[seat]:
            text = f"{names[outcome.culprit]} forfeits."
        return Ending(winners=outcome.winners, reason=outcome.reason, text=text)

    def _ask_first_move(self, timed: TimedSeat) -> None:
        self.seats = [timed] * len(self._names)
        while self._position.to_move == CHANCE and len(self._moves) < MAX_MOVES:
            self._make(self._luck.draw(self._position))
        if (seat := self._position.to_move) is not None and seat != CHANCE:
            self._ask(seat)

    def _opening_move(self) -> str | None:
        in_opening = len(self._branching) < self._job.opening
        return self._luck.opening_move(self._position) if in_opening else None

    def _ask(self, seat: int) -> list[str]:
        timed = self.seats[seat]
        return timed.ask(
            {
                "game": self._job.game,
                "options": dict(self.options),
                "seat": seat,
                "view": self._position.view(seat),
                "legal": self._legal,
                "moves": self._told.get(seat, []),
                "names": self._names[seat],
                "clocks": [one.clock_reading for one in self.seats] if self._job.clock else None,
                "seconds_left": timed.seconds_left,
                "think_seconds": timed.think_seconds,
            }
        )

    def _make_all(self, seat: int, moves: list[str]) -> None:
        """All or none, as on a hub."""
        position, steps = self._position, []
        for move in moves:
            if position.to_move != seat:
                raise Fault("illegal", f"{move!r:.40} comes after the end of its turn")
            try:
                position = position.play(move)
            except IllegalMove as error:
                raise Fault("illegal", f"{move!r:.40} is illegal: {error}") from None
            steps.append((move, position))
        for move, after in steps:
            self._advance(move, after)
        if position.to_move != seat:
            self.seats[seat].end_turn()

    def _check_not_stalling(self, seat: int) -> None:
        position = self._position
        is_too_long = position.to_move == seat and self._moves_in_turn >= LONGEST_TURN
        if not (is_too_long and self._has_rivals):
            return
        if any(position.play(move).to_move != seat for move in self._legal):
            raise Fault("illegal", f"it didn't end its turn within {LONGEST_TURN:,} moves")

    def _make(self, move: str) -> None:
        self._advance(move, self._position.play(move))

    def _advance(self, move: str, after: Position) -> None:
        seat = self._position.to_move
        if seat != CHANCE:
            self._branching.append(len(self._legal))
            self._turns += seat != self._last_seat
            self._moves_in_turn = self._moves_in_turn + 1 if seat == self._last_seat else 1
            self._last_seat = seat
        for listener, told in self._told.items():
            told.append(self._position.disclose(move, listener))
        self._position, self._legal = after, after.legal()
        self._moves.append(move)
        if counted := after.counters():
            self._counters.update(counted)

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
            text=text if culprit is None else plain(f"{text:.1000}"),
            culprit=culprit,
            details=plain_lines(details),
            branching=self._branching,
            turns=self._turns,
            counters=dict(self._counters),
        )
