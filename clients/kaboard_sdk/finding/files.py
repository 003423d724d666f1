"""Which files are a bot's: those that its private copy holds, and that its version follows."""

import functools
import hashlib
import os
import re
import shutil
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kaboard_sdk.finding import folders
from kaboard_sdk.languages import INTERPRETERS, is_code

MAX_BYTES, MAX_FILES = 256 * 1024**2, 10_000
SPARE_BYTES, SPARE_FILES = 16 * 1024**2, 100
"""For the neighbours of a lone file that its code doesn't mention."""

_NEVER_COPIED = ("__pycache__", "__MACOSX", "venv")
_HUB_DATABASE, _ARENA_JOURNAL, _VIRTUAL_ENVIRONMENT = "kaboard.db", "journal.db", "pyvenv.cfg"
_HUB_DATABASE_MARK = slice(68, 72), b"kabd"
"""SQLite's application id, which a backup has too, whatever it is called."""
_READ_FOR_MENTIONS = (".json", ".toml", ".yaml", ".yml", ".ini", ".cfg")
_QUOTED_OR_IMPORTED = re.compile(r""""[^"\n]*"|'[^'\n]*'|`[^`\n]*`|\b(?:from|import|source) .*""")
_WORD = re.compile(r"[^\W\d_]+")
_ANY_FILE_OF_A_KIND = re.compile(r"""["'`/](?:\*|\$?\{[^{}]*\}|%\w)?(\.\w+)""")
_CACHED_FROM_BYTES = 1024**2


@dataclass(frozen=True)
class BotFiles:
    folder: str
    names: tuple[str, ...] = field(repr=False, compare=False)
    """Relative to the folder, with `/` between the parts. That of a folder ends with one."""
    used: tuple[str, ...] = field(repr=False, compare=False)
    """The files that count for the bot's version."""
    left_out: tuple[str, ...] = ()
    """What the bot may need, but its copy can't hold."""

    def code_version(self) -> str:
        return digest(self.folder, [name for name in self.used if self._is_code(name)])

    def data_version(self) -> str:
        return digest(self.folder, [name for name in self.used if not self._is_code(name)])

    def copy_to(self, copy: Path) -> None:
        copy.mkdir()
        for name in self.names:
            original = Path(self.folder, name)
            if name.endswith("/"):
                (copy / name).mkdir()
            elif original.is_file():  # else it has been removed since it was listed
                shutil.copyfile(original, copy / name)
                if os.name != "nt" and os.access(original, os.X_OK):
                    (copy / name).chmod(0o700)

    def _is_code(self, name: str) -> bool:
        file = Path(self.folder, name)
        is_a_program = file.suffix in ("", ".exe") and os.access(file, os.X_OK)
        return is_code(file) or is_a_program or file.name.casefold() == folders.COMMAND_FILE


def files_of_folder(folder: Path, main: Path, others: Collection[Path]) -> BotFiles:
    """All of a bot's own folder. `others` are the places of the other entrants."""
    if _is_a_home(folder) or _holds(folder, _HUB_DATABASE, _ARENA_JOURNAL):
        return files_beside(folder, [main], others)
    choice = _Choice(folder, others)
    first = folder / main.relative_to(folder).parts[0]
    choice.take_used([first, *(entry for entry in choice.entries(folder) if entry != first)])
    return choice.files()


def files_beside(
    folder: Path, named: Sequence[Path], others: Collection[Path], words: Iterable[str] = ()
) -> BotFiles:
    """The `named` files of a folder that isn't the bot's own, with their neighbours.

    What the code mentions comes first, and alone counts for the version: a log or a note that
    changes beside a bot must not make it another bot. A few small files follow, in case it finds
    them in some other way.
    """
    choice = _Choice(folder, others)
    rest = [
        entry
        for entry in choice.entries(folder)
        if entry not in named and not any(other.is_relative_to(entry) for other in others)
    ]
    if _holds(folder, _HUB_DATABASE):
        rest = list(filter(is_code, rest))
    mentions = {word for text in words for word in _WORD.findall(text.casefold())}
    found = list(named)
    while True:
        for name in choice.take_used(found):
            mentions |= _mentions_in(folder / name)
        if not (found := [entry for entry in rest if _is_mentioned(entry, mentions)]):
            break
        rest = [entry for entry in rest if entry not in found]
    if not (_is_a_home(folder) or _holds(folder, _ARENA_JOURNAL)):
        choice.take_spare(entry for entry in rest if not folders.looks_like_an_entrant(entry))
    return choice.files()


def digest(folder: str | Path, names: Iterable[str]) -> str:
    whole = hashlib.sha256()
    for name in sorted(names):
        file = Path(folder, name)
        try:
            facts = file.stat()
        except FileNotFoundError:
            continue
        if facts.st_size > _CACHED_FROM_BYTES:
            content = _remembered_digest(file, facts.st_mtime_ns, facts.st_ctime_ns)
        else:
            content = _file_digest(file)
        whole.update(os.fsencode(name) + b"\0" + content)
    return whole.hexdigest()[:32]


@functools.lru_cache
def _remembered_digest(file: Path, *times: int) -> bytes:
    """A staying bot is read for every game. On Windows, an edit leaves `st_ctime` as it was."""
    return _file_digest(file)


def _file_digest(file: Path) -> bytes:
    with file.open("rb") as data:
        return hashlib.file_digest(data, "sha256").digest()


class _Choice:
    """The files chosen so far. A subfolder is taken whole, or not at all."""

    def __init__(self, folder: Path, others: Collection[Path]) -> None:
        self._folder = folder
        self._others = others
        self._sizes: dict[str, int] = {}
        self._used: list[str] = []
        self._left_out: list[str] = []

    def files(self) -> BotFiles:
        names, used = tuple(self._sizes), tuple(self._used)
        return BotFiles(str(self._folder), names, used, tuple(self._left_out))

    def take_used(self, entries: Iterable[Path]) -> list[str]:
        """Gives the names of the files that were added."""
        added = []
        for entry in entries:
            room = MAX_BYTES - sum(self._sizes.values()), MAX_FILES - len(self._sizes)
            if (sizes := self._sizes_within(entry, *room)) is None:
                self._left_out.append(entry.name)
            else:
                self._sizes |= sizes
                added += [name for name in sizes if not name.endswith("/")]
        self._used += added
        return added

    def take_spare(self, entries: Iterable[Path]) -> None:
        """The smallest first."""
        room_bytes, room_files = SPARE_BYTES, SPARE_FILES
        measured = (self._sizes_within(entry, room_bytes, room_files) for entry in entries)
        for sizes in sorted(filter(None, measured), key=lambda one: (len(one), sum(one.values()))):
            if sum(sizes.values()) <= room_bytes and len(sizes) <= room_files:
                self._sizes |= sizes
                room_bytes, room_files = room_bytes - sum(sizes.values()), room_files - len(sizes)

    def entries(self, folder: Path) -> Iterator[Path]:
        try:
            paths = sorted(folder.iterdir())
        except OSError:
            return
        for path in paths:
            is_wanted = path.name[0] != "." and path.name not in _NEVER_COPIED
            if is_wanted and path not in self._others and not _is_private(path):
                yield path

    def _sizes_within(self, entry: Path, most_bytes: int, most_files: int) -> dict[str, int] | None:
        """By name, for the entry and all in it. None if it is too large, or leads elsewhere."""
        sizes: dict[str, int] = {}
        waiting = [entry]
        while waiting:
            path = waiting.pop()
            name = path.relative_to(self._folder).as_posix()
            if path.is_symlink() and not self._may_follow(path):
                if path == entry:
                    return None
            elif path.is_dir():
                sizes[f"{name}/"] = 0
                waiting += self.entries(path)
            elif path.is_file():
                sizes[name] = path.stat().st_size
                most_bytes -= sizes[name]
            if most_bytes < 0 or len(sizes) + len(waiting) > most_files:
                return None
        return sizes

    def _may_follow(self, link: Path) -> bool:
        """Else a link that was handed in could fetch a rival's code, or the host's files."""
        target = Path(os.path.realpath(link))
        if not (target.is_relative_to(self._folder) and target.is_file()):
            return False
        steps = [target, *target.parents][: len(target.relative_to(self._folder).parts)]
        return all(step in self.entries(step.parent) for step in steps)


def _is_private(path: Path) -> bool:
    if not os.access(path, os.R_OK) or path.name.startswith((_HUB_DATABASE, _ARENA_JOURNAL)):
        return True
    if path.is_dir():
        return _is_a_home(path) or _holds(path, _HUB_DATABASE, _ARENA_JOURNAL, _VIRTUAL_ENVIRONMENT)
    if is_code(path) or not path.is_file():
        return False
    place, mark = _HUB_DATABASE_MARK
    with path.open("rb") as data:
        return data.read(place.stop)[place] == mark


def _holds(folder: Path, *names: str) -> bool:
    return any(os.access(folder / name, os.F_OK) for name in names)


def _is_a_home(folder: Path) -> bool:
    return Path.home().resolve().is_relative_to(folder)


def _mentions_in(file: Path) -> set[str]:
    """The words that it quotes or imports, and the suffixes in patterns such as `*.json`."""
    suffix = file.suffix.casefold()
    if "node_modules" in file.parts or not (is_code(file) or suffix in _READ_FOR_MENTIONS):
        return set()
    text = " ".join(_QUOTED_OR_IMPORTED.findall(folders.text_of(file))).casefold()
    for_node = ("node", "package") if suffix in INTERPRETERS else ()
    return {*_WORD.findall(text), *_ANY_FILE_OF_A_KIND.findall(text), *for_node}


def _is_mentioned(entry: Path, mentions: Collection[str]) -> bool:
    """Data goes by its first word, since code builds names such as `weights_8x8.json`."""
    words = _WORD.findall(entry.stem.casefold())
    if is_code(entry):
        return bool(words) and all(word in mentions for word in words)
    return any(word in mentions for word in (*words[:1], entry.suffix.casefold()))
