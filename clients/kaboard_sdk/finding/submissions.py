"""Who handed in what: in a class's folder, or in the zip that a course's platform gives."""

import itertools
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from kaboard.records.text import plain
from kaboard_sdk.finding import folders
from kaboard_sdk.finding.archives import (
    MAX_CLASS_BYTES,
    MAX_CLASS_FILES,
    Allowance,
    BadArchive,
    is_zip,
    unpack,
)
from kaboard_sdk.scratch import new_scratch_folder

MAX_NESTED_ZIPS = 3
_MOODLE = re.compile(r"(?P<who>.+?)_(?P<id>\d+)_assign(?:submission|feedback)_[a-z]+_?(?P<file>.*)")
"""A folder `Ann Lee_1234_assignsubmission_file`, or the same words before each file's name."""
_CANVAS = re.compile(
    r"(?P<who>.+?)(?:_(?i:late))?_(?P<id>\d{2,})_(?:\d{3,}_(?P<file>.+)|(?:text|link)\.html)"
)
"""A file such as `leeann_1234_567890_bot.py`."""
_ADDED_NUMBER = re.compile(r"-\d{1,2}(?=\.\w+$|$)")


class Submission(NamedTuple):
    name: str
    where: Path
    """Its file or its folder, which may be an unpacked or gathered copy."""
    shown: Path
    """What a user would type for it."""
    problem: str | None = None


def submissions_at(path: Path) -> list[Submission]:
    """One for a bot's own file, folder or zip, and else one for each member of the class."""
    if not is_zip(path):
        return _in_folder(path, path, {}) if path.is_dir() else [Submission(path.stem, path, path)]
    folder = new_scratch_folder()
    problems = unpack(path, folder, Allowance(MAX_CLASS_BYTES, MAX_CLASS_FILES))
    while len(inner := folders.entries(folder)) == 1 and not _platform_name(inner[0]):
        if not inner[0].is_dir():
            break
        folder = inner[0]  # the folder that was zipped
    return _in_folder(folder, path, problems)


def _in_folder(folder: Path, shown: Path, problems: Mapping[Path, str]) -> list[Submission]:
    def problem_of(*places: Path) -> str | None:
        within = (why for path, why in problems.items() if any(map(path.is_relative_to, places)))
        return next(within, None)

    if handed_in := _by_student(folder):
        return [
            _gathered(name, parts, shown / name, problem_of(*parts))
            for name, parts in handed_in.items()
        ]
    submissions = []
    for member in folders.members(folder):
        place = shown / member.relative_to(folder)
        full = folders.full_path(place)
        name = full.name if place.is_dir() or (member.is_dir() and member != folder) else full.stem
        if member.is_file() and not is_zip(member):
            submissions.append(Submission(name, member, place, problem_of(member)))
        else:
            submissions.append(_gathered(name, {member: member.name}, place, problem_of(member)))
    return submissions


def _by_student(folder: Path) -> dict[str, dict[Path, str]]:
    """By name, each student's entries with the names that the student gave them.

    It is empty unless most of the folder is named as a platform names it.
    """
    entries = folders.entries(folder)
    students: dict[tuple[str, str], dict[Path, str]] = defaultdict(dict)
    for entry in entries:
        if match := _platform_name(entry):
            students[match["who"].strip(), match["id"]][entry] = match["file"] or ""
    if folders.has_main_file(folder) or 2 * sum(map(len, students.values())) <= len(entries):
        return {}
    for entry in set(folders.members(folder)) & set(entries):  # one that the teacher has added
        if not _platform_name(entry):
            students[entry.name if entry.is_dir() else entry.stem, ""][entry] = entry.name
    seen: Counter[str] = Counter()
    named = {}
    for (who, number), files in sorted(students.items()):
        seen[who] += 1
        is_anonymous = who == "Participant"  # Moodle's blind marking, which has only numbers
        name = f"{who} {number}" if is_anonymous else who + f"-{seen[who]}" * (seen[who] > 1)
        named[name] = _with_own_names(files)
    return named


def _platform_name(entry: Path) -> re.Match[str] | None:
    """Its groups are the student's name `who` and number `id`, and the name of their `file`."""
    return _MOODLE.fullmatch(entry.name) or _CANVAS.fullmatch(entry.name)


def _with_own_names(files: Mapping[Path, str]) -> dict[Path, str]:
    """Canvas renames a file that is handed in again, from `bot.py` to `bot-1.py`.

    It gives only the latest, so files that differ in no more than that number keep their names.
    """
    bare = {
        entry: _ADDED_NUMBER.sub("", name) if _is_from_canvas(entry) else name
        for entry, name in files.items()
    }
    uses = Counter(bare.values())
    names = {entry: name if uses[name] == 1 else files[entry] for entry, name in bare.items()}
    return {entry: name if name.strip(".") else entry.name for entry, name in names.items()}


def _is_from_canvas(entry: Path) -> bool:
    match = _platform_name(entry)
    return match is not None and match.re is _CANVAS


def _gathered(name: str, parts: Mapping[Path, str], shown: Path, problem: str | None) -> Submission:
    """One folder with all of a student's files, and their zips unpacked."""
    first, *more = parts
    if problem or (first.is_dir() and not more and not _has_zips_to_open(first)):
        return Submission(name, first, shown, problem)
    folder = new_scratch_folder()
    try:
        for part, own_name in parts.items():
            if part.is_dir():
                shutil.copytree(part, folder, symlinks=True, dirs_exist_ok=True)
            else:
                shutil.copy(part, folder / own_name)
        _open_zips(folder)
    except BadArchive as error:
        problem = str(error)
    except shutil.Error:
        problem = f"some files of {plain(name)} can't be read"
    return Submission(name, folder, shown, problem)


def _has_zips_to_open(folder: Path) -> bool:
    """A zip beside a bot is that bot's data, and stays as it is."""
    return folders.main_file(folder) is None and bool(_zips_in(folder))


def _zips_in(folder: Path, depth: int = 2 * MAX_NESTED_ZIPS) -> list[Path]:
    entries = [entry for entry in folders.entries(folder) if not entry.is_symlink()]
    deeper = (_zips_in(entry, depth - 1) for entry in entries if depth and entry.is_dir())
    return [*filter(is_zip, entries), *itertools.chain(*deeper)]


def _open_zips(folder: Path) -> None:
    allowance = Allowance()
    for _ in range(MAX_NESTED_ZIPS):
        if not _has_zips_to_open(folder):
            return
        for archive in _zips_in(folder):
            moved = archive.rename(new_scratch_folder() / archive.name)
            archive.mkdir()  # a new folder has no link in it that could lead a file elsewhere
            problems = unpack(moved, archive, allowance)
            moved.unlink()
            if problems:
                raise BadArchive(f"in {plain(archive.name)}, {next(iter(problems.values()))}")
    if _has_zips_to_open(folder):
        raise BadArchive(f"its zips are nested over {MAX_NESTED_ZIPS} deep")
