"""Commands for the table in view: moves, offers and their answers, and the inbox."""

import itertools
from functools import partial
from operator import itemgetter

from kaboard import KaboardError
from kaboard.records.text import plain
from kaboard_telnet.commands import history
from kaboard_telnet.commands.arguments import read_number
from kaboard_telnet.drawing.layout import HEIGHT, Data, flow, wrap
from kaboard_telnet.drawing.scene import taps_for, with_advice
from kaboard_telnet.drawing.table import headline, is_own_seat
from kaboard_telnet.news.changes import still_to_agree
from kaboard_telnet.news.inbox import inbox_lines
from kaboard_telnet.user import User

ITEMS_ON_ENTER = 5
LATEST_LINES = HEIGHT - 4


async def move(user: User, text: str) -> None:
    if not text:
        raise KaboardError("say which move; moves lists them")
    reading = await user.at_table("read", text=text)
    table = user.tables.number()
    if reading["confirm"] and not await user.dialogue.agrees(reading["confirm"]):
        user.dialogue.say("Nothing was played.")
        return
    await user.hub.call("move", table=table, revision=reading["revision"], move=reading["moves"])
    # The next line must not overtake the notification of this move.
    await user.act("state")


async def board(user: User, _: str) -> None:
    await user.turn_to("state", table=user.tables.number())


async def moves(user: User, _: str) -> None:
    state = await user.at_table("state")
    if state["legal"]:
        user.dialogue.show(flow(["You can play:", *map(plain, state["legal"])]))
    else:
        # The screen's bar says why already, and stays up to date.
        why = "" if user.dialogue.terminal.shows_screen else f" {headline(state)}"
        user.dialogue.say(f"You have no move now.{why}")


async def hint(user: User, _: str) -> None:
    found = await user.at_table("hint")
    user.dialogue.say(found["text"])
    user.dialogue.say(f"To do that, type: {' '.join(found.get('moves', [found['move']]))}")
    if user.dialogue.terminal.shows_screen:
        state = await user.at_table("state")
        if found["move"] in state["legal"]:
            taps = found.get("taps") or [taps_for(state["scene"], found["move"])]
            scene = with_advice(state["scene"], itertools.chain(*taps))
            user.dialogue.between_lines(partial(user.tables.update, state | {"scene": scene}))


async def back(user: User, text: str) -> None:
    if user.replay is not None or user.tables.in_view is None:
        await history.step_back(user, text)
    else:
        await user.act("take_back", revision=(await user.at_table("state"))["revision"])


async def chance(user: User, text: str) -> None:
    found = await user.at_table("chance", moves=text.split() or None)
    if text:
        await user.act("state")
    elif not found["latest"]:
        user.dialogue.say("The last move was no roll or deal.")
    else:
        user.dialogue.show(flow(["Chance played:", *map(plain, found["latest"])]))
        if found["outcomes"]:
            user.dialogue.show(flow(["It could have played:", *map(plain, found["outcomes"])]))
        user.dialogue.say("While the game lasts, type chance and then another move to choose it.")


async def resign(user: User, _: str) -> None:
    await user.act("resign", hand_over=True)


async def claim(user: User, _: str) -> None:
    await user.act("claim")


async def inbox(user: User, _: str) -> None:
    lines = [line for item in await user.hub.call("inbox") for line in inbox_lines(user, item)]
    for line in lines or ["Nothing is waiting for you."]:
        user.dialogue.say(line)


async def remind(user: User) -> None:
    """Say what waits at the tables that aren't in view, under whatever is about to be drawn."""
    items = [it for it in await user.hub.call("inbox") if it["table"] != user.tables.in_view]
    items.sort(key=lambda item: item["needs"] == "result")
    lines = [line for item in items[:ITEMS_ON_ENTER] for line in inbox_lines(user, item)]
    if len(items) > ITEMS_ON_ENTER:
        lines.append(f"To see {len(items) - ITEMS_ON_ENTER} more, type: inbox")
    for line in lines:
        user.say_next(line)


async def undo(user: User, _: str) -> None:
    state = user.tables.current()
    is_alone = all(
        is_own_seat(state, seat) or player["kind"] == "computer"
        for seat, player in enumerate(state["players"])
        if player
    )
    question = "An undo makes this game unrated. Go on?"
    if state["rated"] and is_alone and not await user.dialogue.agrees(question):
        user.dialogue.say("Nothing was taken back.")
    else:
        await _ask_or_agree(user, "undo")


async def draw(user: User, _: str) -> None:
    if user.tables.current()["game"] in user.tables.games_with_a_draw_move:
        await move(user, "draw")
    else:
        await _ask_or_agree(user, "draw")


async def offer(user: User, text: str) -> None:
    if text.casefold().split() not in (["draw"], ["a", "draw"]):
        raise KaboardError("a draw is all that can be offered; type: offer draw")
    await _ask_or_agree(user, "draw")


async def accept(user: User, text: str) -> None:
    table, what = await _meant(user, text, "accept")
    if what == "invitation":
        await user.turn_to("join", table=table)
    else:
        await user.act(what, accept=True)


async def decline(user: User, text: str) -> None:
    table, what = await _meant(user, text, "decline")
    if what == "invitation":
        await user.hub.call("decline", table=table, what=what)
        user.dialogue.say(f"You have declined the invitation to table {table}.")
    else:
        await user.act("decline", what=what)


async def _meant(user: User, text: str, command: str) -> tuple[int, str]:
    """The table and the request that an answer is for. Those of the table in view come first."""
    if text.casefold() in ("undo", "draw"):
        return user.tables.number(), text.casefold()
    if text:
        return read_number(text, f"{command} 1"), "invitation"
    state = user.tables.states.get(user.tables.in_view or 0)
    # In mid-game the request may just have gone, so the word is never taken for an invitation's.
    if state is not None and state["status"] == "playing" and state["seat"] is not None:
        standing = [what for what in ("undo", "draw") if state[what] is not None]
        theirs = [what for what in standing if not is_own_seat(state, state[what])]
        gone = state.get("declined", {"what": "undo"})["what"]
        return state["table"], [*theirs, *standing, gone][0]
    invited = [it["table"] for it in await user.hub.call("inbox") if it["needs"] == "invitation"]
    if len(invited) > 1:
        raise KaboardError(f"say which invitation, for example: {command} {invited[0]}")
    if not invited:
        raise KaboardError("nobody is asking you anything")
    return invited[0], "invitation"


async def _ask_or_agree(user: User, what: str) -> None:
    state = user.tables.current()
    if state[what] is not None and not is_own_seat(state, state[what]):
        await user.act(what, accept=True)
        return
    # They may have been typing their answer when the request was withdrawn.
    gone, position = state.get("declined", {}), (state["revision"], what)
    withdrawn = gone and (gone["what"], gone["how"]) == (what, "withdrawn")
    if withdrawn and not is_own_seat(state, gone["seat"]) and user.warned_at != position:
        user.warned_at = position
        raise KaboardError("that request has gone. To make one of your own, type the same again")
    after = await user.act(what, accept=False if what == "undo" else None)
    if state[what] is not None:
        user.dialogue.say(still_to_agree(after, what))


async def log(user: User, text: str) -> None:
    if text.casefold() not in ("", "all"):
        raise KaboardError("type log for the latest turns, or log all")
    table = user.replay["table"] if user.replay else user.tables.number()
    moves: list[Data] = await user.hub.call("log", table=table)
    while text and moves and moves[0]["ply"] > 1:
        moves[:0] = await user.hub.call("log", table=table, until=moves[0]["ply"] - 1)
    turns = _turns(moves)
    if not turns:
        user.dialogue.say("Nothing has happened at this table yet.")
    elif text:
        await user.dialogue.show_in_pages([*itertools.chain(*turns)])
    else:
        lengths = itertools.accumulate(map(len, reversed(turns)))
        count = max(1, sum(length <= LATEST_LINES for length in lengths))
        if count < len(turns) or moves[0]["ply"] > 1:
            user.dialogue.say("For earlier turns, type: log all")
        user.dialogue.show(itertools.chain(*turns[-count:]))


def _turns(moves: list[Data]) -> list[list[str]]:
    """The lines of each run of moves by one seat, or by chance."""
    runs = itertools.groupby(filter(itemgetter("text"), moves), key=itemgetter("seat"))
    return [wrap(" ".join(move["text"] for move in run), hang=2) for _, run in runs]
