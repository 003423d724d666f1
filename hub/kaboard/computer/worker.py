"""A process that runs the hub's jobs: `python -m kaboard.computer.worker NICENESS`.

It reads msgpack from its input: `[module, function, arguments, seconds]`, or nil to cut the current
job short. Each job gets one answer, `[result, None]` or `[None, traceback]`. It ends with its
input, so it can't outlive a hub that was killed.
"""

import importlib
import os
import queue
import signal
import sys
import threading
import time
import traceback
from typing import Any

import msgpack

from kaboard.registry import installed
from kaboard.system.process_group import take_standard_streams

_Job = tuple[list[Any], threading.Event]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the hub, which then ends us
    _give_way_to_people(int(sys.argv[1]))
    orders, answers_descriptor = take_standard_streams()
    answers = os.fdopen(answers_descriptor, "wb", buffering=0)
    jobs: queue.SimpleQueue[_Job] = queue.SimpleQueue()
    threading.Thread(target=_read_jobs, args=(orders, jobs), daemon=True).start()
    installed()  # now, so that loading the games takes none of a job's time
    while True:
        job, cancelled = jobs.get()
        try:
            answer = msgpack.packb([_run(cancelled, *job), None])
        except (Exception, SystemExit):
            answer = msgpack.packb([None, traceback.format_exc()], unicode_errors="replace")
        try:
            answers.write(answer)
        except OSError:
            _end()


def _give_way_to_people(niceness: int) -> None:
    if sys.platform == "win32":
        from kaboard.system.windows import lower_priority

        lower_priority(niceness)
    else:
        os.nice(niceness)


def _read_jobs(orders: int, jobs: "queue.SimpleQueue[_Job]") -> None:
    unpacker, cancelled = msgpack.Unpacker(strict_map_key=False), threading.Event()
    while data := os.read(orders, 65536):
        unpacker.feed(data)
        for job in unpacker:
            if job is None:
                cancelled.set()
            else:
                cancelled = threading.Event()
                jobs.put((job, cancelled))
    _end()


def _end() -> None:
    """Take along any engine that a plugin's search has started."""
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _run(
    cancelled: threading.Event, module: str, function: str, arguments: list[Any], seconds: float
) -> Any:
    work = getattr(importlib.import_module(module), function)
    deadline = time.monotonic() + seconds
    return work(lambda: cancelled.is_set() or time.monotonic() >= deadline, *arguments)


if __name__ == "__main__":
    main()
