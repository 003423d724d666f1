"""Makes sense of folders as they are handed in: one bot's own, or a whole class's."""

import os
import re
from pathlib import Path

from kaboard.records.text import decode
from kaboard_sdk.languages import COMPILERS, INTERPRETERS

COMMAND_FILE = "run.txt"
MAIN_FILES_IN_WORDS = f"bot.py, bot.c, bot.js or {COMMAND_FILE}"

_SUFFIXES = (".py", *COMPILERS, *INTERPRETERS)
_MAIN_FILES = (COMMAND_FILE, *(stem + suffix for stem in ("bot", "main") for suffix in _SUFFIXES))
_EXECUTABLES = ("run", "bot", "run.sh", "bot.sh", "bot.exe")
_NOT_HANDED_IN = ("node_modules", "venv", "__pycache__", "__MACOSX")
_MAX_WRAPPERS = 3
_READ_BYTES = 1024 * 1024
_PYTHON_BOT = re.compile(r"^(?:(?:async +)?def +choose|class +Bot|choose|from .* choose)\b", re.M)
_C_MAIN = re.compile(r"\bmain\s*\(")


def members(folder: Path) -> list[Path]:
    """The folder itself if it is one bot's, or else each bot's file or folder in it."""
    if _named_main_file(folder):
        return [folder]
    inner, files = _subfolders(folder), _bot_files(folder)
    with_bots = [one for one in inner if main_file(one)]
    if len(files) + len(with_bots) <= 1 and not (with_bots and len(inner) > 1):
        return [folder]
    helpers = _used_by_another(_code_files(folder)) - set(files)
    return sorted([*inner, *(file for file in _code_files(folder) if file not in helpers)])


def main_file(folder: Path, wrappers: int = _MAX_WRAPPERS) -> Path | None:
    """The file that runs a folder's bot. Unzipping often puts it a folder or two further in."""
    if named := _named_main_file(folder):
        return named
    if files := _bot_files(folder) or _code_files(folder):
        return files[0] if len(files) == 1 else None
    inner = [main_file(one, wrappers - 1) for one in _subfolders(folder)] if wrappers else []
    found = [file for file in inner if file]
    return found[0] if len(found) == 1 else None


def libraries_beside(main: Path) -> list[Path]:
    """The files in the same language that are to be compiled with it."""
    alike = (file for file in _code_files(main.parent) if file.suffix == main.suffix)
    return [file for file in alike if file != main and not _C_MAIN.search(_text(file))]


def _named_main_file(folder: Path) -> Path | None:
    files = {path.name.casefold(): path for path in _entries(folder) if path.is_file()}
    runnable = [name for name in _EXECUTABLES if name in files and os.access(files[name], os.X_OK)]
    return next((files[name] for name in (*_MAIN_FILES, *runnable) if name in files), None)


def _bot_files(folder: Path) -> list[Path]:
    """The files that look like a whole bot."""
    files = _code_files(folder)
    helpers = _used_by_another(files)

    def is_whole(file: Path) -> bool:
        if file.suffix.casefold() == ".py":
            return bool(_PYTHON_BOT.search(_text(file)))
        return file not in helpers

    return list(filter(is_whole, files))


def _used_by_another(files: list[Path]) -> set[Path]:
    texts = {file: _text(file) for file in files}
    imports = re.compile(r"""^\s*(?:from|import) +(\w+)|["']\./([^"'.]+)""", re.M)
    used = {a or b for text in texts.values() for a, b in imports.findall(text)}
    return {
        file
        for file, text in texts.items()
        if (not _C_MAIN.search(text) if file.suffix.casefold() in COMPILERS else file.stem in used)
    }


def _code_files(folder: Path) -> list[Path]:
    named = (path for path in _entries(folder) if path.suffix.casefold() in _SUFFIXES)
    return [path for path in named if path.is_file() and path.name != "__init__.py"]


def _subfolders(folder: Path) -> list[Path]:
    """An arena's results, which a teacher may well keep there, are left out."""
    inner = (path for path in _entries(folder) if os.path.isdir(path))  # noqa: PTH112
    return [path for path in inner if not os.path.exists(path / "journal.db")]  # noqa: PTH110


def _entries(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:  # one folder that can't be read must not stop a whole class
        return []
    return [path for path in paths if path.name[0] != "." and path.name not in _NOT_HANDED_IN]


def _text(file: Path) -> str:
    try:
        with file.open("rb") as data:
            return decode(data.read(_READ_BYTES)).text.replace("\r", "\n")
    except OSError:
        return ""
