"""A school signs in at once with chosen passwords, whose hashes are slow on purpose."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from kaboard.core.people.accounts import Account, hash_password
from kaboard.server.runtime import MAX_WAIT_SECONDS
from kaboard.store.folder import DataFolder
from kaboard_sdk import AsyncClient, HubError
from tests.support.hub_process import HubProcess
from tests.trials.bystander import delays_while, describe, reactor_clock

PASSWORD = "a chosen password"


def run(folder, people):
    names = [f"pupil{number}" for number in range(people)]
    with HubProcess(folder) as hub, ThreadPoolExecutor(2) as threads:
        _make_accounts(hub, names)
        organiser, entrant = hub.client("organiser"), hub.client("entrant")
        number = organiser.open_tournament("boomboom", "swiss", pause_seconds=0)["tournament"]
        for client in organiser, entrant:
            client.enter(number)

        signing_in = threads.submit(asyncio.run, _sign_in_all(hub.server, names))
        ann, clock = hub.client("ann"), reactor_clock(hub)
        bystander = threads.submit(delays_while, ann, lambda: not signing_in.done(), clock)
        time.sleep(0.5)
        began = time.monotonic()
        organiser.start_tournament(number)
        entrant.next_game(number)
        pairing = time.monotonic() - began
        got_in, waits = zip(*signing_in.result(), strict=True)
        delays = bystander.result()
    assert max(waits) < MAX_WAIT_SECONDS + 10
    yield f"{sum(got_in)} of {people} got in, and all had an answer within {max(waits):.1f} s"
    yield (
        f"a round was paired in {1000 * pairing:.0f} ms; "
        f"beside them, in the hub's CPU time: {describe(delays)}"
    )


def _make_accounts(hub, names):
    """They share one hash, since making one each would take longer than the trial itself."""
    hub.stop()
    with DataFolder(hub.data).open_for_hub() as (_, writer):
        hashed = hash_password(PASSWORD)
        writer.stage([Account(id_, name, "bot", "", hashed) for id_, name in enumerate(names, 1)])
        writer.commit()
    hub.start()


async def _sign_in_all(server, names):
    return await asyncio.gather(*(_sign_in(server, name) for name in names))


async def _sign_in(server, name):
    """Whether they got in, and the seconds until they knew."""
    async with AsyncClient(server) as client:
        began = time.monotonic()
        try:
            got_in = (await client.hello(name, PASSWORD))["registered"]
        except HubError as refusal:
            assert refusal.code == "limit"
            got_in = False
        return got_in, time.monotonic() - began
