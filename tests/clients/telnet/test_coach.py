"""Lessons, puzzles and reviews in a terminal."""

import re

import pytest

from kaboard import load_game
from tests.clients.telnet.people import Person
from tests.clients.telnet.screens import AtScreen
from tests.support.window import LEFT, RIGHT


def after_jobs(local_hub, person, line):
    screen = person.type(line)
    while local_hub.runtime.searches:
        job, result = local_hub.runtime.searches.pop(0)
        result.resolve(job.work(lambda: False, *job.arguments))
        screen += person.look()
    return " ".join(screen.split())


@pytest.mark.parametrize("game", ["boomboom", "detonator"])
def test_every_lesson_fits_the_screen_and_leads_to_the_next(local_hub, game):
    ann = Person(local_hub, "ann")
    screen = ann.type(f"learn {game}")
    for lesson in load_game(game).lessons:
        assert lesson.title in screen
        praised = ann.type(" ".join(lesson.answer))
        assert "Press Enter to go on." in praised
        for lines in (screen.splitlines(), praised.splitlines()):
            assert len(lines) <= 24 and max(map(len, lines)) < 80
        screen = ann.type("")
    assert "That was the last lesson." in screen
    assert ann.type("progress").count("done") == len(load_game(game).lessons)


def test_a_learner_who_goes_wrong_is_helped(local_hub):
    ann = Person(local_hub, "ann", "learn 3")
    assert "Stuck? Type hint" in ann.type("what")
    assert "Press Enter to try again" in ann.type("a1")
    assert "Pick your piece on b2" in ann.type("")
    assert "explode b2. To do that, type: b2" in ann.type("hint")
    assert "learn GAME" in ann.type("help")
    assert "Boom!" in ann.type("B2")
    ann.type("new boomboom vs me")
    assert "placed a piece on b2" in ann.type("b2")


def test_a_puzzle_is_solved_and_the_next_is_offered(local_hub):
    ann = Person(local_hub, "ann")
    assert "Puzzle 1 of 260. You are" in ann.type("puzzle")
    move = after_jobs(local_hub, ann, "hint").partition("type:")[2].split()[0]
    assert "Solved!" in after_jobs(local_hub, ann, move)
    assert "Puzzle 2 of 260" in ann.type("leave", "puzzle Boom-boom")


def test_a_review_leads_to_another_try(local_hub):
    ann = Person(local_hub, "ann", "new boomboom size=4 vs me", "b2", "d4")
    assert "only a game that is over" in ann.type("review")
    assert "or review" in ann.type("a1", "d4", "d1", "c3")
    screen = after_jobs(local_hub, ann, "review")
    assert "The game turned at move 3" in screen and "retry 1 2" in screen
    ann.type("replay 1 2", "retry vs easy")
    assert "easy has no move left" in ann.type("b2")


def advised(person):
    """The squares of a small board that are marked on a person's screen."""
    rows = enumerate(person.look().splitlines())
    return [
        f"{'abcdefgh'[it.start() // 3]}{n}" for n, row in rows for it in re.finditer(r">\S<", row)
    ]


def test_a_replay_shows_the_reviews_verdicts_and_its_better_move(local_hub):
    ann = AtScreen(
        local_hub, "ann", "new boomboom size=4 vs me", "b2", "d4", "a1", "d4", "d1", "c3"
    )
    after_jobs(local_hub, ann, "review")
    text = " ".join(ann.type("replay 1 2").split())
    assert advised(ann) and f"explode {advised(ann)[0]}" in text.partition("Next is move 3:")[2]
    ann.press(LEFT)
    assert "Next is move 2:" in ann.look()
    ann.press(RIGHT * 2)
    assert "Next is move 4:" in ann.look()


@pytest.mark.parametrize("start", ["learn 3", "new boomboom size=4 vs me"])
def test_a_hint_is_marked_on_the_board_until_the_next_move(local_hub, start):
    ann = AtScreen(local_hub, "ann", start)
    move = after_jobs(local_hub, ann, "hint").partition("that, type:")[2].split()[0]
    assert advised(ann) == [move]
    ann.type(move)
    assert advised(ann) == []


def test_a_failed_try_can_be_stepped_back(local_hub):
    ann = Person(local_hub, "ann", "learn 3")
    assert "back" in ann.type("a1")
    assert "Boom!" in ann.type("back", "b2")
