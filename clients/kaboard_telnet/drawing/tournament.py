"""A tournament as lines of text."""

from datetime import date

from kaboard_telnet.drawing.layout import Data, columns, paragraph
from kaboard_telnet.drawing.table import listed

FORMATS = {"swiss": "Swiss", "round_robin": "round robin", "rolling": "rolling", "ladder": "ladder"}
PAUSED = "The tournament is paused, and so are its clocks."
_MOST_NAMED = 3
_UNPLAYED = {"played": "", "forfeit": " by forfeit", "bye": "a bye", "missed": "not paired"}
_RESULTS = {0: "lost to", 0.5: "drew with", 1: "beat"}
_GRAPH_ROWS = 7


def has_rounds(heading: Data) -> bool:
    return heading["format"] in ("swiss", "round_robin")


def is_open_to_people(heading: Data) -> bool:
    return bool(heading["status"] != "over" and heading["format"] != "ladder")


def day(seconds: float) -> str:
    return date.fromtimestamp(seconds).isoformat()


def progress(heading: Data) -> str:
    rounds = heading["rounds"]
    if heading["status"] == "open":
        length = f"{rounds} round{'s' * (rounds != 1)}, " if rounds else ""
        return f"{length}not started yet"
    if heading["status"] == "over":
        return "finished"
    if heading["paused"]:
        return "paused"
    if not has_rounds(heading) or not heading["round"]:
        return "under way"
    return f"round {heading['round']}" + (f" of {rounds}" if rounds else "")


def draw_standings(tournament: Data, me: str, most: int | None = None) -> list[str]:
    """The first `most` rows, and the reader's own."""
    seconds = tournament["seconds_left"]
    left = f", {seconds // 60:.0f}:{seconds % 60 // 1:02.0f} left" if seconds else ""
    lines = paragraph(f"{tournament['title']}: {progress(tournament)}{left}.")
    if tournament["ended_because"]:
        lines += paragraph(f"It ended early: {tournament['ended_because']}.")
    standings = tournament["standings"]
    if not standings:
        return [*lines, "Nobody has entered."]
    rows = [
        row
        for place, row in enumerate(standings)
        if most is None or place < most or row["name"] == me
    ]
    lines += _standings_table(rows, me)
    if left_out := len(standings) - len(rows):
        lines.append(f"  For the other {left_out}, type: standings {tournament['tournament']}")
    return lines


def _standings_table(standings: list[Data], me: str) -> list[str]:
    """A line for each entrant. Where long names need the room, the least telling columns go."""
    figures = [_figures(row) for row in standings]
    notes = [
        "you" if row["name"] == me else "" if row["status"] == "in" else row["status"]
        for row in standings
    ]
    headings = list(figures[0])
    while True:
        rows = [
            [f"{row['rank']}.", row["name"], *(figure[it] for it in headings), note]
            for row, figure, note in zip(standings, figures, notes, strict=True)
        ]
        lines = columns([["", "name", *headings, ""], *rows])
        if len(lines) == len(rows) + 1 or len(headings) == 1:
            return lines
        level = [it for it in headings[1:] if len({figure[it] for figure in figures}) == 1]
        headings.remove((level or headings)[-1])


def _figures(standing: Data) -> dict[str, str]:
    """By the heading of each column."""
    if "rating" in standing:
        rating = "{rating} +/-{uncertainty}".format_map(standing) if standing["games"] else "-"
        return {"rating": rating, "games": str(standing["games"])}
    tie_breaks = {
        it["name"].replace(" encounter", "").replace("Sonneborn-Berger", "S-B"): f"{it['value']:g}"
        for it in standing["tie_breaks"]
    }
    return {"points": f"{standing['points']:g}", **tie_breaks}


def draw_rating_history(history: Data) -> list[str]:
    """A bot's rating over time, and its recent games."""
    if not (past := history["ratings"]):
        return paragraph(f"{history['name']} hasn't played yet.")
    ratings = [it["rating"] for it in past]
    low, high = min(ratings), max(ratings)
    rows = [round((high - it) / ((high - low) or 1) * (_GRAPH_ROWS - 1)) for it in ratings]
    labels = {0: high, _GRAPH_ROWS - 1: low}
    graph = [
        f"{labels.get(row, ''):>6} |{''.join('*' if it == row else ' ' for it in rows)}".rstrip()
        for row in range(_GRAPH_ROWS)
    ]
    games = [
        (f"replay {it['table']}", day(it["at"]), f"{_RESULTS[it['points']]} {it['opponent']}")
        for it in history["games"]
    ]
    return [
        *paragraph("{name} is rated {rating}, give or take {uncertainty}.".format_map(history)),
        *(paragraph(f"It belongs to {history['owner']}.") if history["owner"] else []),
        *graph,
        f"{'':6} +{'-' * len(rows)}",
        f"{'':8}{day(past[0]['at'])} to {day(past[-1]['at'])}",
        *columns(games),
    ]


def draw_pairings(pairings: list[Data], *, paused: bool) -> list[str]:
    return columns([_pairing_row(it, paused) for it in pairings]) or ["There are no games yet."]


def draw_tie_breaks(explained: Data) -> list[str]:
    lines = []
    for it in explained["sums"]:
        terms = " + ".join(
            f"{term['value']:g} ({term['opponent'] or ''}{_UNPLAYED[term['how']]})"
            for term in it["terms"]
        )
        lines += paragraph(f"{it['name']}: {it['value']:g}{f' = {terms}' if terms else ''}")
        lines += [*paragraph(it["meaning"]), ""]
    return lines + paragraph(explained["unplayed"])


def situation(tournament: Data, me: str) -> str:
    """What a player is waiting for, and what they can do meanwhile."""
    number = tournament["tournament"]
    status = next((row["status"] for row in tournament["standings"] if row["name"] == me), None)
    if tournament["status"] == "over" or me in tournament["removed"]:
        return ""
    if tournament["format"] == "ladder":
        return "To enter a bot, leave this running: kaboard bot FILE --stay"
    if status == "paused":
        return f"You missed a game, so you aren't being paired. To go on, type: enter {number}"
    if status != "in":
        return f"To take part, type: enter {number}"
    if tournament["status"] == "open":
        seconds = tournament["no_show_seconds"]
        return f"You are in. Stay here, and make your first move within {seconds:g} seconds."
    return PAUSED if tournament["paused"] else _next_for(tournament, me)


def _next_for(tournament: Data, me: str) -> str:
    for game in tournament["second_games"]:
        if me in game["players"]:
            (opponent,) = set(game["players"]) - {me}
            when = f"in {game['seconds']:.0f} seconds" if game["seconds"] else "next"
            return f"Game 2 of 2, against {opponent}, begins {when}."
    live = [pairing for pairing in tournament["pairings"] if pairing["points"] is None]
    for pairing in live:
        if me in pairing["players"]:
            return f"Your game is on. To go there, type: table {pairing['table']}"
    watch = f" To look on, type: watch {live[0]['table']}" if live else ""
    return _waiting_for(tournament, live, me) + watch


def _waiting_for(tournament: Data, live: list[Data], me: str) -> str:
    if tournament["format"] == "rolling":
        if not tournament["seconds_left"]:
            return "Time is up, and the last games are finishing."
        meanwhile = f"new {tournament['game']} vs easy"
        return f"You play as soon as someone is free. Meanwhile you can type: {meanwhile}."
    live = live + tournament["second_games"]
    if not live:
        return f"The next round is in {tournament['next_round_in'] or 0:.0f} seconds."
    games = [" v ".join(pairing["players"]) for pairing in live[:_MOST_NAMED]]
    more = [f"{len(live) - _MOST_NAMED} more"] if len(live) > _MOST_NAMED else []
    rests = any(
        pairing["players"] == [me] and pairing["round"] == tournament["round"]
        for pairing in tournament["pairings"]
    )
    return f"{'You have a bye this round. ' * rests}Waiting for {listed(games + more)}."


def _pairing_row(pairing: Data, paused: bool) -> tuple[str, str, str, str]:
    """The names come last, since only the last column can wrap."""
    unfinished = "paused" if paused else "playing"
    points = "-".join(f"{value:g}" for value in pairing["points"] or ()) or unfinished
    note = " (corrected)" if pairing["corrected"] else " (forfeit)" if pairing["forfeit"] else ""
    place = "bye" if pairing["table"] is None else f"table {pairing['table']}"
    return f"round {pairing['round']}", place, points + note, " v ".join(pairing["players"])
