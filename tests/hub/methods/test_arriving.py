import pytest

from kaboard.settings import Settings
from tests.support.local_hub import LocalHub
from tests.support.playing import refused, start_game


def test_only_some_methods_work_before_hello(local_hub):
    stranger = local_hub.client()
    assert stranger.ping() is None
    games = {game["name"]: game for game in stranger.games()}
    assert games["boomboom"]["options"]["size"]["min"] == 4
    assert games["detonator"]["options"]["players"]["values"] == [2, 4]
    assert games["duel"]["summary"] == "Win two tricks with the bigger animal."
    assert "trick" in stranger.rules("Duel")
    with refused("not_logged_in"):
        stranger.tables()
    with refused("unsupported_protocol"):
        stranger.hello("ann", protocol=2)


@pytest.mark.parametrize(
    "name", ["a", "x" * 20, "Zoë", "яна", "小明", "प्रिया", "r2-d2_", "٣", "ไก่"]
)
def test_names_may_be_in_any_script(local_hub, name):
    assert local_hub.client(name).welcome["name"] == name


@pytest.mark.parametrize(
    "name",
    [
        *[
            "",
            " ",
            "x" * 21,
            "x" * 41,
            "two words",
            "a\x1b[2J",
            "a\r\nb",
            "a\u202eb",
            "<b>",
            "=1+1",
            "😀",
        ],
        *["\u0301a", "a" + "\u0308" * 9, "\u3164", "ann\ufe0f", "a\u200db"],
        *["me", "HARD", "ｅａｓｙ"],
    ],
)
def test_bad_names_are_refused(local_hub, name):
    with refused("bad_request", "name"):
        local_hub.client(name)


@pytest.mark.parametrize(
    ("first", "second"),
    [("ann", "ANN"), ("ann", "ａｎｎ"), ("Straße", "STRASSE"), ("é", "e\u0301")],
)
def test_names_that_look_alike_are_the_same(local_hub, first, second):
    local_hub.client(first)
    with refused("name_taken"):
        local_hub.client(second)


def test_a_resume_code_takes_over_the_name_and_its_seats(local_hub):
    ann = local_hub.client("ann")
    table = start_game(ann, local_hub.client("bob"))
    code = ann.welcome["secret"]
    again = local_hub.client("Ann", f" {code[:4].upper()}-{code[4:]} ")
    assert again.welcome == ann.welcome | {"tables": [table]}
    assert ann.heard("replaced") and ann.hung_up
    assert again.state(table)["players"][0] == {"name": "ann", "kind": "bot", "connected": True}


def test_a_seat_holds_a_name_until_the_game_ends(local_hub):
    ann, bob = local_hub.client("ann"), local_hub.client("bob")
    table = start_game(ann, bob)
    ann.close()
    with refused("name_taken"):
        local_hub.client("ann", "wrong")
    bob.resign(table)
    newcomer = local_hub.client("ann", "not her code")
    assert newcomer.welcome["secret"] != ann.welcome["secret"]
    assert newcomer.state(table)["seat"] is None
    assert newcomer.history() == []


def test_a_registered_name_outlasts_a_restart(local_hub):
    ann = local_hub.client("ann")
    with refused("bad_request", "4 to 200"):
        ann.register("abc")
    ann.register("pässword")
    local_hub.restart()
    with refused("name_taken", "password"):
        local_hub.client("ann")
    with refused("name_taken"):
        local_hub.client("ann", "PÄSSWORD")
    welcome = local_hub.client("ann", "pa\u0308ssword ").welcome
    assert welcome["registered"]
    assert local_hub.client("ann", welcome["secret"]).welcome == welcome
    stored = b"".join(file.read_bytes() for file in local_hub.folder.path.iterdir())
    assert b"ssword$" not in stored and "pässword".encode() not in stored
    assert welcome["secret"].encode() not in stored


def test_a_whole_class_can_give_the_hubs_password_at_once(tmp_path):
    with LocalHub(tmp_path, Settings(password="owl")) as hub:
        assert hub.client().about()["password"] is True
        with refused("not_allowed", "needs a password"):
            hub.client("ann")
        for _ in range(10):
            hub.client().start("hello", protocol=1, name="ann", password="bat")
        pupils = [hub.client() for _ in range(40)]
        for number, pupil in enumerate(pupils):
            pupil.start("hello", protocol=1, name=f"pupil{number}", password="owl")
        hub.pass_time(15)
        assert len(pupils[0].who()) == 40


@pytest.mark.parametrize(
    ("method", "params", "words"),
    [
        ("state", {}, "needs table"),
        ("state", {"table": True}, "whole number"),
        ("state", {"table": 1.0}, "whole number"),
        ("state", {"table": 2**63}, "whole number"),
        ("state", {"table": None}, "whole number"),
        ("state", {"table": 1, "tabel": 1}, "no parameter 'tabel'"),
        ("say", {"text": b"hi"}, "string"),
        ("move", {"table": 1, "revision": "a", "move": [["d4"]]}, "list of strings"),
        ("create", {"game": "boomboom", "options": {"size": [8]}}, "map"),
        ("create", {"game": "boomboom", "options": {"size": "8"}}, "4 to 19"),
        ("create", {"game": "boomboom", "options": {"size": 20}}, "4 to 19"),
        ("create", {"game": "boomboom", "options": {"colour": 1}}, "no option 'colour'"),
        ("create", {"game": "boomboom", "seat": 2}, "0 to 1"),
        ("create", {"game": "boomboom", "seat": -1}, "0 to 1"),
        ("create", {"game": "boomboom", "clock": "0+0"}, "like 5"),
        ("create", {"game": "boomboom", "opponents": ["easy", "easy"]}, "2 seats"),
        ("create", {"game": "boomboom", "opponents": ["hard:soon"]}, "200ms"),
    ],
)
def test_bad_parameters_are_named_and_change_nothing(local_hub, method, params, words):
    ann = local_hub.client("ann")
    request = ann.start(method, **params)
    with refused("bad_request", words):
        ann.outcome(request)
    assert ann.tables() == []


def test_unknown_things_are_named(local_hub):
    ann = local_hub.client("ann")
    with refused("unknown_method", "'dance'"):
        ann.call("dance")
    with refused("not_found", "the games are boomboom"):
        ann.create("chequers")
    with refused("not_found", "no table 7"):
        ann.watch(7)


def test_another_protocol_is_refused_whatever_its_parameters(local_hub):
    with refused("unsupported_protocol"):
        local_hub.client().call("hello", protocol=2, passkey="new in 2")
