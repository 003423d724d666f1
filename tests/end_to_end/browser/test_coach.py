"""Lessons, puzzles and a review, by touch on a phone."""


def test_a_lesson_is_missed_and_passed_and_a_puzzle_solved_with_a_hint(visit):
    ann = visit("ann", phone=True)
    ann.touch(ann.game("Boom-boom").get_by_role("link", name="Learn"))
    ann.follow("Explode your own piece")
    ann.tap("d4")
    ann.sees("touches o's piece")
    ann.play("a1")
    ann.sees("Not quite.")
    ann.press("Step back")
    ann.play("b2")
    ann.press("Play it")
    ann.sees("Boom!")
    ann.check_view()
    ann.follow("All lessons and puzzles")
    ann.page.reload()
    ann.page.get_by_role("link", name="Explode your own piece, solved").wait_for()
    ann.follow("Next puzzle")
    ann.press("Hint")
    ann.press("Play it")
    ann.sees("Solved!")


def test_a_review_shows_the_better_move_and_plays_on_from_it(visit, hub):
    bob = hub.client("bob")
    table = bob.create("boomboom", {"size": 4}, opponents=["me"])["table"]
    for move in ["b2", "d4", "a1", "d4", "d1", "c3"]:
        bob.move(table, bob.state(table)["revision"], move)
    ann = visit("ann", f"#table/{table}", phone=True)
    ann.follow("Review")
    ann.sees("The game turned at move 3")
    ann.sees("Better was to explode b2")
    assert ann.marked("chosen") == {"b2"}
    ann.check_view()
    ann.press("Play on from here")
    ann.play("b2")
    ann.press("Play it")
    ann.sees("medium has no move left")
