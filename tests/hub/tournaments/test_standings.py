"""Tie-breaks, held to those of gacrux, a checker of chess tournaments."""

from collections import defaultdict

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from kaboard.core.tournaments import events, rules
from kaboard.core.tournaments.standings import BUCHHOLZ, DIRECT, SONNEBORN_BERGER, Scores
from tests.hub.tournaments.simulation import Night, opened


def as_trf(tournament):
    """FIDE's report format, with a round for each game of a match."""
    games = tournament.spec.games_per_match
    cells = [["0000 - Z"] * tournament.round * games for _ in tournament.entrants]
    totals = [0.0] * len(cells)
    for match in tournament.matches:
        for number, leg in enumerate(match.legs, start=(match.round - 1) * games):
            signs = {1: "1", 0.5: "=", 0: "0"} if leg.played else {1: "+", 0: "-"}
            for seat, entrant in enumerate(leg.seats):
                cell = f"{leg.seats[1 - seat] + 1:4} {'wb'[seat]} {signs[leg.points[seat]]}"
                cells[entrant][number] = cell
                totals[entrant] += leg.points[seat]
    for number, entrant in tournament.byes if tournament.spec.format == "swiss" else ():
        cells[entrant][(number - 1) * games : number * games] = ["0000 - U"] * games
        totals[entrant] += games
    lines = ["012 Test", "042 2026/09/01", f"XXR {tournament.round * games}"]
    for index, row in enumerate(cells):
        start = f"001 {index + 1:4}      p{index}"
        lines.append(f"{start:80}{totals[index]:4.1f} {index + 1:4}  {'  '.join(row)}")
    return "\n".join(lines)


def by_gacrux(tournament, *names):
    reader = trf2json()
    reader.parse_file(as_trf(tournament), 0)
    parsed = reader.get_tournament(1)
    system = "swiss" if tournament.spec.format == "swiss" else "pre_determined"
    params = {"tiebreak": list(names), "check": False, system: True}
    found = tiebreak(parsed, -1, params).compute_tiebreaks(parsed, params)
    return {row["cid"] - 1: row for row in found["competitors"]}


@pytest.mark.parametrize("seed", range(30))
def test_a_swiss_with_byes_forfeits_latecomers_and_leavers(seed):
    night = Night(seed, "swiss", 5 + seed, forfeits=0.15, rounds=5, games_per_match=1 + seed % 2)
    end = night.run()
    theirs = by_gacrux(end, "PTS", "BH", "SB")
    for row in Scores(end).standings():
        ours = [row.points, row.tie_breaks[BUCHHOLZ], row.tie_breaks[SONNEBORN_BERGER]]
        assert ours == list(map(float, theirs[row.entrant]["tiebreakScore"]))


def test_round_robins():
    separated = again = 0
    for seed in range(60):
        end = Night(seed, "round_robin", 3 + seed % 8, churn=0).run()
        sums, order = by_gacrux(end, "PTS", "SB"), by_gacrux(end, "PTS", "DE")
        tied = defaultdict(list)
        for row in Scores(end).standings():
            ours = [row.points, row.tie_breaks[SONNEBORN_BERGER]]
            assert ours == list(map(float, sums[row.entrant]["tiebreakScore"]))
            for above in tied[row.points]:
                differ = [
                    name for name, it in row.tie_breaks.items() if above.tie_breaks[name] != it
                ]
                by_encounter = any(name.startswith(DIRECT) for name in differ)
                assert by_encounter == (order[above.entrant]["rank"] < order[row.entrant]["rank"])
                separated += by_encounter
                again += by_encounter and differ[0] != DIRECT
            tied[row.points].append(row)
    assert separated > 20 and again > 0


def test_a_correction_moves_the_point_and_is_marked():
    now = opened("swiss", 2).after(
        events.Started(1),
        events.Paired(((0, 1),)),
        events.GameOpened(0, 7),
        events.Scored(7, (1.0, 0.0), True),
        events.Finished("completed"),
    )
    now = now.after(*rules.correct(now, 7, "0-1"))
    assert [(row.entrant, row.points) for row in Scores(now).standings()] == [(1, 1), (0, 0)]
    assert now.matches[0].legs[0].corrected
