"""Chess and go, as they are played in the page."""

import pytest

from tests.clients.kit.tools import need_extra
from tests.support.playing import move

need_extra("openspiel", "pyspiel")


@pytest.fixture
def sit_down(hub, visit):
    """Seats ann, at a browser, after moves that clients have played. Gives bob's client too."""

    def start(game, moves="", options=None, **device):
        first, bob = hub.client("ann"), hub.client("bob")
        table = first.create(game, options=options)["table"]
        bob.join(table)
        for ply, each in enumerate(moves.split()):
            move((first, bob)[ply % 2], table, each)
        ann = visit(**device)
        ann.fill("Your name", "ann")
        ann.press("Let’s go")
        ann.fill("Your password or code", first.welcome["secret"])
        ann.sign_in("ann")
        ann.go(f"#table/{table}")
        return ann, bob, table

    return start


def drag(person, start, end):
    """By a real touch if the device has a touch screen."""
    person.cell(start).and_(person.page.locator(".movable")).wait_for()
    boxes = [person.cell(name).bounding_box() for name in (start, end)]
    one, other = ({"x": b["x"] + b["width"] / 2, "y": b["y"] + b["height"] / 2} for b in boxes)
    if person.page.evaluate("navigator.maxTouchPoints"):
        screen = person.page.context.new_cdp_session(person.page)
        for kind, points in (("Start", [one]), ("Move", [other]), ("End", [])):
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    else:
        person.cell(start).drag_to(person.cell(end))


@pytest.mark.parametrize("phone", [False, True])
def test_a_piece_is_dragged_or_tapped_only_to_where_it_can_go(sit_down, phone):
    ann, bob, table = sit_down("chess", phone=phone)
    ann.play("g1")
    ann.tap("g3")
    ann.sees("The white knight on g1 can’t go to g3.")
    drag(ann, "b1", "d2")
    ann.sees("The white knight on b1 can’t go to d2.")
    assert ann.page.locator(".carried").count() == 0
    drag(ann, "e2", "e4")
    ann.reaches(ply=1)
    move(bob, table, "e5")
    ann.play("g1")
    ann.play("f3")
    ann.sees_cell("f3", "white knight, last move")


def test_a_promotion_is_chosen_by_picture(sit_down):
    ann, _, _ = sit_down("chess", "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6", phone=True)
    drag(ann, "b7", "a8")
    assert ann.button("knight").locator("img").get_attribute("src").endswith("white-knight.svg")
    ann.check_view()
    ann.press("Back")
    assert ann.page.locator(".carried").count() == 0
    drag(ann, "b7", "b8")
    ann.press("knight")
    ann.sees_cell("b8", "white knight, last move")


def test_dead_stones_are_tapped_and_agreed(sit_down):
    moves = "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 pass a3 pass pass"
    ann, bob, table = sit_down("go", moves, {"size": 5, "komi": "0.5", "scoring": "agreed"})
    ann.play("a3")
    ann.sees("As marked: Black is ahead by 4.5 points.")
    ann.check_view()
    ann.press("Agree")
    ann.reaches(ply=16)
    move(bob, table, "agree")
    ann.sees("You win!")


def test_the_moves_are_listed_and_saved_as_pgn(sit_down):
    ann, bob, table = sit_down("chess", "e4 e5 Nf3", phone=True)
    listed = ann.page.get_by_role("list", name="Moves so far")
    ann.sees("White · you")
    ann.reaches(ply=3)
    move(bob, table, "Nc6")
    ann.page.get_by_text("What happened").scroll_into_view_if_needed()
    listed.get_by_text("Nc6").wait_for()
    assert listed.get_by_role("listitem").all_text_contents() == ["e4e5", "Nf3Nc6"]
    bob.resign(table)
    ann.press("e5")
    ann.sees_cell("f3", "empty")
    ann.check_view()
    with ann.page.expect_download() as saved:
        ann.use_tool("Save .pgn")
    assert saved.value.suggested_filename == f"chess-{table}.pgn"
    assert "1. e4 e5 2. Nf3 Nc6 {bob resigned.} 1-0" in saved.value.path().read_text()
