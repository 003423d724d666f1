"""`kaboard arena`."""

import argparse
import json

from kaboard import Game, load_game
from kaboard.classroom.spreadsheet import marked_as_unicode
from kaboard.core.tables.clock import TimeControl
from kaboard_cli.arguments import (
    add_game_options,
    count_from_zero,
    duration,
    game_options,
    positive_count,
    tell,
)
from kaboard_cli.runs import add_run_arguments, open_run
from kaboard_lab.arena import report
from kaboard_lab.arena.contest import Contest
from kaboard_lab.arena.entrant import read_players
from kaboard_lab.arena.feedback.documents import documents
from kaboard_lab.arena.job import GameClock
from kaboard_lab.arena.referee import blaming
from kaboard_lab.arena.schedule import OPENING_MOVES, Schedule, usual_opening
from kaboard_lab.arena.sprt import MARGIN_ELO, MAX_MARGIN_ELO, SequentialTest
from kaboard_sdk.entrant import Bot
from kaboard_sdk.processes.launcher import LOAD_SECONDS

GAMES = 20
MOVE_SECONDS = 0.2
MOST_SPRT_GAMES = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Did a change help? kaboard arena mine.py old.py --game GAME"
    parser.add_argument(
        "entrants",
        nargs="+",
        metavar="BOT",
        help="a bot's file, folder or zip, a class's folder or zip, NAME=PATH, NAME=run:COMMAND, "
        "or a level like easy or hard:50ms",
    )
    parser.add_argument(
        "--against",
        action="append",
        default=[],
        metavar="BOT",
        help="play each entrant against this opponent, and not against the others; may be repeated",
    )
    parser.add_argument("--game", required=True, help="the game to play")
    add_game_options(parser)
    parser.add_argument(
        "--games",
        type=positive_count,
        metavar="N",
        help=f"games between each two entrants (default: {GAMES}, but two entrants alone play "
        f"until the answer is clear, {MOST_SPRT_GAMES} games at most)",
    )
    parser.add_argument(
        "--sprt", action="store_true", help="stop before --games once the answer is clear"
    )
    parser.add_argument(
        "--margin",
        type=_margin,
        metavar="ELO",
        help=f"the smallest gap that --sprt must find (default: {MARGIN_ELO})",
    )
    parser.add_argument(
        "--move-time",
        type=duration,
        metavar="TIME",
        help=f"how long a bot or hard may think about a move (default: {MOVE_SECONDS * 1000:g}ms)",
    )
    parser.add_argument(
        "--clock",
        metavar="1+0.5",
        help="give each bot minutes for the game, plus seconds per turn, in place of a time a move",
    )
    parser.add_argument(
        "--load-time",
        type=duration,
        default=f"{LOAD_SECONDS:g}s",
        metavar="TIME",
        help="how long a bot's file may take to load (default: %(default)s)",
    )
    parser.add_argument(
        "--opening",
        type=count_from_zero,
        metavar="N",
        help=f"random moves that open a pair (default: {OPENING_MOVES}, or 0 after a deal)",
    )
    add_run_arguments(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the results as JSON")
    form.add_argument("--csv", action="store_true", help="print the standings as CSV")


def run(arguments: argparse.Namespace) -> int:
    game = load_game(arguments.game)
    contest = _contest(game, arguments)
    plan = contest.plan() | {"move_time": arguments.move_time or MOVE_SECONDS}
    with open_run(game, plan, arguments, contest.schedule.everyone) as this_run:
        for bot, trial in contest.try_entrants(this_run):
            tell(report.with_details(f"{bot.name} ({bot.path}) can't load: {trial.text}", trial))
        try:
            contest.play(this_run, in_place=arguments.trust)
        except KeyboardInterrupt:
            if contest.played:
                tell(f"\n{report.summary(contest.results(this_run.seed))}\n")
            raise
        results = contest.results(this_run.seed)
        as_json, as_csv = json.dumps(results, indent=2) + "\n", report.standings_csv(results)
        this_run.write("results.json", as_json)
        this_run.write("standings.csv", marked_as_unicode(as_csv))
        this_run.write("games.csv", marked_as_unicode(report.games_csv(contest.played)))
        for name, text in documents(contest, results, this_run.folder):
            this_run.write(name, text)
    for fault in report.first_faults(contest.played, reported=contest.failed_trials):
        tell(f"{fault}\n")
    if arguments.json or arguments.csv:
        print(as_json if arguments.json else as_csv, end="")
    else:
        print(report.summary(results), end="\n\n")
    tell(f"Results and records: {this_run.folder}")
    tell(f"A page for each entrant: {this_run.folder / 'report.html'}")
    if any(isinstance(one, Bot) and one.was_handed_in for one in contest.schedule.entrants):
        tell(f"Feedback to hand back: {this_run.folder / 'feedback'}")
    return 0


def _contest(game: Game, arguments: argparse.Namespace) -> Contest:
    options = game_options(game, arguments)
    control = arguments.clock and TimeControl.parse(arguments.clock)
    clock = GameClock(control.start_ms / 1000, control.increment_ms / 1000) if control else None
    entrants, opponents = read_players(
        arguments.entrants,
        arguments.against,
        arguments.move_time or MOVE_SECONDS,
        limit_moves=bool(arguments.move_time or not clock),
    )
    with blaming(game.name):
        opening = usual_opening(game, options) if arguments.opening is None else arguments.opening
        schedule = Schedule(game, options, entrants, opening, arguments.load_time, clock, opponents)
    is_a_duel = arguments.games is None and len(entrants) == 2 and not opponents
    if not (is_a_duel or arguments.sprt or arguments.margin):
        return Contest(schedule, arguments.games or GAMES)
    test = SequentialTest(arguments.margin or MARGIN_ELO)
    return Contest(schedule, arguments.games or MOST_SPRT_GAMES, test)


def _margin(text: str) -> int:
    if (elo := positive_count(text)) > MAX_MARGIN_ELO:
        raise argparse.ArgumentTypeError(f"a margin is at most {MAX_MARGIN_ELO} Elo")
    return elo
