"""Commands for finding a game: who and what is here, and sitting down or getting up."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from kaboard import KaboardError
from kaboard.computer.levels import LEVELS, names_a_level
from kaboard_sdk.address import format_address
from kaboard_telnet.commands.arguments import TableWish, read_game, read_number, read_wish
from kaboard_telnet.commands.tables import remind
from kaboard_telnet.drawing.layout import Data, columns
from kaboard_telnet.drawing.table import awaited, listed, name_of
from kaboard_telnet.news.tables import has_ended
from kaboard_telnet.user import User
from kaboard_telnet.wording import closest

MOST_OFFERED = 3
LONGEST_LIST = 100
_HOW_LEVELS_PLAY = ("plays any move", "plays like a beginner", "thinks a little", "plays to win")


async def new(user: User, text: str) -> None:
    await _create(user, read_wish(user, text))


async def play(user: User, text: str) -> None:
    wish = read_wish(user, text)
    if wish.opponents or wish.partners or wish.seat or wish.moves or user.alone:
        await _create(user, wish)
        return
    others = await user.hub.call("waiting", game=wish.game)
    if others and wish.options is None and wish.clock is None:
        await user.turn_to("join", table=others[0]["table"])
        return
    state = await user.turn_to("seek", game=wish.game, options=wish.options, clock=wish.clock)
    for listing in others[:MOST_OFFERED] if state["status"] == "open" else ():
        if listing["table"] != state["table"]:
            offer = f"{names_at(listing)} is waiting too, for {user.terms_of(listing)}."
            user.say_next(f"{offer} To play that, type: join {listing['table']}")


async def join(user: User, text: str) -> None:
    words = text.split()
    token = words.pop() if len(words) == 2 and words[0].isdecimal() else None
    number = read_number(" ".join(words), "join 1")
    known = user.tables.states.get(number)
    if known is not None and known["seat"] is not None:
        await user.turn_to("state", table=number)
    else:
        await user.turn_to("join", table=number, token=token)


async def share(user: User, _: str) -> None:
    if user.alone:
        raise KaboardError("nobody else can reach this game; to host one, run: kaboard serve --lan")
    state, say = await user.at_table("state"), user.dialogue.say
    number, link = state["table"], f"{_page_url(user.about)}#table/{state['table']}"
    for name, token in zip(state["reserved"], state.get("tokens", ()), strict=False):
        if token:
            say(f"These give {name}'s seat to one person, under any name:")
            user.dialogue.show([f"  join {number} {token}", f"  {link}/{token}"])
    has_room = any(
        not (who or kept) for who, kept in zip(state["players"], state["reserved"], strict=True)
    )
    say(f"Anyone can {'join' if has_room else 'watch'} by one of these:")
    user.dialogue.show([f"  {'join' if has_room else 'watch'} {number}", f"  {link}"])


def _page_url(about: Data) -> str:
    addresses = about["addresses"]
    scheme = "https" if "https" in addresses else "http"
    best = (addresses.get("https") or addresses["web"])[0]
    return f"{scheme}://{format_address(best['host'], best['port'])}/"


async def watch(user: User, text: str) -> None:
    await _go_to(user, read_number(text, "watch 1"))


async def table(user: User, text: str) -> None:
    await _go_to(user, read_number(text, "table 1"))


async def leave(user: User, text: str) -> None:
    number = read_number(text, "leave 1") if text else user.tables.number()
    state = await user.hub.call("leave", table=number)
    user.tables.turn_away(state)
    kept = state["status"] == "playing" and state["seat"] is not None
    advice = f" Your seat is kept. To go back, type: table {number}" if kept else ""
    user.dialogue.say(f"You have left table {number}.{advice}")


async def rematch(user: User, text: str) -> None:
    """While other people make up their minds, the old table stays in view, with its chat."""
    old = user.tables.current()
    if text:
        await _play_a_level(user, old, text.casefold().removeprefix("vs").strip())
        return
    state = await user.at_table("rematch")
    has_other_people = any(
        player and player["kind"] == "human" and player["name"] != user.name
        for player in old["players"]
    )
    if state["status"] != "open" or not has_other_people:
        user.dialogue.between_lines(partial(user.tables.turn_to, state))
        return
    user.dialogue.between_lines(partial(user.tables.remember, state))
    waiting = f"Waiting for {listed(awaited(state))} to join the rematch."
    user.say_next(f"{waiting} To call it off, type: leave {state['table']}")


async def _play_a_level(user: User, old: Data, level: str) -> None:
    if not names_a_level(level):
        raise KaboardError(f"type rematch alone, or with one of: {', '.join(LEVELS)}")
    if not has_ended(old):
        raise KaboardError("a rematch comes after the game is over")
    wish = TableWish(old["game"], old["options"], old["clock"], old["seat"] or 0, [level])
    await _create(user, wish)


def names_at(listing: Data) -> str:
    return listed([name_of(player) for player in listing["players"] if player])


async def _go_to(user: User, number: int) -> None:
    await user.turn_to("state" if number in user.tables.states else "watch", table=number)


async def _create(user: User, wish: TableWish) -> None:
    if user.alone and not wish.opponents:
        wish.opponents = ["easy"]
    if "anyone" in map(str.casefold, wish.opponents + wish.partners):
        await _open_seats_for_anyone(user, wish)
    last = wish.opponents[-1] if wish.opponents else ""
    await user.turn_to(
        "create",
        game=wish.game,
        options=wish.options,
        clock=wish.clock,
        seat=wish.seat,
        opponents=wish.opponents,
        partners=wish.partners,
        moves=wish.moves or None,
        fill=last if names_a_level(last) else None,
    )
    for opponent in wish.opponents:
        if not names_a_level(opponent) and (level := closest(opponent, LEVELS)):
            user.say_next(
                f"If you meant the computer, type leave, then: new {wish.game} vs {level}"
            )


async def _open_seats_for_anyone(user: User, wish: TableWish) -> None:
    """The word is a good name too, so someone who is here under it is invited."""
    if all(person["name"].casefold() != "anyone" for person in await user.hub.call("who")):
        for players in (wish.opponents, wish.partners):
            players[:] = ["" if it.casefold() == "anyone" else it for it in players]


async def show_situation(user: User) -> None:
    if user.tables.in_view is not None:
        await user.turn_to("state", table=user.tables.in_view)
    elif not user.games:
        user.dialogue.say("This hub has no games installed.")
    elif not user.tournaments.mine():
        await _show_first_steps(user)
    await user.tournaments.remind()
    await remind(user)


async def opponents(user: User, _: str) -> None:
    rows = [
        (f"vs {level}", f"the computer {way}")
        for level, way in zip(LEVELS, _HOW_LEVELS_PLAY, strict=True)
    ]
    rows.append(("vs hard:2s", "the same, with 2 seconds for each move"))
    rows.append(("vs me", "two people share this keyboard"))
    bots = {bot["name"]: bot["games"] for bot in await user.hub.call("bots")}
    rows += [(f"vs {name}", f"a bot that plays {_offer(games)}") for name, games in bots.items()]
    rows += [
        (f"vs {person['name']}", f"{_kind(person)} who is here, and at no table")
        for person in await user.hub.call("who")
        if not person["tables"] and person["name"] not in (user.name, *bots)
    ]
    user.dialogue.say("After new GAME, type one of these:")
    user.dialogue.show(columns(rows[:LONGEST_LIST]))


async def tables(user: User, _: str) -> None:
    listings = await user.hub.call("tables")
    listings.sort(key=lambda it: (it["table"] not in user.tables.states, it["status"] != "open"))
    _show_list(user, listings, lambda listing: _table_row(user, listing))
    if not listings:
        user.dialogue.say("There are no tables yet. To open one, see: help new")


async def who(user: User, _: str) -> None:
    people = await user.hub.call("who")
    _show_list(
        user, people, lambda it: (it["name"], _kind(it), _whereabouts(it["tables"]), _ratings(it))
    )


async def top(user: User, text: str) -> None:
    game = read_game(user, text)["name"]
    rows: list[tuple[str, ...]] = []
    for kind, heading in (("human", "people"), ("bot", "bots")):
        if best := await user.hub.call("top", game=game, kind=kind):
            rows.append(("", heading, "rating", "games"))
            rows += [
                (f"{rank}.", entry["name"], str(entry["rating"]), str(entry["games"]))
                for rank, entry in enumerate(best, start=1)
            ]
    if rows:
        user.dialogue.show(columns(rows))
    else:
        user.dialogue.say(f"Nobody has a rating at {game} yet. To be rated, type: register")


async def _show_first_steps(user: User) -> None:
    names = [game["name"] for game in user.games]
    game = names[0]
    with_people = (f"play {game}", "play against another person")
    if user.alone:
        with_people = (f"new {game} vs me", "share this keyboard with a friend")
    for listing in await user.hub.call("tables"):
        if listing.get("can_join"):
            with_people = (
                f"join {listing['table']}",
                f"play {listing['game']} with {names_at(listing)}",
            )
            break
    steps = [(f"new {game} vs easy", "play against the computer"), with_people]
    steps += [
        (f"enter {number}", f"play in {title}") for number, title in user.tournaments.open_to_all()
    ]
    if user.games[0]["lessons"]:
        steps.append((f"learn {game}", "learn to play, in five minutes"))
    steps.append((f"rules {game}", "read how to play"))
    user.dialogue.show(["", "Type one of these, and press Enter:", *columns(steps), ""])
    user.dialogue.say(f"You can play {listed(names)}. For all commands, type: help")


def _show_list(user: User, entries: list[Data], row: Callable[[Data], Sequence[str]]) -> None:
    user.dialogue.show(columns([row(entry) for entry in entries[:LONGEST_LIST]]))
    if len(entries) > LONGEST_LIST:
        user.dialogue.say(f"There are {len(entries) - LONGEST_LIST} more.")


def _offer(ratings: Mapping[str, int | None]) -> str:
    return ", ".join(f"{game} ({rating})" if rating else game for game, rating in ratings.items())


def _table_row(user: User, listing: Data) -> tuple[str, str, str]:
    mine = any(player and player["name"] == user.name for player in listing["players"])
    command = "table" if mine else "join" if listing.get("can_join") else "watch"
    game = user.terms_of(listing)
    doing = "waiting" if listing["status"] == "open" else "playing"
    doing = "paused" if listing.get("paused") else doing
    return f"{command} {listing['table']}", game, f"{names_at(listing)}, {doing}"


def _kind(person: Data) -> str:
    return "a person" if person["kind"] == "human" else "a bot"


def _ratings(person: Data) -> str:
    return ", ".join(f"{game} {rating}" for game, rating in person["ratings"].items())


def _whereabouts(tables: list[int]) -> str:
    if len(tables) > 3:
        return f"at {len(tables)} tables"
    return f"at table {', '.join(map(str, tables))}" if tables else ""
