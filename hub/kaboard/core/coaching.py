"""The coach on a hub: who may have what reviewed, and who has solved which lesson or puzzle."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import Any, NamedTuple

from kaboard.api import CHANCE, Game, IllegalMove, Puzzle
from kaboard.coach.jobs import judge_puzzle, review_game
from kaboard.coach.practice import Attempt, Exercise, attempt, key_of
from kaboard.coach.review import DEFAULT_SECONDS
from kaboard.coach.timing import never
from kaboard.computer.jobs import Job
from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people.roster import Roster
from kaboard.core.promise import Promise
from kaboard.core.runtime import Runtime
from kaboard.core.tables.seating import Seating
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms
from kaboard.core.throttles import AtOnce
from kaboard.protocol.errors import Refusal

REVIEWS_PER_PLAYER = 2
REVIEWS_AT_ONCE = 100
"""Both limits count the reviews that are waiting, as well as those under way."""
REQUESTS_PER_PLAYER = 10
"""Each request gets its own copy of the review, all at the same moment."""
SHORTEST_REVIEW = 0.5
PLIES_KEPT = 20_000
"""The latest reviews are kept, up to so many moves in all."""
MAX_WORDS_IN_AN_ATTEMPT = 100
ATTEMPTS_PER_PLAYER = 4
"""How many may wait to be judged."""
PUZZLE_SECONDS = 10.0


class Solved(NamedTuple):
    player_id: int
    game: str
    exercise: str


class Reviews:
    def __init__(self, seating: Seating, runtime: Runtime) -> None:
        self._seating = seating
        self._runtime = runtime
        self._under_way: dict[int, Promise[Any]] = {}
        self._kept: OrderedDict[int, Any] = OrderedDict()
        self._plies_kept = 0
        self._outdated: set[int] = set()
        self._jobs = AtOnce(
            REVIEWS_PER_PLAYER, "the coach is still reviewing your other games; wait a moment"
        )
        self._requests = AtOnce(REQUESTS_PER_PLAYER, "wait for the reviews that you have asked for")

    async def review(self, player_id: int, table: Table) -> Any:
        """Everyone who asks about one table shares one job."""
        number = table.spec.number
        if number in self._kept:
            return self._kept[number]
        with self._requests.counting(player_id):
            if number in self._under_way:
                return await self._under_way[number]
            with self._jobs.counting(player_id):
                result = self._under_way[number] = self._start(player_id, table)
                result.then(lambda _: self._finish(number))
                return await result

    def forget(self) -> None:
        """Keep none of the reviews so far, since their words name the players."""
        self._kept.clear()
        self._plies_kept = 0
        self._outdated = set(self._under_way)

    def play_on(self, player_id: int, old: Table, ply: int, level: str) -> Table:
        """An unrated game against the computer, from after `ply` moves of a finished one."""
        state = old.committed
        if state.ending is None or state.views is None:
            raise Refusal("not_allowed", "you can play on only from a game that is over")
        if not 0 <= ply <= state.history.ply:
            raise Refusal("bad_request", f"ply must be from 0 to {state.history.ply}")
        start = state.history.at(ply)
        if start.to_move is None:
            raise Refusal("not_allowed", "the game is over there; go back to an earlier move")
        own = state.seats_of(player_id)
        mover = 0 if start.to_move == CHANCE else start.to_move
        game, options = old.spec.terms.game, old.spec.terms.options
        terms = Terms(game, options, opening=start.moves(), may_be_rated=False)
        # A winner takes the side to move. On their own side, just before the loser's mistake, they
        # would face a computer that doesn't make it.
        has_won = any(seat in state.ending.winners for seat in own)
        seat = own[0] if own and mover not in own and not has_won else mover
        return self._seating.create(player_id, terms, seat, [level] * (len(state.seats) - 1))

    def _start(self, player_id: int, table: Table) -> Promise[Any]:
        terms, state = table.spec.terms, table.committed
        if state.ending is None or state.views is None:
            raise Refusal("not_allowed", "only a game that is over can be reviewed")
        if len(self._under_way) >= REVIEWS_AT_ONCE:
            raise Refusal("limit", "the coach has too many games to review; try again in a minute")
        facts = terms.game, terms.options, state.history.moves(), state.ending.winners, state.labels
        # A class finishes its games together, so reviews get shorter as their queue grows.
        seconds = max(DEFAULT_SECONDS / (1 + len(self._under_way)), SHORTEST_REVIEW)
        job = Job(review_game, (*facts, seconds), 2 * seconds, player_id, background=True)
        return self._runtime.run(job)

    def _finish(self, number: int) -> None:
        result = self._under_way.pop(number)
        if number in self._outdated:
            self._outdated.remove(number)
        elif result.error is None:
            self._kept[number] = result.value
            self._plies_kept += _weight(result.value)
        while self._plies_kept > PLIES_KEPT:
            self._plies_kept -= _weight(self._kept.popitem(last=False)[1])


def _weight(review: Any) -> int:
    """A review that judges no move takes memory too."""
    return max(len(review["chances"]), 1)


class Practice:
    def __init__(
        self, archive: Archive, journal: Journal, roster: Roster, runtime: Runtime
    ) -> None:
        self._archive = archive
        self._journal = journal
        self._roster = roster
        self._runtime = runtime
        self._attempts = AtOnce(
            ATTEMPTS_PER_PLAYER, "the coach is still checking your other tries; wait a moment"
        )

    def solved(self, player_id: int, game: Game, exercises: Sequence[Exercise]) -> list[bool]:
        keys = self._archive.solved_exercises(player_id, game.name)
        return [bool(keys) and key_of(exercise) in keys for exercise in exercises]

    async def attempt(
        self, player_id: int, game: Game, exercise: Exercise, words: Sequence[str], hint: bool
    ) -> Attempt:
        if len(words) > MAX_WORDS_IN_AN_ATTEMPT:
            raise Refusal("limit", f"a try has at most {MAX_WORDS_IN_AN_ATTEMPT} moves")
        player = self._roster.hold(player_id)
        try:
            with self._attempts.counting(player_id):
                found = await self._judge(player_id, game, exercise, words, hint)
            if found.status == "solved" and self.solved(player_id, game, [exercise]) == [False]:
                self._roster.store(player, is_history=False)
                await self._journal.save(Solved(player_id, game.name, key_of(exercise)))
        except IllegalMove as error:
            raise Refusal("illegal_move", str(error)) from None
        finally:
            self._roster.release(player)
        return found

    async def _judge(
        self, player_id: int, game: Game, exercise: Exercise, words: Sequence[str], hint: bool
    ) -> Attempt:
        if not (isinstance(exercise, Puzzle) and exercise.goal is None and (words or hint)):
            return attempt(game, exercise, words, never, hint=hint)  # no solver is asked
        puzzle = dict(exercise.options), exercise.moves, exercise.turns, exercise.text
        # It takes its turn with the computer's moves, so as not to wait behind every review. If a
        # busy hub cuts it short, it goes where it will have all the time that it needs.
        for background in (False, True):
            facts = game.name, puzzle, words, hint
            job = Job(judge_puzzle, facts, PUZZLE_SECONDS, player_id, background)
            answer = await self._runtime.run(job)
            if isinstance(answer, str):
                raise IllegalMove(answer)
            if answer is not None:
                return Attempt(**answer)
        raise Refusal("limit", "the coach ran out of time to check that; try again")
