import re

import pytest

from tests.clients.telnet.people import Person, at_one_table


def flat(text):
    return " ".join(text.split())


def test_enter_shows_all_that_waits(local_hub):
    ann, bob = at_one_table(local_hub)
    ann.type("a1", "draw", "new boomboom vs bob")
    bob.type("join 2", "new boomboom vs me")
    ann.type("table 2", "resign", "new detonator vs bob")
    bob.look()
    assert bob.type("").splitlines()[-6:-1] == [
        "ann offers a draw at table 1. Type: table 1",
        "It is your turn at table 1. Type: table 1",
        "ann invites you to play detonator.",
        "To say no, type: decline 4. To accept, type: join 4",
        "Table 2 (boomboom) has ended. To see how, type: table 2",
    ]
    assert "ann resigned" in bob.type("table 2")
    assert "has ended" not in bob.type("inbox")


def test_a_result_that_was_drawn_is_not_kept_waiting(local_hub):
    ann, bob = at_one_table(local_hub)
    ann.type("resign")
    assert "Nothing is waiting" in bob.type("inbox")


def test_a_draw_is_offered_refused_and_agreed(local_hub):
    ann, bob = at_one_table(local_hub)
    assert "You have offered a draw" in ann.type("draw")
    assert "ann offers a draw. Type accept to agree, or decline." in bob.look()
    bob.type("decline")
    assert "bob said no. There will be no draw." in ann.look()
    bob.type("offer draw")
    assert "It is a draw." in flat(ann.type("accept"))


@pytest.mark.parametrize(("request_", "answer"), [("undo",) * 2, ("draw",) * 2, ("draw", "accept")])
def test_a_late_answer_is_no_request(local_hub, request_, answer):
    ann, bob = at_one_table(local_hub)
    ann.type("a1"), bob.type("d4"), ann.type(request_, "decline")
    assert "ann took the request back" in bob.look()
    assert "Sorry" in bob.type(answer)
    assert ann.look() == ""
    assert "Still to agree" in bob.type(request_, request_)


def test_an_invitation_is_declined_aloud(local_hub):
    bob, ann = Person(local_hub, "bob"), Person(local_hub, "ann", "new boomboom vs bob")
    assert "Nobody here" not in ann.greeting
    assert "declined the invitation to table 1" in bob.type("decline")
    assert "bob declined the invitation" in ann.look()


def test_a_name_that_nobody_has_is_pointed_out(local_hub):
    assert "Nobody here is called dann" in Person(local_hub, "ann").type("new boomboom vs dann")


@pytest.mark.parametrize(
    ("wish", "seats"),
    [
        ("vs easy", ["ann", "easy", "easy", "easy"]),
        ("with anyone vs hard", ["ann", "hard", None, "hard"]),
        ("vs easy anyone", ["ann", "easy", None, None]),
        ("vs anyone with me", ["ann", None, "ann", None]),
    ],
)
def test_any_mix_of_seats(local_hub, wish, seats):
    Person(local_hub, "ann", f"new detonator players=4 {wish}")
    assert [it and it["name"] for it in local_hub.client("cy").state(1)["players"]] == seats


def test_play_offers_whoever_waits_on_other_terms(local_hub):
    Person(local_hub, "ann", "play boomboom size=5 5+3")
    said = flat(Person(local_hub, "bob").type("play boomboom size=6"))
    assert "ann is waiting too, for boomboom size=5 5+3. To play that, type: join 1" in said


def test_chat_is_there_after_a_dropped_line(local_hub):
    ann, bob = at_one_table(local_hub)
    bob.drop()
    ann.type(*(f"say line {number}" for number in range(5)), "yell hello all")
    back = Person(local_hub, "bob", bob.resume_code)
    assert "<ann to all> hello all\n<ann> line 2\n<ann> line 3\n<ann> line 4\n" in back.greeting
    assert "<ann> line 0" in back.type("chat")


def test_an_invitation_shows_its_terms(local_hub):
    bob = Person(local_hub, "bob")
    ann = Person(local_hub, "ann", "new boomboom size=6 5+3 vs bob")
    assert "boomboom size=6, with 5 min each and 3 s more a turn" in flat(bob.look())
    bob.type("decline")
    assert "bob declined" in flat(ann.look())


def test_an_invitations_token_seats_one_person_under_any_name(local_hub):
    local_hub.hub.addresses["web"] = [("10.0.0.9", 7780)]
    ann = Person(local_hub, "ann", "new detonator players=4 vs Robert")
    line, token = re.search(r"(join 1 (\S+))\n", shared := ann.type("share")).groups()
    assert f"http://10.0.0.9:7780/#table/1/{token}\n" in shared
    assert "Sorry" not in Person(local_hub, "bob").type(line)
    assert "Sorry" in Person(local_hub, "cy").type(line)
    assert "Robert" not in ann.type("board")


def test_whoever_joins_an_absent_player_is_told_that_no_clock_runs(local_hub):
    Person(local_hub, "ann", "new boomboom 5+3").drop()
    said = flat(Person(local_hub, "bob").type("join 1"))
    assert "No clock runs" in said and "type claim" in said
