"""The languages besides Python that a bot's file may be in, and how each is made to run."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from kaboard_sdk.errors import Fault

_C, _CPP = ("cc", "gcc", "clang"), ("c++", "g++", "clang++")
COMPILERS = {".c": _C, ".cpp": _CPP, ".cc": _CPP}
INTERPRETERS = {".js": "node", ".mjs": "node", ".cjs": "node"}
COMPILE_SECONDS = 120
_OTHER_CODE = (".py", ".h", ".hpp", ".java", ".jar", ".lua", ".rb", ".pl", ".sh", ".go", ".ts")


def is_code(file: Path) -> bool:
    """As opposed to data or a log, which a bot may change as it plays."""
    return file.suffix.casefold() in (*COMPILERS, *INTERPRETERS, *_OTHER_CODE)


def compile_command(sources: Sequence[str], binary: Path) -> list[str]:
    """The first source is the main one."""
    choices = COMPILERS[Path(sources[0]).suffix.casefold()]
    compiler = next(filter(None, map(shutil.which, choices)), None)
    if compiler is None:
        raise Fault("load", f"{sources[0]} needs a compiler: install {choices[1]} or {choices[2]}")
    files = [f"./{source}" for source in sources]  # so that no name is taken for a flag
    # Only the end of its output is kept, and the first error is the one to read.
    return [compiler, "-O2", "-Wfatal-errors", "-o", str(binary), *files, "-lm"]
