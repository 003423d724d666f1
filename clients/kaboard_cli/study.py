"""`kaboard study`."""

import argparse
import json
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

from kaboard import KaboardError, load_game
from kaboard.computer.levels import LEVELS, names_a_level
from kaboard_cli.arguments import add_game_options, count_from_zero, duration, positive_count
from kaboard_cli.runs import add_run_arguments, open_run, tell
from kaboard_lab.arena.entrant import read_computer, read_entrants
from kaboard_lab.arena.referee import blaming
from kaboard_lab.study.design import PARTS, Plan
from kaboard_lab.study.report import report
from kaboard_lab.study.study import conduct
from kaboard_lab.study.summary import summary
from kaboard_lab.study.variants import read_variants
from kaboard_sdk.entrant import Computer, Entrant

MAX_GAMES = 100_000
HARD_SECONDS = 0.02
"""A study needs many games more than it needs the strongest ones."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "To compare an option's values side by side, list them: -o KEY=A,B,C"
    parser.add_argument("game", metavar="GAME", help="one of those that kaboard --version lists")
    add_game_options(parser)
    parser.add_argument(
        "--games",
        type=positive_count,
        default=200,
        metavar="N",
        help="self-play games for each set of options (default: %(default)s); the starts and "
        "the skill test each take about as many again",
    )
    parser.add_argument(
        "--level",
        default="medium",
        help=f"who plays (default: %(default)s); hard means hard:{HARD_SECONDS * 1000:g}ms",
    )
    parser.add_argument("--bot", metavar="FILE", help="a bot to play in place of the computer")
    parser.add_argument(
        "--move-time",
        type=duration,
        default="200ms",
        metavar="TIME",
        help="how long the bot may think about a move (default: %(default)s)",
    )
    parser.add_argument(
        "--opening",
        type=count_from_zero,
        default=0,
        metavar="N",
        help="make the first N moves of each game at random",
    )
    parser.add_argument(
        "--skip",
        action="append",
        default=[],
        choices=PARTS,
        help="leave a part out; may be repeated",
    )
    add_run_arguments(parser)
    parser.add_argument("--html", type=Path, metavar="FILE", help="write the report here as well")
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(arguments: argparse.Namespace) -> int:
    game = load_game(arguments.game)
    if arguments.games > MAX_GAMES:
        raise KaboardError(f"--games is at most {MAX_GAMES}")
    if arguments.html and (arguments.html.is_dir() or not arguments.html.parent.is_dir()):
        raise KaboardError(f"--html needs a file's name in a folder that exists: {arguments.html}")
    plan = Plan(
        variants=read_variants(game, arguments.options, arguments.preset),
        games=arguments.games,
        level=_player(arguments),
        opening=arguments.opening,
        skip=tuple(part for part in PARTS if part in arguments.skip),
    )
    with open_run(game, vars(plan), arguments) as this_run:
        study = conduct(game, plan, this_run)
        as_json = json.dumps(study.as_data(), indent=2)
        this_run.write("results.json", as_json + "\n")
        with blaming(game.name):
            page = report(study, _command(game.name, arguments, plan, study.seed))
        path = this_run.write("report.html", page)
        if arguments.html:
            arguments.html.write_text(page, encoding="utf-8")
    columns = shutil.get_terminal_size().columns
    print(as_json if arguments.json else f"{summary(study, columns)}\n")
    tell(f"Report with plots: {arguments.html or path}")
    return 0


def _player(arguments: argparse.Namespace) -> Entrant:
    is_a_file = not names_a_level(arguments.level) and Path(arguments.level).is_file()
    if arguments.bot is None and not is_a_file:
        return read_computer(arguments.level, HARD_SECONDS)
    bot, *others = read_entrants([arguments.bot or arguments.level], arguments.move_time)
    if others:
        raise KaboardError(f"a study has one player, and {arguments.bot} holds several bots")
    return replace(bot, name=f"{bot.name}-bot") if bot.name in LEVELS else bot


def _command(game: str, arguments: argparse.Namespace, plan: Plan, seed: int) -> str:
    words = ["kaboard", "study", game]
    words += ["--preset", arguments.preset] if arguments.preset else []
    words += [word for option in arguments.options for word in ("-o", option)]
    words += ["--games", str(plan.games)]
    if isinstance(plan.level, Computer):
        words += ["--level", plan.level.name]
    else:
        time = f"{arguments.move_time * 1000:g}ms"
        words += ["--bot", arguments.bot or arguments.level, "--move-time", time]
    words += ["--seed", str(seed)]
    words += ["--opening", str(plan.opening)] if plan.opening else []
    words += [word for part in plan.skip for word in ("--skip", part)]
    return shlex.join(words)
