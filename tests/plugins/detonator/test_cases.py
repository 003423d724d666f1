"""Whole games from an independent program."""

import json
from pathlib import Path
from random import Random

import pytest

import kaboard

CASES = [
    json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("case", CASES)
def test_a_game_replays_exactly(case):
    position = kaboard.load_game("detonator").start(**case["options"])
    for move, count in zip(case["moves"], case["legal_counts"], strict=True):
        assert (position.to_move == kaboard.CHANCE) == (count is None)
        assert len(position.legal()) == (count or 0)
        assert position.result is None
        position = position.play(move)
    assert position.view(0) == case["view"]
    assert list(position.result.winners) == case["winners"]


@pytest.mark.parametrize("case", CASES[:10])
def test_a_view_alone_rebuilds_its_position(case):
    position = kaboard.load_game("detonator").start(**case["options"])
    for move in case["moves"]:
        position = position.play(move)
        sent = json.loads(json.dumps(position.view(None)))
        assert {position} == {type(position).from_view(sent, None, Random(0))}
