"""A process that searches for the hub: `python -m kaboard.computer.worker`.

It reads msgpack from its input: the fields of a question, or nil to cut the current search short.
Each question gets one answer, `[move, None]` or `[None, traceback]`. It ends with its input, so it
can't outlive a hub that was killed.
"""

import os
import queue
import signal
import sys
import threading
import time
import traceback
from random import Random
from typing import Any

import msgpack

from kaboard.api import View
from kaboard.computer.levels import move_from_view
from kaboard.registry import load_game

_NICENESS = 10
_Job = tuple[list[Any], threading.Event]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the hub, which then ends us
    if hasattr(os, "nice"):
        os.nice(_NICENESS)  # people's moves come first
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a plugin's print() must not look like one
    jobs: queue.SimpleQueue[_Job] = queue.SimpleQueue()
    threading.Thread(target=_read_questions, args=(jobs,), daemon=True).start()
    while True:
        question, cancelled = jobs.get()
        try:
            answer = msgpack.packb([_search(cancelled, *question), None])
        except (Exception, SystemExit):
            answer = msgpack.packb([None, traceback.format_exc()], unicode_errors="replace")
        try:
            answers.write(answer)
        except OSError:
            os._exit(0)


def _read_questions(jobs: "queue.SimpleQueue[_Job]") -> None:
    unpacker, cancelled = msgpack.Unpacker(strict_map_key=False), threading.Event()
    while data := os.read(sys.stdin.fileno(), 65536):
        unpacker.feed(data)
        for question in unpacker:
            if question is None:
                cancelled.set()
            else:
                cancelled = threading.Event()
                jobs.put((question, cancelled))
    os._exit(0)


def _search(
    cancelled: threading.Event,
    game: str,
    options: dict[str, Any],
    view: View,
    seat: int,
    level: str,
    seconds: float,
) -> str:
    kind = type(load_game(game).setup(options))
    deadline = time.monotonic() + seconds

    def should_stop() -> bool:
        return cancelled.is_set() or time.monotonic() >= deadline

    return move_from_view(kind, view, seat, level, should_stop, Random())


if __name__ == "__main__":
    main()
