"""Moves as people type them."""

import pytest

from kaboard import IllegalMove
from kaboard.records.history import History
from kaboard_detonator.board import NAMES
from kaboard_kit import check_game
from tests.plugins.detonator.support import GAME, player, situation

START = History(situation(player("b2", bombs=5, spikes=5), player("e5")))


def moves_in(line):
    history, index, words = START, 0, line.split()
    while index < len(words):
        history, index = history.play_words(words, index)
    return " ".join(step.move for step in history.steps())


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("east", "e"),
        ("RIGHT Down left up", "e s w n"),
        ("e e s", "e e s"),
        ("e, e, s, done", "e e s end"),
        ("e bomb c", "e+bomb:c"),
        ("e bomb centre spike", "e+bomb:c+spike"),
        ("e spike bomb Center", "e+bomb:c+spike"),
        ("e spike s", "e+spike s"),
        ("e bomb s", "e+bomb:s"),
        ("e bomb s s", "e+bomb:s s"),
        ("E+BOMB:N+Spike end", "e+bomb:n+spike end"),
        ("e + bomb : n + spike", "e+bomb:n+spike"),
        ("e +spike", "e+spike"),
        ("C2 c3 bomb w", "e s+bomb:w"),
        ("D2, d1 bomb c end", "e e n+bomb:c end"),
        ("DONE Roll:3,1", "end roll:3,1"),
    ],
)
def test_loose_spellings(line, moves):
    assert moves_in(line) == moves


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("e bomb", "say where the bomb goes"),
        ("e bomb end", "say where the bomb goes"),
        ("e bomb spike", "say where the bomb goes"),
        ("bomb c", "step first: e bomb c"),
        ("spike", "step first: e spike"),
        ("e spike spike", "only one spike"),
        ("e bomb c bomb n", "only one bomb"),
        ("e+coin", "a bomb or a spike, not 'coin'"),
        ("ees", "put a space between steps: e e s"),
        ("e5", "another player is on e5"),
        ("e e e n a5", "the walk to a5 costs 9, and you have 4"),
        ("b2", "you are on b2 already"),
        ("c", "'c' is not a move"),
        ("+", "is not a move"),
        ("\x1b[2J" + "x" * 999, r"^'\\x1b.{0,80}$"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(line, reason):
    with pytest.raises(IllegalMove, match=reason):
        moves_in(line)


@pytest.mark.parametrize(
    ("cards", "moves"),
    [
        ("nrnnn nnnnn nnnnn nnnnr rrrrr", ["s", "e"]),
        ("nnnnn bnnnn nnnnn nnnnr rrrrr", ["s", "e"]),
        ("nnnnn rnnnn nnnnn nnnnr rrrrr", ["e", "s"]),
    ],
)
def test_a_far_card_is_reached_the_cheapest_way_and_past_a_box_if_that_is_free(cards, moves):
    assert situation(player("a1"), player("e5"), cards=cards).shortcut("b2") == moves


def test_a_card_that_is_walled_off_is_refused():
    with pytest.raises(IllegalMove, match="every way to c3 is blocked"):
        situation(player("a1"), player("b1"), spikes=["a2"]).shortcut("c3")


def test_a_step_can_be_taken_back_until_the_turn_ends():
    assert not START.can_take_back() and START.play("e+bomb:c").can_take_back()
    ended = START.play("e").play("end")
    assert not ended.can_take_back() and not ended.play("roll:1,1").can_take_back()


def test_the_kit_finds_a_shortcut_that_cannot_be_played(monkeypatch):
    def too_long(position, word):
        return ["end", "e"] if word in NAMES else []

    monkeypatch.setattr(type(START.position), "shortcut", too_long)
    with pytest.raises(AssertionError, match=r"The shortcut '..' has 'e'"):
        check_game(GAME)
