"""`kaboard new-bot`."""

import argparse
import shlex
import sys
from importlib import resources
from pathlib import Path

from kaboard import KaboardError, load_game
from kaboard.records.text import is_plain
from kaboard.registry import installed

SUFFIXES = {"python": ".py", "c": ".c", "javascript": ".js"}

NEXT_STEPS = """\
Made {file}, a bot that already plays. Change its function choose, and try it:

    kaboard arena {file} random --game {game}

To play against it yourself:

    kaboard play {game} --vs {file}"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        nargs="?",
        default="my_bot",
        metavar="NAME",
        help="the file to write, such as mine.py, mine.c or mine.js (default: %(default)s.py)",
    )
    parser.add_argument(
        "--language",
        type=_language,
        choices=[*SUFFIXES],
        help="default: as the name says, or python",
    )
    parser.add_argument("--game", help="the game to name in the commands that it suggests")


def run(arguments: argparse.Namespace) -> int:
    game = load_game(arguments.game).name if arguments.game else next(iter(installed().games))
    file = _file_for(arguments.name.strip(), arguments.language)
    starter = resources.files("kaboard_sdk") / "starters" / f"bot{file.suffix.casefold()}.in"
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("x", encoding="utf-8") as new:
            new.write(starter.read_text("utf-8"))
    except FileExistsError:
        raise KaboardError(f"{file} already exists: choose another name, or move it") from None
    print(NEXT_STEPS.format(file=shlex.quote(file.as_posix()), game=game))
    return 0


def _language(word: str) -> str:
    spelled = word.strip().casefold()
    return next((name for name, suffix in SUFFIXES.items() if suffix[1:] == spelled), spelled)


def _file_for(name: str, language: str | None) -> Path:
    file = Path(name)
    if not (is_plain(name) and file.stem.strip(".")):
        raise KaboardError(f"{name!r:.40} can't name a bot: try one like mine.py")
    if file.stem.casefold() in sys.stdlib_module_names and file.suffix in ("", ".py"):
        raise KaboardError(f"{file.stem}.py would hide Python's own: choose another name")
    if not file.suffix:
        return file.with_suffix(SUFFIXES[language or "python"])
    allowed = [SUFFIXES[language]] if language else list(SUFFIXES.values())
    if file.suffix.casefold() not in allowed:
        raise KaboardError(f"end the name with {' or '.join(allowed)}, not {file.suffix}")
    return file
