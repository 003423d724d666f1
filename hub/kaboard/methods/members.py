"""The host's methods for members: the list of them, class lists, cards and results.

The slow ones run in the background, or a console would take its unanswered pings for an outage.
"""

import logging
from collections.abc import Iterable, Sequence
from functools import partial

from kaboard.classroom.class_list import Choices, read_class_list
from kaboard.classroom.results import games_sheet, result_row
from kaboard.classroom.sheet import BadList
from kaboard.core import erasure
from kaboard.core.people.accounts import Account, Activity
from kaboard.core.people.enrolment import Listed, Placement, doubts_about
from kaboard.core.people.sanctions import ON_A_NAME
from kaboard.core.tournaments.records import tournament_game
from kaboard.methods.group import MethodGroup
from kaboard.methods.lobby import past_games
from kaboard.protocol.errors import Refusal
from kaboard.protocol.host import (
    Cards,
    Enrolled,
    Enrolling,
    GameProgress,
    ListReading,
    Member,
    MemberList,
    MemberReport,
    RosterPlan,
)
from kaboard.protocol.people import Notice
from kaboard.records.text import CODE_PAGES
from kaboard.sessions.method import HOST, method
from kaboard.sessions.session import Session

log = logging.getLogger(__name__)


class MemberMethods(MethodGroup):
    @method(HOST)
    def members(
        self, caller: Session, find: str = "", group: str | None = None, most: int | None = None
    ) -> MemberList:
        """`find` is any part of a name. The group `""` is those who have none."""
        found = self.core.members.search(find, group)
        return {
            "members": [*map(self._member, found[:most])],
            "count": len(found),
            "groups": self.core.archive.groups(),
        }

    @method(HOST)
    async def member(self, caller: Session, name: str, before: int | None = None) -> MemberReport:
        account = self.core.members.find(name)
        return {
            "member": self._member(self.core.archive.activity(account)),
            "progress": [*self._progress(account)],
            "games": await past_games(self.core, account.id, before),
        }

    @method(HOST)
    async def move_members(self, caller: Session, names: list[str], group: str) -> str:
        members = self.core.members.find_members(names)
        group = await self.core.members.move(members, group)
        who = f"{members[0].name} is" if len(members) == 1 else f"{len(members)} members are"
        return f"{who} now in {group or 'no group'}."

    @method(HOST)
    async def rename(self, caller: Session, name: str, to: str) -> str:
        account = self.core.members.find(name)
        renamed = await self.core.members.rename(account, to)
        log.info("the host renamed %s to %s", account.name, renamed.name)
        if told := self.sessions.by_player.get(account.id):
            news = f"The host has changed your name to {renamed.name}."
            told.notify("notice", Notice(text=news, name=renamed.name))
        return f"{account.name} is now called {renamed.name}."

    @method(HOST)
    async def erase(self, caller: Session, name: str) -> str:
        purged = await self.core.eraser.erase(name)
        log.info("the host erased a person")
        return erasure.summary(name, purged)

    @method(HOST)
    async def reset(self, caller: Session, name: str) -> str:
        account = self.core.members.find(name)
        if not account.is_member:
            code = await self.core.members.new_code(account)
            return f"The resume code of {account.name} is now {code}"
        (password,) = await self.core.members.new_passwords([account])
        return f"The password of {account.name} is now {password} (they can change it later)"

    @method(HOST, order="background")
    async def cards(self, caller: Session, names: list[str]) -> Cards:
        """Only hashes are kept, so a new card needs a new password."""
        members = self.core.members.find_members(names)
        passwords = await self.core.members.new_passwords(members)
        return self._cards(
            (member.name, member.group, password)
            for member, password in zip(members, passwords, strict=True)
        )

    @method(HOST, order="background")
    async def class_list(
        self,
        caller: Session,
        data: bytes,
        columns: list[str] | None = None,
        group_column: str | None = None,
        group: str = "",
        leave_out: list[int] | None = None,
        keep: list[int] | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> ListReading:
        """How a file reads with these choices. It changes nothing."""
        rows = {*(leave_out or ())}, {*(keep or ())}
        choices = Choices(columns or (), group_column, group, *rows, encoding, sheet)
        try:
            found = await self.core.runtime.offload(partial(read_class_list, data, choices))
        except BadList as error:
            raise Refusal("bad_request", str(error)) from None
        return {
            "rows": [
                {"line": line, "cells": cells, "name": name, "group": group, "left_out": why}
                for (line, cells), name, group, why in found.entries
            ],
            "headings": found.heading.cells if found.heading else [],
            "columns": [column + 1 for column in found.columns],
            "group_column": None if found.group_column is None else found.group_column + 1,
            "guessed_encoding": found.sheet.guessed_encoding,
            "encodings": CODE_PAGES,
            "sheets": [*found.sheet.names],
            "doubts": found.doubts,
        }

    @method(HOST)
    def plan_roster(
        self, caller: Session, names: list[str], groups: list[str] | None = None
    ) -> RosterPlan:
        """What `roster` would do. It changes nothing."""
        plan = self.core.enrolment.plan(_listed(names, groups))
        return {"people": [*map(_enrolling, plan)], "doubts": doubts_about(plan)}

    @method(HOST, order="background")
    async def roster(
        self, caller: Session, names: list[str], groups: list[str] | None = None
    ) -> Enrolled:
        made = await self.core.enrolment.enrol(_listed(names, groups))
        return {
            "people": [_enrolling(placement) for placement, _ in made],
            "cards": self._cards((it.name, it.group, secret) for it, secret in made if secret),
        }

    @method(HOST)
    async def results_csv(self, caller: Session) -> str:
        runtime = self.core.runtime
        rows = []
        for stored in self.core.archive.finished_tables():
            game = await tournament_game(stored.spec, self.core.tournaments, self.core.registry)
            rows.append(result_row(stored, game))
            await runtime.give_way()
        return await runtime.offload(partial(games_sheet, rows))

    def _member(self, activity: Activity) -> Member:
        account, applies = activity.account, self.core.sanctions.applies
        return {
            "name": account.name,
            "kind": account.kind,
            "group": account.group,
            "registered": account.is_member,
            "owner": self.core.roster.account(account.owner_id).name if account.owner_id else None,
            "here": account.id in self.core.roster.here,
            "last_seen": activity.visited_at or None,
            "games": activity.games,
            "solved": activity.solved,
            "sanctions": [kind for kind in ON_A_NAME if applies(kind, account.name)],
        }

    def _progress(self, account: Account) -> Iterable[GameProgress]:
        solved = partial(self.core.practice.solved, account.id)
        for game in self.core.registry.games.values():
            rating = (
                self.core.archive.rating(game.name, account.name) if account.is_member else None
            )
            lessons, puzzles = sum(solved(game, game.lessons)), sum(solved(game, game.puzzles()))
            if rating or lessons or puzzles:
                points = rating.points if rating else None
                yield {"game": game.name, "rating": points, "lessons": lessons, "puzzles": puzzles}

    def _cards(self, people: Iterable[tuple[str, str, str]]) -> Cards:
        return {
            "cards": [{"name": n, "group": g, "password": password} for n, g, password in people],
            "url": self.addresses.lasting_page_url(),
            "address_url": self.addresses.page_url(),
        }


def _listed(names: Sequence[str], groups: Sequence[str] | None) -> list[Listed]:
    if groups and len(groups) != len(names):
        raise Refusal("bad_request", "groups must have one group for each name")
    return [*map(Listed, names, groups or [""] * len(names))]


def _enrolling(placement: Placement) -> Enrolling:
    return {
        "name": placement.name,
        "group": placement.group,
        "new": placement.is_new,
        "note": placement.note,
    }
