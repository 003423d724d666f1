"""Lessons, puzzles and proofs."""

from random import Random

import pytest

from kaboard.coach.practice import attempt
from kaboard.coach.review import review
from kaboard.records.history import History
from tests.plugins.detonator.support import GAME, before_blast, level, play, player, situation

LESSONS = {lesson.name: lesson for lesson in GAME.lessons}
SOLVER = GAME.solver({}, 1)


def status(exercise, moves):
    return attempt(GAME, exercise, moves, bool, hint=False).status


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_is_player_ones_and_takes_more_than_ending_the_turn(lesson):
    assert attempt(GAME, lesson, [], bool, hint=False).seat == 0
    assert (status(lesson, lesson.answer), status(lesson, ["end"])) == ("solved", "failed")


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("walk", "e s e"),
        ("box", "e s end"),
        ("bomb", "e+bomb:e end"),
        ("blast", "e end"),
        ("warning", "e s end"),
        ("spike", "e end"),
        ("trap", "e e+bomb:w end"),
    ],
)
def test_a_near_miss_does_not_pass(name, moves):
    assert status(LESSONS[name], moves.split()) != "solved"


def test_a_hint_goes_on_from_the_learners_own_steps():
    moves = ["s"]  # the lesson's own answer starts east
    while (found := attempt(GAME, LESSONS["walk"], moves, bool, hint=True)).status == "trying":
        moves.append(found.hint)
    assert (found.status, moves) == ("solved", ["s", "e", "e", "end"])
    lost = attempt(GAME, LESSONS["walk"], ["s", "s"], bool, hint=True)
    assert lost.hint is None and "Step back" in lost.hint_text


def test_a_turn_is_advised_in_words():
    position = situation(player("a1", bombs=1), player("e5"), dice=[2, 2])
    assert position.describe_turn(["e", "s+bomb:e", "end"]) == (
        "walk to b2, leave a bomb pointing east on b1 and end the turn out of the bombs' reach"
    )


def test_what_a_turn_collects_is_added_up():
    at_a_box = play(GAME.start(), f"deal:bb{'n' * 16}{'r' * 7} roll:2,2")
    assert at_a_box.describe_turn(["e", "e"]) == "walk to c1 and collect 4 bombs"


def start_of(puzzle):
    return play(GAME.start(**puzzle.options), " ".join(puzzle.moves))


@pytest.mark.parametrize("puzzle", [p for p in GAME.puzzles() if p.goal is None])
def test_a_blast_can_win_an_escape_puzzle_but_not_by_standing_still(puzzle):
    start = start_of(puzzle)
    ends = [History(end).play_chance(Random(0)).position for _, end in start.turn_ends(25)]
    assert ends[0].result.winners == ()
    assert (start.to_move,) in [end.result.winners for end in ends]


@pytest.mark.parametrize("puzzle", [p for p in GAME.puzzles() if p.goal])
def test_standing_still_wins_after_a_trap_puzzles_answer(puzzle):
    assert (status(puzzle, puzzle.answer), status(puzzle, ["end"])) == ("solved", "failed")
    start, rng = start_of(puzzle), Random(1)
    history = History(play(start, " ".join(puzzle.answer))).play_chance(rng)
    while history.to_move is not None:
        waits = history.to_move == start.to_move
        (move,) = ["end"] if waits else level("medium")(history.position, rng)
        history = history.play(move).play_chance(rng)
    assert history.position.result.winners == (start.to_move,)


@pytest.mark.parametrize(
    ("hunter", "prey", "wins"),
    [
        (player("e5"), player("a1"), True),
        (player("e5"), player("a1", bombs=1), True),
        (player("d1"), player("a1", bombs=1), None),  # a bomb on b1 would reach d1
        (player("b1"), player("a1"), None),  # in the blast too
        (player("e5"), player("c3"), None),
    ],
)
def test_a_trap_is_a_win_but_not_within_any_number_of_turns(hunter, prey, wins):
    pen = situation(hunter, prey, bombs={"b1": "w"}, spikes=["a2", "b2", "c1"]).play("end")
    assert SOLVER.forces_win(pen, 0, bool) is wins
    assert SOLVER.forces_win(pen, 0, bool, turns=9) is False


@pytest.mark.parametrize(
    ("bombs", "answers"),
    [
        ({"a1": "e", "e3": "s"}, (True, False)),
        ({"a1": "es", "b2": "es", "b1": "e", "a3": "s"}, (False, True)),
        ({"a1": "e"}, (None, None)),
    ],
)
def test_this_turns_blast_is_solved_where_it_decides(bombs, answers):
    position = before_blast(player("a1"), player("e5"), bombs=bombs, dice=[1, 2])
    assert tuple(SOLVER.forces_win(position, seat, bool) for seat in (0, 1)) == answers


def test_a_review_blames_the_turn_that_ended_on_a_bomb():
    history = History(GAME.start(start_bombs=1, board="any"))
    moves = "deal:nnnnnnnnnnnnnnrrnnrrrrnrr roll:4,1 e e+bomb:e s end roll:3,1 s s end"
    for move in f"{moves} roll:1,1 n end roll:2,1 end deal:rrr".split():
        history = history.play(move)
    found = review(GAME, {"players": 2}, history, seconds=60)
    assert history.moves()[found.turning_point - 1] in ("n", "end") and found.turning_point > 11


def test_a_hint_takes_no_detour():
    position = before_blast(player("a2"), player("e5"), bombs={"a2": "c"}, dice=[4, 3])
    moves = position.plan_turn("medium", bool, Random(0))
    end = play(position, " ".join(moves[:-1])).state.mover.at
    assert len(moves) - 1 == abs(end % 5 - 0) + abs(end // 5 - 1)
