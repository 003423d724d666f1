"""Finds the bots that a command's words name: FILE, FOLDER, NAME=PATH or NAME=run:COMMAND."""

import hashlib
import os
import re
import shlex
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from kaboard import KaboardError
from kaboard.records.text import decode, plain
from kaboard_sdk import folders
from kaboard_sdk.entrant import Bot, Entrant, Program, Script, Unfit
from kaboard_sdk.languages import COMPILERS, INTERPRETERS, is_code

_Named = TypeVar("_Named", bound="Entrant | Listing")


class NoSuchBot(KaboardError):
    def __init__(self, word: str) -> None:
        super().__init__(f"{word} is not a file or a folder; to start a bot: kaboard new-bot NAME")
        self.word = word


@dataclass(frozen=True)
class Listing:
    """Where a bot is. It can be read again after an edit."""

    name: str
    where: Path | str
    """A file or a bot's own folder, or else a command."""
    name_was_given: bool = False

    def read(self) -> Bot:
        """The bot as it is now. One that can't be read is `Unfit`, with the reason."""
        path = plain(str(self.where) if isinstance(self.where, Path) else f"run:{self.where}")
        try:
            bot = _read(self.where)
        except (KaboardError, OSError) as error:
            reason = getattr(error, "strerror", None)
            text = f"{path} can't be read: {reason}" if reason else str(error)
            return Unfit(name=self.name, path=path, fault=("load", text, ""))
        return replace(bot, name=self.name, path=bot.path or path)


def listings_for(word: str) -> list[Listing]:
    """One, unless the word is a folder of several bots."""
    if _exists(word):
        return _listings_at(Path(word))
    if word.startswith("run:"):
        words = split_command(word.removeprefix("run:"))
        script = next((one for one in words[1:] if is_code(Path(one))), words[0])
        return [Listing(plain(Path(script).stem) or "bot", word.removeprefix("run:"))]
    name, equals, rest = (part.strip() for part in word.partition("="))
    if equals and name and "/" not in name:
        first, *others = listings_for(os.path.expanduser(rest))  # noqa: PTH111 (may be a command)
        if others:
            raise KaboardError(f"{rest} holds several bots, so it can't be called {name}")
        return [Listing(plain(name), first.where, name_was_given=True)]
    if _exists(f"{word}.py"):
        raise KaboardError(f"there is no file {word}: did you mean {word}.py?")
    raise NoSuchBot(word)


def named_apart(listings: Sequence[Listing]) -> list[Listing]:
    """Files of one name go by their folders: `ann/bot.py` and `bob/bot.py` are ann and bob."""
    paths: dict[str, set[Path]] = {}
    for one in listings:
        if isinstance(one.where, Path) and not one.name_was_given:
            paths.setdefault(one.name, set()).add(_full(one.where))
    renamed: dict[tuple[str, Path], str] = {}
    for name, group in paths.items():
        renamed |= {(name, path): folder for path, folder in _telling_folders(group).items()}
    uses = Counter(renamed.values())

    def name_of(one: Listing) -> str:
        if one.name_was_given or not isinstance(one.where, Path):
            return one.name
        folder = renamed.get((one.name, _full(one.where)))
        if folder is None:
            return one.name
        return plain(folder if uses[folder] == 1 else f"{folder}-{one.name}")

    return [replace(one, name=name_of(one)) for one in listings]


def numbered(entrants: Iterable[_Named]) -> list[_Named]:
    """A name that is already taken gets a number."""
    by_name: dict[str, _Named] = {}
    for entrant in entrants:
        name, number = entrant.name, 1
        while name in by_name:
            number += 1
            name = f"{entrant.name}-{number}"
        by_name[name] = replace(entrant, name=name)
    return list(by_name.values())


def split_command(command: str) -> tuple[str, ...]:
    """Quotes group words as in a shell, and nothing else of a shell applies."""
    splitter = shlex.shlex(command, posix=True)
    splitter.whitespace_split, splitter.commenters = True, ""
    if os.name == "nt":
        splitter.escape = ""  # there a backslash separates folders
    try:
        words = tuple(splitter)
    except ValueError as error:
        raise KaboardError(f"in the command {command!r:.80}: {str(error).lower()}") from None
    if not words or "\0" in command:
        raise KaboardError("a command is a program and its arguments, as in: run:node bot.js")
    return words


def _exists(word: str) -> bool:
    return os.path.exists(word)  # noqa: PTH110 (a Path raises for a word that is too long)


def _full(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (a link goes by its own name)


def _listings_at(path: Path) -> list[Listing]:
    if not (path.is_dir() or path.is_file()):
        raise NoSuchBot(str(path))
    members = folders.members(path) if path.is_dir() else [path]
    return [Listing(plain(_full(one).name if one.is_dir() else one.stem), one) for one in members]


def _telling_folders(paths: set[Path]) -> dict[Path, str]:
    """For paths in different folders, the nearest folder at which they differ."""
    for height in range(2, max(len(path.parts) for path in paths) + 1):
        folder = {path: path.parts[-height:][0] for path in paths}
        if len(set(folder.values())) > 1:
            return {path: name for path, name in folder.items() if path.parent != Path.cwd()}
    return {}


def _read(where: Path | str) -> Bot:
    if isinstance(where, str):
        return _command(where, None)
    if not where.is_dir():
        return _file(where, own_folder=False)
    main = folders.main_file(where)
    if main is None:
        raise KaboardError(f"{where} has no {folders.MAIN_FILES_IN_WORDS}")
    bot = _file(main, own_folder=True)
    code = [file for file in sorted(main.parent.iterdir()) if is_code(file) and file.is_file()]
    return replace(bot, path=plain(str(main)), version=_version(code, bot.version))


def _file(path: Path, own_folder: bool) -> Bot:
    file, suffix = path.resolve(), path.suffix.casefold()
    if path.name.casefold() == folders.COMMAND_FILE:
        return _command(_only_line(path), file.parent)
    if suffix in (*COMPILERS, *INTERPRETERS):
        _refuse_utf16(file)
    program = Program(name="", path="", folder=str(file.parent), version=_version([file]))
    if suffix in COMPILERS:
        sources = [file, *(folders.libraries_beside(file) if own_folder else ())]
        return replace(program, sources=tuple(map(str, sources)))
    if suffix in INTERPRETERS:
        return replace(program, command=(INTERPRETERS[suffix], str(file)))
    if own_folder and suffix != ".py":
        return replace(program, command=(str(file),))
    return Script(
        name="",
        path="",
        folder=program.folder if own_folder else None,
        version=program.version,
        file=str(file),
        source=file.read_bytes(),
    )


def _refuse_utf16(file: Path) -> None:
    """PowerShell saves it, and what a compiler or Node says of it names no cause."""
    with file.open("rb") as data:
        if data.read(2) in (b"\xff\xfe", b"\xfe\xff"):
            raise KaboardError(f"{plain(file.name)} is saved as UTF-16; save it as UTF-8")


def _command(text: str, folder: Path | None) -> Program:
    words = split_command(text)
    base = folder or Path.cwd()
    program = [] if shutil.which(words[0]) and os.sep not in words[0] else [base / words[0]]
    named = [*program, *(base / word for word in words[1:] if is_code(Path(word)))]
    version = _version([file for file in named if _exists(str(file)) and file.is_file()], *words)
    home = None if folder is None else str(folder)
    return Program(name="", path="", folder=home, command=words, version=version)


def _only_line(path: Path) -> str:
    lines = [line.strip() for line in decode(path.read_bytes()).text.splitlines()]
    commands = [line for line in lines if line and not line.startswith("#")]
    if len(commands) != 1:
        raise KaboardError(f"{path} must hold one command, such as: java Bot.java")
    return re.sub("[\u201c-\u201e]", '"', commands[0])  # as TextEdit turns quotation marks


def _version(files: Iterable[Path], *words: str) -> str:
    digest = hashlib.sha256(repr(words).encode())
    for file in files:
        with file.open("rb") as data:
            digest.update(hashlib.file_digest(data, "sha256").digest())
    return digest.hexdigest()
