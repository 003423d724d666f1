"""Each target's checks hold for its seeds. This needs no atheris."""

from random import Random

import pytest

from tests.fuzz.catalogue import TARGETS, load


@pytest.mark.parametrize("name", TARGETS)
def test_the_seeds_pass(name):
    target = load(name)
    for seed in target.SEEDS:
        target.check(seed)
        if hasattr(target, "mutate"):
            target.check(target.mutate(seed, Random(seed)))
