"""Coverage-guided fuzzing: `python -m tests.fuzz [TARGET ...] --seconds N`."""

import argparse
import importlib.util
import subprocess
import sys
from pathlib import Path

from tests.fuzz.catalogue import TARGETS


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)} (default: all)")
    add("--seconds", type=float, default=60, help="CPU time for each target (default: 60)")
    add("--folder", type=Path, default="build/fuzz", help="for corpora, logs and failing inputs")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)}")
    if importlib.util.find_spec("atheris") is None:
        parser.error("this needs atheris: pip install '.[fuzz]'")
    passed = [
        fuzz(name, arguments.seconds, arguments.folder / name)
        for name in arguments.targets or TARGETS
    ]
    return 0 if all(passed) else 1


def fuzz(name, seconds, folder):
    """Each target has a process of its own, since libFuzzer never returns."""
    folder.mkdir(parents=True, exist_ok=True)
    log = folder / "log.txt"
    with log.open("wb") as output:
        command = [sys.executable, "-m", "tests.fuzz.engine", name, str(seconds), folder]
        status = subprocess.run(command, stdout=output, stderr=output).returncode
    lines = log.read_text(errors="replace").splitlines()
    print(*(lines[-60:] if status else []), sep="\n", end="\n" if status else "")
    print(f"{name}: {f'FAILED, see {log}' if status else lines[-1]}", flush=True)
    return status == 0


if __name__ == "__main__":
    sys.exit(main())
