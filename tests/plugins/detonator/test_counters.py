"""What a study counts."""

import pytest

from tests.plugins.detonator.support import before_blast, player, situation

BOX_AT_E1 = "nnnnb nnnnn nnnnn nnnnr rrrrr"
PLAYERS = player("a1"), player("e5")


def test_a_turn_is_counted_once():
    position = situation(*PLAYERS)
    assert position.counters()["turns"] == 1
    assert position.play("e").counters() == position.play("end").counters() == {}


@pytest.mark.parametrize(
    ("position", "peaceful"),
    [
        (situation(*PLAYERS), 1),
        (situation(*PLAYERS, cards=BOX_AT_E1), 0),
        (situation(*PLAYERS, cards=BOX_AT_E1, spikes=["d1", "e2"]), 1),
        (situation(*PLAYERS, bombs={"c3": "c"}), 0),
        (situation(player("a1"), player("e5", bombs=1)), 0),
        (situation(*PLAYERS, player("c3", bombs=1, alive=False), player("a5")), 1),
    ],
)
def test_nobody_can_attack_with_no_bomb_to_be_had(position, peaceful):
    assert position.counters()["turns on which nobody can attack"] == peaceful


@pytest.mark.parametrize(("spikes", "boxed_in"), [([], 0), (["a2"], 1)])
def test_a_player_is_boxed_in_by_spikes_and_players(spikes, boxed_in):
    position = situation(player("a1"), player("b1"), spikes=spikes)
    assert position.counters()["turns on which the player is boxed in"] == boxed_in


@pytest.mark.parametrize(
    ("position", "empty"),
    [
        (before_blast(*PLAYERS), 1),
        (before_blast(*PLAYERS, bombs={"c3": "c"}), 0),
        (situation(*PLAYERS), 0),
    ],
)
def test_blasts_with_no_bomb(position, empty):
    assert position.counters()["blasts with no bomb laid"] == empty
