"""One game of a staying bot, from the invitation to the result."""

import asyncio
import contextlib
import functools
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from kaboard import KaboardError
from kaboard.protocol.tables import State
from kaboard_sdk.apart import apart
from kaboard_sdk.async_client import AsyncClient
from kaboard_sdk.entrant import Bot
from kaboard_sdk.errors import HubError
from kaboard_sdk.processes.pool import Pool
from kaboard_sdk.sitting import Sitting, is_finished, verdict
from kaboard_sdk.staying.line import Line

Report = Callable[[str], None]


async def play_table(line: Line, table: int, bot: Bot, pool: Pool, report: Report) -> None:
    """Whatever goes wrong costs this game alone."""
    sitting = Sitting(functools.partial(apart, pool, bot, _quoting(report)), bot.seconds)
    thread = ThreadPoolExecutor(1)
    try:
        await _play(line, table, sitting, thread, report)
    except (KaboardError, OSError) as error:
        report_fault(report, f"Table {table}", error)
        await give_up(line, table)
    finally:
        thread.submit(sitting.close)
        thread.shutdown(wait=False)


async def give_up(line: Line, table: int) -> None:
    async def leave(hub: AsyncClient) -> None:
        status = (await hub.leave(table))["status"]
        if status == "playing":
            await hub.resign(table)
        elif status == "open":
            await hub.decline(table)

    with contextlib.suppress(HubError):
        await line.ask(leave)


def report_fault(report: Report, what: str, error: Exception) -> None:
    report(f"{what}: {error}")
    for text in getattr(error, "details", "").splitlines():
        _quoting(report)(text)


async def _play(
    line: Line, table: int, sitting: Sitting, thread: ThreadPoolExecutor, report: Report
) -> None:
    run = asyncio.get_running_loop().run_in_executor

    async def move(state: State) -> None:
        if sitting.needs_record(state):
            sitting.read_record(await line.ask(lambda hub: hub.record(table)), state)
        moves = await run(thread, sitting.choose, state)
        try:
            receipt = await line.ask(lambda hub: hub.move(table, state["revision"], moves))
        except HubError as error:
            sitting.refused(moves, state, error)
        else:
            sitting.played(moves, receipt)

    state = await line.ask(lambda hub: hub.state(table))
    if is_finished(state):
        return
    await run(thread, sitting.prepare, state)  # before a clock runs, or a game can be lost
    if state["status"] == "open":
        await line.ask(lambda hub: hub.join(table))
    while not is_finished(state := await line.ask(lambda hub: hub.wait(table))):
        await move(state)
    report(verdict(state))
    await run(thread, sitting.end, state)


def _quoting(report: Report) -> Report:
    return lambda text: report(f"| {text}")
