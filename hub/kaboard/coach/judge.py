"""Judges every position of a game: by proof as far as time allows, and else by estimate."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from kaboard.api import CHANCE, Game, Options, Position
from kaboard.coach.estimates import LONGEST_TURN, analyse, by_promise, certain
from kaboard.coach.proofs import forced_winners, settle_moves, solver_of, winning_moves
from kaboard.coach.timing import Budget
from kaboard.records.history import History

_QUICK_WINS = (1, 2, 3)
"""The lengths, in turns, of the wins to look for. The quickest is the easiest to learn from."""
_ONE_TRY = 0.4
"""The share of the time left that a proof may take, so that a hopeless one leaves some."""


@dataclass
class Judgement:
    chances: Sequence[float]
    exact: bool
    line: Sequence[str] = ()
    """A good rest of the turn. It is empty where none is known to be better than that played."""


class Judge:
    def __init__(self, game: Game, options: Options, past: Sequence[History]) -> None:
        self.judgements: dict[int, Judgement] = {}
        """By ply."""
        self._game, self._options, self._past = game, options, past
        self._teams = game.teams(options)
        self._solver = solver_of(game, options)

    def prove(self, time: Budget) -> None:
        """Work back from the end, where proofs are short and fill the table for earlier ones."""
        for moment in reversed(self._past):
            if judgement := self._proved(moment, time):
                self.judgements[moment.ply] = judgement

    def estimate(self, time: Budget) -> None:
        waiting = [moment for moment in self._past if moment.ply not in self.judgements]
        rng = Random(0)
        for done, moment in enumerate(waiting):
            if time.is_spent() and moment.ply:  # a game too long for its time repeats an estimate
                judgement = Judgement(self.judgements[moment.ply - 1].chances, exact=False)
            else:
                share = time.share(1 / (len(waiting) - done))
                analysis = analyse(moment.position, self._teams, share, rng)
                judgement = Judgement(analysis.chances, False, analysis.moves)
            self.judgements[moment.ply] = judgement

    def check_advice(self, time: Budget) -> None:
        """Where a move is proved to lose, the better one must at least not be proved to as well."""
        for moment in reversed(self._past[:-1]):
            here, after = self.judgements[moment.ply], self._proved_chance_after(moment)
            if here.exact or after is None:
                continue
            if after == 0:
                here.line = self._unrefuted_line(moment, here.line, time)
            if proved := self._proved(moment, time):
                self.judgements[moment.ply] = proved

    def _unrefuted_line(self, moment: History, guess: Sequence[str], time: Budget) -> Sequence[str]:
        position, played = moment.position, self._past[moment.ply + 1].move
        standing = [move for move in position.legal() if move != played]
        for move, wins in settle_moves(self._solver, position, time.share(0.7).is_spent):
            if wins:
                return [move]
            if move != played:
                standing.remove(move)
        favourite = [guess] if guess and guess[0] in standing else []
        for line in [*favourite, *([move] for move in by_promise(position, standing))]:
            winners = self._winners(position.play(line[0]), time.share(_ONE_TRY))
            if not winners or moment.to_move in winners:
                return line
        return ()

    def _proved(self, moment: History, time: Budget) -> Judgement | None:
        position = moment.position
        if position.result is not None:
            return Judgement(certain(position.result.winners, self._teams), exact=True)
        if self._proved_chance_after(moment) == 1:
            return Judgement(self.judgements[moment.ply + 1].chances, exact=True)
        if time.is_spent() or not (winners := self._winners(position, time.share(_ONE_TRY))):
            return None
        line = self._winning_turn(position, time) if moment.to_move in winners else []
        if moment.to_move in winners and not line:
            return None
        return Judgement(certain(winners, self._teams), True, line)

    def _proved_chance_after(self, moment: History) -> float | None:
        """The mover's exact chance after the move that was played here, if it is known."""
        later, mover = self.judgements.get(moment.ply + 1), moment.to_move
        if later is None or not later.exact or mover is None or mover == CHANCE:
            return None
        return later.chances[mover]

    def _winners(self, position: Position, time: Budget) -> tuple[int, ...] | None:
        return forced_winners(self._solver, self._game, self._options, position, time.is_spent)

    def _winning_turn(self, position: Position, time: Budget) -> list[str]:
        """The moves of a turn that keeps a proved win, as far as they are found in time."""
        seat = position.to_move
        line: list[str] = []
        while position.to_move == seat and len(line) < LONGEST_TURN:
            if (move := self._winning_move(position, time.share(_ONE_TRY))) is None:
                break
            line.append(move)
            position = position.play(move)
        return line

    def _winning_move(self, position: Position, time: Budget) -> str | None:
        for turns in _QUICK_WINS:
            quickly = time.share(0.1).is_spent
            if move := next(winning_moves(self._solver, position, quickly, turns), None):
                return move
        verdicts = settle_moves(self._solver, position, time.is_spent)
        return next((move for move, wins in verdicts if wins), None)
