"""Lessons and puzzles, as a learner meets them."""

import pytest

from kaboard import IllegalMove, load_game
from kaboard.api import Puzzle
from kaboard.api.option import stored_options
from kaboard.coach.practice import OutOfTime, attempt, key_of, replayed
from kaboard.coach.timing import never

BOOMBOOM = load_game("boomboom")
GAMES = [BOOMBOOM, load_game("detonator")]
WIN_IN_TWO = Puzzle({"size": 5}, ["b2", "d1", "a5", "e2"], 2)


def tried(exercise, words, game=BOOMBOOM):
    return attempt(game, exercise, words.split(), never, hint=True)


def reached(found):
    return replayed(BOOMBOOM.start(size=5), found.played).position


def follow_hints(game, exercise):
    found = tried(exercise, "", game)
    while found.status == "trying":
        found = tried(exercise, " ".join([*found.moves, found.hint]), game)
    return found


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_hints_lead_through_every_lesson_and_some_puzzles(game):
    for exercise in [*game.lessons, *game.puzzles()[:120:20]]:
        assert follow_hints(game, exercise).status == "solved"
    keys = [key_of(exercise) for exercise in [*game.lessons, *game.puzzles()]]
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_wrong_move_of_a_lesson_is_told_what_went_wrong(game):
    for lesson in game.lessons:
        options = stored_options(game.options, lesson.options)
        start = replayed(game.setup(options), lesson.moves).position
        for found in (tried(lesson, move, game) for move in start.legal()):
            if found.status == "failed":
                assert lesson.text not in found.text and "You chose" not in found.text


def test_a_missed_goal_shows_the_reply_that_refutes_it():
    lessons = {lesson.name: lesson for lesson in BOOMBOOM.lessons}
    missed, explode = tried(lessons["safe"], "d4"), lessons["explode"]
    assert (missed.status, missed.text) == (
        "failed",
        "Not quite. Now o can explode d2 and flip 1 piece.",
    )
    assert tried(explode, "Boom B2").text == explode.praise


@pytest.mark.parametrize("first", ["b2", "d4"])
def test_any_forced_win_is_accepted_and_answered(first):
    found = tried(WIN_IN_TWO, first)
    assert (found.status, found.text) == ("trying", "Good. Now win this turn.")
    assert (len(found.played), reached(found).to_move) == (6, found.seat)
    assert reached(tried(WIN_IN_TWO, f"{first} {found.hint}")).result.winners == (0,)


def test_a_slower_win_fails_and_is_shown_the_defence():
    found = tried(WIN_IN_TWO, "c4")
    assert found.status == "failed" and found.played[-1] in found.text
    position = reached(found)
    assert position.to_move == 0 and not any(position.play(m).result for m in position.legal())
    with pytest.raises(IllegalMove, match="this try is over"):
        tried(WIN_IN_TWO, "c4 b2")


def test_a_solver_that_is_stopped_fails_nobody():
    with pytest.raises(OutOfTime):
        attempt(BOOMBOOM, Puzzle({"size": 12}, [], 30), ["f6"], lambda: True, hint=False)
