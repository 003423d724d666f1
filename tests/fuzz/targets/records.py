"""Record files: read, replayed, shown as `kaboard replay` does, and written again."""

from kaboard import KaboardError
from kaboard.records.record import replay_record, write_record
from kaboard.records.text import decode, plain
from kaboard_cli.replay import describe
from tests.fuzz.common import (
    AWKWARD_TEXT,
    SETUPS,
    assert_clear,
    assert_harmless,
    encoded,
    random_game,
    with_another_line,
)
from tests.support.local_hub import REGISTRY

_HEADERS = {"players": "zoë bob", "rules": "1", "result": "resign winners=1 #1 resigned."}
_WRITTEN = [
    write_record(name, options, random_game(name, options).moves()[:plies], headers)
    for name, options in [*SETUPS, ("duel", {})]
    for plies, headers in ((6, _HEADERS), (40, {}))
]
_TYPED = "Game:Boom-Boom # ours\r\nOPTIONS : size = 4\r\nplayers: é, b\r\n1.B3, d 2 2. boom b3"
SEEDS = [
    *encoded(*_WRITTEN),
    *(_TYPED.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
]
WORDS = encoded(
    *(f"\n{name}: " for name in ("game", "options", "players", "rules", "result", "venue")),
    *("size=", "players=4 ", "setup=fair ", " winners=", "none", "0,2", " vs ", " # ", "\\#"),
    *("1. ", "boom ", "d4 ", "end ", "e bomb c ", "roll:4,1 ", "deal:", "\x1a"),
    *AWKWARD_TEXT,
)


def check(data):
    text = decode(data).text
    try:
        replay = replay_record(text, REGISTRY.find)
    except KaboardError as error:
        assert_clear(error)
        return
    for line in describe(replay, every_turn=False):
        assert_harmless(line)
    others = {
        name: value
        for name, value in replay.headers.items()
        if name not in ("game", "options") and name.isascii() and value == plain(value) != ""
    }
    rewritten = write_record(replay.game.name, replay.options, replay.history.moves(), others)
    resaved = decode(text.replace("\n", " \r\n").encode("utf-16")).text
    for again in (replay_record(copy, REGISTRY.find) for copy in (rewritten, resaved)):
        assert (again.options, again.history.moves()) == (replay.options, replay.history.moves())
        assert others.items() <= again.headers.items()


def mutate(data, rng):
    """Few random bytes are a legal move, so a record that replays is given one."""
    try:
        position = replay_record(decode(data).text, REGISTRY.find).history.position
    except KaboardError:
        position = None
    if position is None or position.result or rng.random() < 0.5:
        return with_another_line(data, SEEDS, rng)
    move = rng.choice(position.legal() or [position.draw(rng)])
    return data + f" {move}".encode()
