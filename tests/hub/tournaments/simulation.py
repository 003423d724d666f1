"""Whole tournaments with no hub, in which people come, go, win and lose at random."""

import random
from collections import Counter
from itertools import combinations

from kaboard.core.tournaments import events, pairing, rules
from kaboard.core.tournaments.standings import Scores
from kaboard.core.tournaments.state import TournamentState

FORMATS = ("swiss", "round_robin", "rolling")
LONGEST_WAIT = 15


def opened(format, players=0, **terms):
    usual = {"rounds": None, "minutes": None, "games_per_match": 1, "pause_seconds": 0}
    spec = events.TournamentSpec(
        1, "", None, "boomboom", {}, "5+5", format, **usual | terms, organiser_id=None, opened_at=0
    )
    return TournamentState(spec).after(*map(person, range(players)))


def person(number):
    return events.Entered(number)


class Night:
    """Plays one tournament, and asserts the rules of pairing as it goes."""

    def __init__(self, seed, format, players, churn=0.05, forfeits=0.05, **terms):
        self.rng = random.Random(seed)
        self.churn, self.forfeits = churn, forfeits
        self.first = self.now = opened(format, players, **terms)
        self.log = []
        self.tables = 0
        self.unplayed = 0

    def add(self, *log):
        self.log += log
        self.now = self.now.after(*log)

    def run(self):
        self.add(*rules.start(self.now))
        self.roll() if self.now.spec.format == "rolling" else self.play_rounds()
        self.check_totals()
        return self.now

    def play_rounds(self):
        for _ in range(200):
            step = rules.next_round(self.now)
            if self.now.spec.format == "swiss":
                check_swiss(self.now, step)
            self.add(step)
            if self.now.status == "over":
                return self.check_meetings()
            while self.now.unfinished:
                self.seat()
                self.add(*map(self.result, self.now.live_legs()))
            if self.now.round < 10:
                self.come_and_go()
        raise AssertionError("the tournament never ended")

    def roll(self):
        free_since, with_company = {}, Counter()
        for second in range(round(self.now.seconds_left)):
            free = [i for i in self.now.active if i not in self.now.busy]
            free_since = {i: free_since.get(i, second) for i in free}
            waited = {i: second - since for i, since in free_since.items()}
            if len(free) > 1 and (step := pairing.pair_rolling(self.now, waited)):
                self.add(step)
            free_since = {i: at for i, at in free_since.items() if i not in self.now.busy}
            with_company = Counter({i: with_company[i] + 1 for i in free_since if len(free) > 1})
            assert max(with_company.values(), default=0) <= LONGEST_WAIT
            assert len(self.now.busy) == 2 * len(self.now.unfinished)
            self.add(
                *(self.result(leg) for leg in self.now.live_legs() if self.rng.random() < 0.04)
            )
            self.seat()
            if second % 10 == 0:
                self.come_and_go()
        self.add(events.TimeRead(0))
        while self.now.unfinished:
            self.seat()
            self.add(*map(self.result, self.now.live_legs()))
        self.add(rules.ending(self.now))

    def seat(self):
        for match in self.now.matches_to_seat():
            self.tables += 1
            self.add(events.GameOpened(match, self.tables))

    def result(self, leg):
        if self.rng.random() < self.forfeits:
            points = self.rng.choice([(1.0, 0.0), (0.0, 1.0), (0.0, 0.0)])
            self.unplayed += not any(points)
            return events.Scored(leg.table, points, played=False)
        return events.Scored(leg.table, self.rng.choice([*rules.RESULTS.values()][:3]), played=True)

    def come_and_go(self):
        for index, entrant in enumerate(self.now.entrants):
            if entrant.status != "in" and self.rng.random() < 0.3:
                self.add(*rules.enter(self.now, person(index)))
            elif self.rng.random() < self.churn:
                self.add(*rules.leave(self.now, index, self.rng.choice(["withdrawn", "paused"])))
        if self.rng.random() < 4 * self.churn and len(self.now.entrants) < 60:
            self.add(*rules.enter(self.now, person(len(self.now.entrants))))

    def check_meetings(self):
        met = Counter(frozenset(match.pair) for match in self.now.matches)
        assert max(met.values(), default=1) == 1
        if self.now.spec.format == "round_robin":
            assert all(frozenset(pair) in met for pair in combinations(self.now.active, 2))

    def check_totals(self):
        end = self.now
        assert end.status == "over"
        assert all(len(match.legs) == end.spec.games_per_match for match in end.matches)
        rows = Scores(end).standings()
        for_byes = len(end.byes) * end.spec.games_per_match * (end.spec.format == "swiss")
        assert sum(row.points for row in rows) == self.tables - self.unplayed + for_byes
        assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
        assert Scores(self.first.after(*self.log)).standings() == rows


def check_swiss(before, step):
    """Small fields are held to a search of every possible round."""
    met = {frozenset(match.pair) for match in before.matches}
    order = [row.entrant for row in Scores(before).standings() if row.entrant in before.active]
    forfeits = [leg for match in before.matches for leg in match.legs if not leg.played]
    barred = {leg.seats[leg.points.index(1)] for leg in forfeits if leg.points and 1 in leg.points}
    barred |= {bye.entrant for bye in before.byes}
    may_rest = [i for i in reversed(order) if i not in barred]
    if isinstance(step, events.Paired):
        seated = [entrant for pair in step.pairs for entrant in pair]
        assert sorted([*seated, *step.byes]) == sorted(before.active)
        assert len(step.byes) == len(order) % 2
        passed_over = may_rest[: may_rest.index(step.byes[0])] if step.byes else []
        if 2 * before.rounds > len(order) - 1:  # the later rounds may have needed another bye
            return
    elif step.reason == "no_pairing":
        assert len(order) % 2 or not can_pair(order, met)
        passed_over = may_rest if len(order) % 2 else []
    else:
        return
    assert not any(can_pair([i for i in order if i != rests], met) for rests in passed_over)


def can_pair(players, met):
    return not players or any(
        can_pair([i for i in players[1:] if i != other], met)
        for other in players[1:]
        if frozenset((players[0], other)) not in met
    )


def random_night(seed):
    rng, format = random.Random(seed), FORMATS[seed % 3]
    terms = {
        "swiss": {"rounds": rng.choice([None, *range(1, 10)])},
        "round_robin": {},
        "rolling": {"minutes": 2},
    }[format]
    players = rng.randint(2, rng.choice([8, 20, 60]))
    return Night(seed, format, players, games_per_match=rng.choice([1, 1, 2]), **terms)
