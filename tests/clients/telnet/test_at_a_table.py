import re

import pytest

from kaboard.api import Item, Panel, Scene
from kaboard_telnet.conversation import PATIENCE_SECONDS
from tests.clients.telnet.people import Person, at_one_table
from tests.support.playing import SHORT_GAME
from tests.support.plugins.duel_game import DuelPosition


def screens(text):
    return text.count("Table 1: ")


def test_the_board_redraws_once_when_the_other_side_moves(local_hub):
    ann, bob = at_one_table(local_hub)
    mine, theirs = ann.type("B3"), bob.look()
    assert screens(mine) == screens(theirs) == 1
    assert "Waiting for bob (o)" in mine
    assert "3  . [x] .  ." in theirs
    assert "Your turn, bob (o)" in theirs
    assert "Your turn, bob (o)" in bob.type("")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("c3", "Sorry, c3 touches x's piece on b3.\n"),
        ("resgin", "Did you mean resign?"),
        ("moves", "You can play:  a1  b1  c1  d1  d2  d3  d4\n"),
        ("move", "say which move"),
        ("move d1", "bob placed a piece on d1"),
        ("d1 d4", "Sorry, "),
        ("decline", "nobody is asking"),
        ("rematch", "after the game is over"),
    ],
)
def test_answers_at_a_table(local_hub, line, answer):
    ann, bob = at_one_table(local_hub)
    ann.type("b3")
    bob.look()
    assert answer in bob.type(line)


def test_the_end_and_a_rematch(local_hub):
    ann, bob = at_one_table(local_hub)
    for ply, move in enumerate(SHORT_GAME):
        (ann, bob)[ply % 2].type(move)
    assert "ann (x) wins!" in " ".join(bob.look().split())
    assert "Waiting for bob" in ann.type("rematch", "say again?")
    assert "ann asks for a rematch" in (heard := bob.look()) and "type: join 2" in heard
    assert "<ann> again?" in heard
    assert "Your turn, bob (x)" in bob.type("rematch")
    assert "Waiting for bob (x) to move" in ann.look()


def test_a_rematch_can_be_called_off(local_hub):
    ann, bob = at_one_table(local_hub)
    assert "resigned" in ann.type("resign", "rematch", "leave 2", "board")
    assert "Nothing is waiting" in bob.type("inbox")


def test_a_win_against_the_computer_leads_to_its_next_level(local_hub):
    *start, last = SHORT_GAME
    ann = Person(local_hub, "ann", f"new boomboom size=4 5+3 vs random after {' '.join(start)}")
    assert "Type rematch easy" in " ".join(ann.type(last).split())
    assert "ann (x) 5:00, easy (o) 5:00" in ann.type("rematch easy")


def test_undo_is_declined_and_then_agreed(local_hub):
    ann, bob = at_one_table(local_hub)
    assert "You have asked" in ann.type("b3", "undo")
    assert "Still to agree to the undo: bob" in ann.type("undo")
    assert "ann asks to take back a turn. Type undo to agree, or decline." in bob.look()
    bob.type("decline")
    assert "There will be no undo" in ann.look()
    bob.type("d1", "undo")
    ann.type("undo")
    screen = bob.look()
    assert "taken back" in screen
    assert "Your turn" in screen


def test_clocks_are_shown_and_run_out(local_hub):
    ann, bob = at_one_table(local_hub, "boomboom 1+0")
    ann.type("d4")
    local_hub.pass_time(15)
    assert "ann (x) 1:00, bob (o) 0:45" in bob.type("board")
    local_hub.pass_time(50)
    assert "Game over." in ann.look()


def test_a_game_is_claimed_from_someone_who_has_gone(local_hub):
    ann, bob = at_one_table(local_hub)
    bob.drop()
    local_hub.pass_time(1)
    assert "you can claim in" in ann.type("claim")
    local_hub.pass_time(local_hub.settings.limits.claim_seconds + 1)
    assert "Game over." in ann.type("claim")


def test_another_table_is_mentioned_but_does_not_take_the_view(local_hub):
    ann, bob = at_one_table(local_hub)
    ann.type("b3", "new boomboom vs me")
    bob.type("d1", "undo")
    news = ann.look()
    assert "Table 1: Your turn, ann (x). To go there, type: table 1" in news
    assert "bob asks to take back" in news
    assert "Type undo" not in news
    assert "Table 2: " in ann.type("h8")
    assert "It is your turn at table 1" in ann.type("")
    assert "Type undo to agree" in ann.type("table 1")


def test_a_table_that_starts_comes_into_view_if_nothing_else_is_on(local_hub):
    ann = Person(local_hub, "ann", "new boomboom", "new duel")
    Person(local_hub, "bob", "join 1")
    assert "Your turn, ann (x)" in ann.look()


def test_leaving(local_hub):
    ann, bob = at_one_table(local_hub)
    cy = Person(local_hub, "cy", "watch 1")
    assert "no seat" in cy.type("b3")
    assert "Your seat is kept" in bob.type("leave")
    assert cy.type("leave") == "You have left table 1.\n> "
    ann.type("b3")
    assert cy.look() == ""
    assert "Your turn" in bob.type("join 1")
    assert cy.type("new duel", "leave").endswith("You have left table 2.\n> ")


def test_lines_typed_ahead_wait_for_the_computer(local_hub):
    ann = Person(local_hub, "ann", "new boomboom vs easy")
    assert "You can play" not in ann.type("d4", "moves")
    local_hub.finish_searches()
    screen = ann.look()
    assert screen.index("easy placed") < screen.index("You can play")


def test_a_slow_computer_holds_a_line_up_only_for_a_while(local_hub):
    ann = Person(local_hub, "ann", "new boomboom vs hard:10s", "d4", "resign")
    ann.clock.advance(PATIENCE_SECONDS)
    assert "Game over." in ann.look()


def test_a_hint_is_a_move_that_can_be_typed(local_hub):
    ann, _ = at_one_table(local_hub)
    ann.type("hint")
    local_hub.finish_searches()
    move = ann.look().split()[-2]
    assert f"placed a piece on {move}" in ann.type(move)


def test_the_other_sides_steps_arrive_as_one_account(local_hub):
    ann, bob = at_one_table(local_hub, "detonator")
    step = ann.type("moves").split()[3]
    assert screens(ann.type(step)) == 1
    assert bob.look() == ""
    ann.type("done")
    account = bob.look()
    assert screens(account) == 1
    assert "ann walked a1-" in account


def test_a_story_that_the_computer_pushed_off_the_screen_is_told_again(local_hub):
    ann = Person(local_hub, "ann", "new detonator vs easy", "end")
    local_hub.finish_searches()
    assert "ann stayed on a1" in " ".join(ann.look().splitlines()[-24:])


def test_ending_a_turn_in_the_blast_asks_first(local_hub):
    for _ in range(30):
        ann = Person(local_hub, "ann", "new detonator start_bombs=1 vs me")
        moves = ann.type("moves").split()
        ann.type(next((move for move in moves if move.endswith("bomb:c")), "board"))
        while not re.search("The blast will hit|Game over", screen := ann.type("end")):
            if "the odds are" in screen and "yes or no" in screen:
                ann.type("yes")
        if "Game over" not in screen:
            break
        ann.drop()
    assert "The blast will hit you" in screen
    assert "Nothing was played" in ann.type("n")
    assert "You can play" in ann.type("end", "moves")
    assert "Game over" in ann.type("end", "YES")


def test_a_game_with_no_grid_shows_each_player_only_their_own_cards(local_hub):
    ann, bob = at_one_table(local_hub, "duel")
    screen = ann.type("board")
    hand = screen.partition("Type one of: ")[2].split("\n")[0].split(", ")
    assert f"hand: {', '.join(hand)}" in screen
    ann.type(hand[0].upper())
    theirs = bob.look()
    assert "ann played ?" in theirs
    assert not any(card in theirs for card in hand)


def test_a_scene_that_cannot_be_drawn_costs_only_that_picture(local_hub, monkeypatch):
    scene = Scene(panels=[Panel("", [Item("tricks", 3)])])
    monkeypatch.setattr(DuelPosition, "scene", lambda *_: scene)
    ann = Person(local_hub, "ann", "new duel vs me")
    assert "something went wrong" in ann.greeting
    assert "You can play" in ann.type("moves")


@pytest.mark.parametrize("game", ["boomboom", "detonator"])
@pytest.mark.parametrize("line", ["lol how do i play", "i don't get it!", "hi"])
def test_talk_at_a_table_is_pointed_to_say_and_help(local_hub, game, line):
    for person in at_one_table(local_hub, game):
        answer = " ".join(person.type(line).split())
        assert "put say before" in answer and "type help" in answer and "step 1" not in answer


def test_the_log_tells_the_latest_turns_or_all_of_them(local_hub):
    ann = Person(local_hub, "ann", "new boomboom size=19 vs me")
    assert "Nothing has happened" in ann.type("log")
    squares = [f"{column}{row}" for column in "acegi" for row in (1, 3, 5, 7, 9)]
    ann.type(*squares)
    latest = ann.type("log")
    assert "log all" in latest and "i9" in latest and "a1" not in latest
    assert len(latest.splitlines()) < 24
    assert re.findall(r"\b[a-s]\d\b", ann.type("LOG ALL", "")) == squares


def test_seats_under_one_marked_name_are_told_apart(local_hub):
    assert "host1 (player) 1." in Person(local_hub, "host1").type("new duel vs me")
