"""Sitting down, looking on and getting up."""

from kaboard.computer.levels import LEVELS, names_a_level
from kaboard.core.people.names import shown_name
from kaboard_telnet.commands.arguments import TableWish, read_number, read_wish
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.conversation.wording import closest
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.drawing.table import listed

MOST_OFFERED = 3


async def new(visit: Visit, text: str) -> None:
    await _create(visit, read_wish(visit, text))


async def play(visit: Visit, text: str) -> None:
    wish = read_wish(visit, text)
    if wish.opponents or wish.partners or wish.seat or visit.alone:
        await _create(visit, wish)
        return
    others = await visit.ask_if_known("waiting", game=wish.game)
    if others and wish.options is None and wish.clock is None:
        await visit.turn_to("join", table=others[0]["table"])
        return
    state = await visit.turn_to("seek", game=wish.game, options=wish.options, clock=wish.clock)
    for listing in others[:MOST_OFFERED] if state["status"] == "open" else ():
        if listing["table"] != state["table"]:
            offer = f"{names_at(listing)} is waiting too, for {terms_of(visit, listing)}."
            visit.say_next(f"{offer} To play that, type: join {listing['table']}")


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


def names_at(listing: Data) -> str:
    return listed([shown_name(player["name"]) for player in listing["players"] if player])


def terms_of(visit: Visit, listing: Data) -> str:
    """The game, and what sets this table apart, as they would be typed."""
    defaults = {
        name: option["default"]
        for game in visit.games
        if game["name"] == listing["game"]
        for name, option in game["options"].items()
    }
    terms = [
        f"{key}={value}" for key, value in listing["options"].items() if defaults.get(key) != value
    ]
    return " ".join([listing["game"], *terms, listing["clock"] or ""]).strip()


async def _go_to(visit: Visit, number: int) -> None:
    await visit.turn_to("state" if number in visit.tables.states else "watch", table=number)


async def _create(visit: Visit, wish: TableWish) -> None:
    if visit.alone and not wish.opponents:
        wish.opponents = ["easy"]
    if "anyone" in map(str.casefold, wish.opponents + wish.partners):
        await _open_seats_for_anyone(visit, wish)
    last = wish.opponents[-1] if wish.opponents else ""
    await visit.turn_to(
        "create",
        game=wish.game,
        options=wish.options,
        clock=wish.clock,
        seat=wish.seat,
        opponents=wish.opponents,
        **visit.if_known(partners=wish.partners, fill=last if names_a_level(last) else None),
    )
    for opponent in wish.opponents:
        if not names_a_level(opponent) and (level := closest(opponent, LEVELS)):
            visit.say_next(
                f"If you meant the computer, type leave, then: new {wish.game} vs {level}"
            )


async def _open_seats_for_anyone(visit: Visit, wish: TableWish) -> None:
    """The word is a good name too, so someone who is here under it is invited."""
    if all(person["name"].casefold() != "anyone" for person in await visit.hub.call("who")):
        for players in (wish.opponents, wish.partners):
            players[:] = ["" if it.casefold() == "anyone" else it for it in players]
