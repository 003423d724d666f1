import re
import shlex

import pytest

FEW = "--games 5 --skip starts --skip skill --seed 1 -j 1"


def test_the_first_player_wins_boomboom_on_four_by_four(lab):
    results = lab.json("study boomboom -o size=4 --games 20 --seed 1")
    assert (results["games"], results["wins"], results["draws"]) == (20, [20, 0], 0)
    assert results["fair"] is results["variants"][0]["fair"] is False
    assert list(results["variants"][0]["endings"]) == ["o has no move left."]


def test_a_bot_can_be_the_player(lab):
    lab.bot("first", "def choose(turn): return turn.legal[0]")
    results = lab.json("study boomboom -o size=4 --bot first.py --move-time 9s --games 4 -j 1")
    (found,) = results["variants"]
    assert (results["level"], found["distinct_games"]) == ("first", 1)
    assert [rung["stronger"] for rung in found["skill"]] == ["easy", "first"]


def test_a_fair_coin_comes_out_even_whoever_plays_and_whatever_is_dealt(lab):
    (found,) = lab.json("study toss --games 400 --seed 1")["variants"]
    assert sum(found["wins"]) == 400
    for estimate in [found["first_seat"], *(rung["share"] for rung in found["skill"])]:
        assert 0.4 < estimate["low"] < 0.5 < estimate["high"] < 0.6
    assert [rung["stronger"] for rung in found["skill"]] == ["easy", "medium"]
    assert found["starts"]["explained"]["high"] < 0.15
    assert found["length"]["moves"]["value"] == found["length"]["branching"]["value"] == 2
    assert found["counters"]["tosses"]["per_game"]["value"] == 1
    assert found["counters"]["heads"]["games_with_any"]["value"] == found["wins"][0] / 400


def test_a_deal_that_decides_everything_is_found_out(lab):
    (found,) = lab.json("study toss -o rule=cards --games 49 --seed 1 --skip skill")["variants"]
    assert found["skill"] == []
    assert found["starts"]["explained"]["value"] == 1
    for start in found["starts"]["results"]:
        (deal,) = start["moves"]
        assert start["score"]["value"] == 1 - int(deal.removeprefix("deal:")[0]) % 2


def test_values_are_compared_side_by_side(lab):
    both = lab.json(f"study toss -o 'Seats = 2, 4' -o rule=coin -o RULE=cards {FEW}")
    labels = [one["label"] for one in both["variants"]]
    assert labels == [f"seats={n} rule={rule}" for n in (2, 4) for rule in ("coin", "cards")]
    assert both["games"] == 20
    alone = lab.json(f"study toss -o seats=4 {FEW}")
    assert alone["wins"] == both["variants"][2]["wins"]
    assert alone["wins"][:2] == alone["wins"][2:]


def test_the_summary_fits_the_terminal(lab):
    lab.environment["COLUMNS"] = "70"
    out, _ = lab.run(f"study boomboom -o size=4,5,6 --level random {FEW}")
    assert re.findall(r"intervals\) +(.*)", re.sub(" +", " ", out)) == ["size=4 size=5", "size=6"]


def test_the_report_is_self_contained_and_says_how_to_repeat_it(lab):
    lab.seed = None
    lab.environment["COLUMNS"] = "100"
    command = "study detonator -o players=2,4 --games 4 --level random --html one.html -j 1"
    out, err = lab.run(command)
    assert re.search(r"players=2 +players=4", out)
    assert "turns on which nobody can attack" in out
    assert "one.html" in err
    (page,) = lab.texts("*.html")
    assert page.count('class="board"') == 4
    assert page.count('class="chart"') == 8
    assert not re.search(r'<script|<link|url\(|(src|href)="(?!data:)', page)
    command = shlex.split(re.search("<pre>(.*)</pre>", page)[1])
    lab.run(shlex.join([*command[1:], "--html", "two.html", "-j1"]))
    assert lab.texts("two.html") == [page]


def test_a_games_own_words_stay_text_in_the_report(lab):
    lab.run("study toss --games 1 --out out")
    (page,) = lab.texts("out/report.html")
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "As seat 1 sees it" in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("boomboom -o size=8,99", "size must be"),
        ("boomboom -o size", "key=value"),
        ("boomboom --level expert", "no computer level"),
        ("boomboom --html nowhere/report.html", "--html needs"),
        ("detonator -o start_bombs=0,1,2,3,4,5 -o start_spikes=0,1,2,3,4,5", "at most 32"),
        ("toss -o rule=unthinkable", "a slip in the search"),
    ],
)
def test_a_mistake_gets_one_line(lab, arguments, cause):
    assert cause in lab.refusal(f"study {arguments}")
