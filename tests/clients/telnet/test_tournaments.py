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
    assert (tournament["options"]["size"], tournament["clock"]) == (6, "3+2")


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
    game, bye = (row["players"] for row in local_hub.admin("tournament", tournament=1)["pairings"])
    first, second, resting = (people[name] for name in game + bye)
    screens = look(local_hub, first, second, resting)
    assert "your game has begun" in screens[0] and "your game has begun" in screens[1]
    assert "first move within 44 seconds" in screens[0]
    assert (
        "a bye this round. Waiting for {} v {}. To look on, type: watch 1".format(*game)
        in screens[2]
    )
    for ply, move in enumerate(SHORT_GAME):
        last = (first, second)[ply % 2].type(move)
    assert "Game over" in last and "rematch" not in last
    podium = r"finished.*2\. {} 1 .*3\. {} 0".format(*game)
    assert all(re.search(podium, it) for it in look(local_hub, second, resting))
    ann.type("tournament correct 1 draw")
    assert "0.5-0.5 (corrected)" in cy.type("pairings")
    assert f"Buchholz: 0.5 = 0.5 ({game[1]})" in cy.type(f"standings {game[0].upper()}")
    assert re.search(r"standings 1 +2027-01-\d\d +Boom-boom", cy.type("tournaments past boom"))


def test_a_pause_and_a_second_game_are_told(local_hub):
    ann, bob = Person(local_hub, "ann"), Person(local_hub, "bob")
    ann.type("organise boomboom twice", "enter")
    bob.type("enter 1")
    ann.type("tournament start")
    look(local_hub, ann, bob)
    ann.type("tournament pause")
    assert "paused" in look(local_hub, bob)[0]
    for command in ("pairings", "pairings round 1", "tables"):
        assert "paused" in (listing := bob.type(command)) and "playing" not in listing
    bob.type("new boomboom vs me")
    ann.type("tournament resume")
    assert "your game has begun" in look(local_hub, bob)[0]
    ann.type("resign", "yes")
    assert "Game 2 of 2, against ann, begins in 4 seconds." in look(local_hub, bob)[0]
    assert "removed" in ann.type("tournament remove bob")
    assert "removed" not in ann.type("tournament restore bob")


def test_the_longest_names_leave_each_entrant_one_line_and_each_game_its_result(local_hub):
    names = ["Krzysztof-Wiśniewski-Brzęczyszczykiewicz", "Oluwaseun-Adebayo-Ogunleye-Richardson"]
    cards = local_hub.admin("roster", names=names)["cards"]["cards"]
    first, second = (Person(local_hub, it["name"], it["password"]) for it in cards)
    first.type("organise boomboom 1 round", "enter")
    second.type("enter")
    first.type("tournament start")
    assert "under way" not in look(local_hub, first, second)[1]
    second.type("resign", "yes")
    look(local_hub, first, second)
    assert re.search(rf"1\. +{names[0]} +1 [ 0-9]+ you\n", first.type("standings 1"))
    assert re.search(r"table 1 +[01]-[01]", first.type("pairings 1"))


def test_a_ladder_shows_ratings_over_time_and_games_to_replay(local_hub):
    ann, bots = Person(local_hub, "ann"), [local_hub.client(name) for name in ("one", "two")]
    assert "The ladder has begun" in ann.type("organise boomboom ladder")
    for bot in bots:
        bot.stay()
    for _ in range(2):
        bots[1].resign(bots[1].next_game(1)["table"])
    assert re.search(r"1\. +one +1\d\d\d \+/-\d+ +2\n", ann.type("standings").replace("\r", ""))
    history = ann.type("standings two")
    assert history.count("*") == 2 and re.search(r"replay 2 .* lost to one", history)


def test_a_no_show_is_told_how_to_come_back(local_hub):
    ann, bob = Person(local_hub, "ann"), Person(local_hub, "bob")
    ann.type("organise boomboom rolling, 20 minutes", "enter")
    bob.type("enter 1")
    ann.type("tournament start")
    local_hub.pass_time(45)
    (game,) = local_hub.admin("tournament", tournament=1)["pairings"]
    late, other = ({"ann": ann, "bob": bob}[name] for name in game["players"])
    idler, winner = look(local_hub, late, other)
    assert "To go on, type: enter 1" in idler
    assert "Meanwhile you can type: new boomboom vs easy" in winner
    late.type("enter")
    local_hub.pass_time(3)
    assert "your game has begun" in look(local_hub, late)[0]


def test_nobody_is_invited_to_a_tournament_that_is_over(local_hub):
    ann, bob = Person(local_hub, "ann"), Person(local_hub, "bob")
    ann.type("organise boomboom", "tournament end")
    assert "enter 1" not in look(local_hub, bob)[0]
