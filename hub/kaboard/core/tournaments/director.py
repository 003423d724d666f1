"""What players, organisers and the host ask of a tournament.

Each method works on pending states: await `Journal.settled` before showing the outcome. `by` is a
player's id, or None for the host.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from kaboard.api.option import complete_options
from kaboard.computer.levels import Level
from kaboard.core.people.chat import Chat
from kaboard.core.people.room import Room
from kaboard.core.people.roster import Player, Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.runtime import Runtime
from kaboard.core.tables.events import Seated
from kaboard.core.tables.ratings import Ratings
from kaboard.core.tables.seating import check_thinking_time
from kaboard.core.tables.terms import Terms
from kaboard.core.tournaments import events, rules
from kaboard.core.tournaments.games import TournamentGames
from kaboard.core.tournaments.scheduler import Scheduler
from kaboard.core.tournaments.state import TournamentState
from kaboard.core.tournaments.tournament import Tournament, Tournaments
from kaboard.protocol.errors import Refusal
from kaboard.registry import Registry
from kaboard.settings import Settings

MAX_PER_ORGANISER = 20
MAX_LADDERS = 10
MAX_STAYING_BOTS = 200


class Director:
    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        roster: Roster,
        room: Room,
        sanctions: Sanctions,
        chat: Chat,
        ratings: Ratings,
        tournaments: Tournaments,
        games: TournamentGames,
        scheduler: Scheduler,
        runtime: Runtime,
        dice: Random,
    ) -> None:
        self._settings = settings
        self._registry = registry
        self._roster = roster
        self._room = room
        self._chat = chat
        self._ratings = ratings
        self._tournaments = tournaments
        self._games = games
        self._scheduler = scheduler
        self._runtime = runtime
        self._dice = dice
        self._staying: dict[int, Sequence[str]] = {}
        """By id, the games of each bot that stays."""
        roster.presence.subscribe(self._came_or_went)
        sanctions.bans.subscribe(self._expel)

    # What players do

    def open(self, by: int | None, terms: Terms, plan: rules.Plan) -> Tournament:
        self._check_two_seats(terms)
        spec = rules.checked_spec(plan, terms, by, self._runtime.calendar_time())
        if len(self._tournaments.current) >= self._settings.limits.tournaments:
            raise Refusal("limit", "there is no room for another tournament")
        if spec.format == "ladder" and len(self._ladders()) >= MAX_LADDERS:
            raise Refusal("limit", f"up to {MAX_LADDERS} ladders can run at once; end one")
        if by is not None:
            self._check_may_organise(self._roster.player(by), has_title=bool(spec.title))
        tournament = self._tournaments.add(spec)
        if spec.format == "ladder":
            self._tournaments.note(tournament, *rules.start(tournament.pending))
            for player_id in self._staying:
                self._enter_if_staying(player_id, tournament)
        return tournament

    def enter(self, player: Player, tournament: Tournament) -> None:
        if tournament.spec.format == "ladder" and player.account.kind != "bot":
            raise Refusal("not_allowed", "a ladder is for bots, and this name is a person's")
        newcomer = events.Entered(player.account.id)
        self._tournaments.note(tournament, *rules.enter(tournament.pending, newcomer))
        self.await_game(player.account.id, tournament)

    def withdraw(self, player_id: int, tournament: Tournament) -> None:
        if (entrant := tournament.pending.by_player.get(player_id)) is None:
            raise Refusal("not_allowed", f"you are not in tournament {tournament.spec.number}")
        self._send_off(tournament, entrant, "withdrawn")

    def await_game(self, player_id: int, tournament: Tournament) -> None:
        """A player shows that they are there. If they missed a game, they are paired again."""
        state = tournament.pending
        if state.status == "running" and (entrant := state.by_player.get(player_id)) is not None:
            tournament.ready.add(player_id)
            self._scheduler.look_soon(tournament)
            if state.entrants[entrant].status == "paused":
                self._tournaments.note(tournament, events.Returned(entrant))

    def stay(self, bot: Player, games: Sequence[str]) -> None:
        """A bot will play whatever it is seated at, so it joins the ladders of its games."""
        player_id = bot.account.id
        if bot.account.kind != "bot":
            raise Refusal("not_allowed", "only a bot can stay, and this name is a person's")
        if player_id not in self._staying and len(self._staying) >= MAX_STAYING_BOTS:
            raise Refusal("limit", f"at most {MAX_STAYING_BOTS} bots can stay at a hub")
        self._staying[player_id] = games
        for ladder in self._ladders():
            self._enter_if_staying(player_id, ladder)
        for tournament in self._tournaments.of_player(player_id):
            if tournament.spec.game in games:
                self.await_game(player_id, tournament)

    # What the organiser and the host do

    async def start(self, by: int | None, tournament: Tournament) -> None:
        """It returns with the first round seated."""
        _check_organiser(by, tournament)
        state = tournament.pending
        self._tournaments.note(tournament, *rules.start(state, self._seeding(state)))
        await self._scheduler.look_at(tournament)

    def pause(self, by: int | None, tournament: Tournament, paused: bool) -> None:
        _check_organiser(by, tournament)
        rules.check_not_over(tournament.pending)
        if tournament.pending.status == "open":
            raise Refusal("not_allowed", "this tournament has not started")
        if tournament.pending.paused != paused:
            self._scheduler.pause(tournament, paused)

    def end(self, by: int | None, tournament: Tournament) -> None:
        _check_organiser(by, tournament)
        if tournament.pending.status != "over":
            self._games.finish(tournament, "host" if by is None else "organiser")

    def remove(self, by: int | None, tournament: Tournament, name: str) -> None:
        _check_organiser(by, tournament)
        self._send_off(tournament, self._entrant_named(tournament, name), "removed")

    def restore(self, by: int | None, tournament: Tournament, name: str) -> None:
        _check_organiser(by, tournament)
        entrant = self._entrant_named(tournament, name)
        self._tournaments.note(tournament, *rules.restore(tournament.pending, entrant))

    def add_computer(self, by: int | None, tournament: Tournament, level: Level) -> None:
        _check_organiser(by, tournament)
        check_thinking_time(level, self._settings.limits)
        newcomer = events.Entered(None, str(level))
        self._tournaments.note(tournament, *rules.enter(tournament.pending, newcomer))

    def add_bot(self, by: int | None, tournament: Tournament, name: str) -> None:
        _check_organiser(by, tournament)
        bot, state = self._roster.named(name), tournament.pending
        if bot is None or state.spec.game not in self._staying.get(bot.account.id, ()):
            raise Refusal(
                "not_found", f"no bot called {name!r:.50} is staying here for {state.spec.game}"
            )
        entrant = state.by_player.get(bot.account.id)
        if entrant is not None and state.entrants[entrant].status == "removed":
            self._tournaments.note(tournament, *rules.restore(state, entrant))
        self.enter(bot, tournament)

    def correct(self, by: int | None, tournament: Tournament, table: int, result: str) -> None:
        _check_organiser(by, tournament)
        self._tournaments.note(tournament, *rules.correct(tournament.pending, table, result))

    # What the host alone does

    def retitle(self, tournament: Tournament, title: str) -> None:
        self._tournaments.retitle(tournament, rules.checked_title(title))

    def delete(self, tournament: Tournament) -> None:
        self.end(None, tournament)
        self._tournaments.delete(tournament)

    # What follows from news of a person

    def _came_or_went(self, player: Player) -> None:
        """Someone who missed a game has returned when they connect again.

        After a restart every page connects again by itself, which says nothing of its owner. So
        this holds only for those who have missed a game since.
        """
        player_id = player.account.id
        self._staying.pop(player_id, None)
        for tournament in self._tournaments.of_player(player_id):
            tournament.ready.discard(player_id)
            if player.gone_since is None and player_id in tournament.no_shows:
                self.await_game(player_id, tournament)

    def _expel(self, name: str) -> None:
        """Remove a banned player from every tournament, so that nobody waits for them."""
        if player := self._roster.named(name):
            for tournament in self._tournaments.of_player(player.account.id):
                state = tournament.pending
                entrant = state.by_player.get(player.account.id)
                if entrant is not None and state.status != "over":
                    self._send_off(tournament, entrant, "removed")

    # Helpers

    def _send_off(
        self, tournament: Tournament, entrant: int, status: events.InactiveStatus
    ) -> None:
        self._tournaments.note(tournament, *rules.leave(tournament.pending, entrant, status))
        self._games.concede(tournament, entrant)

    def _ladders(self) -> list[Tournament]:
        return [it for it in self._tournaments.current.values() if it.spec.format == "ladder"]

    def _enter_if_staying(self, player_id: int, ladder: Tournament) -> None:
        if ladder.spec.game in self._staying[player_id]:
            with suppress(Refusal):  # it was removed, or the ladder is full
                self.enter(self._roster.player(player_id), ladder)

    def _entrant_named(self, tournament: Tournament, name: str) -> int:
        return rules.entrant_named(tournament.pending.identities(self._roster.account), name)

    def _seeding(self, state: TournamentState) -> list[int]:
        people = state.identities(self._roster.account)
        ratings = [
            self._ratings.of(state.spec.game, Seated(0, entrant.player_id, it.name, it.kind)).points
            for entrant, it in zip(state.entrants, people, strict=True)
        ]
        by_lot = self._dice.sample(state.active, len(state.active))
        return sorted(by_lot, key=ratings.__getitem__, reverse=True)

    def _check_two_seats(self, terms: Terms) -> None:
        game = self._registry.games[terms.game]
        sides = game.teams(complete_options(game.options, terms.options))
        if sorted(map(list, sides)) != [[0], [1]]:
            seats = sum(map(len, sides))
            why = f"{seats} seats" if seats != 2 else "both on one side"
            raise Refusal(
                "bad_request",
                f"a tournament needs two seats, one a side, and this {game.name} has {why}",
            )

    def _check_may_organise(self, player: Player, *, has_title: bool) -> None:
        if not self._room.anyone_organises:
            raise Refusal("not_allowed", "only the host can open a tournament here")
        organisers = [it.spec.organiser_id for it in self._tournaments.current.values()]
        if organisers.count(player.account.id) >= MAX_PER_ORGANISER:
            raise Refusal("limit", f"you can run {MAX_PER_ORGANISER} tournaments at once; end one")
        if has_title:
            self._chat.check_may_write(player, ", so leave the title out")
        if not self._chat.count_message(player):
            raise Refusal("limit", "you are opening tournaments too fast; wait a moment")


def _check_organiser(by: int | None, tournament: Tournament) -> None:
    if by is not None and by != tournament.spec.organiser_id:
        raise Refusal("not_allowed", "only the tournament's organiser or the host can do that")
