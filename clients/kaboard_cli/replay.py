"""`kaboard replay`."""

import argparse
import json
import sys
from collections.abc import Iterator

from kaboard.records.formats import write_game
from kaboard.records.record import Replay
from kaboard.records.text import plain
from kaboard_cli.game_file import add_file_arguments, read_game_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the final view and the winners")
    parser.add_argument("--all", action="store_true", help="show the board after every turn")
    parser.add_argument("--to", metavar="FORMAT", help="print the game as a record, pgn and so on")


def run(arguments: argparse.Namespace) -> int:
    replay = read_game_file(arguments)
    if arguments.to is not None:
        # A file is UTF-8, whatever the terminal's encoding.
        sys.stdout.buffer.write(write_game(replay, arguments.to).encode())
    elif arguments.json:
        summary = {
            "game": replay.game.name,
            "options": replay.options,
            "view": replay.history.position.view(None),
            "winners": replay.result and replay.result.winners,
        }
        print(json.dumps(summary))
    else:
        for line in describe(replay, every_turn=arguments.all):
            print(line)
        if replay.more:
            print(f"The file has more games: --number {arguments.number + 1} reads the next.")
    return 0


def describe(replay: Replay, *, every_turn: bool) -> Iterator[str]:
    """The headers, the board and the outcome, as lines for a terminal."""
    from kaboard.protocol.scenes import scene_map
    from kaboard_telnet.drawing import draw_scene

    for name, value in replay.headers.items():
        yield plain(f"{name}: {value}")
    shown, names = [replay.history], replay.players
    while every_turn and (earlier := shown[-1].before_last_turn()).ply > 0:
        shown.append(earlier)
    for history in reversed(shown):
        yield ""
        yield from draw_scene(scene_map(history.scene(None, names)))
    plies = replay.history.ply
    checked = {0: "No moves.", 1: "1 move, legal."}.get(plies, f"{plies} moves, all legal.")
    yield ""
    yield plain(f"{checked} {_outcome(replay, names)}")


def _outcome(replay: Replay, names: list[str]) -> str:
    result = replay.result
    if result is None:
        return "The game is unfinished."
    winners = " and ".join(names[seat] for seat in result.winners)
    text = replay.history.result_text(names) if replay.history.position.result else result.text
    return f"{winners} won. {text}" if winners else f"It is {replay.without_winners}. {text}"
