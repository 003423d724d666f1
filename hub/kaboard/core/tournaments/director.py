"""What players, organisers and the host ask of a tournament.

Each method works on pending states: await `Journal.settled` before showing the outcome. `by` is a
player's id, or None for the host.
"""

from kaboard.api.option import complete_options
from kaboard.computer.levels import Level
from kaboard.core.people.chat import Chat
from kaboard.core.people.roster import Player, Roster
from kaboard.core.runtime import Runtime
from kaboard.core.tables.seating import check_thinking_time
from kaboard.core.tables.terms import Terms
from kaboard.core.tournaments import events, rules
from kaboard.core.tournaments.boards import Boards
from kaboard.core.tournaments.plan import Plan
from kaboard.core.tournaments.register import Register, Tournament
from kaboard.core.tournaments.schedule import Schedule
from kaboard.protocol.errors import Refusal
from kaboard.registry import Registry
from kaboard.settings import Settings

MAX_PER_ORGANISER = 20


class Director:
    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        roster: Roster,
        chat: Chat,
        register: Register,
        boards: Boards,
        schedule: Schedule,
        runtime: Runtime,
    ) -> None:
        self._settings = settings
        self._registry = registry
        self._roster = roster
        self._chat = chat
        self._register = register
        self._boards = boards
        self._schedule = schedule
        self._runtime = runtime
        roster.presence.subscribe(self._welcome_back)
        roster.renames.subscribe(self._rename)

    def open(self, by: int | None, terms: Terms, plan: Plan) -> Tournament:
        game = self._registry.games[terms.game]
        sides = game.teams(complete_options(game.options, terms.options))
        if sorted(map(list, sides)) != [[0], [1]]:
            seats = sum(map(len, sides))
            why = f"{seats} seats" if seats != 2 else "both on one side"
            raise Refusal(
                "bad_request",
                f"a tournament needs two seats, one a side, and this {game.name} has {why}",
            )
        if len(self._register.current) >= self._settings.limits.tournaments:
            raise Refusal("limit", "this hub has as many tournaments as it allows")
        organiser = None if by is None else self._roster.player(by)
        spec = plan.spec(game.title, terms, organiser, self._runtime.calendar_time())
        if organiser is not None:
            self._check_may_organise(organiser, has_title=plan.has_title)
        return self._register.add(spec._replace(number=self._register.new_number()))

    def enter(self, player: Player, tournament: Tournament) -> None:
        newcomer = events.Entered(player.account.id, player.account.name, player.account.kind)
        self._register.note(tournament, *rules.enter(tournament.pending, newcomer))

    def withdraw(self, player_id: int, tournament: Tournament) -> None:
        if (entrant := tournament.pending.by_player.get(player_id)) is None:
            raise Refusal("not_allowed", f"you are not in tournament {tournament.spec.number}")
        self._send_off(tournament, entrant, "withdrawn")

    def unpause(self, player_id: int, tournament: Tournament) -> None:
        """Someone who missed a game shows that they are there."""
        state = tournament.pending
        entrant = state.by_player.get(player_id)
        if state.status != "running" or entrant is None:
            return
        if state.entrants[entrant].status == "paused":
            self._register.note(tournament, events.Returned(entrant))

    async def start(self, by: int | None, tournament: Tournament) -> None:
        """It returns with the first round seated."""
        _check_organiser(by, tournament)
        self._register.note(tournament, *rules.start(tournament.pending))
        await self._schedule.look_at(tournament)

    def pause(self, by: int | None, tournament: Tournament, paused: bool) -> None:
        _check_organiser(by, tournament)
        rules.check_not_over(tournament.pending)
        if tournament.pending.status == "open":
            raise Refusal("not_allowed", "this tournament has not started")
        if tournament.pending.held != paused:
            self._schedule.hold(tournament, paused)

    def end(self, by: int | None, tournament: Tournament) -> None:
        _check_organiser(by, tournament)
        if tournament.pending.status != "over":
            self._boards.finish(tournament, f"the {'host' if by is None else 'organiser'} ended it")

    def remove(self, by: int | None, tournament: Tournament, name: str) -> None:
        _check_organiser(by, tournament)
        self._send_off(tournament, rules.entrant_named(tournament.pending, name), "removed")

    def add_computer(self, by: int | None, tournament: Tournament, level: Level) -> None:
        _check_organiser(by, tournament)
        check_thinking_time(level, self._settings.limits)
        newcomer = events.Entered(None, str(level), "computer")
        self._register.note(tournament, *rules.enter(tournament.pending, newcomer))

    def correct(self, by: int | None, tournament: Tournament, table: int, result: str) -> None:
        _check_organiser(by, tournament)
        self._register.note(tournament, *rules.correct(tournament.pending, table, result))

    def expel(self, name: str) -> None:
        """Withdraw someone from every tournament, so that nobody waits for them."""
        if player := self._roster.named(name):
            for tournament, entrant in self._entries(player.account.id):
                self._send_off(tournament, entrant, "withdrawn")

    def _send_off(self, tournament: Tournament, entrant: int, status: events.Standby) -> None:
        self._register.note(tournament, *rules.leave(tournament.pending, entrant, status))
        self._boards.concede(tournament, entrant)

    def _welcome_back(self, player: Player) -> None:
        if player.gone_since is None:
            for tournament in self._register.of_player(player.account.id):
                self.unpause(player.account.id, tournament)

    def _rename(self, player: Player, _old_name: str) -> None:
        for tournament, entrant in self._entries(player.account.id):
            self._register.note(tournament, events.Renamed(entrant, player.account.name))

    def _entries(self, player_id: int) -> list[tuple[Tournament, int]]:
        return [
            (it, it.pending.by_player[player_id])
            for it in self._register.of_player(player_id)
            if player_id in it.pending.by_player and it.pending.status != "over"
        ]

    def _check_may_organise(self, player: Player, *, has_title: bool) -> None:
        if not self._settings.anyone_organises:
            raise Refusal("not_allowed", "on this hub only the host opens tournaments")
        organisers = [it.spec.organiser_id for it in self._register.current.values()]
        if organisers.count(player.account.id) >= MAX_PER_ORGANISER:
            raise Refusal("limit", f"you can run {MAX_PER_ORGANISER} tournaments at once; end one")
        if has_title:
            self._chat.check_may_write(player, ", so leave the title out")
        if not self._chat.count_message(player):
            raise Refusal("limit", "you are opening tournaments too fast; wait a moment")


def _check_organiser(by: int | None, tournament: Tournament) -> None:
    if by is not None and by != tournament.spec.organiser_id:
        raise Refusal("not_allowed", "only the tournament's organiser or the host can do that")
