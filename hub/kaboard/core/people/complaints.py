"""What people can do about a nuisance: ignore them, or report them to the host."""

import logging
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from kaboard.core.journal import Journal
from kaboard.core.people.accounts import Traces
from kaboard.core.people.names import as_name, checked_name, name_key
from kaboard.core.people.roster import Player, Roster
from kaboard.core.runtime import Runtime
from kaboard.protocol.errors import Refusal
from kaboard.records.text import plain
from kaboard.settings import Limits

MAX_IGNORED = 100
MAX_LINES = 5000
MAX_REPORTS = 100
_REPORTS_PER_PLAYER = 5
_LINES_IN_A_REPORT = 5

log = logging.getLogger(__name__)


class Ignoring(NamedTuple):
    player_id: int
    key: str
    in_force: bool


class Said(NamedTuple):
    at: float
    name: str
    text: str
    table: int | None
    to: str | None


class Report(NamedTuple):
    at: float
    by: str
    name: str
    reason: str
    lines: list[str]


class Complaints:
    """It keeps recent chat as evidence. That and the reports are never stored."""

    def __init__(
        self,
        limits: Limits,
        ignoring: Iterable[tuple[int, str]],
        roster: Roster,
        journal: Journal,
        runtime: Runtime,
    ) -> None:
        self.reports: deque[Report] = deque(maxlen=MAX_REPORTS)
        self.chat_minutes = limits.chat_minutes
        self._limits = limits
        self._roster = roster
        self._journal = journal
        self._runtime = runtime
        self._said: deque[Said] = deque(maxlen=MAX_LINES)
        self._ignored: dict[int, set[str]] = defaultdict(set)
        for player_id, key in ignoring:
            self._ignored[player_id].add(key)
        roster.renames.subscribe(self._follow_rename)

    def ignored_by(self, player_id: int) -> list[str]:
        return sorted(self._ignored.get(player_id, ()))

    def ignores(self, player_id: int, name: str) -> bool:
        return player_id in self._ignored and name_key(name) in self._ignored[player_id]

    async def ignore(self, player: Player, name: str, in_force: bool) -> None:
        ignored = self._ignored[player.account.id]
        is_as_listed = not in_force and name_key(name) in ignored
        key = name_key(name) if is_as_listed else self._key_of_another(player, name)
        if in_force and len(ignored) >= MAX_IGNORED:
            raise Refusal("limit", f"you can ignore {MAX_IGNORED} names at once")
        self._roster.store(player, is_history=False)
        await self._journal.save(Ignoring(player.account.id, key, in_force))
        (ignored.add if in_force else ignored.discard)(key)

    def report(self, player: Player, name: str, reason: str) -> None:
        key, by = self._key_of_another(player, name), player.account.name
        lines = [said for said in self.recent_chat() if name_key(said.name) == key]
        account = self._roster.account_named(name)
        if account is None and not lines:
            raise Refusal("not_found", f"nobody is called {name!r:.40}")
        if sum(report.by == by for report in self.reports) >= _REPORTS_PER_PLAYER:
            raise Refusal("limit", "the host has yet to deal with your earlier reports")
        name = account.name if account else lines[-1].name
        reason = plain(reason[: self._limits.chat_characters]).strip()
        texts = [said.text for said in lines[-_LINES_IN_A_REPORT:]]
        self.reports.append(Report(self._runtime.calendar_time(), by, name, reason, texts))
        log.warning("%s reported %s; see the console, or kaboard admin overhear", by, name)

    def dismiss(self, name: str) -> bool:
        """Drop the reports about someone. Returns whether there were any."""
        key = name_key(as_name(name))
        about = [report for report in self.reports if name_key(report.name) == key]
        for report in about:
            self.reports.remove(report)
        return bool(about)

    def forget(self, traces: Traces) -> None:
        """Drop all that is by or about someone who is being erased."""

        def is_of_others(*names: str | None) -> bool:
            return traces.keys.isdisjoint(name_key(name) for name in names if name)

        said = [it for it in self._said if is_of_others(it.name, it.to)]
        reports = [it for it in self.reports if is_of_others(it.by, it.name)]
        self._said, self.reports = deque(said, MAX_LINES), deque(reports, MAX_REPORTS)
        for player_id in traces.ids:
            self._ignored.pop(player_id, None)
        for keys in self._ignored.values():
            keys -= traces.keys

    def keep_as_evidence(self, name: str, text: str, table: int | None, to: str | None) -> None:
        self._said.append(Said(self._runtime.calendar_time(), name, text, table, to))

    def recent_chat(self) -> list[Said]:
        oldest = self._runtime.calendar_time() - 60 * self.chat_minutes
        while self._said and self._said[0].at < oldest:
            self._said.popleft()
        return list(self._said)

    def _follow_rename(self, player: Player, old_name: str) -> None:
        """A new name escapes neither a report nor being ignored.

        If someone else has the old name by now, they may be the one meant, so they keep the blame.
        """
        name, old = player.account.name, name_key(old_name)
        has_passed_on = self._roster.is_held_by_another(old_name, [player.account.id])
        if not has_passed_on:
            self._rename_in_evidence(old_name, name)
        for player_id, keys in self._ignored.items():
            if old not in keys:
                continue
            if not has_passed_on:
                keys.remove(old)
                self._journal.save(Ignoring(player_id, old, in_force=False))
            keys.add(name_key(name))
            self._journal.save(Ignoring(player_id, name_key(name), in_force=True))

    def _rename_in_evidence(self, old_name: str, new_name: str) -> None:
        def now(name: str) -> str:
            return new_name if name == old_name else name

        said = [it._replace(name=now(it.name), to=it.to and now(it.to)) for it in self._said]
        reports = [it._replace(name=now(it.name), by=now(it.by)) for it in self.reports]
        self._said, self.reports = deque(said, MAX_LINES), deque(reports, MAX_REPORTS)

    def _key_of_another(self, player: Player, name: str) -> str:
        key = name_key(self._roster.spelling_of(checked_name(name)))
        if key == name_key(player.account.name):
            raise Refusal("bad_request", "that is your own name")
        return key
