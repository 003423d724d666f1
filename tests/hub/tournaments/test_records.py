"""A tournament's games in records, in PGN and in the results file."""

import csv

import pytest

from kaboard.records.formats import read_game
from kaboard.registry import installed
from kaboard_cli.main import main
from tests.hub.tournaments.club import Club
from tests.support.local_hub import LocalHub
from tests.support.playing import play_moves


def rows_of(sheet):
    return [*csv.DictReader(sheet.lstrip("\ufeff").splitlines())]


def test_a_correction_reaches_the_results_and_the_record(club, capsys, tmp_path_factory):
    club.start("a b", title="Spring cup", rounds=1)
    (game,) = club.live
    club.play()
    loser = club.now["pairings"][0]["points"].index(0)
    club.boss.correct_result(1, game["table"], "0-1" if loser else "1-0")
    (row,) = rows_of(club.local.admin("results_csv"))
    assert (row["winner"], row["event"], row["round"]) == (
        game["players"][loser],
        "Spring cup",
        "1",
    )
    record = club.boss.record(game["table"])
    replay = read_game(record.encode(), installed())
    assert (replay.result.winners, replay.headers["event"]) == ((loser,), "Spring cup")

    admin, records = (
        ["admin", "--data", str(club.local.folder.path)],
        tmp_path_factory.mktemp("out"),
    )
    assert main([*admin, "results"]) == 0
    assert rows_of(capsys.readouterr().out) == [row]
    assert main([*admin, "export", str(records)]) == 0
    assert [file.read_text("utf-8") for file in records.iterdir()] == [record]


@pytest.mark.skipif("chess" not in installed().games, reason="needs the openspiel extra")
@pytest.mark.parametrize(("result", "mark"), [("1-0", "1-0"), ("draw", "1/2-1/2"), ("0-0", "*")])
def test_a_corrected_checkmate_in_pgn(tmp_path, result, mark):
    with LocalHub(tmp_path, registry=installed()) as local:
        club = Club(local)
        club.start("a b", game="chess", title="Spring cup", rounds=1)
        (game,) = club.live
        players = [club.people[name] for name in game["players"]]
        play_moves(players, game["table"], ["f3", "e5", "g4", "Qh4#"])
        club.boss.correct_result(1, game["table"], result)
        pgn = club.boss.record(game["table"], "pgn")
    assert {'[Event "Spring cup"]', '[Round "1"]', f'[Result "{mark}"]'} <= {*pgn.splitlines()}
    assert read_game(pgn.encode(), installed()).history.ply == 4
