"""The languages besides Python that a bot's file may be in, and how each is made to run."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from kaboard_sdk.entrant import Program
from kaboard_sdk.errors import Fault

_C, _CPP = ("cc", "gcc", "clang"), ("c++", "g++", "clang++")
COMPILERS = {".c": _C, ".cpp": _CPP, ".cc": _CPP}
INTERPRETERS = {".js": "node", ".mjs": "node", ".cjs": "node"}
COMPILE_SECONDS = 120
_OTHER_CODE = (".py", ".h", ".hpp", ".java", ".jar", ".lua", ".rb", ".pl", ".sh", ".go", ".ts")
_SHOWN_CHARACTERS = 4000


def is_code(file: Path) -> bool:
    """As opposed to data or a log, which a bot may change as it plays."""
    return file.suffix.casefold() in (*COMPILERS, *INTERPRETERS, *_OTHER_CODE)


def command_of(program: Program) -> tuple[str, ...]:
    """Its sources, if it has any, are compiled once into the user's cache."""
    if not program.sources:
        return program.command
    import platformdirs

    cache = platformdirs.user_cache_path("kaboard", appauthor=False) / "bots"
    key = hashlib.sha256(repr((program.version, program.sources)).encode()).hexdigest()[:32]
    binary = cache / f"{key}{'.exe' * (os.name == 'nt')}"
    if not binary.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            _compile([Path(source) for source in program.sources], Path(scratch, binary.name))
            Path(scratch, binary.name).replace(binary)
    return (str(binary),)


def _compile(sources: list[Path], binary: Path) -> None:
    main = sources[0]
    choices = COMPILERS[main.suffix.casefold()]
    compiler = next(filter(None, map(shutil.which, choices)), None)
    if compiler is None:
        raise Fault("load", f"{main.name} needs a compiler: install {choices[1]} or {choices[2]}")
    files = [f"./{source.name}" for source in sources]  # so that no name is taken for a flag
    try:
        done = subprocess.run(
            [compiler, "-O2", "-o", str(binary), *files, "-lm"],
            cwd=main.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=COMPILE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Fault("load", f"{main.name} could not be compiled: {error}") from None
    if done.returncode:
        complaints = done.stderr.decode(errors="replace")[:_SHOWN_CHARACTERS]
        raise Fault("load", f"{main.name} does not compile", complaints)
