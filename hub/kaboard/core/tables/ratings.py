"""Which games count, and what each does to the ratings."""

from collections.abc import Sequence

from kaboard.api.places import places
from kaboard.computer.levels import LEVELS
from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people.names import name_key
from kaboard.core.people.roster import Roster
from kaboard.core.tables.events import Rated, Seated, TableSpec
from kaboard.core.tables.skill import Rating, rate
from kaboard.core.tables.state import TableState
from kaboard.records.history import History

SHORTEST_CLOCK_MS = 15_000


class Ratings:
    def __init__(self, archive: Archive, journal: Journal, roster: Roster) -> None:
        self._archive = archive
        self._journal = journal
        self._roster = roster
        self._pending: dict[tuple[str, str], Rating] = {}
        """By game and name. One commit may hold several of a player's games."""
        journal.stored.subscribe(self._forget_pending)
        journal.lost.subscribe(self._forget_pending)

    def of(self, game: str, seated: Seated) -> Rating:
        known = self._pending.get((game, seated.name)) or self._archive.rating(game, seated.name)
        return known or Rating(game, seated.name, seated.kind)

    def why_unrated(self, spec: TableSpec, state: TableState) -> str | None:
        """What keeps a game from counting as things stand. Free seats don't count against it."""
        seats, clock = _rivals(state), spec.terms.clock
        if not spec.terms.may_be_rated:
            return "it is for practice"
        if clock and clock.start_ms < SHORTEST_CLOCK_MS:
            return "the clock is too short"
        if any(s.player_id and not self._roster.is_registered(s.player_id) for s in seats):
            return "a guest is playing"
        if any(seated.player_id is None and seated.name not in LEVELS for seated in seats):
            return "the computer's time was changed"
        if len({name_key(seated.name) for seated in seats}) < len(seats):
            return "one name has several seats"
        if state.conduct.undone:
            return "a turn was undone"
        if state.ending and state.showing and not _every_side_has_moved(spec, state.history):
            return "a side never moved"
        return None

    def settle(self, spec: TableSpec, state: TableState) -> Rated | None:
        """Rate a game that has just ended, in the same transaction, so that it counts once."""
        if (ending := state.ending) is None or self.why_unrated(spec, state):
            return None
        before = [self.of(spec.terms.game, seated) for seated in _rivals(state)]
        order = [*places(ending.winners, ending.scores, len(before))]
        for seat in ending.gave_up:
            order[seat] = len(order) + 1
        changes: list[int | None] = []
        for seat, new in enumerate(rate(before, spec.teams, order)):
            change = new.points - before[seat].points
            if _stands(spec, state, seat, is_gain=change > 0 or new.mu > before[seat].mu):
                self._pending[new.game, new.name] = new
                self._journal.save(new)
                changes.append(change)
            else:
                changes.append(None)
        return Rated(tuple(changes))

    def _forget_pending(self, entries: Sequence[object]) -> None:
        for entry in entries if self._pending else ():
            if type(entry) is Rating and self._pending.get((entry.game, entry.name)) is entry:
                del self._pending[entry.game, entry.name]


def _rivals(state: TableState) -> list[Seated]:
    """Who is rated for each seat: whoever gave it up, and not the computer that played on."""
    quitters = {seated.seat: seated for seated in state.conduct.quitters}
    return [quitters.get(seated.seat, seated) for seated in state.seats if seated]


def _every_side_has_moved(spec: TableSpec, history: History) -> bool:
    idle = list(spec.teams)
    for reached in history.backwards():
        if not idle or reached.ply <= len(spec.terms.opening):
            break
        idle = [team for team in idle if reached.mover not in team]
    return not idle


def _stands(spec: TableSpec, state: TableState, seat: int, *, is_gain: bool) -> bool:
    """A side that had a hint can't gain, and nobody else loses by it. Nor can a quitter gain."""
    hinted, side = state.conduct.hinted, spec.team_of(seat)
    if any(own in hinted for own in side) or (state.ending and seat in state.ending.gave_up):
        return not is_gain
    return is_gain or not hinted
