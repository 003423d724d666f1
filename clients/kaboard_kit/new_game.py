"""Writes a small plugin for a designer to start from."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib import resources
from importlib.util import find_spec
from pathlib import Path
from string import Template

from kaboard.api import KaboardError
from kaboard.registry import UnknownGame, installed

FILES = {
    "pyproject.toml.in": "pyproject.toml",
    "README.md.in": "README.md",
    "game.py.in": "src/$module.py",
    "test_game.py.in": "tests/test_$name.py",
}


def write_game(wanted_name: str, parent: Path) -> Path:
    """Make the plugin's folder inside `parent`. The folder has the game's name."""
    name = _free_name(wanted_name)
    title = name.replace("_", " ").capitalize()
    words = {
        "name": name,
        "title": title,
        "class_name": f"{title.title().replace(' ', '')}Game",
        "module": module_of(name),
        "distribution": module_of(name).replace("_", "-"),
    }
    folder = parent / name
    try:
        folder.mkdir()
    except FileExistsError:
        raise KaboardError(f"{folder} already exists: choose another name, or move it") from None
    try:
        for source, target in FILES.items():
            text = (resources.files("kaboard_kit") / "template" / source).read_text("utf-8")
            file = folder / Template(target).substitute(words)
            file.parent.mkdir(exist_ok=True)
            file.write_text(Template(text).substitute(words), encoding="utf-8")
    except OSError:
        shutil.rmtree(folder)  # half a project would only block the next try
        raise
    return folder


def module_of(name: str) -> str:
    return f"kaboard_{name}"


def install_command(folder: Path) -> str:
    """The command that adds a plugin to this very Python, however kaboard was installed."""
    project = f"{os.path.join(os.curdir, folder)}[test]"  # noqa: PTH118 (Path drops the dot)
    if find_spec("pip") is None:  # uv makes environments without it
        return _shell_line("uv", "pip", "install", "--python", sys.executable, "-e", project)
    return _shell_line(sys.executable, "-m", "pip", "install", "-e", project)


def pytest_command(folder: Path) -> str:
    return _shell_line(sys.executable, "-m", "pytest", str(folder))


def _shell_line(*words: str) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _free_name(wanted: str) -> str:
    name = re.sub(r"[\s_-]+", "_", wanted.strip().lower())
    if not re.fullmatch("[a-z]([a-z0-9_]{0,30}[a-z0-9])?", name):
        raise KaboardError(
            f"{wanted!r:.40} can't name a game: use up to 32 of a-z, 0-9 and _, "
            "starting with a letter, like my_game"
        )
    try:
        taken = installed().find(name).name
    except UnknownGame:
        if name not in installed().problems and find_spec(module_of(name)) is None:
            return name
        taken = module_of(name)
    raise KaboardError(f"the name {name} is taken by {taken}, which is already installed")
