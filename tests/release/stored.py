"""What each release stored, and the check that it is all still there."""

from pathlib import Path

from kaboard.registry import installed
from tests.support.local_hub import LocalHub
from tests.support.playing import move, refused

FORMATS = sorted(Path(__file__).parent.glob("format-*"))


def holds(now, then):
    """Whether all that was said then is still said. A later release may say more."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(k in now and holds(now[k], v) for k, v in then.items())
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check_database(data, expected):
    with LocalHub(data, registry=installed()) as hub:
        people = {name: hub.client(name, secret) for name, secret in expected["secrets"].items()}
        for name, method, params, answer in expected["answers"]:
            assert holds(people[name].call(method, **params), answer), (name, method, params)
        with refused("not_allowed", "muted"):
            people[expected["muted"]].say("hello")
        with refused("not_allowed", "banned"):
            hub.client(expected["banned"])
        if address := expected.get("banned_address"):
            with refused("not_allowed", "banned"):
                hub.client("newcomer", address=address)
        for name, table in expected["to_move"]:
            state = people[name].state(table)
            assert move(people[name], table, state["legal"][0])["ply"] > state["ply"]
