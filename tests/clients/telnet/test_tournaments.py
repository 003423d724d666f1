import re
from pathlib import Path

from tests.clients.telnet.people import Person
from tests.support.playing import SHORT_GAME

MANUAL = (Path(__file__).parents[3] / "docs/tournaments.md").read_text("utf-8")


def look(local_hub, *people):
    local_hub.pass_time(1)
    return [" ".join(person.look().split()) for person in people]


def test_the_manuals_example(local_hub):
    ann = Person(local_hub, "ann")
    lines = re.search("```text\n(.*?)```", MANUAL, re.DOTALL)[1].splitlines()
    screen = ann.type(*lines)
    assert "Friday club: round 1 of 3." in screen and "Sorry" not in screen
    tournament = local_hub.admin("tournament", tournament=1)
    assert (tournament["options"], tournament["clock"]) == ({"size": 6}, "3+2")


def test_people_are_brought_to_their_games_and_told_whom_they_wait_for(local_hub):
    people = {name: Person(local_hub, name) for name in ("ann", "bob", "cy")}
    ann, bob, cy = people.values()
    ann.type("organise boomboom size=4 1 round")
    assert "To play, type: enter 1" in look(local_hub, bob)[0]
    assert "enter 1" in Person(local_hub, "di").greeting
    assert "1 round, not started yet" in bob.type("standings 1")
    for person in people.values():
        assert "You are in." in person.type("enter")
    assert "only the tournament's organiser" in bob.type("tournament start")
    ann.type("tournament start")
    first, second, resting = look(local_hub, bob, ann, cy)
    assert "your game has begun" in first and "your game has begun" in second
    assert "You have a bye this round. Waiting for bob - ann. To look on, type: watch 1" in resting
    for ply, move in enumerate(SHORT_GAME):
        last = (bob, ann)[ply % 2].type(move)
    assert "Game over" in last and "rematch" not in last
    assert all(re.search(r"finished.*2\. bob 1 .*3\. ann 0", it) for it in look(local_hub, ann, cy))
    ann.type("tournament correct 1 draw")
    assert "0.5-0.5 (corrected)" in cy.type("pairings")
    assert "Buchholz: 0.5 = 0.5 (ann)" in cy.type("standings BOB")


def test_a_no_show_is_told_how_to_come_back(local_hub):
    ann, bob = Person(local_hub, "ann"), Person(local_hub, "bob")
    ann.type("organise boomboom rolling, 20 minutes", "enter")
    bob.type("enter 1")
    ann.type("tournament start")
    local_hub.pass_time(45)
    idler, winner = look(local_hub, bob, ann)
    assert "To go on, type: enter 1" in idler
    assert "Meanwhile you can type: new boomboom vs easy" in winner
    bob.type("enter")
    local_hub.pass_time(3)
    assert "your game has begun" in look(local_hub, bob)[0]


def test_nobody_is_invited_to_a_tournament_that_is_over(local_hub):
    ann, bob = Person(local_hub, "ann"), Person(local_hub, "bob")
    ann.type("organise boomboom", "tournament end")
    assert "enter 1" not in look(local_hub, bob)[0]
