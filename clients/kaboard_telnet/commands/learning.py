"""The coach: lessons, puzzles, reviews, and trying a game again from the middle."""

import itertools
import re
from collections.abc import Awaitable, Callable

from kaboard import KaboardError
from kaboard.computer.levels import names_a_level
from kaboard.protocol.errors import Refusal
from kaboard.records.text import plain
from kaboard_telnet.commands.arguments import leading_game, read_game, read_number
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.drawing import draw_scene
from kaboard_telnet.drawing.graph import draw_chances
from kaboard_telnet.drawing.layout import HEIGHT, Data, columns, flow, paragraph

_COMMAND_OF = {"lesson": "learn", "puzzle": "puzzle"}
_ASIDES = ("say", "yell", "help", "rules", "colour")
"""The commands that don't end a lesson or a puzzle."""


async def learn(visit: Visit, text: str) -> None:
    await _begin(visit, "lesson", text)


async def puzzle(visit: Visit, text: str) -> None:
    await _begin(visit, "puzzle", text)


async def progress(visit: Visit, text: str) -> None:
    game = _game(visit, text, "lessons")["name"]
    course = await visit.hub.call("course", game=game)
    rows = [
        (f"learn {game} {task['number']}", task["title"], "done" * task["solved"])
        for task in course["lessons"]
    ]
    for title, group in itertools.groupby(course["puzzles"], key=lambda task: task["title"]):
        tasks = list(group)
        solved = f"{sum(task['solved'] for task in tasks)} of {len(tasks)} solved"
        rows.append((f"puzzle {game} {_first_open(tasks)}", title, solved))
    visit.dialogue.show(columns(rows) or [f"{game} has no lessons or puzzles."])


async def obey_in_exercise(visit: Visit, line: str, command: str | None) -> bool:
    """Whether the line was for the lesson or puzzle in hand. Most commands put that away."""
    if visit.tables.in_view is not None:
        visit.exercise = None
    exercise = visit.exercise
    if exercise is None or command in _ASIDES:
        return False
    word = line.casefold() or _ENTER_MEANS[exercise["status"]]
    if word in _WORDS and word not in exercise["legal"]:
        await _WORDS[word](visit, exercise)
    elif command not in (None, "move") and word not in exercise["legal"]:
        visit.exercise = None
        return False
    elif exercise["status"] != "trying":
        visit.dialogue.say(f"This try is over. {_advice(exercise)}")
    else:
        await _play(visit, exercise, re.sub(r"(?i)^move\s+", "", line))
    return True


async def review(visit: Visit, text: str) -> None:
    table = read_number(text, "review 1") if text else await _latest_table(visit)
    state = await visit.hub.call("state", table=table)
    if state["result"]:
        visit.dialogue.say(f"The coach is going through table {table}...")
    found = await visit.hub.call("review", table=table)
    seat, turned = state["seat"] or 0, found["turning_point"]
    chances = [each[seat] for each in found["chances"]]
    visit.dialogue.say(f"Winning chances of {state['players'][seat]['name']}:")
    visit.dialogue.show(draw_chances(chances, found["exact"], turned))
    visit.dialogue.say(" ".join(found["summary"]))
    if turned is not None:
        place = f"{table} {turned - 1}"
        ways = [
            (f"replay {place}", "shows the board just before that move"),
            (f"retry {place}", "plays on from there, against the computer"),
        ]
        visit.dialogue.show(columns(ways))


async def retry(visit: Visit, text: str) -> None:
    words = [word for word in text.split() if word.casefold() != "vs"]
    level = words.pop() if words and names_a_level(words[-1]) else None
    if not words and visit.replay is not None:
        words = [str(visit.replay["table"]), str(visit.replay["ply"])]
    if len(words) != 2:
        raise KaboardError("give a table and a move, such as: retry 1 6. Or type retry in a replay")
    table, ply = (read_number(word, "retry 1 6") for word in words)
    await visit.turn_to("play_on", table=table, ply=ply, level=level)
    visit.replay = None


async def _latest_table(visit: Visit) -> int:
    if visit.replay is not None:
        return int(visit.replay["table"])
    if visit.tables.in_view is not None:
        return visit.tables.in_view
    for game in await visit.hub.call("history"):
        if game["result"]:
            return int(game["table"])
    raise KaboardError("you have no finished game to review; for another's, give its table")


def _game(visit: Visit, text: str, kind: str) -> Data:
    """With no name and no table in view, the game last practised, or the first that has any."""
    if text or visit.tables.in_view is not None:
        return read_game(visit, text)
    offering = (game["name"] for game in visit.games if game.get(kind))
    return read_game(visit, visit.practised or next(offering, ""))


async def _begin(visit: Visit, kind: str, text: str) -> None:
    named, rest = leading_game(visit, text.split())
    rest = rest if named else text.split()
    wish = rest.pop() if rest and rest[-1].isdecimal() else ""
    game = (named if named and not rest else _game(visit, " ".join(rest), f"{kind}s"))["name"]
    if wish:
        number = read_number(wish, f"{_COMMAND_OF[kind]} {game} 1")
    else:
        number = _first_open((await visit.hub.call("course", game=game))[f"{kind}s"])
    await _try(visit, {"kind": kind, "game": game, "number": number}, [])


def _first_open(tasks: list[Data]) -> int:
    return int(min(tasks, key=lambda task: task["solved"], default={"number": 1})["number"])


async def _go_on(visit: Visit, exercise: Data) -> None:
    if exercise["number"] < exercise["count"]:
        await _try(visit, exercise | {"number": exercise["number"] + 1}, [])
        return
    game, visit.exercise = exercise["game"], None
    visit.dialogue.say(f"That was the last {exercise['kind']}.")
    ways = [(f"new {game} vs easy", "plays a game"), (f"progress {game}", "lists what is left")]
    visit.dialogue.show(columns(ways))


async def _ask(visit: Visit, exercise: Data, moves: list[str], hint: bool | None = None) -> Data:
    which = {"game": exercise["game"], "number": exercise["number"]}
    found: Data = await visit.hub.call(exercise["kind"], **which, moves=moves, hint=hint)
    return found


async def _hint(visit: Visit, exercise: Data) -> None:
    move = (await _ask(visit, exercise, exercise["moves"], hint=True))["hint"]
    visit.dialogue.say(f"Try: {move}" if move else "For a hint, start over: type again.")


async def _list_moves(visit: Visit, exercise: Data) -> None:
    visit.dialogue.show(flow(["You can play:", *map(plain, exercise["legal"] or ["nothing"])]))


async def _leave(visit: Visit, _: Data) -> None:
    visit.exercise = None
    visit.dialogue.say("Your progress is kept. Press Enter to see what else you can do.")


async def _play(visit: Visit, exercise: Data, line: str) -> None:
    try:
        await _try(visit, exercise, [*exercise["moves"], line])
    except Refusal as refusal:
        raise KaboardError(f"{refusal.message.rstrip('.')}. Stuck? Type hint or leave") from None


async def _try(visit: Visit, exercise: Data, moves: list[str]) -> None:
    found = await _ask(visit, exercise, moves)
    tables, scenes = visit.tables, found.pop("scenes")
    if tables.in_view is not None:
        tables.turn_away(tables.states[tables.in_view])
    visit.exercise = exercise = exercise | found
    visit.practised, visit.replay = exercise["game"], None
    # One board fits the screen, so it tells the story of those before it too.
    story = " ".join(scene["story"] for scene in scenes) if moves else ""
    board = draw_scene(scenes[-1] | {"story": story}, visit.dialogue.colour)
    mark = scenes[-1]["seats"][found["seat"] :][:1]
    heading = "Lesson {number} of {count}: {title}. ".format_map(exercise)
    if exercise["kind"] == "puzzle":
        side = f"You are {mark[0]}. " if mark else ""
        heading = f"Puzzle {found['number']} of {found['count']}. {side}"
    words = [
        *paragraph(heading * (found["status"] == "trying") + found["text"]),
        *paragraph(_advice(exercise, scenes[-1]["advice"])),
    ]
    visit.dialogue.show([*[""] * (len(board) + len(words) < HEIGHT), *board, *words])


def _advice(exercise: Data, how_to_move: str = "") -> str:
    if exercise["status"] == "solved":
        return "Press Enter to go on."
    if exercise["status"] == "failed":
        return "Press Enter to try again, or type next to skip it."
    return how_to_move or "Type a move; moves lists them."


_ENTER_MEANS = {"trying": "board", "solved": "next", "failed": "again"}
_WORDS: dict[str, Callable[[Visit, Data], Awaitable[None]]] = {
    "again": lambda visit, exercise: _try(visit, exercise, []),
    "back": lambda visit, exercise: _try(visit, exercise, exercise["moves"][:-1]),
    "board": lambda visit, exercise: _try(visit, exercise, exercise["moves"]),
    "hint": _hint,
    "leave": _leave,
    "moves": _list_moves,
    "next": _go_on,
}
_WORDS |= {"retry": _WORDS["again"], "undo": _WORDS["back"]}
