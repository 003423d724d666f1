"""Who is who, and who is here."""

from collections.abc import Container
from dataclasses import dataclass, field

from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people.accounts import Account, Mention
from kaboard.core.people.names import Lookalikes, name_key
from kaboard.core.promise import Promise
from kaboard.core.runtime import Runtime
from kaboard.core.signals import Signal
from kaboard.protocol.errors import Refusal


@dataclass(slots=True, eq=False)
class Player:
    account: Account
    gone_since: float | None
    """None while they are here."""
    has_history: bool = False
    """Whether the account is known to be stored, and kept for good."""
    code: str = ""
    """The resume code of their latest visit, if that was since the hub started."""
    changes: int = 0
    """How many changes to the account are being stored."""
    holds: int = 0
    """How many things besides tables keep their name taken while they are away."""
    tables: set[int] = field(default_factory=set)
    """The unfinished tables that they sit at."""


class Roster:
    """The players who are here, seated or held. All others live in the archive.

    A name belongs to the player in the roster who has it, or else to whoever registered it. A guest
    who is brought from the archive may find that theirs has gone to someone else.
    """

    def __init__(self, archive: Archive, journal: Journal, runtime: Runtime) -> None:
        self.by_id: dict[int, Player] = {}
        self.here: dict[int, Player] = {}
        self.presence: Signal[Player] = Signal()
        """Someone has come or gone."""
        self.registrations: Signal[Player] = Signal()
        """A password was stored for someone."""
        self.renames: Signal[Player, str] = Signal()
        """Someone has a new name, and what the old one was. A guest's may be another's by now."""
        self.evictions: Signal[Player, str] = Signal()
        """Someone's session is to end, and why."""
        self._archive = archive
        self._journal = journal
        self._runtime = runtime
        self._last_id = archive.last_player_id()
        self._by_key: dict[str, Player] = {}
        self._lookalikes = Lookalikes()
        """Every name that is taken, and perhaps a few that were."""
        for name in archive.registered_names():
            self._lookalikes.add(name)

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def player(self, player_id: int) -> Player:
        """Loads the player if need be. Seat or `hold` them, or they will never be unloaded."""
        if player_id not in self.by_id:
            self._add(self._archive.account(player_id))
        return self.by_id[player_id]

    def account(self, player_id: int) -> Account:
        player = self.by_id.get(player_id)
        return player.account if player else self._archive.account(player_id)

    def named(self, name: str) -> Player | None:
        account = self.account_named(name)
        return self.by_id.get(account.id) if account else None

    def account_named(self, name: str) -> Account | None:
        """Whoever holds a name or one that looks the same, or None if it is free."""
        alike = filter(None, map(self._holder_of, self._lookalikes.like(name)))
        return self._holder_of(name) or next(alike, None)

    def is_held_by_another(self, name: str, own_ids: Container[int]) -> bool:
        holder = self.account_named(name)
        return holder is not None and holder.id not in own_ids

    def spelling_of(self, name: str) -> str:
        """A name as its holder spells it, which others may have no way to see or to type."""
        account = self.account_named(name)
        return account.name if account else name

    def is_registered(self, player_id: int) -> bool:
        return self.account(player_id).is_member

    def absence(self, player_id: int | None) -> float:
        """For how many seconds someone has been away. The computer, None, never is."""
        since = None if player_id is None else self.by_id[player_id].gone_since
        return 0 if since is None else self._runtime.now() - since

    def arrive(self, account: Account) -> Player:
        player = self.here[account.id] = self.by_id.get(account.id) or self._add(account)
        player.gone_since = None
        self._take_name(player, player.account.name)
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

    def store(self, player: Player, *, is_history: bool = True) -> None:
        """Call this beside any entry that refers to the player, since a guest may be new.

        An entry that matters to nobody else is no history, and goes when the guest expires.
        """

        def note(stored: Promise[None]) -> None:
            player.has_history |= is_history and stored.error is None

        if not player.has_history:
            self._journal.save(Mention(player.account, is_history)).then(note)

    def check_unchanged(self, account: Account) -> None:
        """Refuse if the account has changed since it was read, or is about to."""
        player = self.by_id.get(account.id)
        if (player and player.changes) or self._holder_of(account.name) != account:
            raise _changed(account)

    async def change(self, account: Account) -> None:
        """Store a new account or a change to one, which takes effect once it is committed."""
        player = self.by_id.get(account.id) or self._add(account)
        player.holds += 1
        player.changes += 1
        try:
            await self._journal.save(account)
            player.account = account
        finally:
            player.changes -= 1
            self.release(player)
        if account.is_member:
            self._lookalikes.add(account.name)
            self.registrations.publish(player)

    async def rename(self, player_id: int, name: str) -> Account:
        """Give a player a checked name. Both names are theirs until the change is committed."""
        if (holder := self.account_named(name)) is not None and holder.id != player_id:
            raise Refusal("name_taken", f"the name {holder.name} is taken")
        player = self.hold(player_id)
        old_name = player.account.name
        try:
            if player.changes:
                raise _changed(player.account)
            self._take_name(player, name)
            await self.change(player.account._replace(name=name))
            self.renames.publish(player, old_name)
        finally:
            for either in (old_name, name):
                if name_key(either) != name_key(player.account.name):
                    self._give_up_name(player, either)
            self.release(player)
        return player.account

    def _holder_of(self, name: str) -> Account | None:
        player = self._by_key.get(key := name_key(name))
        return player.account if player else self._archive.registered_account(key)

    def _add(self, account: Account) -> Player:
        player = self.by_id[account.id] = Player(account, self._runtime.now())
        self._take_name(player, account.name)
        return player

    def _take_name(self, player: Player, name: str) -> None:
        if (holder := self._holder_of(name)) is None or holder.id == player.account.id:
            self._by_key[name_key(name)] = player
            self._lookalikes.add(name)

    def _give_up_name(self, player: Player, name: str) -> None:
        if self._by_key.get(name_key(name)) is player:
            del self._by_key[name_key(name)]
            if not player.account.is_member:
                self._lookalikes.discard(name)

    def _forget_if_idle(self, player: Player) -> None:
        idle = player.gone_since is not None and not player.tables and not player.holds
        if idle and player.account.id in self.by_id:
            del self.by_id[player.account.id]
            self._give_up_name(player, player.account.name)


def _changed(account: Account) -> Refusal:
    return Refusal("limit", f"the name {account.name} changed while you waited; please try again")
