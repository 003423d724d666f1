from collections import Counter

import pytest

from kaboard import KaboardError
from kaboard.core.tournaments import events, pairing, rules
from kaboard.core.tournaments.standings import Scores
from tests.hub.tournaments.simulation import Night, opened, person, random_night


def calm(seed, format, players, **terms):
    return Night(seed, format, players, churn=0, forfeits=0, **terms).run()


def seats_by_entrant(tournament):
    seats = ["" for _ in tournament.entrants]
    for match in tournament.matches:
        for seat, entrant in enumerate(match.pair):
            seats[entrant] += str(seat)
    return seats


def test_random_tournaments_end_and_keep_the_rules():
    assert {random_night(seed).run().status for seed in range(30)} == {"over"}


@pytest.mark.parametrize("players", [9, 16, 31])
def test_a_swiss_shares_the_first_move(players):
    for seats in seats_by_entrant(calm(players, "swiss", players, rounds=5)):
        assert abs(seats.count("0") - seats.count("1")) <= 2
        assert "000" not in seats and "111" not in seats


def test_like_scores_meet():
    now = opened("swiss", 16).after(events.Started(4))
    for _ in range(4):
        points, step = Scores(now).points, rules.next_round(now)
        assert all(points[one] == points[other] for one, other in step.pairs)
        now = now.after(step)
        for match in now.matches_to_seat():
            result = (1.0, 0.0) if match % 2 else (0.0, 1.0)
            now = now.after(events.GameOpened(match, match), events.Scored(match, result, True))
    assert Counter(Scores(now).points) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


def test_a_small_swiss_ends_early_and_says_why():
    end = calm(1, "swiss", 3, rounds=5)
    assert (end.round, end.end_reason) == (3, "no_pairing")
    assert sorted(bye.entrant for bye in end.byes) == [0, 1, 2]


@pytest.mark.parametrize(("players", "rounds"), [(5, 4), (6, 4), (6, 5), (7, 6), (8, 7), (10, 7)])
def test_a_small_swiss_gets_all_its_rounds(players, rounds):
    ends = [calm(seed, "swiss", players, rounds=rounds) for seed in range(15)]
    assert {(end.round, end.end_reason) for end in ends} == {(rounds, "completed")}


def test_in_round_one_the_top_half_plays_the_bottom_half():
    now = opened("swiss", 7).after(events.Started(3, seeding=(6, 5, 4, 3, 2, 1, 0)))
    assert rules.next_round(now) == events.Paired(((6, 3), (2, 5), (4, 1)), byes=(0,))


def test_nobody_gets_a_bye_after_a_win_by_forfeit():
    now = opened("swiss", 3).after(
        events.Started(3),
        events.Paired(((0, 1),), byes=(2,)),
        events.GameOpened(0, 1),
        events.Scored(1, (1.0, 0.0), played=False),
        events.Left(1, "paused"),
        person(3),
        events.Paired(((0, 3),), byes=()),
        events.GameOpened(1, 2),
        events.Scored(2, (0.0, 1.0), played=True),
    )
    assert [row.entrant for row in Scores(now).standings()] == [2, 3, 0, 1]
    assert rules.next_round(now).byes == (3,)


def test_coming_back_earns_no_second_bye():
    now = opened("swiss", 5).after(events.Started(3))
    now = now.after(rules.next_round(now))
    rested = now.byes[0].entrant
    now = now.after(*rules.leave(now, rested, "withdrawn"))
    now = now.after(*rules.enter(now, person(rested)))
    assert len(now.entrants) == 5
    assert rules.next_round(now).byes != (rested,)


@pytest.mark.parametrize("players", range(2, 14))
def test_a_round_robin_takes_the_fewest_rounds_and_shares_the_first_move(players):
    end = calm(0, "round_robin", players)
    assert end.round == players - 1 + players % 2
    assert rules.expected_rounds(opened("round_robin", players)) == end.round
    for seats in seats_by_entrant(end):
        assert len(seats) == players - 1
        assert abs(seats.count("0") - seats.count("1")) <= 1


def test_two_who_just_met_wait_a_little_for_someone_else():
    now = opened("rolling", 4, minutes=5).after(
        events.Started(None),
        events.Paired(((0, 1), (2, 3))),
        events.GameOpened(0, 1),
        events.Scored(1, (1.0, 0.0), True),
    )
    assert pairing.pair_rolling(now, {0: 2, 1: 2}) is None
    assert pairing.pair_rolling(now, {0: 10, 1: 10}).pairs == ((1, 0),)


def test_the_removed_stay_out():
    now = opened("swiss", 3)
    now = now.after(*rules.leave(now, 1, "removed"))
    now = now.after(*rules.leave(now, 1, "withdrawn"))
    with pytest.raises(KaboardError, match="removed"):
        rules.enter(now, person(1))
