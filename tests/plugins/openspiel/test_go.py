from random import Random

import pytest

from kaboard import BadOption, Result, computer_move, load_game
from kaboard.records.record import BadRecord
from kaboard_openspiel.bridge import state_after, winners_of
from kaboard_openspiel.go.rules import every_move
from tests.clients.kit.tools import need_extra
from tests.plugins.openspiel.support import CLUB_GO, INVADED, KO, NAMES, WALLS, after, cells

need_extra("openspiel", "pyspiel")

REPEAT = "b1 a2 c2 b2 d1 e5 a1 c1"


def club(moves):
    return after("go", moves, CLUB_GO)


@pytest.mark.parametrize(("size", "games"), [(5, 150), (9, 6), (19, 1)])
def test_the_plainest_rules_are_openspiels(size, games):
    rng, endings, moves = Random(size), set(), every_move(size)
    for _ in range(games):
        position = load_game("go").start(size=size, komi="0.5", scoring="alive", repeats="draw")
        state = state_after(f"go(board_size={size},komi=0.5)", [])
        while actions := state.legal_actions():
            assert position.legal() == [moves[action] for action in actions]
            action = rng.choice(actions[:-1] if actions[1:] and rng.random() < 0.8 else actions)
            state.apply_action(action)
            position = position.play(moves[action])
        rows = [
            row.translate(str.maketrans("XO+", "xo."))
            for row in str(state).split()[-2 * size : -1 : 2]
        ]
        assert (position.board, position.actions) == (rows, state.history())
        assert position.result.winners == winners_of(state)
        endings.add(position.result.winners)
    assert size > 5 or endings == {(0,), (1,), ()}


def test_a_repeating_move_draws_in_an_old_record_and_is_refused_today():
    assert after("go", f"{REPEAT} b1", "size=5").position.result.winners == ()
    assert "b1" not in club(REPEAT).position.legal()
    with pytest.raises(BadRecord, match="b1 would repeat an earlier board"):
        club(f"{REPEAT} b1")
    assert club(f"{REPEAT} e1 e4 b1").position.result is None


def test_a_ko_is_retaken_only_after_a_move_elsewhere():
    assert "b2" not in club(KO).position.legal()
    assert "b2" in club(f"{KO} e1 a5").position.legal()


@pytest.mark.parametrize(
    ("moves", "to_move", "text"),
    [
        ("", 0, None),
        ("a3", 0, None),
        ("a3 agree", 1, None),
        ("a3 agree agree", None, "Black is ahead by 4.5 points."),
        ("agree agree", None, "White is ahead by 6.5 points."),
        ("agree a3 agree", 0, None),
        ("agree a3 agree agree", None, "Black is ahead by 4.5 points."),
        ("a3 agree a3 a3 agree", None, "Black is ahead by 4.5 points."),
        ("a3 agree resume", 0, None),
        ("a3 agree resume pass pass", None, "White is ahead by 6.5 points."),
        ("a3 agree resume a2 pass pass", 1, None),
    ],
)
def test_the_game_ends_when_both_agree_on_the_dead_stones(moves, to_move, text):
    position = club(f"{INVADED} {moves}").position
    assert (position.to_move, position.result and position.result.text) == (to_move, text)


@pytest.mark.parametrize("typed", ["d3", "D5", "dead d4", "dead:d2", "DEAD: D1"])
def test_any_stone_names_its_group(typed):
    history = club(f"{INVADED} {typed}")
    assert history.move == "dead:d1"
    assert history.position.view(None)["dead"] == ["d1", "d2", "d3", "d4", "d5"]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (f"{INVADED} b2", "name a stone"),
        (f"{INVADED} pass", "or else agree or resume"),
        (f"{INVADED} alive a3", "counts as alive; dead:a3 makes it dead"),
        (f"{WALLS} agree", "a move is pass, or a point"),
        ("a2 e5 b1 a1", "a1 would be captured at once"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(BadRecord, match=reason):
        club(moves)


def test_the_count_is_shown_and_the_loser_is_asked():
    scene = club(f"{INVADED} a3 agree").scene(1, NAMES)
    assert [item.value for item in scene.panels[0].items] == ["15", "10 + 0.5 = 10.5"]
    shown = cells(scene)
    assert (shown["a3"].highlight, shown["b3"].text, shown["e1"].text) == ("faded", "b", "w")
    assert [choice.confirm for choice in scene.choices if choice.confirm] == [
        "Black is ahead by 4.5 points. Agree to this count?"
    ]
    assert scene.story == "ann marked the group at a3 dead. ann proposed this count."


def test_a_whole_komi_allows_a_draw():
    result = after("go", f"{WALLS} pass pass", "size=5 komi=5").position.result
    assert result == Result((), "Each side has 15 points.")


TWO_LIVING_SIDES = (
    "d1 e1 d2 e2 d3 e3 d4 e4 d5 e5 d6 e6 d7 e7 "
    "c2 f2 b2 g2 a2 f6 c6 g6 b6 pass a6 pass b1 a4 b4 pass pass"
)
"""On 7x7, only White's a4 is dead, and White is the first to mark."""


def settled(position):
    moves = []
    while position.result is None and position.marking:
        moves.append(computer_move(position, "easy:60s"))
        position = position.play(moves[-1])
    return moves


def test_the_computer_marks_the_dead_stones_even_its_own():
    position = after("go", TWO_LIVING_SIDES, "size=7 komi=0.5 scoring=agreed").position
    assert settled(position) == ["dead:a4", "agree", "agree"]


def test_the_computer_plays_on_rather_than_lose_to_false_marks():
    cheating = f"{TWO_LIVING_SIDES} d1 agree alive:b1 dead:a4 agree a4 d1 agree"
    position = after("go", cheating, "size=7 komi=0.5 scoring=agreed").position
    assert computer_move(position, "easy:60s") == "resume"


def test_by_default_a_dead_stone_decides_nothing():
    position = load_game("go").start(size=5, komi=0.5)
    for move in f"{INVADED} dead:a3 agree agree".split():
        position = position.play(move)
    assert position.result.winners == (0,)


@pytest.mark.parametrize(
    ("options", "black", "white", "to_move"),
    [
        ("size=19 handicap=1", "", "", 0),
        ("size=19 handicap=3", "d4 q16 q4", "", 1),
        ("size=13 handicap=5", "d10 d4 g7 k10 k4", "", 1),
        ("size=9 handicap=9", "c3 c5 c7 e3 e5 e7 g3 g5 g7", "", 1),
        ("size=5 handicap=2 first=black", "b2 d4", "", 0),
        ('stones="C3, g7 White e5" first=white', "c3 g7", "e5", 1),
    ],
)
def test_stones_to_start_with(options, black, white, to_move):
    history = after("go", "", options)
    shown = cells(history.scene(None, NAMES))
    stones = [sorted(name for name in shown if shown[name].text == text) for text in "xo"]
    assert (stones, history.to_move) == ([black.split(), white.split()], to_move)
    played = history.play("a1").position
    assert played.from_view(played.view(0), 0, Random(0)) == played


def test_white_scores_a_point_for_each_handicap_stone():
    result = after("go", "pass pass", "size=5 handicap=2 komi=-1.25").position.result
    assert result.text == "Black is ahead by 24.25 points."


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"size": 6, "handicap": 5}, "at most 4"),
        ({"komi": "lots"}, "a number of points"),
        ({"komi": float("nan")}, "a number of points"),
        ({"stones": "t19"}, "off the 9x9 board"),
        ({"stones": "a1 white a1"}, "both a black stone and a white one"),
        ({"stones": "a1 white a2 b1"}, "no liberties"),
        ({"stones": "red a1"}, "without 'red'"),
    ],
)
def test_a_start_that_cant_be_is_refused(options, reason):
    with pytest.raises(BadOption, match=reason):
        load_game("go").start(**options)
