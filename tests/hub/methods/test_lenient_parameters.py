"""What stock clients send when their language has no other way to say it."""

import pytest

from kaboard.hub import METHODS
from kaboard.protocol.errors import Refusal
from kaboard_sdk import HubError
from tests.clients.kit.tools import need_extra


@pytest.mark.parametrize("params", [[], {}, [[]], [{}]])
def test_any_kind_of_nothing_is_no_parameters(params):
    assert METHODS["games"].arguments(params) == ()


@pytest.mark.parametrize("params", [None, 0, "", [0], [[1]], [[], []], {"game": "duel"}])
def test_other_shapes_are_still_refused(params):
    with pytest.raises(Refusal, match="holds one map"):
        METHODS["games"].arguments(params)


def test_an_empty_map_and_an_empty_array_are_one(shared_hub):
    lua = shared_hub.client("lua")
    state = lua.call("create", game="boomboom", options=[], opponents={})
    assert (state["options"]["size"], state["reserved"]) == (8, [None, None])
    with pytest.raises(HubError, match="game must be a string"):
        lua.call("create", game=[])


def test_a_number_is_taken_for_the_option_that_spells_it(shared_hub):
    need_extra("openspiel", "pyspiel")
    ann, bob = shared_hub.client("ann"), shared_hub.client("bob")
    table = ann.seek("go", {"komi": "6.5"})["table"]
    state = bob.seek("go", {"komi": 6.5})
    assert (state["table"], state["options"]["komi"]) == (table, "6.5")
    for game, options in (
        ("go", {"komi": 6e9}),
        ("go", {"komi": float("nan")}),
        ("boomboom", {"size": 8.5}),
    ):
        with pytest.raises(HubError, match="must be"):
            bob.seek(game, options)
