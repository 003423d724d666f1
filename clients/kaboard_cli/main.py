"""Picks the command, and turns errors into one line.

Each command is a module with `add_arguments(parser)` and `run(arguments)`. Only the chosen one is
imported, so that starting is quick.
"""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

COMMANDS = {
    "serve": "host games for browsers, terminals and bots",
    "play": "play in this terminal",
    "admin": "look after a hub that you host",
    "bot": "run a Python file as a bot, or any program",
    "arena": "rank bots and computer levels against each other",
    "replay": "check a game's record and show it",
    "review": "find the move that lost a game",
    "solve": "prove who wins a record's last position",
    "puzzles": "find positions with a forced win",
    "new-bot": "start a bot of your own, in Python, C or JavaScript",
    "new-game": "start a game plugin of your own",
    "check": "test a game plugin against the plugin contract",
    "study": "report how fair a game is",
    "bench": "time a game's rules",
}
_FIRST_STEPS = """\
To start:
  kaboard play            play the computer, in this terminal
  kaboard serve --lan     let everyone on your network play
  kaboard COMMAND --help  see what a command takes"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {_one_line(message)} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    _prepare_output()
    parser = _parser_for(words[0] if words else "")
    arguments = parser.parse_args(words)
    if arguments.version:
        return _run("version", arguments)
    if arguments.command is None:
        parser.print_help()
        return 0
    return _run(arguments.command, arguments)


def _prepare_output() -> None:
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows writes files and pipes in a code page that lacks most of the world's names.
            is_legacy = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
            errors = "replace" if name == "stdout" else stream.errors
            stream.reconfigure(encoding="utf-8" if is_legacy else None, errors=errors)


def _parser_for(chosen: str) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="kaboard",
        description="Tabletop games on a local network.",
        epilog=_FIRST_STEPS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and the games")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for name, job in COMMANDS.items():
        command = commands.add_parser(name, help=job, description=f"{job[0].upper()}{job[1:]}.")
        if name == chosen:
            importlib.import_module(_module_of(name)).add_arguments(command)
    return parser


def _run(command: str, arguments: argparse.Namespace) -> int:
    from kaboard import KaboardError

    try:
        _load_game_files(arguments)
        status: int = importlib.import_module(_module_of(command)).run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Without this, Python complains again as it flushes the closed pipe at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KaboardError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return status


def _load_game_files(arguments: argparse.Namespace) -> None:
    """Wherever a command takes a game, it also takes a Python file that defines one."""
    files = list(getattr(arguments, "game_files", ()))
    if is_file := str(getattr(arguments, "game", "")).casefold().endswith(".py"):
        files.append(arguments.game)
    arguments.game_files = files
    if files:
        from kaboard.registry import add_game_file

        names = [add_game_file(Path(file)) for file in files]
        if is_file:
            arguments.game = names[-1]


def _module_of(command: str) -> str:
    return f"kaboard_cli.{command.replace('-', '_')}"


def _fail(message: str) -> int:
    print(f"kaboard: {_one_line(message)}", file=sys.stderr)
    return 1


def _one_line(message: str) -> str:
    from kaboard.records.text import plain

    return plain(message)
