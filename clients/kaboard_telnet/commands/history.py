"""Finished games: listing them, writing them out and stepping through them."""

from kaboard import KaboardError
from kaboard.records.text import plain
from kaboard_telnet.commands.arguments import read_number
from kaboard_telnet.drawing import draw_scene
from kaboard_telnet.drawing.board import Board
from kaboard_telnet.drawing.layout import Data, columns
from kaboard_telnet.drawing.scene import with_advice
from kaboard_telnet.drawing.table import listed
from kaboard_telnet.user import User

PAGE_OF_HISTORY = 20


async def history(user: User, text: str) -> None:
    before = read_number(text, "history 50") if text else None
    games = await user.hub.call("history", before=before)
    rows = [
        (f"replay {game['table']}", game["date"][:10], game["game"], _outcome(game))
        for game in games
    ]
    user.dialogue.show(columns(rows) or ["You have no finished games to show."])
    if len(games) >= PAGE_OF_HISTORY:
        user.dialogue.say(f"For older games, type: history {games[-1]['table']}")


async def record(user: User, text: str) -> None:
    words = text.split()
    wanted = words.pop() if words and words[-1].isalpha() else None
    table = read_number(" ".join(words), "record 1") if words else user.tables.number()
    written = await user.hub.call("record", table=table, format=wanted)
    # Wrapping a header would spoil the record for whoever copies it into a file.
    user.dialogue.show(map(plain, written.splitlines()))


async def replay(user: User, text: str) -> None:
    numbers = [read_number(word, "replay 1") for word in text.split(maxsplit=1)]
    table, ply, *_ = [*(numbers or [user.tables.number()]), 0]
    await _show(user, table, ply)


async def peek(user: User, text: str) -> None:
    number, state = read_number(text, "peek 2"), await user.at_table("state")
    if not 1 <= number <= len(state["players"]):
        raise KaboardError(f"the players here are 1 to {len(state['players'])}")
    await _show(user, state["table"], state["ply"], seat=number - 1)


async def step_on(user: User, _: str) -> None:
    await _step(user, "next", "that was the last move")


async def step_back(user: User, _: str) -> None:
    await _step(user, "previous", "this is the start of the game")


async def _step(user: User, direction: str, at_the_edge: str) -> None:
    if user.replay is None:
        raise KaboardError("you are not in a replay; history lists the games to step through")
    if user.replay[direction] is None:
        raise KaboardError(at_the_edge)
    await _show(user, user.replay["table"], user.replay[direction], user.replay["seat"])


async def _show(user: User, table: int, ply: int, seat: int | None = None) -> None:
    step = await user.hub.call("scene", table=table, ply=ply, seat=seat)
    user.replay = {"table": table, "seat": seat} | {
        key: step[key] for key in ("ply", "previous", "next")
    }
    status = _status(table, step, has_arrows=user.dialogue.terminal.edits_lines)
    if seat is not None:
        status = f"As player {seat + 1} sees it. To return, type: board"
    scene, comment = _with_verdict(step, user.reviews.get(table))
    stories = [[plain(scene["story"]), comment], [comment or plain(scene["story"])]]
    colour = user.dialogue.colour
    board = Board(("replay", table), ply, scene, [status], stories, colour, {})
    if not user.dialogue.terminal.pin(board):
        user.dialogue.show(["", *draw_scene(scene, colour)])
        user.dialogue.say(comment)
        user.dialogue.say(status)


def _status(table: int, step: Data, *, has_arrows: bool) -> str:
    place = f"Table {table}, step {step['ply']} of {step['plies']}."
    if has_arrows:
        return f"{place} Use the Left and Right keys, or type retry."
    onwards = "That is the last one." if step["next"] is None else "Press Enter for the next."
    return f"{place} {onwards} Type back to go back."


def _with_verdict(step: Data, review: Data | None) -> tuple[Data, str]:
    """The scene, with any better move marked on it, and what the coach says of the next move."""
    for verdict in review["moves"] if review else ():
        if verdict["ply"] == step["ply"] + 1:
            comment = plain(f"Next is move {verdict['number']}: {verdict['text']}")
            return with_advice(step["scene"], verdict["taps"]), comment
    return step["scene"], ""


def _outcome(game: Data) -> str:
    names, result = game["players"], game["result"]
    if result is None:
        return f"{listed(names)}: no result"
    winners = [names[seat] for seat in result["winners"]]
    losers = [name for seat, name in enumerate(names) if seat not in result["winners"]]
    if result.get("all_lost") or not losers:
        return f"{listed(names)} {'won' if winners else 'lost'}"
    return f"{listed(winners)} beat {listed(losers)}" if winners else f"{listed(names)} drew"
