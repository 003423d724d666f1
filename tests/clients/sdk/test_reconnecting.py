"""Whenever the line drops, no move is lost or played twice."""

import signal

import pytest

from kaboard_sdk import Disconnected, HubError, play
from tests.clients.sdk.proxy import Proxy
from tests.support.hub_process import PATIENCE, eventually
from tests.support.playing import SHORT_GAME, move

SMALL = {"size": 4}


class Script:
    """A bot that has these moves and no more, so being asked twice would spoil the game."""

    def __init__(self, moves):
        self._moves = iter(moves)

    def __call__(self, turn):
        return next(self._moves)


def every_other(method, answered):
    """Cut the first, third... time that this moment comes."""
    times = 0

    def should_cut(*moment):
        nonlocal times
        times += moment == (method, answered)
        return moment == (method, answered) and times % 2 == 1

    return should_cut


def table_of(client, name):
    """The table that a bot has opened, once it has."""

    def find():
        return [t["table"] for t in client.tables() if t["players"][0]["name"] == name]

    (table,) = eventually(find)
    return table


def answer(client, table, moves):
    for reply in moves:
        client.move(table, client.wait(table)["revision"], reply)


@pytest.mark.parametrize("half_open", [False, True], ids=["closed", "half-open"])
@pytest.mark.parametrize("answered", [False, True], ids=["request", "reply"])
@pytest.mark.parametrize("method", ["seek", "wait", "move"])
def test_a_cut_anywhere_leaves_the_game_as_it_would_have_been(
    shared_hub, in_background, name, method, answered, half_open
):
    rival = shared_hub.client(f"{name}-rival")
    with Proxy(shared_hub, every_other(method, answered), half_open=half_open) as proxy:
        script = Script(SHORT_GAME[::2])
        bot = in_background(play, script, "boomboom", name, proxy.server, options=SMALL)
        table = rival.join(table_of(rival, name))["table"]
        answer(rival, table, SHORT_GAME[1::2])
        (state,) = bot.result(PATIENCE)
    assert proxy.cuts
    assert (state["table"], state["seat"], state["result"]["winners"]) == (table, 0, [0])
    assert rival.record(table).endswith(" ".join(SHORT_GAME) + "\n")
    assert rival.tables() == []


def test_a_table_whose_opening_was_not_heard_of_is_not_opened_again(shared_hub, name):
    with Proxy(shared_hub, every_other("create", answered=True)) as proxy:
        terms = {"games": 2, "vs": "random", "options": SMALL}
        states = play(lambda turn: turn.legal[0], "Boom-Boom", name, proxy.server, **terms)
    assert proxy.cuts
    assert states[1]["table"] == states[0]["table"] + 1
    assert shared_hub.client(f"{name}-b").tables() == []


def test_a_turn_of_several_moves_is_played_once(shared_hub, name):
    turns = []

    def choose(turn):
        turns.append([turn.legal[0], "end"] if len(turn.legal) > 1 else ["end"])
        return turns[-1]

    with Proxy(shared_hub, every_other("move", answered=True)) as proxy:
        (state,) = play(choose, "detonator", name, proxy.server, vs="random")
    record = " ".join(shared_hub.client(f"{name}-b").record(state["table"]).split())
    played = [turn.split(" end")[0].split()[1:] for turn in record.split("roll:")[1::2]]
    assert played == [turn[:-1] for turn in turns]


def test_a_game_that_ended_while_the_bot_was_away_is_counted(shared_hub, name):
    rival = shared_hub.client(f"{name}-rival")
    table = rival.create("boomboom", SMALL, seat=1)["table"]

    def resign_and_cut(method, answered):
        return method == "move" and not proxy.cuts and rival.resign(table)

    with Proxy(shared_hub, resign_and_cut) as proxy:
        (state,) = play(Script(["b3"]), "boomboom", name, proxy.server, options=SMALL)
    assert (state["seat"], state["result"]["winners"]) == (0, [0])


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
def test_a_bot_waits_for_a_hub_that_restarts(hub, in_background, how):
    rival, lines = hub.client("rival"), []
    script = Script(SHORT_GAME[::2])
    bot = in_background(
        play, script, "boomboom", "robot", hub.server, options=SMALL, report=lines.append
    )
    table = rival.join(table_of(rival, "robot"))["table"]
    rival.wait(table)
    hub.restart(how)
    rival = hub.client("rival", rival.welcome["secret"])
    answer(rival, table, SHORT_GAME[1::2])
    assert bot.result(PATIENCE)[0]["result"]["winners"] == [0]
    assert rival.record(table).endswith(" ".join(SHORT_GAME) + "\n")
    assert sum("Trying again" in line for line in lines) == 1


def test_a_bot_gives_up_on_a_hub_that_stays_away(hub, monkeypatch):
    monkeypatch.setattr("kaboard_sdk.login.RECONNECT_SECONDS", 0.1)

    def stop_the_hub(turn):
        hub.stop()
        return turn.legal[0]

    with pytest.raises(Disconnected, match="no hub is running"):
        play(stop_the_hub, "boomboom", server=hub.server, vs="random")


def test_a_bot_that_is_replaced_does_not_fight_for_its_name(shared_hub, name):
    lines, usurpers = [], []

    def be_replaced(turn):
        usurpers.append(shared_hub.client(name, lines[0].rstrip(".").split()[-1]))
        return turn.legal[0]

    with pytest.raises(HubError, match="somewhere else"):
        play(be_replaced, "boomboom", name, shared_hub.server, vs="random", report=lines.append)
    (table,) = usurpers[0].welcome["tables"]
    assert move(usurpers[0], table, "d4")["ply"] == 1
    usurpers[0].resign(table)
