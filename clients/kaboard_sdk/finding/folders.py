"""Makes sense of folders as they are handed in: one bot's own, or a whole class's."""

import os
import re
import zipfile
from pathlib import Path

from kaboard.records.text import decode
from kaboard_sdk.languages import COMPILERS, INTERPRETERS

COMMAND_FILE = "run.txt"
MAIN_FILES_IN_WORDS = f"bot.py, bot.c, bot.js or {COMMAND_FILE}"

_SUFFIXES = (".py", *COMPILERS, *INTERPRETERS)
_MAIN_FILES = (COMMAND_FILE, *(stem + suffix for stem in ("bot", "main") for suffix in _SUFFIXES))
_EXECUTABLES = ("run", "bot", "run.sh", "bot.sh", "bot.exe")
_NOT_HANDED_IN = ("node_modules", "venv", "__pycache__", "__MACOSX")
_MAX_WRAPPERS = 6
_READ_BYTES = 1024 * 1024
_PYTHON_BOT = re.compile(r"^(?:(?:async +)?def +choose|class +Bot|choose|from .* choose)\b", re.M)
_C_MAIN = re.compile(r"\bmain\s*\(")


def members(folder: Path) -> list[Path]:
    """The folder itself if it is one bot's, or else each bot's file or folder in it."""
    if _named_main_file(folder):
        return [folder]
    inner, files = [*_subfolders(folder), *_zips(folder)], _bot_files(folder)
    with_bots = [one for one in inner if main_file(one) or _has_zipped_code(one)]
    is_a_class = len(inner) > 1 and (with_bots or (not files and len(_zips(folder)) > 1))
    if len(files) + len(with_bots) <= 1 and not is_a_class:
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


def has_main_file(folder: Path) -> bool:
    """Whether a name such as `bot.py` marks it as one bot's own folder."""
    return _named_main_file(folder) is not None


def looks_like_an_entrant(path: Path) -> bool:
    if path.is_dir():
        return has_main_file(path)
    suffix = path.suffix.casefold()
    marks = {".py": _PYTHON_BOT, **dict.fromkeys(COMPILERS, _C_MAIN)}
    return suffix == ".zip" or bool(suffix in marks and marks[suffix].search(text_of(path)))


def full_path(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (a link goes by its own name)


def libraries_beside(main: Path) -> list[Path]:
    """The files in the same language that are to be compiled with it."""
    alike = (file for file in _code_files(main.parent) if file.suffix == main.suffix)
    return [file for file in alike if file != main and not _C_MAIN.search(text_of(file))]


def _zips(folder: Path) -> list[Path]:
    return [one for one in entries(folder) if one.suffix.casefold() == ".zip" and one.is_file()]


def _has_zipped_code(path: Path) -> bool:
    """As opposed to zipped data, which may lie beside one bot."""
    if path.is_dir():
        return any(map(_has_zipped_code, _zips(path)))
    try:
        with zipfile.ZipFile(path) as zipped:
            return any(name.casefold().endswith((*_SUFFIXES, ".zip")) for name in zipped.namelist())
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False


def _named_main_file(folder: Path) -> Path | None:
    files = {path.name.casefold(): path for path in entries(folder) if path.is_file()}
    runnable = [name for name in _EXECUTABLES if name in files and os.access(files[name], os.X_OK)]
    return next((files[name] for name in (*_MAIN_FILES, *runnable) if name in files), None)


def _bot_files(folder: Path) -> list[Path]:
    """The files that look like a whole bot."""
    files = _code_files(folder)
    helpers = _used_by_another(files)

    def is_whole(file: Path) -> bool:
        if file.suffix.casefold() == ".py":
            return bool(_PYTHON_BOT.search(text_of(file)))
        return file not in helpers

    return list(filter(is_whole, files))


def _used_by_another(files: list[Path]) -> set[Path]:
    texts = {file: text_of(file) for file in files}
    imports = re.compile(r"""^\s*(?:from|import) +(\w+)|["']\./([^"'.]+)""", re.M)
    used = {a or b for text in texts.values() for a, b in imports.findall(text)}
    return {
        file
        for file, text in texts.items()
        if (not _C_MAIN.search(text) if file.suffix.casefold() in COMPILERS else file.stem in used)
    }


def _code_files(folder: Path) -> list[Path]:
    named = (path for path in entries(folder) if path.suffix.casefold() in _SUFFIXES)
    return [path for path in named if path.is_file() and path.name != "__init__.py"]


def _subfolders(folder: Path) -> list[Path]:
    """An arena's results, which a teacher may well keep there, are left out."""
    inner = (path for path in entries(folder) if os.path.isdir(path))  # noqa: PTH112
    return [path for path in inner if not os.path.exists(path / "journal.db")]  # noqa: PTH110


def entries(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:  # one folder that can't be read must not stop a whole class
        return []
    return [path for path in paths if path.name[0] != "." and path.name not in _NOT_HANDED_IN]


def text_of(file: Path) -> str:
    if not file.is_file():  # reading a named pipe would wait for ever
        return ""
    try:
        with file.open("rb") as data:
            return decode(data.read(_READ_BYTES)).text.replace("\r", "\n")
    except OSError:
        return ""
