"""What each release stored, and the check that it is all still there."""

from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from kaboard.registry import Registry
from kaboard.store.database import bundled_migrations
from tests.support.local_hub import LocalHub
from tests.support.playing import move, refused

FORMATS = sorted(Path(__file__).parent.glob("format-*"))
NEWEST = Path(__file__).with_name(f"format-{len(bundled_migrations())}")
OLDER = [folder for folder in FORMATS if folder != NEWEST]
# No bundled game has sealed bids or three sides, so two examples store those events.
EXAMPLES = [EntryPoint(n, f"examples.{n}.kaboard_{n}", "kaboard") for n in ("auction", "tricks")]
REGISTRY = Registry([*entry_points(group="kaboard"), *EXAMPLES])
HOST = "(host)"
"""Stands for the host where `expected.json` says who asked a question."""


def ask(hub, people, name, method, params):
    return hub.admin(method, **params) if name == HOST else people[name].call(method, **params)


def holds(now, then):
    """Whether all that was said then is still said. A later release may say more."""
    if isinstance(then, dict):
        if then.get("format") == "round_robin" and then["rounds"] is None:  # format 2 didn't say
            then = {key: value for key, value in then.items() if key != "rounds"}
        return isinstance(now, dict) and all(k in now and holds(now[k], v) for k, v in then.items())
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


def _solved(course):
    kinds = course.keys() & {"lessons", "puzzles"}
    return {kind: sum(exercise["solved"] for exercise in course[kind]) for kind in kinds}


def check_database(data, expected):
    with LocalHub(data, registry=REGISTRY) as hub:
        people = {name: hub.client(name, secret) for name, secret in expected["secrets"].items()}
        for name, method, params, answer in expected["answers"]:
            now = ask(hub, people, name, method, params)
            if method == "course":  # it may gain exercises anywhere, so only the solved ones count
                assert holds(_solved(now), _solved(answer)), (name, params)
            else:
                assert holds(now, answer), (name, method, params)
        with refused("not_allowed", "muted"):
            people[expected["muted"]].say("hello")
        with refused("not_allowed", "banned"):
            hub.client(expected["banned"])
        if address := expected.get("banned_address"):
            with refused("not_allowed", "banned"):
                hub.client("newcomer", address=address)
        if key := expected.get("console_key"):
            assert hub.client().call("console", key=key)
        for name, fingerprint in expected.get("ssh_keys", {}).items():
            assert hub.hub.core.login.knows_key(name, fingerprint)
        for name, table in expected["to_move"]:
            state = people[name].state(table)
            assert move(people[name], table, state["legal"][0])["ply"] > state["ply"]
