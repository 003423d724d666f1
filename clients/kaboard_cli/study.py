"""`kaboard study`."""

import argparse
import json
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

from kaboard import Game, KaboardError, load_game
from kaboard.computer.levels import LEVELS, names_a_level
from kaboard.store.folder import DataFolder
from kaboard_cli.arguments import add_game_options, count_from_zero, duration, positive_count, tell
from kaboard_cli.runs import add_run_arguments, open_run
from kaboard_lab.arena.entrant import read_computer, read_entrants
from kaboard_lab.arena.referee import blaming
from kaboard_lab.study.design import PARTS, Plan
from kaboard_lab.study.records import study_records
from kaboard_lab.study.report import report
from kaboard_lab.study.study import Study, conduct
from kaboard_lab.study.summary import summary, warnings
from kaboard_lab.study.variants import read_choices, read_variants
from kaboard_sdk.entrant import Computer, Entrant

MAX_GAMES = 100_000
HARD_SECONDS = 0.02
"""A study needs many games more than it needs the strongest ones."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "To compare an option's values side by side, list them: -o KEY=A,B,C"
    parser.add_argument("game", metavar="GAME", help="an installed game, or a game's Python file")
    add_game_options(parser)
    parser.add_argument(
        "--records",
        type=Path,
        metavar="FOLDER",
        help="report on the games that are recorded here, in place of playing any",
    )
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
    study, path = (_read if arguments.records else _play)(game, arguments)
    columns = shutil.get_terminal_size().columns
    print(_as_json(study) if arguments.json else f"{summary(study, columns)}\n")
    tell(f"Report with plots: {path}")
    return 0


def _read(game: Game, arguments: argparse.Namespace) -> tuple[Study, Path]:
    wanted = read_choices(game, arguments.options, arguments.preset)
    with blaming(game.name):
        study = study_records(game, arguments.records, wanted, tell)
    if (folder := arguments.out) is None:
        (data := DataFolder.at(None)).create()
        folder = data.path / "runs" / f"{game.name}-records"
    folder.mkdir(parents=True, exist_ok=True)
    return study, _save(study, folder, arguments, ["--records", str(arguments.records)])


def _play(game: Game, arguments: argparse.Namespace) -> tuple[Study, Path]:
    plan = Plan(
        variants=read_variants(game, arguments.options, arguments.preset),
        games=arguments.games,
        level=_player(arguments),
        opening=arguments.opening,
        skip=tuple(part for part in PARTS if part in arguments.skip),
    )
    with open_run(game, vars(plan), arguments, [plan.level]) as this_run:
        study = conduct(game, plan, this_run)
        return study, _save(
            study, this_run.folder, arguments, _flags(arguments, plan, this_run.seed)
        )


def _save(study: Study, folder: Path, arguments: argparse.Namespace, flags: list[str]) -> Path:
    """Write the results, and give the path of the report."""
    words = ["kaboard", "study", *(arguments.game_files or [study.game.name])]
    words += ["--preset", arguments.preset] if arguments.preset else []
    words += [word for option in arguments.options for word in ("-o", option)]
    (folder / "results.json").write_text(_as_json(study) + "\n", encoding="utf-8")
    with blaming(study.game.name):
        page = report(study, shlex.join(words + flags))
    paths: list[Path] = [folder / "report.html", *filter(None, [arguments.html])]
    for path in paths:
        path.write_text(page, encoding="utf-8")
    return paths[-1]


def _as_json(study: Study) -> str:
    return json.dumps(study.as_data() | {"warnings": [*warnings(study)]}, indent=2)


def _player(arguments: argparse.Namespace) -> Entrant:
    is_a_file = not names_a_level(arguments.level) and Path(arguments.level).is_file()
    if arguments.bot is None and not is_a_file:
        return read_computer(arguments.level, HARD_SECONDS)
    bot, *others = read_entrants([arguments.bot or arguments.level], arguments.move_time)
    if others:
        raise KaboardError(f"a study has one player, and {arguments.bot} holds several bots")
    return replace(bot, name=f"{bot.name}-bot") if bot.name in LEVELS else bot


def _flags(arguments: argparse.Namespace, plan: Plan, seed: int) -> list[str]:
    """What repeats the very same games."""
    words = ["--games", str(plan.games)]
    if isinstance(plan.level, Computer):
        words += ["--level", plan.level.name]
    else:
        time = f"{arguments.move_time * 1000:g}ms"
        words += ["--bot", arguments.bot or arguments.level, "--move-time", time]
    words += ["--seed", str(seed)]
    words += ["--opening", str(plan.opening)] if plan.opening else []
    words += [word for part in plan.skip for word in ("--skip", part)]
    return words
