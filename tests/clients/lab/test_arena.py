import csv
import io
import json
import sys

import pexpect
import pytest

import kaboard
from kaboard.records.record import replay_record
from tests.clients.lab.lab import PATIENCE, SMALL, by_name, moves_of

FIRST_MOVE = "def choose(turn): return turn.legal[0]"


def test_a_round_robin_plays_exactly_the_games_asked_for(lab):
    lab.bot("mine")
    results = lab.json(f"arena mine.py random medium {SMALL} --games 7 --seed 1 -j 2 --out out")
    rows = results["standings"]
    assert rows[0]["name"] == "medium"
    assert [row["elo"] for row in rows] == sorted((row["elo"] for row in rows), reverse=True)
    assert {row["wins"] + row["draws"] + row["losses"] for row in rows} == {14}
    cross = results["cross_table"]
    assert sum(cross["mine"]["random"].values()) == 7
    assert cross["mine"]["medium"]["losses"] == cross["medium"]["mine"]["wins"]
    assert json.loads(*lab.texts("out/results.json")) == results

    games = list(csv.DictReader(io.StringIO(*lab.texts("out/games.csv"))))
    assert len(games) == 21
    for game in games:
        replay = replay_record(*lab.texts(f"out/{game['record']}"), kaboard.load_game)
        (seat,) = replay.history.position.result.winners
        assert replay.headers["players"].split()[seat] == game["winner"]


def test_a_pair_swaps_seats_on_one_opening(lab):
    lab.bot("a", FIRST_MOVE)
    results = lab.json(f"arena a.py a.py {SMALL} --games 8 --seed 1 --out out")
    records = lab.texts("out/records/*")
    assert all("players: a a-2" in record for record in records[::2])
    assert all("players: a-2 a" in record for record in records[1::2])
    assert list(map(moves_of, records[::2])) == list(map(moves_of, records[1::2]))
    assert len({tuple(moves_of(record)[:2]) for record in records}) == 4
    assert [row["wins"] for row in results["standings"]] == [4, 4]


def test_a_pair_has_the_same_deal_and_dice_however_the_games_go(lab):
    lab.run("arena random random --game detonator -o start_bombs=2 --games 12 --seed 1 --out out")
    games = list(map(moves_of, lab.texts("out/records/*")))
    assert len({game[0] for game in games}) == 6
    for one, other in zip(games[::2], games[1::2], strict=True):
        assert one != other
        assert one[0] == other[0]
        rolls = ([move for move in game if move.startswith("roll:")] for game in (one, other))
        assert all(a == b for a, b in zip(*rolls, strict=False))


def test_a_seed_repeats_every_game_on_any_number_of_cores(lab):
    lab.seed = None
    lab.bot("global")
    lab.bot(
        "own",
        """
        import random
        rng = random.Random(7)
        def choose(turn): return rng.choice(list(set(turn.legal)))
        """,
    )
    command = f"arena global.py own.py easy {SMALL} --games 4"
    first = lab.json(f"{command} --out one")
    assert lab.json(f"{command} -j 3 --out two --seed {first['seed']}") == first
    assert lab.texts("one/records/*") == lab.texts("two/records/*")
    lab.run(f"{command} --out three")
    assert lab.texts("one/records/*") != lab.texts("three/records/*")


def test_two_entrants_stop_early_only_without_games_or_with_sprt(lab):
    command = "arena random medium --game boomboom -o size=6 --seed 1 -j 1"
    early = lab.json(command)
    assert early["sprt"]["stronger"] == "medium"
    assert early["games"] < 40
    assert "medium is stronger" in lab.run(f"{command} --games 40 --sprt")[0]
    exact = lab.json(f"{command} --games 40")
    assert (exact["games"], exact["sprt"]) == (40, None)


def test_each_seat_has_its_own_process_and_sees_its_own_view(lab):
    lab.bot(
        "spy",
        """
        import json, os
        def choose(turn):
            with open("seen", "a") as seen:
                print(json.dumps([os.getpid(), turn.seat, turn.view]), file=seen)
            return turn.position.legal()[0]
        """,
    )
    command = "arena spy.py easy --game toss -o seats=4 --games 1 --move-time 5s"
    results = lab.json(f"{command} --out o --trust")
    cards = moves_of(*lab.texts("o/records/*"))[0].removeprefix("deal:")
    pids, seats, views = zip(*map(json.loads, lab.texts("seen")[0].splitlines()), strict=True)
    assert len(set(pids)) == 2
    assert seats == (0, 2)
    assert [view["card"] for view in views] == [cards[0], cards[2]]
    assert sorted(row["wins"] for row in results["standings"]) == [0, 1]


def test_a_bot_may_answer_with_a_whole_turn(lab):
    lab.bot("turns", "def choose(turn): return list(dict.fromkeys([turn.legal[0], 'end']))")
    results = lab.json("arena turns.py random --game detonator --games 2 --move-time 5s")
    assert by_name(results)["turns"]["forfeits"] == 0


def test_nothing_is_left_in_the_current_folder(lab):
    lab.bot("helper", FIRST_MOVE)
    lab.bot("mine", "from helper import choose")
    out, err = lab.run(f"arena mine.py easy random {SMALL} --games 1")
    assert sorted(path.name for path in lab.folder.iterdir()) == ["helper.py", "mine.py"]
    assert "wins-draws-losses" in out
    assert "forfeits" not in out
    assert err.startswith(f"Results and records: {lab.environment['HOME']}")


def test_a_terminal_shows_progress(lab):
    words = ["-m", "kaboard_cli", "arena", "easy", "random", "--game", "toss", "--games", "6"]
    with pexpect.spawn(sys.executable, words, env=lab.environment, timeout=PATIENCE) as terminal:
        terminal.expect("0/6")
        terminal.expect("toss .*: 6 games")


@pytest.mark.parametrize(("name", "written"), [("=1+1", "'=1+1"), ("a;=1+1", "a;'=1+1")])
def test_a_name_is_no_formula_in_a_spreadsheet(lab, name, written):
    lab.bot(name)
    out, _ = lab.run(f"arena {name}.py medium {SMALL} --games 2 --csv --out out")
    assert {row["name"] for row in csv.DictReader(io.StringIO(out))} == {written, "medium"}
    assert ",=" not in lab.texts("out/games.csv")[0]


def test_a_spreadsheet_is_told_how_to_read_a_name_with_accents(lab):
    lab.bot("Zoë")
    out, _ = lab.run(f"arena Zoë.py random {SMALL} --games 1 --csv --out out")
    assert lab.texts("out/standings.csv") == [f"\ufeff{out}"]
    assert lab.texts("out/games.csv")[0].startswith("\ufeffrecord,")


def test_a_bot_gets_no_draw_by_never_ending_its_turn(lab):
    lab.bot("stalls", "def choose(turn):\n    return ['hi'] * 100")
    results = lab.json("arena stalls.py random --game toss -o rule=long --games 2")
    assert [(row["name"], row["wins"]) for row in results["standings"]] == [
        ("random", 2),
        ("stalls", 0),
    ]


def test_a_game_that_never_ends_is_a_draw(lab):
    results = lab.json("arena random random --game toss -o rule=endless --games 1")
    assert [row["draws"] for row in results["standings"]] == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("typo.py easy --game boomboom", "typo.py is neither a file nor a computer level"),
        ("mine easy --game boomboom", "did you mean mine.py?"),
        ("easy --game boomboom", "two entrants or more"),
        ("easy hard random --game boomboom --sprt", "exactly two"),
        ("easy --against typo.py --game boomboom", "typo.py is neither"),
        ("easy hard --game boomboom -o size=99", "size must be"),
        ("easy random --game toss -o rule=broken", "ZeroDivisionError: a slip in the rules"),
    ],
)
def test_a_mistake_gets_one_line(lab, arguments, cause):
    lab.bot("mine")
    assert cause in lab.refusal(f"arena {arguments}")
