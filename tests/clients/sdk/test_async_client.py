"""`AsyncClient`, at a real hub."""

import asyncio
import socket

import pytest

from kaboard_sdk import AsyncClient, Disconnected, HubError


def test_many_games_share_one_connection(shared_hub, name):
    async def play(hub):
        table = (await hub.create("boomboom", {"size": 4}, opponents=["random"]))["table"]
        while (state := await hub.wait(table))["status"] == "playing":
            await hub.move(table, state["revision"], state["legal"][0])
        return state

    async def main():
        async with AsyncClient(shared_hub.server) as hub:
            await hub.hello(name, push=True)
            unanswered = asyncio.create_task(hub.wait((await hub.create("duel"))["table"]))
            states = await asyncio.gather(*(play(hub) for _ in range(5)))
            unanswered.cancel()
            with pytest.raises(HubError) as refusal:
                await hub.state(10**9)
            assert refusal.value.code == "not_found"
            assert (await hub.notification())[0] == "state"
            while await hub.notification(0):
                pass
            return states

    states = asyncio.run(main())
    assert [(type(state), state["status"]) for state in states] == [(dict, "over")] * 5


def test_all_who_wait_learn_why_the_connection_ended(shared_hub, name):
    async def main():
        async with AsyncClient(shared_hub.server) as hub:
            secret = (await hub.hello(name))["secret"]
            table = (await hub.create("duel"))["table"]
            waiting = asyncio.gather(hub.wait(table), hub.notification(), return_exceptions=True)
            await hub.ping()
            await asyncio.to_thread(shared_hub.client, name, secret)
            return [error.code for error in await waiting]

    assert asyncio.run(main()) == ["name_taken"] * 2


@pytest.mark.parametrize(
    ("port", "error", "words"),
    [
        ("closed", Disconnected, "no hub is running"),
        ("silent", Disconnected, "lost the connection"),
        ("telnet", HubError, "not a hub's RPC port"),
    ],
)
def test_what_is_no_hub_is_named(shared_hub, port, error, words):
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        if port == "silent":
            own.listen()
        server = ("127.0.0.1", shared_hub.ports.get(port, own.getsockname()[1]))
        with pytest.raises(error, match=words):
            asyncio.run(AsyncClient(server, timeout=0.05 if port == "silent" else None).ping())
