"""Runs several residents until all have finished, or until the command is stopped."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Sequence

from kaboard import KaboardError
from kaboard_sdk.finding import Listing
from kaboard_sdk.login import Login
from kaboard_sdk.processes.pool import Pool, most_processes
from kaboard_sdk.staying.resident import House, Resident, Wishes


def stay(bots: Sequence[tuple[Listing, Login]], wishes: Wishes) -> None:
    """Returns when the tournament is over, if that was all. Raises if no bot could go on."""
    with contextlib.closing(Pool(reuse=False)) as pool:
        house = House(pool, wishes, free_places=most_processes())
        residents = [Resident(listing, login, house) for listing, login in bots]
        with contextlib.suppress(asyncio.CancelledError):  # by a signal
            asyncio.run(_run(residents, house))


async def _run(residents: Sequence[Resident], house: House) -> None:
    _cancel_on_signals()
    failures: list[KaboardError] = []

    async def live(resident: Resident, loads: bool) -> None:
        try:
            if not loads:
                await resident.wait_until_mended()
            await resident.live(waits_for_hub=not loads)
        except KaboardError as error:
            failures.append(error)
            if len(residents) > 1:
                resident.report(f"Stopped: {error}")

    try:
        loaded = await asyncio.gather(*(resident.loads() for resident in residents))
        if not any(loaded):
            raise KaboardError("no bot could be loaded")
        async with asyncio.TaskGroup() as tasks:
            for resident, loads in zip(residents, loaded, strict=True):
                if loads or house.wishes.stays:  # a tournament waits for nobody to be mended
                    tasks.create_task(live(resident, loads))
    finally:
        house.pool.cancelled.set()
    if len(failures) >= sum(loaded):
        raise failures[0]


def _cancel_on_signals() -> None:
    """So that being told to stop, or losing the terminal, is as clean as Ctrl-C."""
    if sys.platform != "win32" and (task := asyncio.current_task()):
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as it is under nohup
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)
