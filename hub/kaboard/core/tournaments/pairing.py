"""Who meets whom next. These are pure functions of a tournament, so a thread may run them."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from kaboard.core.tournaments.events import Paired
from kaboard.core.tournaments.standings import Scores
from kaboard.core.tournaments.state import TournamentState

REMATCH_SECONDS = 10.0
"""In a rolling tournament, how long two who have just met wait for someone else to be free."""

_NEIGHBOURS = 40
"""A Swiss is first paired among those this close in the standings, which is quick in any field."""
_BYE = -1
_TIER = 10**7
"""A cost of one tier outweighs the costs of lower tiers, added up over a whole round."""


class _Past:
    """Who has met whom, and who moved first."""

    def __init__(self, tournament: TournamentState) -> None:
        self.opponents: list[list[int]] = [[] for _ in tournament.entrants]
        self._seats: list[list[int]] = [[] for _ in tournament.entrants]
        for match in tournament.matches:
            for seat, entrant in enumerate(match.pair):
                self.opponents[entrant].append(match.pair[1 - seat])
                self._seats[entrant].append(seat)
        self.met = [set(opponents) for opponents in self.opponents]
        self.owed = [2 * sum(seats) - len(seats) for seats in self._seats]
        """By entrant, how many more times they have moved second than first."""
        self._claims = [self._claim(entrant) for entrant in range(len(self._seats))]

    def _claim(self, entrant: int) -> int:
        """How strongly they should move first next, or if negative, second. From 4 it is a must."""
        last_two = [2 * seat - 1 for seat in self._seats[entrant][-2:]]
        owed = self.owed[entrant]
        if abs(owed) >= 2:
            return 3 * owed
        if abs(sum(last_two)) == 2:
            return 2 * sum(last_two)
        return 2 * owed or sum(last_two[-1:])

    def clash(self, one: int, other: int) -> int:
        """The claim that must go unmet if these two meet."""
        claims = self._claims[one], self._claims[other]
        return min(map(abs, claims)) if claims[0] * claims[1] > 0 else 0

    def seated(self, higher: int, lower: int) -> tuple[int, int]:
        """The stronger claim is met, and of equal ones the higher-placed entrant's."""
        lead = self._claims[higher] - self._claims[lower] or self._claims[higher]
        return (higher, lower) if lead > 0 else (lower, higher)


def pair_swiss(tournament: TournamentState) -> Paired | None:
    """The next round, or None if it would take a repeat or someone's second bye."""
    scores, past, active = Scores(tournament), _Past(tournament), set(tournament.active)
    order = [row.entrant for row in scores.standings() if row.entrant in active]
    rested = {bye.entrant for bye in tournament.byes}
    may_rest = [i for i in reversed(order) if i not in rested] if len(order) % 2 else []
    seats_matter = tournament.spec.games_per_match == 1

    def cost(one: int, other: int, distance: int) -> int:
        clash = past.clash(one, other) if seats_matter else 0
        gap = round(2 * (scores.points[one] - scores.points[other]))
        nearness = min(distance, _NEIGHBOURS) ** 2
        return (clash >= 4) * _TIER**3 + gap**2 * _TIER**2 + clash * _TIER + nearness

    for reach in (_NEIGHBOURS, len(order)):
        costs = {(_BYE, entrant): place * _TIER**4 for place, entrant in enumerate(may_rest)}
        for place, one in enumerate(order):
            for distance, other in enumerate(order[place + 1 : place + 1 + reach]):
                if other not in past.met[one]:
                    costs[one, other] = cost(one, other, distance)
        chosen = _cheapest_matching(costs)
        byes = [other for one, other in chosen if one == _BYE]
        if 2 * len(chosen) >= len(order) and byes == may_rest[:1]:
            break
    pairs = tuple(past.seated(*pair) for pair in chosen if pair[0] != _BYE)
    return Paired(pairs, tuple(byes)) if pairs and 2 * len(chosen) >= len(order) else None


def pair_round_robin(tournament: TournamentState) -> Paired | None:
    """The next round, or None once all have met.

    A field that never changes follows Berger's tables. One that does gets as many games as there
    can be in each round, first for those with the most left to play.
    """
    past, field = _Past(tournament), tournament.active
    left = {i: sum(other not in past.met[i] for other in field) - 1 for i in field}
    scheduled = _berger_round(len(field), tournament.round)
    costs, seats = {}, {}
    for (place, one), (other_place, other) in combinations(enumerate(field), 2):
        if other not in past.met[one]:
            off_schedule = (place, other_place) not in scheduled
            costs[one, other] = off_schedule - (left[one] + left[other]) * _TIER
            lead = past.owed[one] - past.owed[other]
            goes_first = lead > 0 if abs(lead) > 2 else (place + other_place) % 2 == 1
            seats[one, other] = (one, other) if goes_first else (other, one)
    pairs = tuple(seats[pair] for pair in _cheapest_matching(costs))
    playing = {entrant for pair in pairs for entrant in pair}
    return Paired(pairs, tuple(i for i in field if i not in playing)) if pairs else None


def pair_rolling(tournament: TournamentState, waited: Mapping[int, float]) -> Paired | None:
    """Pair those who are free. `waited` is by entrant, the seconds for which they have been."""
    past = _Past(tournament)
    order = [row.entrant for row in Scores(tournament).standings() if row.entrant in waited]
    nobody_else = not tournament.busy and len(waited) == len(tournament.active)
    costs = {}
    for place, one in enumerate(order):
        for distance, other in enumerate(order[place + 1 : place + 1 + _NEIGHBOURS]):
            again = past.opponents[one][-1:] == [other] or past.opponents[other][-1:] == [one]
            patience = REMATCH_SECONDS - max(waited[one], waited[other])
            # Two levels of the computer would pile up points while people play one game.
            has_person = any(tournament.entrants[i].player_id is not None for i in (one, other))
            if has_person and (not again or nobody_else or patience <= 0):
                repeats = past.opponents[one].count(other)
                closeness = distance + 2 * repeats + past.clash(one, other)
                # Counting the wait leaves out, of an odd number, the one who has waited least.
                wait = round(1000 * (waited[one] + waited[other]))
                costs[one, other] = again * _TIER - wait * _TIER**2 + closeness
    pairs = tuple(past.seated(*pair) for pair in _cheapest_matching(costs))
    return Paired(pairs) if pairs else None


def _berger_round(size: int, number: int) -> set[tuple[int, int]]:
    """Places whose sum is the round's number meet. The one left over meets the last, or rests."""
    circle = size - 1 + size % 2
    partners = ((place, (number - place) % circle) for place in range(circle))
    return {(one, circle if one == other else other) for one, other in partners if one <= other}


def _cheapest_matching(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many of these pairs as can play at once, at the least cost, in the order given."""
    import rustworkx  # which a hub with no tournament need never load

    if not costs:
        return []
    nodes = _numbered(entrant for pair in costs for entrant in pair)
    ceiling = max(costs.values()) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from([(nodes[a], nodes[b], ceiling - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    partners = dict(matching) | {other: one for one, other in matching}
    return [(a, b) for a, b in costs if partners.get(nodes[a]) == nodes[b]]


def _numbered(entrants: Iterable[int]) -> dict[int, int]:
    return {entrant: node for node, entrant in enumerate(dict.fromkeys(entrants))}
