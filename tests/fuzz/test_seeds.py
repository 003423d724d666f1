"""Each target's checks hold for its seeds. This needs no atheris."""

from random import Random

import msgpack
import pytest

from kaboard_telnet.commands.catalogue import COMMANDS
from tests.clients.kit.tools import need_extra
from tests.fuzz.catalogue import TARGETS, load


@pytest.mark.parametrize("name", TARGETS)
def test_the_seeds_pass(name):
    if name in ("game_files", "starts"):
        need_extra("openspiel", "pyspiel")
    target = load(name)
    for seed in target.SEEDS:
        target.check(seed)
        if hasattr(target, "mutate"):
            target.check(target.mutate(seed, Random(seed)))


def test_every_method_is_in_a_seed():
    rpc = load("rpc")
    seeds = b"".join(rpc.SEEDS)
    assert [name for name in rpc.ALL_METHODS if msgpack.packb(name) + b"\x91" not in seeds] == []


def test_every_command_is_in_a_seed():
    lines = b"\n".join(load("commands").SEEDS).decode().split("\n")
    assert COMMANDS.keys() - {line.partition(" ")[0] for line in lines} == set()
