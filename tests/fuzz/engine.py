"""Runs one target under atheris, which is libFuzzer for Python."""

import os
import signal
import sys
import time
from pathlib import Path
from random import Random

import atheris

from tests.fuzz.catalogue import load

PACKAGES = [
    *("kaboard", "kaboard_cli", "kaboard_sdk", "kaboard_telnet"),
    *("kaboard_boomboom", "kaboard_detonator", "kaboard_openspiel"),
]
MAX_INPUT_BYTES = 4096
HANG_CPU_SECONDS = 5
HANG_WALL_SECONDS = 300
"""For a hang that Python can't interrupt, in C or in a wait."""


def run(name, seconds, folder):
    with atheris.instrument_imports(include=PACKAGES, enable_loader_override=False):
        target = load(name)
    inputs, started = 0, time.process_time()

    def try_input(data):
        nonlocal inputs
        # libFuzzer's own limits are in wall time, which says little on a busy machine.
        if inputs > len(target.SEEDS) and (used := time.process_time() - started) > seconds:
            print(f"no fault in {inputs:,} inputs and {used:.0f} s of CPU time", flush=True)
            os._exit(0)
        inputs += 1
        signal.setitimer(signal.ITIMER_PROF, HANG_CPU_SECONDS)
        target.check(data)

    def mutate(data, max_size, seed):
        if seed % 2 and hasattr(target, "mutate"):
            return target.mutate(data, Random(seed))[:max_size]
        return atheris.Mutate(data, max_size)

    signal.signal(signal.SIGPROF, report_hang)
    atheris.Setup([name, *prepare(target, folder)], try_input, custom_mutator=mutate)
    atheris.Fuzz()


def report_hang(*_):
    # No `except Exception` in the code under test can swallow this one.
    raise KeyboardInterrupt(f"one input took more than {HANG_CPU_SECONDS} s of CPU time")


def prepare(target, folder):
    """Write out the seeds and the dictionary, and return libFuzzer's arguments."""
    corpus, dictionary = folder / "corpus", folder / "dictionary.txt"
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(target.SEEDS):
        (corpus / f"seed-{number}").write_bytes(seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in target.WORDS)
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
    return [
        str(corpus),
        f"-dict={dictionary}",
        f"-artifact_prefix={folder}/",
        f"-max_len={MAX_INPUT_BYTES}",
        f"-timeout={HANG_WALL_SECONDS}",
    ]


if __name__ == "__main__":
    run(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))
