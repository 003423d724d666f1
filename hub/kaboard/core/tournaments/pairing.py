"""Who meets whom next. These are pure functions of a tournament, so a thread may run them.

Each format gives a cost to every pair that may meet, and the cheapest matching is the round.
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby, islice, zip_longest

from kaboard.core.tournaments.events import Paired
from kaboard.core.tournaments.standings import Scores, ladder_order
from kaboard.core.tournaments.state import TournamentState

REMATCH_SECONDS = 10.0
"""How long two who have just met wait for someone else to be free."""
LADDER_MATCHES_AT_ONCE = 16

_NEIGHBOURS = 10
"""How far down the list each player looks for an opponent at first. More would be slower."""
_SMALL_SWISS = 20
"""With up to this many players, a round is checked to leave a way to pair the later ones."""
_ROUNDS_TRIED = 40
_SEARCH_STEPS = 3000
_BYE = -1
_TIER = 10**7
"""A cost of one tier outweighs the costs of lower tiers, added up over a whole round."""

_Pair = tuple[int, int]
_Costs = Mapping[_Pair, int]


class _Meetings:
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

    def just_met(self, one: int, other: int, within: int = 1) -> bool:
        """Whether either is among the other's latest opponents."""
        latest = [self.opponents[entrant][::-1][:within] for entrant in (one, other)]
        return other in latest[0] or one in latest[1]

    def seated(self, pairs: Iterable[_Pair]) -> tuple[_Pair, ...]:
        """Each pair, given with its higher-placed entrant first, in the order of its seats.

        The stronger claim is met, and of equal ones the higher-placed entrant's. Where neither
        has a claim, the first move goes to the higher and the lower on alternate boards.
        """
        claims = self._claims
        return tuple(
            (higher, lower)
            if (claims[higher] - claims[lower] or claims[higher] or (-1) ** board) > 0
            else (lower, higher)
            for board, (higher, lower) in enumerate(pairs)
        )


def pair_swiss(tournament: TournamentState) -> Paired | None:
    """The next round, or None if it would take a repeat, or a bye that nobody may have."""
    scores, past = Scores(tournament), _Meetings(tournament)
    order = _by_rank(tournament, scores, tournament.active)
    may_rest = _may_have_the_bye(tournament, order)
    line = _halves_interleaved(order, scores.points)
    seats_matter = tournament.spec.games_per_match == 1

    def costs_within(reach: int) -> _Costs:
        costs = {(_BYE, entrant): place * _TIER**4 for place, entrant in enumerate(may_rest)}
        for one, other, distance in _neighbours(line, reach):
            if other not in past.met[one]:
                clash = past.clash(one, other) if seats_matter else 0
                gap = round(2 * (scores.points[one] - scores.points[other]))
                nearness = min(distance, _NEIGHBOURS) ** 2
                costs[one, other] = (
                    (clash >= 4) * _TIER**3 + gap**2 * _TIER**2 + clash * _TIER + nearness
                )
        return costs

    if len(order) <= _SMALL_SWISS:
        later_rounds = (tournament.rounds or 0) - tournament.round - 1
        chosen = _cheapest_that_leaves(later_rounds, costs_within(len(order)))
    else:
        for reach in (_NEIGHBOURS, 4 * _NEIGHBOURS, len(order)):
            chosen = _cheapest_matching(costs_within(reach))
            if 2 * len(chosen) >= len(order) and _byes(chosen) == may_rest[:1]:
                break
    if 2 * len(chosen) < len(order):
        return None
    place = {entrant: place for place, entrant in enumerate(order)}
    boards = sorted(sorted(map(place.__getitem__, pair)) for pair in chosen if _BYE not in pair)
    pairs = past.seated((order[higher], order[lower]) for higher, lower in boards)
    return Paired(pairs, tuple(_byes(chosen)))


def _may_have_the_bye(tournament: TournamentState, order: Sequence[int]) -> list[int]:
    """From the bottom up, those who haven't yet had a win without playing for it."""
    favoured = {bye.entrant for bye in tournament.byes} | {
        entrant
        for match in tournament.matches
        for leg in match.legs
        if leg.points and not leg.played
        for entrant, points in zip(leg.seats, leg.points, strict=True)
        if points == 1
    }
    return [i for i in reversed(order) if i not in favoured] if len(order) % 2 else []


def _halves_interleaved(order: Sequence[int], points: Sequence[float]) -> list[int]:
    """The players in a line, each beside their ideal opponent.

    Of those on one score, the top half plays the bottom half: with six, 1-4, 2-5 and 3-6. If they
    are odd in number, the last of them plays the first on the next score.
    """
    line: list[int] = []
    for _, tied in groupby(order, points.__getitem__):
        group = list(tied)
        if len(line) % 2:
            line.append(group.pop(0))
        half = len(group) // 2
        for pair in zip_longest(group[:half], group[half:]):
            line += (entrant for entrant in pair if entrant is not None)
    return line


def _byes(chosen: Iterable[_Pair]) -> list[int]:
    return [other for one, other in chosen if one == _BYE]


def _cheapest_that_leaves(later_rounds: int, costs: _Costs) -> list[_Pair]:
    """The cheapest round after which the later ones can be paired too, if one can be found.

    Six players show the danger. After three careless rounds, those who haven't met may form two
    triangles, and a triangle can't be paired.
    """
    cheapest = _cheapest_matching(costs)
    for chosen in islice(_matchings_by_cost(costs, cheapest), _ROUNDS_TRIED):
        unmet: dict[int, set[int]] = {entrant: set() for pair in costs for entrant in pair}
        for one, other in costs.keys() - chosen:
            unmet[one].add(other)
            unmet[other].add(one)
        rounds = min([later_rounds, *map(len, unmet.values())])
        if _can_pair(unmet, set(), rounds, iter(range(_SEARCH_STEPS))):
            return chosen
    return cheapest


def _matchings_by_cost(costs: _Costs, cheapest: list[_Pair]) -> Iterator[list[_Pair]]:
    """Matchings as large as the cheapest. Each is found by barring a pair of an earlier one."""
    queue: list[tuple[int, list[_Pair], list[_Pair]]] = [(0, cheapest, [])]
    seen = {tuple(cheapest)}
    while queue:
        _, chosen, barred = heapq.heappop(queue)
        yield chosen
        for fewer in ([*barred, pair] for pair in chosen):
            other = _cheapest_matching({it: costs[it] for it in costs if it not in fewer})
            if len(other) == len(cheapest) and tuple(other) not in seen:
                seen.add(tuple(other))
                heapq.heappush(queue, (sum(map(costs.__getitem__, other)), other, fewer))


def _can_pair(
    unmet: dict[int, set[int]], free: set[int], rounds: int, steps: Iterator[int]
) -> bool:
    """Whether those who are `free`, and then `rounds` more rounds, can be paired with no repeat.

    A search that runs out of `steps` assumes that they can.
    """
    if not free:
        return rounds <= 0 or _can_pair(unmet, set(unmet), rounds - 1, steps)
    if next(steps, None) is None:
        return True
    one = min(free, key=lambda entrant: len(unmet[entrant] & free))
    for other in sorted(unmet[one] & free):
        rest = unmet | {one: unmet[one] - {other}, other: unmet[other] - {one}}
        if _can_pair(rest, free - {one, other}, rounds, steps):
            return True
    return False


def pair_round_robin(tournament: TournamentState) -> Paired | None:
    """The next round, or None once all have met.

    While nobody comes or goes, it follows Berger's tables. After that each round has as many
    games as it can, first for those with the most left to play.
    """
    past, field = _Meetings(tournament), tournament.active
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


def _berger_round(size: int, number: int) -> set[tuple[int, int]]:
    """Places whose sum is the round's number meet. The one left over meets the last, or rests."""
    circle = size - 1 + size % 2
    partners = ((place, (number - place) % circle) for place in range(circle))
    return {(one, circle if one == other else other) for one, other in partners if one <= other}


def pair_rolling(tournament: TournamentState, waited: Mapping[int, float]) -> Paired | None:
    """Pair those who are free. `waited` is by entrant, the seconds for which they have been."""
    past = _Meetings(tournament)
    order = _by_rank(tournament, Scores(tournament), waited)
    nobody_else = not tournament.busy and len(waited) == len(tournament.active)
    costs = {
        (one, other): _cost_when_free(past, waited, one, other, distance)
        for one, other, distance in _neighbours(order, _NEIGHBOURS)
        if _has_a_player(tournament, one, other)
        if nobody_else
        or not past.just_met(one, other)
        or max(waited[one], waited[other]) >= REMATCH_SECONDS
    }
    pairs = past.seated(_cheapest_matching(costs))
    return Paired(pairs) if pairs else None


def pair_ladder(ladder: TournamentState, rested: Mapping[int, float]) -> Paired | None:
    """Pair those who are free. `rested` is by entrant, the seconds since their last match.

    Two may meet once both have rested for the shorter of their two rests, so that a newcomer
    needn't wait for an old hand's long one. Two who met lately wait longer. Otherwise a few bots
    that finish together would play only each other, and couldn't be compared with the rest.
    """
    past, room = _Meetings(ladder), LADDER_MATCHES_AT_ONCE - len(ladder.unfinished)
    longest = heapq.nlargest(2 * LADDER_MATCHES_AT_ONCE, rested, key=rested.__getitem__)
    order = [entrant for entrant in ladder_order(ladder) if entrant in longest]
    half_of_the_others = (len(rested) + len(ladder.busy) - 1) // 2
    costs = {}
    for one, other, distance in _neighbours(order, len(order)):
        rest = min(ladder_rest(ladder, one), ladder_rest(ladder, other))
        if past.just_met(one, other, within=half_of_the_others):
            rest += max(rest, REMATCH_SECONDS)  # by when the others have had their rest too
        if min(rested[one], rested[other]) >= rest and _has_a_player(ladder, one, other):
            costs[one, other] = _cost_when_free(past, rested, one, other, distance)
    pairs = past.seated(sorted(_cheapest_matching(costs), key=costs.__getitem__)[: max(room, 0)])
    return Paired(pairs) if pairs else None


def ladder_rest(ladder: TournamentState, entrant: int) -> float:
    """The seconds from the end of an entrant's match to their next."""
    pause = ladder.spec.pause_seconds
    return ladder.entrants[entrant].record.usual_rest if pause is None else pause


def _has_a_player(tournament: TournamentState, one: int, other: int) -> bool:
    """Two levels of the computer would pile up games while people play one."""
    return any(tournament.entrants[i].player_id is not None for i in (one, other))


def _cost_when_free(
    past: _Meetings, waited: Mapping[int, float], one: int, other: int, distance: int
) -> int:
    # Counting the wait leaves out, of an odd number, the one who has waited least.
    wait = round(1000 * waited[one]) + round(1000 * waited[other])
    closeness = distance + 2 * past.opponents[one].count(other) + past.clash(one, other)
    return past.just_met(one, other) * _TIER - wait * _TIER**2 + closeness


def _by_rank(tournament: TournamentState, scores: Scores, entrants: Iterable[int]) -> list[int]:
    """Best first, and by the seeding among those who share a rank."""
    ranks, wanted = {row.entrant: row.rank for row in scores.standings()}, set(entrants)
    return sorted((i for i in tournament.seeded if i in wanted), key=ranks.__getitem__)


def _neighbours(line: Sequence[int], reach: int) -> Iterator[tuple[int, int, int]]:
    """Each two who are within `reach` places, and how many stand between them."""
    for place, one in enumerate(line):
        for distance, other in enumerate(line[place + 1 : place + 1 + reach]):
            yield one, other, distance


def _cheapest_matching(costs: _Costs) -> list[_Pair]:
    """As many of these pairs as can play at once, at the least cost, in the order given."""
    import networkx  # which a hub with no tournament need never load

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    matching = networkx.min_weight_matching(graph)
    return [pair for pair in costs if pair in matching or pair[::-1] in matching]
