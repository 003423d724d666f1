"""Playing in tournaments, and running them."""

import re

from kaboard import KaboardError
from kaboard.computer.levels import names_a_level
from kaboard_telnet.commands.arguments import read_number, read_wish
from kaboard_telnet.drawing.layout import columns
from kaboard_telnet.drawing.tournament import (
    FORMATS,
    day,
    draw_pairings,
    draw_rating_history,
    draw_standings,
    draw_tie_breaks,
    is_open_to_people,
    progress,
    situation,
)
from kaboard_telnet.user import User

_TERMS = {
    "format": r"swiss|rolling|ladder|round[ _-]?robin",
    "rounds": r"(\d{1,6}) ?rounds?",
    "minutes": r"(\d{1,6}) ?min(?:ute)?s?",
    "games_per_match": r"twice",
}
_ON_A_NAME = {"add": "add_bot", "remove": "remove_entrant", "restore": "restore_entrant"}
_SWITCHES: dict[str, tuple[str, dict[str, bool]]] = {
    "start": ("start_tournament", {}),
    "pause": ("pause_tournament", {"paused": True}),
    "resume": ("pause_tournament", {"paused": False}),
    "end": ("end_tournament", {}),
}


async def tournaments(user: User, text: str) -> None:
    if text:
        await _list_past(user, re.sub(r"(?i)^past\b", "", text))
        return
    headings = await user.hub.call("follow_tournaments", every_result=False)
    rows = [
        (
            f"{'enter' if is_open_to_people(it) else 'standings'} {it['tournament']}",
            it["title"],
            f"{it['game']}, {FORMATS[it['format']]}, "
            + (day(it["opened_at"]) if it["status"] == "over" else progress(it))
            + f", {it['entrants']} in",
        )
        for it in headings
    ]
    user.dialogue.show(columns(rows) or ["There are none yet. To run one, see: help organise"])
    if any(it["status"] == "over" for it in headings):
        user.dialogue.say("For all that are over, type: tournaments past")


async def _list_past(user: User, search: str) -> None:
    found, before = [], None
    while older := await user.hub.call("past_tournaments", search=search, before=before):
        found += older
        before = older[-1]["tournament"]
    rows = [(f"standings {it['tournament']}", day(it["opened_at"]), it["title"]) for it in found]
    await user.dialogue.show_in_pages(columns(rows) or ["No such tournament is over."])


async def enter(user: User, text: str) -> None:
    tournament = await user.hub.call("enter", tournament=await _only_number(user, text, "enter"))
    user.dialogue.say(f"You have entered {tournament['title']}.")
    user.dialogue.say(situation(tournament, user.name))


async def withdraw(user: User, text: str) -> None:
    tournament = await user.hub.call(
        "withdraw", tournament=await _only_number(user, text, "withdraw")
    )
    user.dialogue.say(f"You have withdrawn from {tournament['title']}.")


async def standings(user: User, text: str) -> None:
    number, name = await _which(user, text)
    tournament = await user.hub.call("tournament", tournament=number, latest=True)
    is_ladder = tournament["format"] == "ladder"
    if not name:
        await user.dialogue.show_in_pages(draw_standings(tournament, user.name))
        more = "a bot's rating over time" if is_ladder else "the sums behind the tie-breaks"
        user.dialogue.say(f"For {more}, type: standings {number} NAME")
    elif is_ladder:
        history = await user.hub.call("rating_history", tournament=number, name=name)
        await user.dialogue.show_in_pages(draw_rating_history(history))
    else:
        explained = await user.hub.call("tie_breaks", tournament=number, name=name)
        await user.dialogue.show_in_pages(draw_tie_breaks(explained))


async def pairings(user: User, text: str) -> None:
    number, rest = await _which(user, text)
    tournament = await user.hub.call("tournament", tournament=number, latest=True)
    rows = tournament["pairings"]
    if rest:
        wanted = read_number(rest.casefold().removeprefix("round").strip(), "pairings round 1")
        rows = await user.hub.call("pairings", tournament=number, round=wanted)
    await user.dialogue.show_in_pages(draw_pairings(rows, paused=tournament["paused"]))


async def organise(user: User, text: str) -> None:
    text, *title = re.split(r"\s+called\s+", text, maxsplit=1, flags=re.IGNORECASE)
    found = {}
    for term, pattern in _TERMS.items():
        if match := re.search(rf"(?<=[\s,])(?:{pattern})(?![^\s,])", text, re.IGNORECASE):
            found[term], text = match, text[: match.start()] + text[match.end() :]
    wish = read_wish(user, text)
    if wish.moves:
        raise KaboardError("a tournament's games can't start from given moves")
    if wish.opponents:
        raise KaboardError("add the computer afterwards, with: tournament add easy")
    named = found["format"][0].casefold() if "format" in found else ""
    usual = "rolling" if "minutes" in found else "swiss"
    tournament = await user.hub.call(
        "open_tournament",
        game=wish.game,
        options=wish.options,
        clock=wish.clock,
        format="round_robin" if named.endswith("robin") else named or usual,
        title=title[0] if title else None,
        games_per_match=2 if "games_per_match" in found else None,
        **{term: int(found[term][1]) for term in ("rounds", "minutes") if term in found},
    )
    number = tournament["tournament"]
    if tournament["format"] == "ladder":
        user.dialogue.say(f"The ladder has begun. To see how it stands, type: standings {number}")
        return
    user.dialogue.say(f"Tournament {number} is open. To play in it, anyone types: enter {number}")
    user.dialogue.say("When they are all in, type: tournament start")


async def direct(user: User, text: str) -> None:
    number, rest = await _which(user, text)
    match rest.casefold().split():
        case []:
            method, params = "tournament", dict[str, object](latest=True)
        case [switch] if switch in _SWITCHES:
            method, params = _SWITCHES[switch][0], dict(_SWITCHES[switch][1])
        case ["add", level] if names_a_level(level):
            method, params = "add_computer", {"level": level}
        case [action, name] if action in _ON_A_NAME:
            method, params = _ON_A_NAME[action], {"name": name}
        case ["correct", table, result]:
            place = read_number(table, "tournament correct 12 1-0")
            method, params = "correct_result", {"table": place, "result": result}
        case _:
            raise KaboardError("that is nothing an organiser can do; see: help tournament")
    tournament = await user.hub.call(method, tournament=number, **params)
    if rest.casefold() not in _SWITCHES or tournament["organiser"] != user.name:
        user.tournaments.show(tournament)  # the others come back as news


async def _only_number(user: User, text: str, command: str) -> int:
    return read_number(text, f"{command} 1") if text else (await _which(user, ""))[0]


async def _which(user: User, text: str) -> tuple[int, str]:
    """The tournament that a line starts with, or else the obvious one, and the rest of the line."""
    if match := re.fullmatch(r"#?(\d{1,15})(?:\s+(.*))?", text):
        return int(match[1]), match[2] or ""
    headings = await user.hub.call("follow_tournaments", every_result=False)
    current = [it for it in headings if it["status"] != "over"]
    mine = [it for it in current if user.tournaments.involves_me(it)]
    likely = mine or [*filter(is_open_to_people, current)] or current or headings[:1]
    if len(likely) != 1:
        problem = "give the tournament's number first" if likely else "there is no tournament yet"
        raise KaboardError(f"{problem}; to list them, type: tournaments")
    return likely[0]["tournament"], text
