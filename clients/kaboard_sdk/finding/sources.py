"""Finds the bots that a command's words name: FILE, FOLDER, ZIP, NAME=PATH or NAME=run:COMMAND."""

import hashlib
import os
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from kaboard import KaboardError
from kaboard.records.text import decode, plain
from kaboard_sdk.entrant import Bot, Entrant, Program, Script, Unfit
from kaboard_sdk.finding import folders
from kaboard_sdk.finding.archives import is_zip
from kaboard_sdk.finding.files import BotFiles, digest, files_beside, files_of_folder
from kaboard_sdk.finding.submissions import submissions_at
from kaboard_sdk.languages import COMPILERS, INTERPRETERS, is_code
from kaboard_sdk.scratch import scratch_folder

_Named = TypeVar("_Named", bound="Entrant | BotSource")


class NoSuchBot(KaboardError):
    def __init__(self, word: str) -> None:
        super().__init__(f"{word} is not a file or a folder; to start a bot: kaboard new-bot NAME")
        self.word = word


@dataclass(frozen=True)
class BotSource:
    """Where a bot is. It can be read again after an edit."""

    name: str
    where: Path | str
    """A file or a bot's own folder, or else a command."""
    word: str
    """What a user would type for it."""
    name_was_given: bool = False
    was_handed_in: bool = False
    """Whether it came in a zip, or in a folder of several bots."""
    problem: str | None = None
    others: frozenset[Path] = frozenset()
    """The places of the other entrants, which its copy leaves out."""

    @property
    def places(self) -> set[Path]:
        """Where its files lie, and where they were unpacked from."""
        if isinstance(self.where, str):
            scripts = (Path(word) for word in split_command(self.where) if _exists(word))
            return {script.resolve() for script in scripts if is_code(script)}
        archives = filter(is_zip, (Path(self.word), *Path(self.word).parents))
        return {path.resolve() for path in (self.where, *archives)}

    def read(self) -> Bot:
        """The bot as it is now. One that can't be read is `Unfit`, with the reason."""
        word = plain(self.word)
        try:
            if self.problem:
                raise KaboardError(self.problem)
            bot = _read(self.where, word, self.others)
        except (KaboardError, OSError) as error:
            reason = getattr(error, "strerror", None)
            text = f"{word} can't be read: {reason}" if reason else str(error)
            bot = Unfit(path=word, fault=("load", text, ""))
        places = tuple(map(str, sorted(self.places)))
        return replace(
            bot,
            name=self.name,
            word=word,
            places=places,
            was_handed_in=self.was_handed_in,
            was_unpacked=scratch_folder() in Path(bot.files.folder).parents,
            read_again=self.read,
        )


def sources_for(word: str) -> list[BotSource]:
    """One, unless the word is a folder or a zip of several bots."""
    if _exists(word):
        return _sources_at(Path(word))
    if word.startswith("run:"):
        words = split_command(command := word.removeprefix("run:"))
        script = next((one for one in words[1:] if is_code(Path(one))), words[0])
        return [BotSource(plain(Path(script).stem) or "bot", command, word)]
    name, equals, rest = (part.strip() for part in word.partition("="))
    if equals and name and "/" not in name:
        first, *others = sources_for(os.path.expanduser(rest))  # noqa: PTH111 (may be a command)
        if others:
            raise KaboardError(f"{rest} holds several bots, so it can't be called {name}")
        return [replace(first, name=plain(name), name_was_given=True)]
    if _exists(f"{word}.py"):
        raise KaboardError(f"there is no file {word}: did you mean {word}.py?")
    return [_one_of_a_class(word)]


def told_apart(sources: Sequence[BotSource]) -> list[BotSource]:
    """The sources with their `others` filled in, and with namesakes named after their folders.

    So `ann/bot.py` and `bob/bot.py` become ann and bob.
    """
    paths: dict[str, set[Path]] = {}
    for one in sources:
        if isinstance(one.where, Path) and not one.name_was_given:
            paths.setdefault(one.name, set()).add(folders.full_path(Path(one.word)))
    renamed: dict[tuple[str, Path], str] = {}
    for name, group in paths.items():
        renamed |= {(name, path): folder for path, folder in _telling_folders(group).items()}
    uses = Counter(renamed.values())

    def name_of(one: BotSource) -> str:
        if one.name_was_given or not isinstance(one.where, Path):
            return one.name
        folder = renamed.get((one.name, folders.full_path(Path(one.word))))
        if folder is None:
            return one.name
        return plain(folder if uses[folder] == 1 else f"{folder}-{one.name}")

    everyone = frozenset(place for one in sources for place in one.places)
    return [replace(one, name=name_of(one), others=everyone - one.places) for one in sources]


def numbered(entrants: Iterable[_Named]) -> list[_Named]:
    """A name that is already taken gets a number."""
    by_name: dict[str, _Named] = {}
    for entrant in entrants:
        name, number = entrant.name, 1
        while name.casefold() in by_name:  # each gets a file, and many disks ignore case
            number += 1
            name = f"{entrant.name}-{number}"
        by_name[name.casefold()] = replace(entrant, name=name)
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


def _sources_at(path: Path) -> list[BotSource]:
    if not (path.is_dir() or path.is_file()):
        raise NoSuchBot(str(path))
    found = submissions_at(path)
    was_handed_in = is_zip(path) or [one.where for one in found] != [path]
    return [
        BotSource(plain(name), where, str(shown), was_handed_in=was_handed_in, problem=problem)
        for name, where, shown, problem in found
    ]


def _one_of_a_class(word: str) -> BotSource:
    """A report names a submission that has no path of its own like this: `class.zip/Ann Lee`."""
    parents = [parent for parent in Path(word).parents if _exists(str(parent))]
    if parents and parents[0] != Path():
        for source in _sources_at(parents[0]):
            has_own_path = not is_zip(parents[0]) and _exists(source.word)
            if Path(word).is_relative_to(source.word) and not has_own_path:
                return source
    raise NoSuchBot(word)


def _telling_folders(paths: set[Path]) -> dict[Path, str]:
    """For paths in different folders, the nearest folder at which they differ."""
    for height in range(2, max(len(path.parts) for path in paths) + 1):
        folder = {path: path.parts[-height:][0] for path in paths}
        if len(set(folder.values())) > 1:
            return {path: name for path, name in folder.items() if path.parent != Path.cwd()}
    return {}


def _read(where: Path | str, word: str, others: frozenset[Path]) -> Bot:
    if isinstance(where, str):
        return replace(_typed_command(where, others), path=word)
    where = where.resolve()
    if not where.is_dir():
        is_command = where.name.casefold() == folders.COMMAND_FILE
        words = split_command(_only_line(where, word)) if is_command else ()
        files = files_beside(where.parent, [where], others, words)
        return replace(_bot_in(files, where, word, own_folder=False), path=word)
    main = folders.main_file(where)
    if main is None:
        raise KaboardError(f"{word} has no {folders.MAIN_FILES_IN_WORDS}")
    path = plain(str(Path(word, main.relative_to(where))))
    files = files_of_folder(where, main, others)
    return replace(_bot_in(files, main, path, own_folder=True), path=path)


def _bot_in(files: BotFiles, main: Path, path: str, own_folder: bool) -> Bot:
    suffix, name = main.suffix.casefold(), main.relative_to(files.folder).as_posix()
    if name not in files.names:
        raise KaboardError(f"{path} is too large, or is a link that leads out of its folder")
    bot: Bot
    if main.name.casefold() == folders.COMMAND_FILE:
        bot = Program(command=split_command(_only_line(main, path)))
    elif suffix in COMPILERS:
        _refuse_utf16(main)
        libraries = folders.libraries_beside(main) if own_folder else ()
        bot = Program(sources=tuple(file.name for file in (main, *libraries)))
    elif suffix in INTERPRETERS:
        _refuse_utf16(main)
        bot = Program(command=(INTERPRETERS[suffix], f"./{main.name}"))
    elif own_folder and suffix != ".py":
        bot = Program(command=(f"./{main.name}",))
    else:
        bot = Script(file=main.name)
    return _with_files(replace(bot, subfolder=Path(name).parent.as_posix()), files)


def _typed_command(command: str, others: frozenset[Path]) -> Bot:
    """The host typed it, so unlike a command that was handed in, it may name files anywhere."""
    here = Path.cwd().resolve()
    words, beside, elsewhere = [], [], []
    for word in split_command(command):
        flag, equals, path = word.rpartition("=") if word.startswith("-") else ("", "", word)
        if not path or not _exists(path) or Path(path).resolve() == here:
            words.append(word)
        elif (full := Path(path).resolve()).parent == here and Path(path).name == full.name:
            words.append(word)
            beside.append(full)
            elsewhere += [full] * Path(path).is_absolute()
        else:
            words.append(f"{flag}{equals}{folders.full_path(Path(path))}")
            elsewhere.append(full)
    code = [file for file in elsewhere if file.is_file() and (is_code(file) or _is_program(file))]
    for script in filter(is_code, list(code)):
        used = [script.parent / name for name in files_beside(script.parent, [script], others).used]
        elsewhere += used
        code += filter(is_code, used)
    program = Program(command=tuple(words), named_files=tuple(map(str, elsewhere)))
    files = files_beside(here, list(dict.fromkeys(beside)), others, words)
    data = {file for file in elsewhere if file.is_file()} - set(code)
    bot = _with_files(program, files)
    whole = hashlib.sha256(repr((bot.code_version, digest("", map(str, code)), words)).encode())
    data_version = bot.data_version + digest("", map(str, data)) * bool(data)
    return replace(bot, code_version=whole.hexdigest()[:32], data_version=data_version)


def _is_program(file: Path) -> bool:
    return file.suffix == ".exe" or (os.name != "nt" and os.access(file, os.X_OK))


def _with_files(bot: Bot, files: BotFiles) -> Bot:
    return replace(
        bot, files=files, code_version=files.code_version(), data_version=files.data_version()
    )


def _refuse_utf16(file: Path) -> None:
    """PowerShell saves it, and what a compiler or Node says of it names no cause."""
    with file.open("rb") as data:
        if data.read(2) in (b"\xff\xfe", b"\xfe\xff"):
            raise KaboardError(f"{plain(file.name)} is saved as UTF-16; save it as UTF-8")


def _only_line(file: Path, path: str) -> str:
    lines = [line.strip() for line in decode(file.read_bytes()).text.splitlines()]
    commands = [line for line in lines if line and not line.startswith("#")]
    if len(commands) != 1:
        raise KaboardError(f"{path} must hold one command, such as: java Bot.java")
    return re.sub("[\u201c-\u201e]", '"', commands[0])  # as TextEdit turns quotation marks
