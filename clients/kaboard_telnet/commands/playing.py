"""What a player does at the table in view."""

from kaboard import KaboardError
from kaboard.records.text import plain
from kaboard_telnet.commands import past
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.drawing.layout import flow
from kaboard_telnet.drawing.table import headline


async def move(visit: Visit, text: str) -> None:
    if not text:
        raise KaboardError("say which move; moves lists them")
    reading = await visit.at_table("read", text=text)
    table = visit.tables.number()
    if reading["confirm"] and not await agrees(visit, reading["confirm"]):
        visit.dialogue.say("Nothing was played.")
        return
    await visit.hub.call("move", table=table, revision=reading["revision"], move=reading["moves"])
    # The next line must not overtake the notification of this move.
    await visit.act("state")


async def board(visit: Visit, _: str) -> None:
    await visit.turn_to("state", table=visit.tables.number())


async def moves(visit: Visit, _: str) -> None:
    state = await visit.at_table("state")
    if state["legal"]:
        visit.dialogue.show(flow(["You can play:", *map(plain, state["legal"])]))
    else:
        visit.dialogue.say(f"You have no move now. {headline(state)}")


async def hint(visit: Visit, _: str) -> None:
    found = await visit.at_table("hint")
    visit.dialogue.say(f"The computer would play: {' '.join(found.get('moves', [found['move']]))}")


async def back(visit: Visit, text: str) -> None:
    if visit.replay is not None or visit.tables.in_view is None:
        await past.step_back(visit, text)
    else:
        await visit.act("take_back", revision=(await visit.at_table("state"))["revision"])


async def resign(visit: Visit, _: str) -> None:
    await visit.act("resign", **visit.if_known(hand_over=True))


async def claim(visit: Visit, _: str) -> None:
    await visit.act("claim")


async def agrees(visit: Visit, question: str) -> bool:
    answer = await visit.dialogue.ask(f"{question} Type yes or no.")
    if answer.casefold() in ("yes", "y"):
        return True
    if answer.casefold() not in ("no", "n", ""):
        visit.dialogue.put_back(answer)
    return False
