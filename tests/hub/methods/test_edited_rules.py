"""A plugin that is edited under its tables: a harmless edit passes, and any other is noticed."""

from dataclasses import replace

import pytest

from examples.boxes.kaboard_boxes import Paper
from kaboard.api import IllegalMove
from tests.support.examples import registry_with_examples
from tests.support.local_hub import LocalHub
from tests.support.playing import move, play_moves, refused, start_game

OPENING = ["b1", "a2", "b3", "c2"]
WHOLE_GAME = ["b1", "d1", "a2", "e2", "a4", "e4", "b5", "d5", "b3", "d3", "c2", "c4"]
view, play, result = Paper.view, Paper.play, Paper.result.fget


@pytest.fixture
def hub(tmp_path):
    with LocalHub(tmp_path, registry=registry_with_examples("duel")) as hub:
        yield hub


def played(hub, moves):
    players = hub.client("ann"), hub.client("bob")
    play_moves(players, start_game(*players, "boxes", {"size": 2}), moves)
    return players[0].welcome["secret"]


def double_points(self, line):
    after = play(self, line)
    return replace(after, boxes=tuple((*dict.fromkeys(boxes),) * 2 for boxes in after.boxes))


def no_b3(self, line):
    if line == "b3":
        raise IllegalMove("not there")
    return play(self, line)


def other_winner(self):
    return result(self) and replace(result(self), winners=(1,))


@pytest.mark.parametrize(
    "edited",
    [
        lambda self, seat: {"new": 1, **view(self, seat), "newer": [2]},
        lambda self, seat: view(self, seat) | {"drawn": sorted(self.drawn, reverse=True)},
    ],
)
def test_a_view_may_gain_keys_or_list_a_set_in_another_order(hub, monkeypatch, edited):
    secret = played(hub, OPENING)
    monkeypatch.setattr(Paper, "view", edited)
    hub.restart()
    assert hub.client("ann", secret).state(1)["ply"] == 4


@pytest.mark.parametrize("edited", [double_points, no_b3])
def test_a_game_that_replays_otherwise_is_suspended_until_the_edit_is_undone(
    hub, monkeypatch, edited
):
    secret = played(hub, OPENING)
    with monkeypatch.context() as edit:
        edit.setattr(Paper, "play", edited)
        hub.restart()
        ann = hub.client("ann", secret, push=True)
        (notice,) = ann.heard("notice")
        assert "table 1 (boxes)" in notice["text"].lower() and "diverged" in notice["text"]
        assert [each["table"] for each in ann.welcome["suspended"]] == [1]
        with refused("not_found", "diverged"):
            ann.state(1)
        assert ann.record(1).endswith("\nb1 a2 b3 c2\n")
    hub.restart()
    assert hub.client("ann", secret).state(1)["ply"] == 4


def test_a_finished_game_keeps_its_winner(hub, monkeypatch):
    secret = played(hub, WHOLE_GAME)
    monkeypatch.setattr(Paper, "result", property(other_winner))
    hub.restart()
    ann = hub.client("ann", secret)
    with refused("not_found", "ends differently"):
        ann.scene(1)
    assert "winners=0" in ann.record(1)


def test_the_record_of_a_suspended_game_keeps_its_secrets(hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    card = ann.state(start_game(ann, bob, "duel"))["legal"][0]
    move(ann, 1, card)
    del hub.registry.games["duel"]
    hub.restart()
    records = [hub.client(p.welcome["name"], p.welcome["secret"]).record(1) for p in (ann, bob)]
    assert [record.partition("\n\n")[2] for record in records] == [f"? {card}\n", "? ?\n"]
