"""`kaboard_sdk.play`, at a real hub."""

import traceback

import pytest

import kaboard
from kaboard_sdk import BotError, HubError, play
from tests.support.hub_process import PATIENCE, eventually
from tests.support.playing import move

SMALL = {"size": 4}


def first_legal(turn):
    return turn.legal[0]


def test_a_turn_tells_the_bot_where_it_stands(shared_hub):
    turns = []

    def choose(turn):
        turns.append(turn)
        return turn.legal[0]

    play(choose, "boomboom", server=shared_hub.server, vs="random", options=SMALL, clock="5+0")
    start = kaboard.load_game("boomboom").start(size=4)
    assert (turns[0].game, turns[0].options["size"], turns[0].seat) == ("boomboom", 4, 0)
    assert turns[0].options.keys() == {it.name for it in kaboard.load_game("boomboom").options}
    assert (turns[0].position, turns[0].view) == (start, start.view(0))
    assert 0 < turns[-1].seconds_left <= turns[0].seconds_left <= 300
    assert all(turn.position.legal() == turn.legal for turn in turns)


def test_the_bot_takes_each_seat_in_turn_against_the_computer(shared_hub):
    terms = {"vs": "random", "options": {"players": 4}}
    states = play(lambda turn: "end", "detonator", None, shared_hub.server, 3, **terms)
    assert [(state["seat"], state["status"]) for state in states] == [(n, "over") for n in range(3)]
    kinds = [player["kind"] for player in states[1]["players"]]
    assert kinds == ["computer", "bot", "computer", "computer"]


def test_two_bots_with_no_names_find_each_other(shared_hub, in_background):
    bots = [in_background(play, first_legal, "duel", server=shared_hub.server) for _ in range(2)]
    (one,), (other,) = (bot.result(PATIENCE) for bot in bots)
    assert (one["table"], one["result"]) == (other["table"], other["result"])
    assert {one["seat"], other["seat"]} == {0, 1}


def test_someone_who_declines_is_not_invited_again(shared_hub, name, in_background):
    rival = shared_hub.client(f"{name}-rival")
    bot = in_background(play, first_legal, "duel", name, shared_hub.server, vs=f"{name}-rival")
    eventually(rival.inbox)
    rival.decline(rival.inbox()[0]["table"])
    with pytest.raises(kaboard.KaboardError, match="declined"):
        bot.result(PATIENCE)
    assert rival.inbox() == []


def test_a_name_that_was_asked_for_is_not_changed(shared_hub, name):
    shared_hub.client(name)
    with pytest.raises(HubError, match="is taken"):
        play(first_legal, "duel", name, shared_hub.server)


def test_a_resume_code_takes_up_the_names_game(shared_hub, name):
    with shared_hub.client(name) as earlier:
        table = earlier.create("boomboom", SMALL, opponents=["random"])["table"]
        move(earlier, table, "a1")
    secret = earlier.welcome["secret"]
    (state,) = play(first_legal, "boomboom", name, shared_hub.server, secret=secret)
    assert (state["table"], state["status"]) == (table, "over")


def test_a_password_keeps_the_name(start_hub):
    hub = start_hub(settings='password = "open sesame"')
    terms = {"vs": "random", "password": "mine", "hub_password": "open sesame"}
    for _ in range(2):
        play(first_legal, "duel", "robot", hub.server, **terms)
    with pytest.raises(HubError, match="give its password"):
        play(first_legal, "duel", "robot", hub.server, **terms | {"password": None})


def test_a_move_that_comes_too_late_just_loses_the_game(shared_hub, name):
    rival = shared_hub.client(f"{name}-rival")
    table = rival.create("boomboom", SMALL, clock="0.02+0", seat=1)["table"]

    def think_too_long(turn):
        eventually(lambda: rival.state(table)["result"])
        return turn.legal[0]

    terms = {"options": SMALL, "clock": "0.02+0"}
    (state,) = play(think_too_long, "boomboom", name, shared_hub.server, **terms)
    assert (state["result"]["reason"], state["result"]["winners"]) == ("time", [1])


def test_the_bots_own_exception_passes_on_and_nobody_is_left_waiting(shared_hub, name):
    rival = shared_hub.client(f"{name}-rival")
    table = rival.create("duel", seat=1)["table"]
    with pytest.raises(ZeroDivisionError) as caught:
        play(lambda turn: 1 / 0, "duel", name, shared_hub.server)
    assert traceback.extract_tb(caught.tb)[-1].name == "<lambda>"
    assert caught.value.__context__ is None
    assert rival.wait(table)["result"]["reason"] == "resign"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("e5", "e5 is off the board"),
        (["a1", "d4"], "turn"),
        (None, "a move as a string"),
        ([], "a move as a string"),
        ((0, 0), "a move as a string"),
    ],
)
def test_an_illegal_answer_shows_the_reason_and_the_legal_moves(shared_hub, answer, reason):
    def choose(turn):
        turn.legal.clear()
        return answer

    with pytest.raises(BotError, match=f"returned .*{reason}.*The legal moves: a1 b1 .* d4$"):
        play(choose, "boomboom", server=shared_hub.server, vs="random", options=SMALL)


def test_a_hub_for_members_tells_a_bot_how_to_get_in(start_hub):
    with pytest.raises(HubError, match="--owner"):
        play(first_legal, "duel", server=start_hub("--members-only").server)
