"""Follows the hub's tournaments, and takes a person to each of their games."""

from collections.abc import Callable
from functools import partial

from kaboard.protocol.errors import Refusal
from kaboard_telnet.dialogue import Dialogue
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.drawing.tournament import (
    PAUSED,
    draw_standings,
    has_rounds,
    is_open_to_people,
    progress,
    situation,
)
from kaboard_telnet.link import Link
from kaboard_telnet.news.tables import Tables

_TOP_ROWS = 5
_MOST_SUGGESTED = 2


class Tournaments:
    def __init__(self, hub: Link, dialogue: Dialogue, tables: Tables) -> None:
        self.headings: dict[int, Data] = {}
        self._hub = hub
        self._dialogue = dialogue
        self._tables = tables
        self.me = ""

    async def follow(self, me: str) -> None:
        self.me = me
        for heading in await self._hub.call("follow_tournaments", every_result=False):
            self.headings[heading["tournament"]] = heading

    def involves_me(self, heading: Data) -> bool:
        return heading["entry"] in ("in", "paused") or heading["organiser"] == self.me

    def mine(self) -> list[int]:
        """Those not over that this person plays in or organises, the latest first."""
        return [
            number
            for number, heading in sorted(self.headings.items(), reverse=True)
            if heading["status"] != "over" and self.involves_me(heading)
        ]

    def open_to_all(self) -> list[tuple[int, str]]:
        current = [it for it in self.headings.values() if is_open_to_people(it)]
        biggest = sorted(current, key=lambda it: -it["entrants"])[:_MOST_SUGGESTED]
        return [(it["tournament"], it["title"]) for it in biggest]

    async def remind(self) -> None:
        """Say how this person's tournament stands, unless a game is in view."""
        in_view = self._tables.states.get(self._tables.in_view or 0)
        for number in self.mine()[:1] if not in_view or in_view["status"] != "playing" else ():
            tournament = await self._hub.call("tournament", tournament=number, latest=True)
            self._dialogue.between_lines(partial(self.show, tournament))

    def update(self, heading: Data) -> None:
        number, table = heading["tournament"], heading["table"]
        if heading["deleted"]:
            gone = self.headings.pop(number, None)
            if gone and gone["status"] != "over" and self.involves_me(gone):
                self._dialogue.say(f"The host has deleted tournament {number}.")
            return
        before = self.headings.get(number) or dict.fromkeys(heading)
        self.headings[number] = heading
        changed = {key for key in heading if heading[key] != before[key]}
        involved = self.involves_me(heading)
        if table is not None:
            resumes = "paused" in changed and not heading["paused"]
            if "table" in changed or (resumes and self._tables.in_view != table):
                self._fetch("state", partial(self._bring_to_table, heading), table=table)
            elif "paused" in changed:
                self._dialogue.say(PAUSED if heading["paused"] else "The tournament goes on.")
        elif "entry" in changed and heading["entry"] == "removed":
            self._dialogue.say(f"The organiser has removed you from {heading['title']}.")
        elif before["status"] is None and is_open_to_people(heading) and not involved:
            invitation = (
                "Tournament {tournament} is open: {title}. To play, type: enter {tournament}"
            )
            self._dialogue.say(invitation.format_map(heading))
        elif involved and _is_news(heading, changed):
            self._fetch("tournament", self._show_unless_playing, tournament=number, latest=True)

    def show(self, tournament: Data) -> None:
        self._dialogue.show(["", *draw_standings(tournament, self.me, _TOP_ROWS)])
        self._dialogue.say(situation(tournament, self.me))

    def _show_unless_playing(self, tournament: Data) -> None:
        """If a game has begun since the heading was sent, the next heading brings its board."""
        live = (it["players"] for it in tournament["pairings"] if it["points"] is None)
        if not any(self.me in players for players in live):
            self.show(tournament)

    def _bring_to_table(self, heading: Data, state: Data) -> None:
        self._dialogue.terminal.alert()
        self._dialogue.show([""])
        self._dialogue.say(f"{heading['title']}, {progress(heading)}: your game has begun.")
        self._tables.turn_to(state)

    def _fetch(self, method: str, tell: Callable[[Data], None], **params: object) -> None:
        reply = self._hub.call(method, **params)
        reply.addCallback(lambda found: self._dialogue.between_lines(partial(tell, found)))
        reply.addErrback(lambda failure: failure.trap(Refusal))


def _is_news(heading: Data, changed: set[str]) -> bool:
    """For someone with no game. Other people's results are not, or the screen would never rest."""
    about_to_pair = heading["status"] == "running" and has_rounds(heading) and not heading["round"]
    if heading["status"] == "open" or (about_to_pair and not heading["paused"]):
        return False
    new_round = "round" in changed and has_rounds(heading)
    missed_game = "entry" in changed and heading["entry"] == "paused"
    return new_round or missed_game or bool(changed & {"table", "status", "paused"})
