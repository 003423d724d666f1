"""Unpacks a zip that was handed in: within limits, and never outside its folder."""

import os
import shutil
import stat
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath

from kaboard import KaboardError
from kaboard.records.text import decode, plain
from kaboard_sdk.finding.files import MAX_BYTES, MAX_FILES

MAX_CLASS_BYTES, MAX_CLASS_FILES = 4 * 1024**3, 100_000
_NAME_IS_UTF8, _ENCRYPTED = 0x800, 0x1
_NEVER_UNPACKED = ("__MACOSX", "__pycache__", "venv", ".venv", ".git")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


class BadArchive(KaboardError):
    pass


@dataclass
class Allowance:
    """What is left to unpack. All the zips of one submission share one."""

    size: int = MAX_BYTES
    files: int = MAX_FILES

    def __post_init__(self) -> None:
        self._in_words = f"{self.size >> 20} MB or {self.files:,} files"

    def spend(self, archive: Path, members: list[zipfile.ZipInfo]) -> None:
        self.size -= sum(member.file_size for member in members)
        self.files -= len(members)
        if self.size < 0 or self.files < 0:
            raise BadArchive(f"{plain(archive.name)} unpacks to over {self._in_words}")


def is_zip(path: Path) -> bool:
    return path.suffix.casefold() == ".zip" and path.is_file()


def unpack(archive: Path, folder: Path, allowance: Allowance) -> dict[Path, str]:
    """Gives the files that were left out, with why. Raises `BadArchive` if none can be had."""
    problems = {}
    try:
        with zipfile.ZipFile(archive) as zipped:
            wanted = {
                member: path
                for member, name in zip(zipped.infolist(), _names(zipped), strict=True)
                if (path := _path_within(folder, member, name))
            }
            allowance.spend(archive, [one for one in wanted if one.file_size <= MAX_BYTES])
            folder.mkdir(parents=True, exist_ok=True)
            for member, path in wanted.items():
                if why := _extract(zipped, member, path):
                    problems[path] = plain(f"{path.name} {why}")
    except _DAMAGE:
        raise BadArchive(f"{plain(archive.name)} is damaged, or is no zip") from None
    return problems


def _names(zipped: zipfile.ZipFile) -> list[str]:
    members = zipped.infolist()
    unmarked = list(filter(_was_read_as_cp437, members))
    names = {one: one.filename for one in members}
    if unmarked:
        lines = (one.filename.replace("\n", " ").encode("cp437") for one in unmarked)
        names |= zip(unmarked, decode(b"\n".join(lines)).text.split("\n"), strict=True)
    return [names[one].replace("\\", "/") for one in members]


def _was_read_as_cp437(member: zipfile.ZipInfo) -> bool:
    """Python does that for a name whose encoding the zip doesn't state, as many zips don't."""
    has_unicode_field = member.filename != zipfile.ZipInfo(member.orig_filename).filename
    return not (member.flag_bits & _NAME_IS_UTF8 or has_unicode_field or member.filename.isascii())


def _path_within(folder: Path, member: zipfile.ZipInfo, name: str) -> Path | None:
    """None for what is never unpacked: links, tools' own folders, and names that lead elsewhere."""
    parts = PurePosixPath(name).parts
    if not parts or PureWindowsPath(name).anchor or ".." in parts:
        return None
    if stat.S_ISLNK(member.external_attr >> 16) or set(parts) & set(_NEVER_UNPACKED):
        return None
    if os.name == "nt":  # there a colon names a drive, and final dots are dropped
        parts = tuple(part.replace(":", "_").rstrip(". ") or "_" for part in parts)
    return folder.joinpath(*parts)


def _extract(zipped: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> str | None:
    """Says why, if the member can't be had."""
    try:
        if member.filename.endswith(("/", "\\")):
            path.mkdir(parents=True, exist_ok=True)
            return None
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:  # even for one that is refused, so that its owner is listed
            if why := _refusal(member):
                return why
            with zipped.open(member) as content:
                shutil.copyfileobj(content, file)
    except _DAMAGE:
        return "is damaged"
    except RecursionError:
        return "lies too deep"
    except OSError as error:
        if error.filename is None:  # as on a full disk, which is no fault of the zip's
            raise
        return f"can't be unpacked: {error.strerror}"
    if member.external_attr >> 16 & stat.S_IXUSR:
        path.chmod(0o700)
    return None


def _refusal(member: zipfile.ZipInfo) -> str | None:
    if member.file_size > MAX_BYTES:
        return f"is over {MAX_BYTES >> 20} MB"
    if member.flag_bits & _ENCRYPTED:
        return "needs a password"
    # Python unpacks the other kinds with no bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is compressed in an unusual way; zip it again with the usual settings"
    return None
