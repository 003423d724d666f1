"""Who is who, and who is here."""

from dataclasses import dataclass, field

from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people.accounts import Account, Guest
from kaboard.core.people.names import name_key
from kaboard.core.promise import Promise
from kaboard.core.runtime import Runtime
from kaboard.core.topic import Topic


@dataclass(slots=True, eq=False)
class Player:
    account: Account
    gone_since: float | None
    """None while they are here."""
    is_stored: bool = False
    holds: int = 0
    """How many things besides tables keep their name taken while they are away."""
    tables: set[int] = field(default_factory=set)
    """The unfinished tables that they sit at."""


class Roster:
    """The players who are here, seated or held. All others live in the archive, if anywhere."""

    def __init__(self, archive: Archive, journal: Journal, runtime: Runtime) -> None:
        self.by_id: dict[int, Player] = {}
        self.here: dict[int, Player] = {}
        self.presence: Topic[Player] = Topic()
        """Someone has come or gone."""
        self._archive = archive
        self._journal = journal
        self._runtime = runtime
        self._last_id = archive.last_player_id()
        self._by_key: dict[str, Player] = {}

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def player(self, player_id: int) -> Player:
        """Brought from the archive if need be. Seat or hold them, or they stay for good."""
        return self.by_id.get(player_id) or self._add(self._archive.account(player_id))

    def named(self, name: str) -> Player | None:
        return self._by_key.get(name_key(name))

    def account_named(self, name: str) -> Account | None:
        """Whoever holds a name, or None if it is free."""
        player = self.named(name)
        return player.account if player else self._archive.registered_account(name_key(name))

    def absence(self, player_id: int | None) -> float:
        """For how many seconds someone has been away. The computer, None, never is."""
        since = None if player_id is None else self.by_id[player_id].gone_since
        return 0 if since is None else self._runtime.now() - since

    def arrive(self, account: Account) -> Player:
        player = self.here[account.id] = self.by_id.get(account.id) or self._add(account)
        player.gone_since = None
        self.presence.publish(player)
        return player

    def depart(self, player: Player) -> None:
        del self.here[player.account.id]
        player.gone_since = self._runtime.now()
        self._forget_if_idle(player)
        self.presence.publish(player)

    def hold(self, player_id: int) -> Player:
        """Keep someone's name taken until `release`."""
        player = self.player(player_id)
        player.holds += 1
        return player

    def release(self, player: Player) -> None:
        player.holds -= 1
        self._forget_if_idle(player)

    def unseat(self, player_id: int, table_number: int) -> None:
        player = self.by_id[player_id]
        player.tables.discard(table_number)
        self._forget_if_idle(player)

    def store(self, player: Player) -> None:
        """Call this beside any entry that refers to the player, since a guest may be new."""

        def note(stored: Promise[None]) -> None:
            player.is_stored |= stored.error is None

        if not player.is_stored:
            self._journal.save(Guest(player.account)).then(note)

    async def change(self, account: Account) -> None:
        """Store a change to an account, which takes effect once it is committed."""
        if account.id not in self.by_id:
            await self._journal.save(account)
            return
        player = self.hold(account.id)
        try:
            await self._journal.save(account)
            player.account = account
        finally:
            self.release(player)

    def _add(self, account: Account) -> Player:
        player = Player(account, self._runtime.now())
        self.by_id[account.id] = self._by_key[name_key(account.name)] = player
        return player

    def _forget_if_idle(self, player: Player) -> None:
        idle = player.gone_since is not None and not player.tables and not player.holds
        if idle and player.account.id in self.by_id:
            del self.by_id[player.account.id]
            del self._by_key[name_key(player.account.name)]
