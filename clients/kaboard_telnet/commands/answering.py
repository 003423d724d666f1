"""What waits for a person, and asking and answering."""

from kaboard import KaboardError
from kaboard_telnet.commands import playing
from kaboard_telnet.commands.arguments import read_number
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.drawing.table import listed

LINES_ON_ENTER = 5
_STILL_OPEN = "The {} still needs another player to agree."
_LINES = {
    "move": "It is your turn at table {table}. Type: table {table}",
    "undo": "{who} asks to take back a turn at table {table}. Type: table {table}",
    "draw": "{who} offers a draw at table {table}. Type: table {table}",
    "invitation": "{who} invites you to play {game}. Type: join {table}, or: decline {table}",
    "result": "Table {table} ({game}) has ended. To see how, type: table {table}",
}


async def inbox(visit: Visit, _: str) -> None:
    lines = [*map(_line, await visit.hub.call("inbox"))]
    for line in lines or ["Nothing is waiting for you."]:
        visit.dialogue.say(line)


async def remind(visit: Visit) -> None:
    """Say what waits at the tables that aren't in view, under whatever is about to be drawn."""
    items = [it for it in await visit.ask_if_known("inbox") if it["table"] != visit.tables.in_view]
    items.sort(key=lambda item: item["needs"] == "result")
    lines = [*map(_line, items[:LINES_ON_ENTER])]
    if len(items) > len(lines):
        lines.append(f"To see {len(items) - len(lines)} more, type: inbox")
    for line in lines:
        visit.say_next(line)


async def undo(visit: Visit, _: str) -> None:
    state = visit.tables.current()
    is_alone = all(
        it["name"] == visit.name or it["kind"] == "computer" for it in state["players"] if it
    )
    question = "An undo makes this game unrated. Go on?"
    if state.get("rated") and is_alone and not await playing.agrees(visit, question):
        visit.dialogue.say("Nothing was taken back.")
    else:
        await _ask_or_agree(visit, "undo")


async def draw(visit: Visit, _: str) -> None:
    if visit.tables.current()["game"] in visit.tables.games_with_a_draw_move:
        await playing.move(visit, "draw")
    else:
        await _ask_or_agree(visit, "draw")


async def offer(visit: Visit, text: str) -> None:
    if text.casefold().split() not in (["draw"], ["a", "draw"]):
        raise KaboardError("a draw is all that can be offered; type: offer draw")
    await _ask_or_agree(visit, "draw")


async def accept(visit: Visit, text: str) -> None:
    table, what = await _meant(visit, text, "accept")
    if what == "invitation":
        await visit.turn_to("join", table=table)
    else:
        await _agree(visit, what)


async def decline(visit: Visit, text: str) -> None:
    table, what = await _meant(visit, text, "decline")
    if what == "invitation":
        await visit.hub.call("decline", table=table, what=what)
        visit.dialogue.say(f"You have declined the invitation to table {table}.")
    else:
        await visit.act("decline", **visit.if_known(what=what))


async def _meant(visit: Visit, text: str, command: str) -> tuple[int, str]:
    """The table and the request that an answer is for. Those of the table in view come first."""
    if text.casefold() in ("undo", "draw"):
        return visit.tables.number(), text.casefold()
    if text:
        return read_number(text, f"{command} 1"), "invitation"
    state = visit.tables.states.get(visit.tables.in_view or 0)
    # In mid-game the request may just have gone, so the word is never taken for an invitation's.
    if state is not None and state["status"] == "playing" and state["seat"] is not None:
        standing = [what for what in ("undo", "draw") if state.get(what) is not None]
        theirs = [what for what in standing if not _is_mine(visit, state, state[what])]
        gone = state.get("declined", {"what": "undo"})["what"]
        return state["table"], [*theirs, *standing, gone][0]
    invited = [it["table"] for it in await visit.hub.call("inbox") if it["needs"] == "invitation"]
    if len(invited) > 1:
        raise KaboardError(f"say which invitation, for example: {command} {invited[0]}")
    if not invited:
        raise KaboardError("nobody is asking you anything")
    return invited[0], "invitation"


async def _ask_or_agree(visit: Visit, what: str) -> None:
    state = visit.tables.current()
    if state.get(what) is not None and not _is_mine(visit, state, state[what]):
        await _agree(visit, what)
        return
    # They may have been typing their answer when the request was withdrawn.
    gone, position = state.get("declined", {}), (state["revision"], what)
    withdrawn = gone and (gone["what"], gone["how"]) == (what, "withdrawn")
    if withdrawn and not _is_mine(visit, state, gone["seat"]) and visit.warned_at != position:
        visit.warned_at = position
        raise KaboardError("that request has gone. To make one of your own, type the same again")
    await visit.act(what, **visit.if_known(accept=False if what == "undo" else None))
    if state.get(what) is not None:
        visit.dialogue.say(_STILL_OPEN.format(what))


async def _agree(visit: Visit, what: str) -> None:
    if (await visit.act(what, **visit.if_known(accept=True)))[what] is not None:
        visit.dialogue.say(_STILL_OPEN.format(what))


def _is_mine(visit: Visit, state: Data, seat: int) -> bool:
    return bool(state["players"][seat]["name"] == visit.name)


def _line(item: Data) -> str:
    return _LINES[item["needs"]].format(who=listed(item["names"][:1]), **item)
