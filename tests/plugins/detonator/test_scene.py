"""What people are shown and told."""

from random import Random

import pytest

from kaboard.records.history import History
from kaboard_detonator.deals import FAIR_BOARDS
from tests.plugins.detonator.support import (
    GAME,
    NAMES,
    before_blast,
    player,
    random_game,
    seen,
    situation,
)

APART = player("a1"), player("e5")
STOCKED = "nbsnc nnnnn nnnnn nnnnn rrrrr"


def scene_after(position, moves="", seat=0):
    history = History(position)
    for move in moves.split():
        history = history.play(move)
    return history.scene(seat, NAMES[: len(seen(position)["players"])])


def cells(scene):
    return {cell.name: cell for row in scene.grid.cells for cell in row}


def highlighted(scene, highlight):
    return " ".join(name for name, cell in cells(scene).items() if cell.highlight == highlight)


def facts(scene):
    return {item.label: item.value for panel in scene.panels for item in panel.items}


def question(scene):
    return {choice.move: choice.confirm for choice in scene.choices if choice.confirm}


def test_a_full_card_shows_everything_at_its_spot():
    position = situation(
        player("a1"),
        player("a1"),
        cards="cnnnn nnnnn nnnnn nnnnr rrrrr",
        coins=["a1"],
        spikes=["a1"],
        bombs={"a1": "cnesw"},
    )
    marks = cells(scene_after(position))["a1"].marks
    assert [f"{mark.text}{mark.spot}" for mark in marks] == (
        ["1c", "2c", "*se", "^n", ">e", "vs", "<w", "$ne", "xsw"]
    )


def test_each_kind_of_card_looks_different_and_the_legend_explains_it():
    position = situation(player("a5"), player("e5"), cards="nrcbs konnn nnnnn nnnnn nrrrr")
    scene = scene_after(position)
    looks = [cell.text for cell in cells(scene).values()][:7]
    assert len(set(looks)) == 7
    assert set(looks) - {item.label for item in scene.legend} == {""}


def test_the_cards_in_danger_and_the_latest_walk_are_highlighted():
    scene = scene_after(situation(player("a1", bombs=1), player("e5")), "e e s+bomb:s")
    assert (highlighted(scene, "danger"), highlighted(scene, "last")) == ("c1 c2 c3", "a1 b1")


def test_a_blast_spreads_in_waves_and_leaves_its_cards_highlighted():
    position = before_blast(player("a5"), player("e5"), bombs={"a1": "e"})
    scene = scene_after(position, "end deal:rrr roll:1,1")
    assert scene.waves == [["a1"], ["b1"], ["c1"]]
    assert highlighted(scene, "changed") == "a1 b1 c1"
    assert not scene_after(position, "end deal:rrr roll:1,1 n").waves


def test_the_panels_hold_the_dice_the_timers_and_every_hand():
    position = situation(
        player("a1", bombs=3, spikes=2, coins=1),
        player("c3", bombs=5, coins=2, alive=False),
        player("e1"),
        player("e5"),
        dice=[3, 1],
        rounds=4,
    )
    assert facts(scene_after(position, "e")) == {
        "Dice": "3+1",
        "Points left": "3",
        "Detonator": "6, drops to 4",
        "Blasts to go": "4",
        "1 ann": "*3 x2 $1",
        "3 cat": "*0 x0 $0",
        "2 bob, out": "$2",
        "4 dan": "*0 x0 $0",
    }
    assert not cells(scene_after(position))["c3"].marks
    assert scene_after(position, seat=3).panels[1].title == "Teams: your partner is 2"


@pytest.mark.parametrize(("dice", "text"), [([2, 2], "2, stays"), ([1, 3], "2, then BLAST")])
def test_the_detonator_says_what_this_turn_does_to_it(dice, text):
    position = situation(player("a1"), player("e5"), dice=dice, detonator=2)
    assert facts(scene_after(position))["Detonator"] == text


@pytest.mark.parametrize(
    ("seat", "bombs", "ending"),
    [
        (0, {"a1": "e"}, ", and it will hit you on a1!"),
        (1, {"a1": "e"}, ": every bomb goes off. You are safe on e5."),
        (1, {"e3": "s"}, ", and it will hit you on e5!"),
        (None, {"a1": "e"}, ": every bomb goes off."),
        (0, {}, ", but there is no bomb on the board."),
    ],
)
def test_everyone_is_warned_of_a_blast(seat, bombs, ending):
    players = player("a1"), player("e5"), player("b1", alive=False), player("c3")
    scene = scene_after(before_blast(*players, bombs=bombs), seat=seat)
    assert scene.warning == "This turn ends in a blast" + ending


def test_ending_a_turn_asks_first_where_its_blast_will_hit():
    players, bombs = (player("a1"), player("e5")), {"a1": "e"}
    due = before_blast(*players, bombs=bombs)
    assert question(scene_after(due, "e")) == {
        "end": "The blast will hit you on b1. End your turn anyway?"
    }
    assert not question(scene_after(due, "s"))


@pytest.mark.parametrize(
    ("detonator", "odds"), [(2, "12 in 16 (75%)"), (3, "6 in 16 (38%)"), (4, "2 in 16 (12%)")]
)
def test_ending_a_turn_in_danger_gives_the_odds_of_the_other_sides_roll(detonator, odds):
    position = situation(*APART, bombs={"a1": "e"}, dice=[4, 3], detonator=detonator)
    risk = f"bob's roll could blast you on b1: the odds are {odds}."
    assert scene_after(position, "e").warning == risk
    assert question(scene_after(position, "e")) == {"end": f"{risk} End your turn anyway?"}
    assert not question(scene_after(position, "s"))


def test_danger_that_no_roll_can_set_off_is_no_cause_to_ask():
    scene = scene_after(situation(*APART, bombs={"a1": "e"}, dice=[4, 3], detonator=5))
    assert not question(scene) and not scene.warning


@pytest.mark.parametrize(("alive", "odds"), [(True, "15%"), (False, "2%")])
def test_in_teams_the_odds_count_every_roll_before_ones_next_turn(alive, odds):
    position = situation(*APART, player("c3"), player("d4", alive=alive), bombs={"a1": "e"})
    assert scene_after(position).warning.endswith(f"before your next turn: the chance is {odds}.")


def test_someone_who_is_out_or_shut_in_is_told():
    position = situation(
        player("a1"), player("b1"), player("c3", alive=False), player("e5"), spikes=["a2"]
    )
    assert [scene_after(position, seat=seat).warning for seat in (0, 1, 2, None)] == [
        "You are shut in: every way out is blocked.",
        "",
        "You are out. Your partner ann plays on for you both.",
        "",
    ]
    assert [position.is_out(seat) for seat in range(4)] == [False, False, True, False]


@pytest.mark.parametrize(
    ("moves", "story"),
    [
        ("end roll:1,1", "ann stayed on a1."),
        ("e e", "ann walked a1-b1-c1 and got 2 bombs."),
        ("e e e e", "ann walked a1-b1-c1-d1-e1 and got 2 bombs and 2 spikes."),
        (
            "e e e+bomb:c e+bomb:n+spike end roll:1,1",
            "ann walked a1-b1-c1-d1-e1, got 2 bombs and 2 spikes, laid 2 bombs and a spike"
            " and took a coin.",
        ),
        ("e end roll:1,1 n", "bob walked e5-e4."),
    ],
)
def test_a_turn_is_told_as_one_account(moves, story):
    position = situation(player("a1"), player("e5"), cards=STOCKED, coins=["e1"])
    assert scene_after(position, moves, seat=1).story == story


@pytest.mark.parametrize(
    ("bombs", "story"),
    [
        ({}, "The detonator ran out, but no bomb was laid."),
        ({"a5": "s"}, "BOOM! The blast hit a card. Nobody was hurt."),
        ({"e1": "s"}, "BOOM! The blast hit 3 cards, a spike and a coin. Nobody was hurt."),
        ({"b2": "w"}, "BOOM! The blast hit 2 cards. bob is out: a bomb on b2 hit them on a2."),
        (
            {"a3": "n"},
            "BOOM! The blast hit 3 cards. You are out: a bomb on a3 hit you on a1."
            " bob is out: a bomb on a3 hit them on a2.",
        ),
    ],
)
def test_a_blast_is_told(bombs, story):
    position = before_blast(
        player("a1"), player("a2"), cards=STOCKED, coins=["e1"], spikes=["e2"], bombs=bombs
    )
    assert scene_after(position, "end").story == f"ann stayed on a1. {story}"


def test_a_game_opens_with_its_aim_and_the_name_of_a_fair_board():
    name, cards = next(iter(FAIR_BOARDS.items()))
    story = scene_after(GAME.start(setup="fair"), f"deal:{cards} roll:1,1").story
    assert story.startswith(f"Board: {name}. Catch the other side")


@pytest.mark.parametrize(
    ("hand", "points", "advice"),
    [
        ({}, 2, "Step with e (east), s (south); finish with end."),
        ({"bombs": 1}, 2, "Step with e, s, then end. To lay: e bomb c (or n/e/s/w)."),
        ({"spikes": 1}, 2, "Step with e, s, then end. To lay: e spike."),
        ({"bombs": 1}, 0, "You can't step any further: type end."),
    ],
)
def test_the_advice_fits_the_hand(hand, points, advice):
    position = situation(player("a1", **hand), player("e5"), points=points)
    assert scene_after(position).advice == advice


def test_a_bomb_choice_previews_what_it_would_hit():
    scene = scene_after(situation(player("a1", bombs=1), player("e5")))
    previews = {choice.move: list(choice.preview) for choice in scene.choices}
    assert (previews["e"], previews["e+bomb:c"]) == ([], ["a1", "b2"])


def test_the_buttons_name_the_card_that_is_left():
    scene = scene_after(situation(player("b2", bombs=1, spikes=1), player("e5")))
    taps = {choice.move: choice.taps for choice in scene.choices}
    assert taps["s"] == ("b3", "Just step")
    assert taps["s+spike"] == ("b3", "Spike on b2")
    assert taps["s+bomb:e"] == ("b3", "Bomb on b2", "East")
    assert taps["s+bomb:n+spike"] == ("b3", "Both on b2", "North")


def test_every_card_in_range_can_be_tapped():
    position = situation(player("a1"), player("b2"), dice=[2, 1])
    assert sorted(scene_after(position).shortcuts) == ["a3", "a4", "b3", "c1", "c2", "d1"]
    assert not scene_after(position, seat=1).shortcuts


def shown(scene, square):
    cell = cells(scene)[square]
    return cell.label, [mark.label for mark in cell.marks]


def test_the_end_shows_the_board_as_the_last_blast_found_it():
    scene = scene_after(before_blast(*APART, bombs={"c5": "e"}), "end deal:cbs")
    assert shown(scene, "c5") == ("rough ground", ["east bomb"])
    assert shown(scene, "e5") == ("rough ground", ["bob", "hit by the blast"])
    assert highlighted(scene, "danger") == "c5 d5 e5"


def test_a_game_that_goes_on_shows_where_the_bombs_and_victims_were_until_the_next_move():
    position = before_blast(*APART, player("c3"), player("d3"), bombs={"a1": "e"})
    scene = scene_after(position, "e end deal:rrr roll:1,1")
    assert shown(scene, "a1") == ("rough ground", ["a bomb went off here"])
    assert shown(scene, "b1") == ("rough ground", ["ann, who is out"])
    assert shown(scene_after(position, "e end deal:rrr roll:1,1 n"), "b1") == ("rough ground", [])


@pytest.mark.parametrize("seed", range(6))
def test_only_the_mover_gets_choices_and_each_line_fits_a_terminal(seed):
    rng = Random(seed)
    for history in random_game(seed):
        position = history.position
        names = NAMES[: len(seen(position)["players"])]
        seat = rng.choice([None, *range(len(names))])
        scene = history.scene(seat, names)
        expected = position.legal() if seat == position.to_move else []
        assert [choice.move for choice in scene.choices] == expected
        assert len(scene.advice) <= 76
        warning = scene.warning.removeprefix("You are shut in: every way out is blocked. ")
        if seen(history.position)["rounds"] > 1:  # the last blast's announcement takes a line more
            assert len(warning) <= 76


def test_the_end_of_a_turn_is_heard_with_all_that_follows_it():
    position = before_blast(*APART, cards="ncnnn nnnnn nnnnn nnnnr rrrrr", coins=["b1"])
    assert not scene_after(position, "e").sounds
    scene = scene_after(position, "e end roll:2,2")
    assert list(scene.sounds) == ["coin", "blast", "dice"]  # although no bomb was laid
    items = {item.label: item for item in scene.panels[0].items}
    assert (items["Dice"].highlight, tuple(items["Detonator"].gauge)) == ("changed", (6, 6))


def test_the_last_blast_is_announced_with_what_it_decides():
    richer = player("a1", coins=2), player("e5", coins=1)
    for seat in (0, 1, None):
        assert (
            "ann wins on coins, 2 to 1"
            in scene_after(situation(*richer, rounds=1), "", seat).warning
        )
    assert "draw" in scene_after(before_blast(*APART, rounds=1)).warning
    assert "the last" not in scene_after(before_blast(*APART, rounds=2)).warning


def test_a_player_with_a_bomb_is_told_why_it_cannot_be_laid():
    position = before_blast(player("a1", bombs=1), player("e5"))
    assert "no bomb may be laid" in scene_after(position).warning
    assert "no bomb may be laid" not in scene_after(position, seat=1).warning


def test_partners_share_a_colour():
    scene = scene_after(situation(*map(player, ["a1", "b1", "c1", "d1"])))
    roles = [cells(scene)[name].marks[0].role for name in ("a1", "b1", "c1", "d1")]
    assert roles == list(scene.seat_roles) == ["seat0", "seat1", "seat0", "seat1"]
