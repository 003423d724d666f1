"""A tournament as lines of text."""

from kaboard_telnet.drawing.layout import Data, columns, paragraph
from kaboard_telnet.drawing.table import listed

FORMATS = {"swiss": "Swiss", "round_robin": "round robin", "rolling": "rolling"}
_MOST_NAMED = 3
_UNPLAYED = {"played": "", "forfeit": " by forfeit", "bye": "a bye", "missed": "not paired"}


def progress(heading: Data) -> str:
    rounds = heading["rounds"]
    if heading["status"] == "open":
        length = f"{rounds} round{'s' * (rounds != 1)}, " if rounds else ""
        return f"{length}not started yet"
    if heading["status"] == "over":
        return "finished"
    if heading["paused"]:
        return "paused"
    if heading["format"] == "rolling" or not heading["round"]:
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
    header = [
        "",
        "name",
        "points",
        *(it["name"].split()[0] for it in standings[0]["tie_breaks"]),
        "",
    ]
    rows = [
        [
            f"{row['rank']}.",
            row["name"],
            f"{row['points']:g}",
            *(f"{tie_break['value']:g}" for tie_break in row["tie_breaks"]),
            "you" if row["name"] == me else "" if row["status"] == "in" else row["status"],
        ]
        for place, row in enumerate(standings)
        if most is None or place < most or row["name"] == me
    ]
    return lines + columns([header, *rows])


def draw_pairings(pairings: list[Data]) -> list[str]:
    return columns([_pairing_row(pairing) for pairing in pairings]) or ["There are no games yet."]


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
    if tournament["status"] == "over" or status == "removed":
        return ""
    if status == "paused":
        return f"You missed a game, so you aren't being paired. To go on, type: enter {number}"
    if status != "in":
        return f"To take part, type: enter {number}"
    if tournament["status"] == "open":
        seconds = tournament["no_show_seconds"]
        return f"You are in. Stay here, and when a game begins, move within {seconds:g} seconds."
    live = [pairing for pairing in tournament["pairings"] if pairing["points"] is None]
    for pairing in live:
        if me in pairing["players"]:
            return f"Your game is on. To go there, type: table {pairing['table']}"
    watch = f" To look on, type: watch {live[0]['table']}" if live else ""
    return _waiting_for(tournament, live, me) + watch


def _waiting_for(tournament: Data, live: list[Data], me: str) -> str:
    if tournament["paused"]:
        return "The organiser has paused the tournament."
    if tournament["format"] == "rolling":
        if not tournament["seconds_left"]:
            return "Time is up, and the last games are finishing."
        meanwhile = f"new {tournament['game']} vs easy"
        return f"You play as soon as someone is free. Meanwhile you can type: {meanwhile}."
    if not live:
        return f"The next round is in {tournament['next_round_in'] or 0:.0f} seconds."
    games = [" - ".join(pairing["players"]) for pairing in live[:_MOST_NAMED]]
    more = [f"{len(live) - _MOST_NAMED} more"] if len(live) > _MOST_NAMED else []
    rests = any(
        pairing["players"] == [me] and pairing["round"] == tournament["round"]
        for pairing in tournament["pairings"]
    )
    return f"{'You have a bye this round. ' * rests}Waiting for {listed(games + more)}."


def _pairing_row(pairing: Data) -> tuple[str, str, str, str]:
    points = "-".join(f"{value:g}" for value in pairing["points"] or ()) or "playing"
    note = " (corrected)" if pairing["corrected"] else " (forfeit)" if pairing["forfeit"] else ""
    place = "bye" if pairing["table"] is None else f"table {pairing['table']}"
    return f"round {pairing['round']}", place, " - ".join(pairing["players"]), points + note
