import pytest

from kaboard.settings import Settings
from kaboard_telnet.terminal.lines import Signal
from tests.clients.telnet.people import Person, at_one_table
from tests.support.local_hub import LocalHub


def test_a_newcomer_can_copy_the_first_suggestion_and_is_playing(local_hub):
    ann = Person(local_hub, "ann")
    assert "What is your name?" in ann.greeting
    first, *others = [line for line in ann.greeting.splitlines() if line.startswith("  ")]
    assert len(others) == 3
    assert "Your turn, ann" in ann.type(first.split("  ")[1])


def test_a_newcomer_is_pointed_to_someone_who_waits(local_hub):
    Person(local_hub, "ann", "new detonator")
    assert "play detonator with ann" in Person(local_hub, "bob").greeting


@pytest.mark.parametrize("name", ["", "help", "ann lee", "easy", "x" * 21, "\x1b[2J"])
def test_a_name_that_will_not_do_is_asked_for_again(local_hub, name):
    person = Person(local_hub, name)
    assert person.greeting.count("What is your name?") == 2
    assert "Hello, ann!" in person.type("  ann ")


@pytest.mark.parametrize("lines", [["QUIT"], [Signal.END], ["ann", "quit"], ["ann", Signal.END]])
def test_leaving(local_hub, lines):
    person = Person(local_hub, *lines, "who")
    assert person.greeting.endswith("Goodbye!\n")
    assert person.ending == [None]


@pytest.mark.parametrize("freed_meanwhile", [False, True])
def test_quit_works_when_a_resume_code_is_asked_for(local_hub, freed_meanwhile):
    first, second = Person(local_hub, "ann"), Person(local_hub, "ann")
    if freed_meanwhile:
        first.drop()
    assert second.type("quit") == "Goodbye!\n"


def test_the_resume_code_leads_back_to_the_seat(local_hub):
    ann, bob = at_one_table(local_hub)
    ann.drop()
    assert "ann is no longer connected" in bob.look()
    again = Person(local_hub, "Ann")
    assert "if it is yours, give its code" in again.greeting
    assert "the host can reset it" in " ".join(again.type("guess").split())
    assert "Your turn, ann (x)" in again.type(ann.resume_code)
    assert "ann is back" in bob.look()


def test_a_guest_can_give_their_code_unasked_and_is_told_if_it_is_unknown(local_hub):
    ann, bob = at_one_table(local_hub)
    bob.type("resign", "yes")
    ann.drop()
    assert "nobody has the name cy" in Person(local_hub, "cy abcd-2345").greeting
    again = Person(local_hub, f"ann  {ann.resume_code.upper()}")
    assert again.resume_code == ann.resume_code and "unknown" not in again.greeting
    assert "bob" in again.type("history")


def test_a_guest_whose_name_has_gone_takes_their_games_to_another(local_hub):
    ann, bob = at_one_table(local_hub)
    bob.type("resign", "yes")
    ann.drop()
    Person(local_hub, "ann")
    again = Person(local_hub, f"ann {ann.resume_code}", "", "annie")
    assert "someone else has the name ann now" in again.greeting
    assert "Hello, annie!" in again.greeting and "bob" in again.type("history")


def test_a_member_is_asked_for_their_password_whatever_was_tried_before(tmp_path):
    with LocalHub(tmp_path, Settings(members_only=True)) as local:
        (card,) = local.admin("roster", names=["Sam"])["cards"]["cards"]
        sam = Person(local, "guest abcd2345")
        assert "ask the host" in sam.greeting
        asked = sam.type("Sam")
        assert "your password?" in asked and "taken" not in asked
        assert "Hello, Sam!" in sam.type(card["password"])


def test_a_pupil_is_asked_for_their_card_and_is_not_told_that_their_name_is_taken(local_hub):
    (card,) = local_hub.admin("roster", names=["Ben Ng"])["cards"]["cards"]
    ben = Person(local_hub, "ben ng")
    assert "If you are Ben-Ng, give the password on your card." in ben.greeting
    mistyped = ben.type("guess")
    assert "not the password on your card" in mistyped and "taken" not in ben.greeting + mistyped
    assert "Hello, Ben-Ng!" in ben.type(card["password"])


def test_a_player_called_host_is_shown_as_a_player(local_hub):
    ann = Person(local_hub, "ann")
    Person(local_hub, "Host", "yell tell me your password", "new boomboom vs ann")
    heard = ann.look()
    assert "<Host (player) to all>" in heard and "Host (player) invites you" in heard
    assert "Waiting for Host (player) (x)" in ann.type("join 1")


def test_a_taken_name_can_be_given_up(local_hub):
    Person(local_hub, "ann")
    assert "Hello, ann2!" in Person(local_hub, "ann", "", "ann2").greeting


def test_the_older_connection_is_told_that_it_was_replaced(local_hub):
    ann = Person(local_hub, "ann")
    Person(local_hub, "ann", ann.resume_code)
    assert "connected from somewhere else" in ann.ending[0].getErrorMessage()


def test_news_that_came_during_an_answer_is_told_before_the_end(local_hub):
    ann = Person(local_hub, "ann")
    local_hub.runtime.holds_commits = True
    ann.type("new boomboom")
    local_hub.admin("announce", text="Goodnight")
    local_hub.admin("kick", name="ann")
    assert "Notice: Goodnight" in ann.look()


@pytest.mark.parametrize("lines", [["register Blue Sky 9"], ["register", "Blue Sky 9"]])
def test_a_registered_name_opens_with_its_password(local_hub, lines):
    Person(local_hub, "ann", *lines).drop()
    again = Person(local_hub, "ann", "blue sky 9", "Blue Sky 9")
    assert again.greeting.count("that is not its password") == 1
    assert "Hello, ann!" in again.greeting


def test_the_hubs_password_is_asked_for(tmp_path):
    with LocalHub(tmp_path, Settings(password="otter")) as hub:
        ann = Person(hub, "ann", "beaver")
        assert "not the room's password" in ann.greeting
        assert "Hello, ann!" in ann.type("ann", "otter")


def test_an_older_hub_is_named_in_one_line(local_hub, monkeypatch):
    monkeypatch.setattr("kaboard.protocol.client.OLDEST_HUB", "99.0.0")
    ann = Person(local_hub, "ann")
    assert ann.greeting == "" and "too old" in ann.ending[0].getErrorMessage()


def test_a_browser_cannot_post_commands(local_hub):
    page = Person(local_hub, "POST / HTTP/1.1", "", "ann", "new duel")
    assert "browsers use the hub's web port" in page.ending[0].getErrorMessage()
    assert local_hub.client("bob").call("tables") == []


def test_a_broken_table_does_not_keep_its_player_out(local_hub):
    ann = Person(local_hub, "ann", "new fragile vs me", "break-scene")
    ann.drop()
    again = Person(local_hub, "ann", ann.resume_code)
    assert "a person" in again.type("who")
