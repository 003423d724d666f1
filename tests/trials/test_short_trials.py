"""Each trial, cut short. What they time is left to the full-length runs."""

import re
import sys

import pytest

from tests.trials import (
    crowd,
    demands,
    kills,
    marathon,
    nuisances,
    quiet,
    sign_ins,
    thinkers,
    tournaments,
)

reads_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads a thread's time in /proc")


def test_killing_the_hub_loses_nothing_that_it_confirmed(tmp_path):
    upgraded, played, paired = kills.run(tmp_path, kills=5, in_upgrades=2)
    assert re.match(r"2 kills in upgrades, [12] inside", upgraded)
    assert re.match(r"3 kills: all [1-9]", played)
    assert re.search(r"each of [1-9]\d* games", paired)


def test_killing_the_hub_in_a_tournament_loses_no_result_and_repeats_no_round(tmp_path):
    (finding,) = tournaments.run_with_kills(tmp_path, size=5, rounds=2)
    assert re.match(r"[1-9]\d* kills: each of 8 games", finding)


def test_twelve_bots_climb_a_ladder_through_a_restart(tmp_path):
    (finding,) = tournaments.run_ladder(tmp_path, size=12, games=2)
    assert int(re.match(r"12 bots played (\d+) games", finding)[1]) >= 24


@reads_proc
def test_those_who_follow_a_swiss_are_sent_little(tmp_path):
    (finding,) = tournaments.run_followed(tmp_path, size=20, rounds=2, results_a_second=20)
    assert 0 < int(re.search(r"(\d+) bytes a result", finding.replace(",", ""))[1]) < 2000


def test_a_crowd_is_served_beyond_the_first_limit_on_files(tmp_path):
    (finding,) = crowd.run(tmp_path, held=300, at_once=300)
    assert finding.startswith("300 held")


@reads_proc
def test_a_class_signs_in_while_a_round_is_paired(tmp_path):
    answers, _ = sign_ins.run(tmp_path, people=4)
    assert answers.startswith("4 of 4 got in")


def test_a_flood_is_not_stored_up(tmp_path):
    names = [name for name in nuisances.NUISANCES if "byte a second" not in name]
    for finding in nuisances.run(tmp_path, seconds=0.6, names=names):
        assert float(re.search(r"([\d.]+) MB", finding)[1]) < 3, finding


def test_the_computer_answers_at_many_tables_at_once(tmp_path):
    assert len(list(thinkers.run(tmp_path, tables=6, seconds=0))) == 4


def test_the_dearest_requests_are_all_answered(tmp_path):
    assert len(list(demands.run(tmp_path, seconds=0, scale=0.02))) == 5


def test_a_quiet_lobby_is_sent_nothing(tmp_path):
    (finding,) = quiet.run(tmp_path, tables=400, browsers=2, seconds=0.1)
    assert finding.endswith("no push")


def test_finished_games_leave_memory(tmp_path):
    findings = marathon.run(tmp_path, games=4000)
    _, half_way, at_the_end = (float(next(findings).split()[0]) for _ in range(3))
    findings.close()
    assert at_the_end - half_way < 4, "2,000 games that stayed in memory would take over 12 MB"
