"""A table's event of format 1 or 2, as the upgrade rewrites it without names and sentences.

The first byte picks the kind of event, and the rest is its stored fields.
"""

import sqlite3

import msgpack

from kaboard.store.migrations.functions import add_functions
from tests.fuzz.common import AWKWARD_TEXT, encoded

KINDS = ("Ended", "Closed", "Seated")
NAMES = ("Wilhelmina", "Zoë-2")
_SEATINGS = ",".join(
    msgpack.packb([seat, seat + 1, name, "human"]).hex() for seat, name in enumerate(NAMES)
)
_DATABASE = sqlite3.connect(":memory:")
add_functions(_DATABASE)

SEEDS = [
    bytes([KINDS.index(kind)]) + msgpack.packb(fields)
    for kind, fields in [
        ("Ended", ["rules", [0], "Zoë-2 has no move, so Wilhelmina (player) wins.", None, [3, 1]]),
        ("Ended", ["time", [], "Zoë-2 ran out of time, but Wilhelmina could not have won.", [1]]),
        ("Ended", ["resign", [1], "Wilhelmina resigned. Zoë-2 had given up.", None, [], [1]]),
        ("Ended", ["agreed", [], "The players agreed to a draw.", None]),
        ("Closed", ["Wilhelmina declined the invitation"]),
        ("Closed", ["the host closed it"]),
        ("Seated", [0, 7, "Wilhelmina", "human"]),
        ("Seated", [1, None, "easy", "computer"]),
    ]
]
WORDS = encoded(*NAMES, "rules", "abandoned", " can't come", " had given up.", *AWKWARD_TEXT)


def check(data):
    """SQLite raises if the function does, and then the whole database would fail to open."""
    if not data:
        return
    kind, fields = KINDS[data[0] % len(KINDS)], data[1:]
    values = kind, fields, _SEATINGS, ",".join(NAMES)
    ((rewritten,),) = _DATABASE.execute("SELECT table_event_as_facts(?, ?, ?, ?)", values)
    if rewritten != fields and kind == "Ended":  # a damaged event is left as it is
        template = msgpack.unpackb(rewritten)[2]
        assert not set(NAMES) & set(template.split()), template
