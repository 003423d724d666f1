"""What a bot's process is allowed: its environment variables, and the files that it may read."""

import contextlib
import functools
import importlib.machinery
import os
import shutil
import site
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kaboard import KaboardError, load_game
from kaboard_sdk.finding import folders
from kaboard_sdk.finding.files import files_beside

MEMORY = 1024**3
DISK = 256 * 1024**2
"""What a confined bot may write, besides its own files."""
FILES = 10_000
TASKS = max(128, 2 * (os.cpu_count() or 1))
"""Processes and threads. A pool of workers usually has one for each core."""

_KEPT_VARIABLES = (
    "PATH LANG LC_ALL LC_CTYPE TZ LD_LIBRARY_PATH DYLD_LIBRARY_PATH PYTHONHOME PYTHONPATH"
    " PYTHONNOUSERSITE JAVA_HOME KABOARD_PURE_PYTHON KABOARD_GAME_FILES"
    " SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT NUMBER_OF_PROCESSORS PROCESSOR_ARCHITECTURE"
)
# Each game has one core, and NumPy would set memory aside for every core of the machine.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# A fixed hash seed makes the order of a set the same in every run.
_ALWAYS = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:backslashreplace"}
_TEMPORARY = ("HOME", "TMPDIR", "USERPROFILE", "TEMP", "TMP")

_SYSTEM_FILES = (
    "usr bin sbin lib lib32 lib64 nix/store gnu/store dev/zero dev/random dev/urandom"
    " etc/ld.so.* etc/localtime etc/timezone etc/mime.types etc/python3* etc/java* etc/mono"
    " etc/ssl/openssl.cnf etc/pki/tls/openssl.* etc/crypto-policies"
    " proc/cpuinfo proc/meminfo proc/stat sys/devices/system/cpu sys/fs/cgroup"
)
_PARTS_OF_AN_INSTALLATION = "bin lib lib64 libexec include conf versions pyvenv.cfg *-linux-gnu"
_LIBRARY_FOLDERS = ("site-packages", "dist-packages")


@dataclass(frozen=True)
class Isolation:
    trust: bool = False
    """Whether bots run in place, with the host's environment and all of its rights."""
    memory: int | None = MEMORY
    private: tuple[str, ...] = ()
    """What no bot may read even if it lies among the libraries: entrants, results, a hub's data."""
    must_confine: bool = False
    """Whether to refuse, where this system can't confine a bot."""


@dataclass(frozen=True)
class Access:
    readable: tuple[str, ...] = ()
    listable: tuple[str, ...] = ()


def environment(trust: bool) -> dict[str, str]:
    if trust:
        variables = dict(os.environ)
        variables.pop("KABOARD_PASSWORD", None)  # the host's, and no business of a pupil's bot
    else:
        kept = (name for name in _KEPT_VARIABLES.split() if name in os.environ)
        variables = {name: os.environ[name] for name in kept} | _ONE_THREAD
        variables["PYTHONUSERBASE"] = site.getuserbase()
    if "PYTHONPATH" in variables:  # the bot runs in another folder
        variables["PYTHONPATH"] = os.pathsep.join(map(str, _paths_in("PYTHONPATH")))
    return variables | _ALWAYS


def home_in(folder: Path) -> dict[str, str]:
    """The variables that make a folder the bot's home, and its place for temporary files."""
    return dict.fromkeys(_TEMPORARY, str(folder))


@functools.lru_cache(maxsize=256)
def access(game: str, program: str | None, named: Sequence[str], private: Sequence[str]) -> Access:
    """The system's libraries, Python's, the game's code, and a program's own installation."""
    import_folders = list(_import_folders())
    granted = [
        *(path for pattern in _SYSTEM_FILES.split() for path in Path("/").glob(pattern)),
        *_paths_in("LD_LIBRARY_PATH"),
        *(part for prefix in {sys.prefix, sys.base_prefix} for part in _installation(Path(prefix))),
        *(path for folder in import_folders for path in _importable(folder)),
        *(path for module in _modules_for(game) for path in code_of(module)),
        *(_program_files(program) if program else ()),
        *map(Path, named),
    ]
    own = {Path(file).resolve() for file in named}
    hidden = {Path(path).resolve() for path in private} - own
    readable: set[Path] = set()
    listable = {folder.resolve() for folder in import_folders}
    waiting = [path.resolve() for path in granted]
    while waiting:
        path = waiting.pop()
        if path in hidden:
            continue
        if any(secret.is_relative_to(path) for secret in hidden):
            # Landlock can't leave a part out, so each of the other parts is granted by itself.
            listable.add(path)
            waiting += [one for one in folders.entries(path) if not one.is_symlink()]
        else:
            readable.add(path)
    needed = [str(path) for path in readable if readable.isdisjoint(path.parents)]
    return Access((*needed, "/proc/self"), tuple(map(str, listable)))


def _paths_in(variable: str) -> list[Path]:
    paths = os.environ.get(variable, "").split(os.pathsep)
    return [folders.full_path(Path(path)) for path in paths if path]


def _import_folders() -> Iterator[Path]:
    """`python -m` puts the current folder on our own path, but it is on no bot's."""
    for entry in sys.path:
        folder = folders.full_path(Path(entry))
        if folder.is_dir() and (folder != Path.cwd() or folder in _paths_in("PYTHONPATH")):
            yield folder


def _importable(folder: Path) -> Iterable[Path]:
    """A folder on Python's path may be a whole project, of which a bot needs only the modules."""
    if folder.name in _LIBRARY_FOLDERS:
        return [folder]
    suffixes = (*importlib.machinery.all_suffixes(), ".dist-info", ".egg-info", ".libs")
    return [
        entry
        for entry in folders.entries(folder)
        if entry.name.endswith(suffixes) or os.access(entry / "__init__.py", os.F_OK)
    ]


def _modules_for(game: str) -> Iterator[str]:
    """An editable install leaves these off Python's path."""
    yield from ("kaboard", "kaboard_sdk")
    with contextlib.suppress(KaboardError):  # only the hub may have the game
        yield type(load_game(game)).__module__


def code_of(loaded_module: str) -> list[Path]:
    """The folder of its whole package. For a lone file, that file and the neighbours it uses."""
    module = sys.modules.get(loaded_module.partition(".")[0])
    if package := getattr(module, "__path__", None):
        return [*map(Path, package)]
    if file := getattr(module, "__file__", None):
        home = (main := Path(file).resolve()).parent
        return [home / name for name in files_beside(home, [main], ()).used]
    return []


def _program_files(program: str) -> Iterator[Path]:
    """An interpreter or a compiler may be installed anywhere, as by nvm or pyenv."""
    if found := shutil.which(program):
        for file in {Path(found).absolute(), Path(found).resolve()}:
            yield file
            if file.parent.name in ("bin", "shims"):
                yield from _installation(file.parent.parent)


def _installation(prefix: Path) -> list[Path]:
    if prefix == Path.home():  # its `bin` and `lib` are the host's own
        return []
    return [part for pattern in _PARTS_OF_AN_INSTALLATION.split() for part in prefix.glob(pattern)]
