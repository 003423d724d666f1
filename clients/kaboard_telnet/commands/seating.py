"""Sitting down, looking on and getting up."""

from functools import partial

from kaboard.computer.levels import LEVELS, names_a_level
from kaboard_telnet.commands.arguments import TableWish, read_number, read_wish
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.conversation.wording import closest
from kaboard_telnet.drawing.layout import Data


async def new(visit: Visit, text: str) -> None:
    await _create(visit, read_wish(visit, text))


async def play(visit: Visit, text: str) -> None:
    wish = read_wish(visit, text)
    if wish.opponents or wish.seat or visit.alone:
        await _create(visit, wish)
        return
    if wish.options is None and wish.clock is None:
        for listing in await visit.hub.call("tables"):
            if listing["game"] == wish.game and has_seat_for(visit.name, listing):
                await visit.turn_to("join", table=listing["table"])
                return
    await visit.turn_to("seek", game=wish.game, options=wish.options, clock=wish.clock)


async def join(visit: Visit, text: str) -> None:
    number = read_number(text, "join 1")
    known = visit.tables.states.get(number)
    seated = known is not None and known["seat"] is not None
    await visit.turn_to("state" if seated else "join", table=number)


async def watch(visit: Visit, text: str) -> None:
    await _go_to(visit, read_number(text, "watch 1"))


async def table(visit: Visit, text: str) -> None:
    await _go_to(visit, read_number(text, "table 1"))


async def leave(visit: Visit, _: str) -> None:
    state = await visit.at_table("leave")
    visit.tables.turn_away(state)
    number = state["table"]
    kept = state["status"] == "playing" and state["seat"] is not None
    advice = f" Your seat is kept. To go back, type: table {number}" if kept else ""
    visit.dialogue.say(f"You have left table {number}.{advice}")


async def rematch(visit: Visit, _: str) -> None:
    await visit.turn_to("rematch", table=visit.tables.number())


def has_seat_for(name: str, listing: Data) -> bool:
    seats = list(zip(listing["players"], listing["reserved"], strict=True))
    seated = any(player and player["name"] == name for player, _ in seats)
    mine = (None, name.casefold())
    return not seated and any(
        not player and (kept and kept.casefold()) in mine for player, kept in seats
    )


async def _go_to(visit: Visit, number: int) -> None:
    await visit.turn_to("state" if number in visit.tables.states else "watch", table=number)


async def _create(visit: Visit, wish: TableWish) -> None:
    if visit.alone and not wish.opponents:
        wish.opponents = ["easy"]
    await visit.turn_to("create", **vars(wish))
    for opponent in wish.opponents:
        if not names_a_level(opponent) and (level := closest(opponent, LEVELS)):
            advice = f"If you meant the computer, type leave, then: new {wish.game} vs {level}"
            visit.dialogue.between_lines(partial(visit.dialogue.say, advice))
