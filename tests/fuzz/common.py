"""Sample games, awkward text and checks that several targets share."""

import re
from random import Random

from kaboard.records.history import History
from tests.support.local_hub import REGISTRY

SETUPS = [
    ("boomboom", {"size": 4}),
    ("boomboom", {"size": 8}),
    ("boomboom", {"size": 12}),
    ("detonator", {"start_bombs": 3, "start_spikes": 2}),
    ("detonator", {"players": 4, "setup": "fair"}),
]
AWKWARD_TEXT = [
    *"\0\t\r\x1b\x7f\x85\x9b\xa0\u0301\u200b\u2028\u202e\ufeffßİſ²٣４я日💣",
    *("\x1b[2J", "{0}", "%s", "-1", "9" * 20, "1e999", "nan"),
]
# Stated afresh, so that a fault in kaboard.records.text can't hide itself.
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def random_game(name, options):
    history, rng = History(REGISTRY.find(name).start(**options)), Random(0)
    while (history := history.play_chance(rng)).position.result is None:
        history = history.play(rng.choice(history.position.legal()))
    return history


def encoded(*texts):
    return [text.encode() for text in texts]


def assert_harmless(line):
    assert not _CONTROL.search(line), f"a control code in {line!r}"


def assert_clear(error):
    assert 0 < len(str(error)) < 400, f"a message of {len(str(error))} characters"
    assert_harmless(str(error))


def splits(data):
    """The same bytes as a network might deliver them: whole, singly, and in uneven pieces."""
    rng = Random(data)
    cuts = sorted(rng.randint(0, len(data)) for _ in range(4))
    yield [data]
    yield [data[index : index + 1] for index in range(len(data))]
    yield [data[start:end] for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True)]


def with_another_line(data, seeds, rng):
    """Put in a line of any seed, or repeat one."""
    lines, donor = data.split(b"\n"), rng.choice([data, *seeds]).split(b"\n")
    lines.insert(rng.randint(0, len(lines)), rng.choice(donor))
    return b"\n".join(lines)
