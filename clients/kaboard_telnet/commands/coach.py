"""The coach: lessons, puzzles, reviews, and trying a game again from the middle."""

import itertools
import re
from collections.abc import Awaitable, Callable

from kaboard import KaboardError
from kaboard.computer.levels import names_a_level
from kaboard.protocol.errors import Refusal
from kaboard.records.text import plain
from kaboard_telnet.commands.arguments import leading_game, read_game, read_number
from kaboard_telnet.drawing import draw_scene
from kaboard_telnet.drawing.board import Board
from kaboard_telnet.drawing.graph import draw_chances
from kaboard_telnet.drawing.layout import HEIGHT, Data, columns, flow, paragraph
from kaboard_telnet.drawing.scene import taps_for, with_advice
from kaboard_telnet.user import User

_COMMAND_OF = {"lesson": "learn", "puzzle": "puzzle"}
_ASIDES = ("say", "yell", "tell", "help", "rules", "colour", "screen", "bell")
"""The commands that don't end a lesson or a puzzle."""


async def learn(user: User, text: str) -> None:
    await _begin(user, "lesson", text)


async def puzzle(user: User, text: str) -> None:
    await _begin(user, "puzzle", text)


async def progress(user: User, text: str) -> None:
    game = _game(user, text, "lessons")["name"]
    course = await user.hub.call("course", game=game)
    rows = [
        (f"learn {game} {task['number']}", task["title"], "done" * task["solved"])
        for task in course["lessons"]
    ]
    for title, group in itertools.groupby(course["puzzles"], key=lambda task: task["title"]):
        tasks = list(group)
        solved = f"{sum(task['solved'] for task in tasks)} of {len(tasks)} solved"
        rows.append((f"puzzle {game} {_first_open(tasks)}", title, solved))
    user.dialogue.show(columns(rows) or [f"{game} has no lessons or puzzles."])


async def obey_in_exercise(user: User, line: str, command: str | None) -> bool:
    """Whether the line was for the lesson or puzzle in hand. Most commands put that away."""
    if user.tables.in_view is not None:
        user.exercise = None
    exercise = user.exercise
    if exercise is None or command in _ASIDES:
        return False
    word = line.casefold() or _ENTER_MEANS[exercise["status"]]
    if word in _WORDS and word not in exercise["legal"]:
        await _WORDS[word](user, exercise)
    elif command not in (None, "move") and word not in exercise["legal"]:
        user.exercise = None
        return False
    elif exercise["status"] != "trying":
        user.dialogue.say(f"This try is over. {_advice(exercise)}")
    else:
        await _play(user, exercise, re.sub(r"(?i)^move\s+", "", line))
    return True


async def review(user: User, text: str) -> None:
    table = read_number(text, "review 1") if text else await _latest_table(user)
    state = await user.hub.call("state", table=table)
    if state["result"]:
        user.dialogue.say(f"The coach is going through table {table}...")
    found = await user.hub.call("review", table=table)
    user.reviews = {table: found}
    seat, turned = state["seat"] or 0, found["turning_point"]
    if chances := [each[seat] for each in found["chances"]]:
        user.dialogue.say(f"Winning chances of {state['players'][seat]['name']}:")
        user.dialogue.show(draw_chances(chances, found["exact"], turned))
    user.dialogue.say(" ".join(found["summary"]))
    if turned is not None:
        place = f"{table} {turned - 1}"
        ways = [
            (f"replay {place}", "shows the board before that move, with the better one"),
            (f"retry {place}", "plays on from there, against the computer"),
        ]
        user.dialogue.show(columns(ways))


async def retry(user: User, text: str) -> None:
    words = [word for word in text.casefold().split() if word != "vs"]
    level = words.pop() if words and (words[-1] == "me" or names_a_level(words[-1])) else None
    if not words and user.replay is not None:
        words = [str(user.replay["table"]), str(user.replay["ply"])]
    if len(words) != 2:
        raise KaboardError("give a table and a move, such as: retry 1 6. Or type retry in a replay")
    table, ply = (read_number(word, "retry 1 6") for word in words)
    await user.turn_to("play_on", table=table, ply=ply, level=level)
    user.replay = None


async def _latest_table(user: User) -> int:
    if user.replay is not None:
        return int(user.replay["table"])
    if user.tables.in_view is not None:
        return user.tables.in_view
    for game in await user.hub.call("history"):
        if game["result"]:
            return int(game["table"])
    raise KaboardError("you have no finished game to review; for another's, give its table")


def _game(user: User, text: str, kind: str) -> Data:
    """With no name and no table in view, the game last practised, or the first that has any."""
    if text or user.tables.in_view is not None:
        return read_game(user, text)
    offering = (game["name"] for game in user.games if game[kind])
    return read_game(user, user.practised or next(offering, ""))


async def _begin(user: User, kind: str, text: str) -> None:
    named, rest = leading_game(user, text.split())
    rest = rest if named else text.split()
    wish = rest.pop() if rest and rest[-1].isdecimal() else ""
    game = (named if named and not rest else _game(user, " ".join(rest), f"{kind}s"))["name"]
    if wish:
        number = read_number(wish, f"{_COMMAND_OF[kind]} {game} 1")
    else:
        number = _first_open((await user.hub.call("course", game=game))[f"{kind}s"])
    await _try(user, {"kind": kind, "game": game, "number": number}, [])


def _first_open(tasks: list[Data]) -> int:
    return int(min(tasks, key=lambda task: task["solved"], default={"number": 1})["number"])


async def _go_on(user: User, exercise: Data) -> None:
    if exercise["number"] < exercise["count"]:
        await _try(user, exercise | {"number": exercise["number"] + 1}, [])
        return
    game, user.exercise = exercise["game"], None
    user.dialogue.say(f"That was the last {exercise['kind']}.")
    ways = [(f"new {game} vs easy", "plays a game"), (f"progress {game}", "lists what is left")]
    user.dialogue.show(columns(ways))


async def _ask(user: User, exercise: Data, moves: list[str], hint: bool | None = None) -> Data:
    which = {"game": exercise["game"], "number": exercise["number"]}
    found: Data = await user.hub.call(exercise["kind"], **which, moves=moves, hint=hint)
    return found


async def _hint(user: User, exercise: Data) -> None:
    found = await _ask(user, exercise, exercise["moves"], hint=True)
    if found["hint"] and user.dialogue.terminal.shows_screen:
        *earlier, scene = found["scenes"]
        scenes = [*earlier, with_advice(scene, taps_for(scene, found["hint"]))]
        user.dialogue.terminal.pin(_boards(user, exercise, scenes)[-1])
    user.dialogue.say(f"{found['hint_text']} To do that, type: {found['hint'] or 'back'}")


async def _list_moves(user: User, exercise: Data) -> None:
    user.dialogue.show(flow(["You can play:", *map(plain, exercise["legal"] or ["nothing"])]))


async def _leave(user: User, _: Data) -> None:
    user.exercise = None
    user.dialogue.say("Your progress is kept. Press Enter to see what else you can do.")


async def _play(user: User, exercise: Data, line: str) -> None:
    try:
        await _try(user, exercise, [*exercise["moves"], line])
    except Refusal as refusal:
        raise KaboardError(f"{refusal.message.rstrip('.')}. Stuck? Type hint or leave") from None


async def _try(user: User, exercise: Data, moves: list[str]) -> None:
    found = await _ask(user, exercise, moves)
    tables, scenes = user.tables, found.pop("scenes")
    if tables.in_view is not None:
        tables.turn_away(tables.states[tables.in_view])
    user.exercise = exercise = exercise | found
    user.practised, user.replay = exercise["game"], None
    _show(user, exercise, scenes)


def _show(user: User, exercise: Data, scenes: list[Data]) -> None:
    for board in _boards(user, exercise, scenes):
        is_pinned = user.dialogue.terminal.pin(board)
    if not is_pinned:
        (story, text), (advice,) = board.stories[0], board.status
        lines = draw_scene(scenes[-1] | {"story": story}, board.colour)
        lines += [*paragraph(text), *paragraph(advice)]
        user.dialogue.show([*[""] * (len(lines) < HEIGHT), *lines])


def _boards(user: User, exercise: Data, scenes: list[Data]) -> list[Board]:
    """One for each scene. Only the last stays in view, so each tells the story of them all."""
    moves = exercise["moves"]
    story = " ".join(scene["story"] for scene in scenes) if moves else ""
    heading = "Lesson {number} of {count}: {title}. ".format_map(exercise)
    if exercise["kind"] == "puzzle":
        mark = scenes[-1]["seats"][exercise["seat"] :][:1]
        side = f"You are {mark[0]}. " if mark else ""
        heading = f"Puzzle {exercise['number']} of {exercise['count']}. {side}"
    text = heading * (exercise["status"] == "trying") + exercise["text"]
    subject = (exercise["kind"], exercise["game"], exercise["number"])
    status, stories = [_advice(exercise, scenes[-1]["advice"])], [[plain(story), plain(text)]]
    return [
        Board(
            subject, len(moves) + n / len(scenes), scene, status, stories, user.dialogue.colour, {}
        )
        for n, scene in enumerate(scenes)
    ]


def _advice(exercise: Data, how_to_move: str = "") -> str:
    if exercise["status"] == "solved":
        return "Press Enter to go on."
    if exercise["status"] == "failed":
        return "Press Enter to try again, or type back for one step, or next to skip it."
    return how_to_move or "Type a move; moves lists them."


_ENTER_MEANS = {"trying": "board", "solved": "next", "failed": "again"}
_WORDS: dict[str, Callable[[User, Data], Awaitable[None]]] = {
    "again": lambda user, exercise: _try(user, exercise, []),
    "back": lambda user, exercise: _try(user, exercise, exercise["moves"][:-1]),
    "board": lambda user, exercise: _try(user, exercise, exercise["moves"]),
    "hint": _hint,
    "leave": _leave,
    "moves": _list_moves,
    "next": _go_on,
}
_WORDS |= {"retry": _WORDS["again"], "undo": _WORDS["back"]}
