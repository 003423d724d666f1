"""Bytes for the RPC port: framed, decoded and carried out by a real hub.

A request's id picks one of three players' connections or the host's. The revision `now` stands for
the current one.
"""

from contextlib import suppress
from typing import get_args

import msgpack

from kaboard.hub import HOST_METHODS, METHODS
from kaboard.protocol.errors import Code, Refusal
from kaboard.protocol.framing import StreamFramer
from kaboard.protocol.packing import REQUEST
from tests.fuzz.common import AWKWARD_TEXT, assert_clear, assert_harmless, splits
from tests.fuzz.memory_hub import CONSOLE_KEY, RESUME_CODE, memory_hub
from tests.support.local_hub import LocalClient

MAX_REQUESTS = 30
MESSAGE_BYTES = 2048
"""Lower than a hub's, so that inputs reach it."""
CODES = set(get_args(Code)) - {"internal"}
HOST = 3
ALL_METHODS = {**METHODS, **HOST_METHODS}
MAY_WAIT = ("wait", "next_game")


def ask(who, method, **params):
    return msgpack.packb([REQUEST, who, method, [params]])


def at_table(who, *methods):
    return b"".join(ask(who, method, table=1) for method in methods)


def in_tournament(who, *methods, **params):
    return b"".join(ask(who, method, tournament=1, **params) for method in methods)


def naming(who, name, *methods):
    return b"".join(ask(who, method, name=name) for method in methods)


def moves(*played):
    return b"".join(
        ask(ply % 2, "move", table=1, revision="now", move=move) for ply, move in enumerate(played)
    )


ANN = ask(0, "hello", protocol=1, name="ann", push=True, scenes=True, kind="human")
BOB = ask(1, "hello", protocol=1, name="bob")
GAME = ANN + BOB + b"".join(ask(n, "seek", game="boomboom", options={"size": 4}) for n in (0, 1))
SEEDS = [
    b"".join(ask(0, method) for method in ("ping", "about", "games"))
    + ask(0, "rules", game="duel"),
    ANN + ask(0, "who") + ask(0, "top", game="duel") + ask(0, "say", text="hi", table=None),
    ANN
    + ask(0, "register", password="word")
    + ask(2, "hello", protocol=1, name="ANN", secret="word"),
    GAME
    + ask(2, "hello", protocol=1, name="bob", secret=RESUME_CODE)
    + at_table(2, "wait", "claim"),
    GAME + moves("b3", "d2", ["a3"], "d4", "b1", "d4", "b1") + at_table(0, "record", "rematch"),
    GAME + moves("b3") + at_table(0, "undo", "decline", "undo") + at_table(1, "undo", "resign"),
    ANN
    + ask(0, "create", game="detonator", options={"players": 4}, opponents=["me", "easy", "bob"])
    + BOB
    + at_table(1, "join")
    + ask(0, "read", table=1, text="e done")
    + moves(["end"])
    + ask(0, "scene", table=1, ply=1),
    ANN
    + ask(0, "create", game="duel", seat=1, opponents=["random"], clock="5+3")
    + at_table(0, "hint", "state", "resign")
    + ask(0, "history", before=2),
    ANN + ask(0, "create", game="duel") + BOB + at_table(1, "watch", "leave") + ask(1, "tables"),
    GAME + at_table(1, "wait") + ask(0, "say", text="hi", table=1) + at_table(0, "wait", "hint"),
    ANN
    + BOB
    + b"".join(ask(n, "seek", game="duel", clock="1+0") for n in (0, 1))
    + at_table(1, "wait"),
    GAME
    + ask(0, "inbox", follow=True)
    + ask(1, "lobby", follow=True)
    + moves("b3", "d2")
    + at_table(0, "draw", "log", "recent_chat", "unwatch", "take_back")
    + ask(1, "decline", table=1, what="draw")
    + at_table(1, "draw")
    + ask(0, "draw", table=1, accept=True),
    GAME
    + moves("b3", "d2")
    + at_table(0, "resign", "review")
    + ask(0, "record", table=1, format="record")
    + ask(0, "play_on", table=1, ply=1, level="easy"),
    ANN
    + b"".join(ask(0, method, game="detonator") for method in ("guide", "course", "waiting"))
    + ask(0, "lesson", game="detonator", number=1, moves=["e"], hint=True)
    + ask(0, "puzzle", game="boomboom", number=1, moves=["a1"]),
    ANN
    + ask(0, "create", game="detonator", preset="tournament", partners=["me"], fill="easy")
    + ask(0, "resign", table=1, hand_over=True)
    + ask(0, "sign_out"),
    ANN
    + ask(1, "hello", protocol=1, name="bob", kind="bot", push=True, keep=True)
    + ask(1, "stay", games=["duel"])
    + ask(0, "bots")
    + ask(0, "create", game="duel", opponents=["bob"])
    + ask(1, "decline", table=1, what="invitation"),
    ANN
    + BOB
    + ask(0, "open_tournament", game="duel", format="swiss", rounds=1, title="Cup", clock="1+0")
    + ask(0, "follow_tournaments")
    + in_tournament(0, "enter")
    + in_tournament(1, "enter")
    + in_tournament(0, "start_tournament", "next_game")
    + at_table(1, "resign")
    + in_tournament(0, "correct_result", table=1, result="1-0")
    + in_tournament(1, "tie_breaks", name="ann")
    + in_tournament(1, "tournament", "standings_csv"),
    ANN
    + ask(HOST, "open_tournament", game="duel", format="rolling", minutes=1, pause_seconds=0)
    + in_tournament(HOST, "add_computer", level="random")
    + in_tournament(0, "enter")
    + in_tournament(HOST, "start_tournament", "pause_tournament")
    + in_tournament(0, "withdraw", "enter")
    + in_tournament(HOST, "remove_entrant", name="ann")
    + in_tournament(HOST, "end_tournament")
    + ask(0, "tournaments")
    + ask(0, "past_tournaments", search="duel")
    + in_tournament(0, "pairings", round=1),
    ANN
    + ask(HOST, "open_tournament", game="duel", format="ladder", pause_seconds=0)
    + ask(1, "hello", protocol=1, name="robo", kind="bot")
    + ask(1, "stay")
    + in_tournament(0, "watch_tournament")
    + ask(0, "follow_projector")
    + in_tournament(HOST, "add_computer", level="random")
    + in_tournament(HOST, "remove_entrant", "restore_entrant", "add_bot", name="robo")
    + in_tournament(0, "rating_history", name="robo")
    + in_tournament(HOST, "retitle_tournament", title="Term")
    + ask(HOST, "set_projector", choice=1)
    + in_tournament(HOST, "delete_tournament")
    + ask(0, "unwatch_tournament"),
    GAME
    + ask(1, "say", text="hi")
    + naming(0, "bob", "ignore", "report")
    + ask(HOST, "overhear")
    + naming(HOST, "bob", "dismiss", "mute", "unmute", "unlist", "relist", "kick", "ban", "unban")
    + ask(HOST, "rename", name="ann", to="anna")
    + at_table(HOST, "close")
    + ask(HOST, "results_csv"),
    ANN
    + ask(0, "register", password="word")
    + ask(0, "register", password="other", old_password="word")
    + ask(0, "remember_key", fingerprint="SHA256:abc", password="other")
    + ask(0, "forget_keys")
    + ask(0, "preferences", bell=False),
    ANN
    + ask(0, "read_record", text="game: boomboom\n\nd4 h8")
    + ask(0, "create", game="boomboom", opponents=["me"], moves=["d4", "h8"])
    + ask(0, "create", game="detonator", opponents=["me"])
    + ask(0, "chance", table=2, moves=["roll:4,1"]),
    GAME
    + moves("b3")
    + ask(0, "say", text="hi", to="bob")
    + ask(HOST, "erase", name="bob")
    + at_table(0, "claim", "record"),
    ask(HOST, "console_link")
    + ask(2, "console", key=CONSOLE_KEY)
    + ask(1, "look_on", push=True, key=CONSOLE_KEY)
    + ask(2, "class_list", data=b"Name;Age\nAnn;9", columns=["1"], leave_out=[3])
    + ask(2, "plan_roster", names=["ann", "Bo Fox"], groups=["7A", "7B"])
    + ask(2, "roster", names=["ann", "bob"])
    + ask(2, "members", find="an", most=5)
    + naming(2, "ann", "member")
    + ask(2, "move_members", names=["bob"], group="7B")
    + ask(2, "cards", names=["bob"])
    + ask(2, "members_only", mode="on")
    + ask(2, "organisers", mode="host")
    + ask(2, "sound", mode="off")
    + naming(2, "ann", "reset")
    + ask(2, "chat", mode="phrases")
    + ask(2, "door", mode="shut")
    + ask(2, "announce", text="hi")
    + ask(2, "status")
    + ask(HOST, "lock"),
    b"\x93\x02\xa1n\x90" + b"\xdc\x00\x04\x00\x01\xc4\x04ping\x90",
    b"\x94\x00\x01\xa4ping" + b"\x91" * 300 + b"\xc0",
    b"\x94\x00\x01\xa4ping" + b"\x91" * 2000,
    b"\x94\x00\x01\xa4ping\xdd\xff\xff\xff\xff" + b"\x00" * MESSAGE_BYTES,
]
PARAMETERS = sorted({name for method in ALL_METHODS.values() for name in method.types})
VALUES = [
    *(None, True, 0, 1, 2, 3, 19, -1, 2**53, 2**64 - 1, -(2**63), 1.0, float("nan"), b"\xff"),
    *([], {}, [[]], ["me"], ["end", "end"], {"size": 19}, {1: 2}, msgpack.Timestamp(1)),
    *("", "now", "me", "ann", "duel", "detonator", "hard:1ms", "0.01+0", "d4", "end", "x" * 600),
    *("bob", "round_robin", "swiss", "draw", "0-1", "off", "pgn", ["bob", "BOB"], float("inf")),
    *AWKWARD_TEXT,
]
WORDS = [
    *map(msgpack.packb, [*ALL_METHODS, *PARAMETERS, *VALUES[:20]]),
    *(b"\x94\x00", b"\x93\x02", b"\xc1", b"\xd4\xff", b"\xa3\xed\xa0\x80"),
]


def check(data):
    requests = read([data])
    for pieces in (*splits(data), one_at_a_time(data)):
        # By their text, since NaN differs from itself.
        assert repr(read(pieces)) == repr(requests)
    with memory_hub() as hub:
        clients = [hub.client() for _ in range(HOST)]
        clients.append(LocalClient(hub, "127.0.0.1", as_host=True))
        for number, request in enumerate(filter(None, requests[:MAX_REQUESTS])):
            carry_out(hub, clients[request.id % len(clients)], request._replace(id=number))
        for client in clients:
            for chat in client.heard("chat"):
                assert_harmless(chat["text"])
            client.close()


def read(pieces):
    """The requests, as the port reads them, and then False if the stream was refused."""
    reader, requests = StreamFramer(MESSAGE_BYTES), []
    try:
        for piece in pieces:
            reader.feed(piece)
            while reader.has_more:
                requests += filter(None, [reader.next_request()])
    except Refusal as refusal:
        assert_clear(refusal)
        requests.append(False)
    return requests


def one_at_a_time(data):
    """A piece for each message, and one for what is left."""
    scanner, messages, start = msgpack.Unpacker(), [], 0
    scanner.feed(data)
    with suppress(ValueError, msgpack.OutOfData):
        while True:
            scanner.skip()
            messages.append(data[start : (start := scanner.tell())])
    return [*messages, data[sum(map(len, messages)) :]]


def carry_out(hub, client, request):
    tables = hub.hub.core.tables.unfinished
    match request.params:
        case [{"table": int(table), "revision": "now"} as params] if table in tables:
            params["revision"] = tables[table].committed.revision
    before = {number: table.committed for number, table in tables.items()}
    client.session.submit(request)
    hub.runtime.settle()
    if error := client.replies.get(request.id, [None])[0]:
        assert error[0] in CODES, error
        assert_clear(error[1])
        assert before == {number: table.committed for number, table in tables.items()}
    hub.finish_searches()
    hub.pass_time(60 if request.id not in client.replies else 0)
    assert request.id in client.replies or request.method in MAY_WAIT or client.hung_up


def mutate(data, rng):
    """Put in a request of any seed, or change one parameter."""
    messages = one_at_a_time(data)
    index = rng.randrange(len(messages))
    try:
        _, who, method, (params,) = msgpack.unpackb(messages[index])
        name = rng.choice(list(ALL_METHODS[method].types))
        changed = ask(who, method, **params | {name: rng.choice(VALUES)})
    except (ValueError, TypeError, LookupError, OverflowError):
        changed = None
    if changed and rng.random() < 0.5:
        messages[index] = changed
    else:
        messages.insert(index + 1, rng.choice(one_at_a_time(rng.choice(SEEDS))))
    return b"".join(messages)
