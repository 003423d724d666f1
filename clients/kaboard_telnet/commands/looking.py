"""Looking around the hub."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from kaboard.computer.levels import LEVELS
from kaboard_telnet.commands.answering import remind
from kaboard_telnet.commands.arguments import read_game
from kaboard_telnet.commands.seating import has_seat_for, names_at, terms_of
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.drawing.layout import Data, columns, verbatim
from kaboard_telnet.drawing.table import listed

LONGEST_LIST = 100
_HOW_LEVELS_PLAY = ("plays any move", "plays like a beginner", "thinks a little", "plays to win")


async def show_situation(visit: Visit) -> None:
    if visit.tables.in_view is not None:
        await visit.turn_to("state", table=visit.tables.in_view)
    elif not visit.games:
        visit.dialogue.say("This hub has no games installed.")
    elif not visit.entries.mine():
        await _show_first_steps(visit)
    await visit.entries.remind()
    await remind(visit)


async def games(visit: Visit, text: str) -> None:
    for game in [read_game(visit, text)] if text else visit.games:
        visit.dialogue.show([""])
        visit.dialogue.say(f"{game['name']}: {game['summary']}")
        folded = () if text else game.get("advanced", ())
        rows = [_option_row(n, option) for n, option in game["options"].items() if n not in folded]
        visit.dialogue.show(columns(rows))
        visit.dialogue.show(columns([*_preset_rows(game)]))
        if folded:
            visit.dialogue.say(f"For {len(folded)} more options, type: games {game['name']}")


async def rules(visit: Visit, text: str) -> None:
    game, table = read_game(visit, text)["name"], visit.tables.states.get(visit.tables.in_view or 0)
    options = table["options"] if table and table["game"] == game else None
    rules = await visit.hub.call("rules", game=game, **visit.if_known(options=options))
    await visit.dialogue.show_in_pages(verbatim(rules))


async def opponents(visit: Visit, _: str) -> None:
    rows = [
        (f"vs {level}", f"the computer {way}")
        for level, way in zip(LEVELS, _HOW_LEVELS_PLAY, strict=True)
    ]
    rows.append(("vs hard:2s", "the same, with 2 seconds for each move"))
    rows.append(("vs me", "two people share this keyboard"))
    bots = {bot["name"]: bot["games"] for bot in await visit.ask_if_known("bots")}
    rows += [(f"vs {name}", f"a bot that plays {_offer(games)}") for name, games in bots.items()]
    rows += [
        (f"vs {person['name']}", f"{_kind(person)} who is here, and at no table")
        for person in await visit.hub.call("who")
        if not person["tables"] and person["name"] not in (visit.name, *bots)
    ]
    visit.dialogue.say("After new GAME, type one of these:")
    visit.dialogue.show(columns(rows[:LONGEST_LIST]))


async def tables(visit: Visit, _: str) -> None:
    listings = await visit.hub.call("tables")
    listings.sort(key=lambda it: (it["table"] not in visit.tables.states, it["status"] != "open"))
    _show_list(visit, listings, lambda listing: _table_row(visit, listing))
    if not listings:
        visit.dialogue.say("There are no tables yet. To open one, see: help new")


async def who(visit: Visit, _: str) -> None:
    people = await visit.hub.call("who")
    _show_list(visit, people, lambda it: (it["name"], _kind(it), _whereabouts(it["tables"])))


async def top(visit: Visit, text: str) -> None:
    game = read_game(visit, text)["name"]
    rows: list[tuple[str, ...]] = []
    for kind, heading in (("human", "people"), ("bot", "bots")):
        ranked = await visit.hub.call("top", game=game, **visit.if_known(kind=kind))
        # An older hub has one list for all.
        if best := [it for it in ranked if (it["kind"] == "human") == (kind == "human")]:
            rows.append(("", heading, "rating", "games"))
            rows += [
                (f"{rank}.", entry["name"], str(entry["rating"]), str(entry["games"]))
                for rank, entry in enumerate(best, start=1)
            ]
    if rows:
        visit.dialogue.show(columns(rows))
    else:
        visit.dialogue.say(f"Nobody has a rating at {game} yet. To be rated, type: register")


async def _show_first_steps(visit: Visit) -> None:
    names = [game["name"] for game in visit.games]
    game = names[0]
    with_people = (f"play {game}", "play against another person")
    if visit.alone:
        with_people = (f"new {game} vs me", "share this keyboard with a friend")
    for listing in await visit.hub.call("tables"):
        if has_seat_for(visit.name, listing):
            with_people = (
                f"join {listing['table']}",
                f"play {listing['game']} with {names_at(listing)}",
            )
            break
    steps = [(f"new {game} vs easy", "play against the computer"), with_people]
    steps += [
        (f"enter {number}", f"play in {title}") for number, title in visit.entries.open_to_all()
    ]
    if visit.games[0].get("lessons"):
        steps.append((f"learn {game}", "learn to play, in five minutes"))
    steps.append((f"rules {game}", "read how to play"))
    visit.dialogue.show(["", "Type one of these, and press Enter:", *columns(steps), ""])
    visit.dialogue.say(f"You can play {listed(names)}. For all commands, type: help")


def _show_list(visit: Visit, entries: list[Data], row: Callable[[Data], Sequence[str]]) -> None:
    visit.dialogue.show(columns([row(entry) for entry in entries[:LONGEST_LIST]]))
    if len(entries) > LONGEST_LIST:
        visit.dialogue.say(f"There are {len(entries) - LONGEST_LIST} more.")


def _offer(ratings: Mapping[str, int | None]) -> str:
    return ", ".join(f"{game} ({rating})" if rating else game for game, rating in ratings.items())


def _preset_rows(game: Data) -> Iterator[tuple[str, str]]:
    for name, options in game.get("presets", {}).items():
        settings = " ".join(f"{key}={value}" for key, value in options.items())
        yield (
            f"new {game['name']} {name}",
            settings + " (recommended)" * (name == game["recommended"]),
        )


def _option_row(name: str, option: Data) -> tuple[str, str, str]:
    if "values" in option:
        values = ", ".join(map(str, option["values"]))
    else:
        values = f"{option['min']} to {option['max']}"
    return f"{name}={option['default']}", values, option["help"]


def _table_row(visit: Visit, listing: Data) -> tuple[str, str, str]:
    mine = any(player and player["name"] == visit.name for player in listing["players"])
    command = "table" if mine else "join" if has_seat_for(visit.name, listing) else "watch"
    game = terms_of(visit, listing)
    doing = "waiting" if listing["status"] == "open" else "playing"
    return f"{command} {listing['table']}", game, f"{names_at(listing)}, {doing}"


def _kind(person: Data) -> str:
    return "a person" if person["kind"] == "human" else "a bot"


def _whereabouts(tables: list[int]) -> str:
    if len(tables) > 3:
        return f"at {len(tables)} tables"
    return f"at table {', '.join(map(str, tables))}" if tables else ""
