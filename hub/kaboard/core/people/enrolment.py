"""Turns the people of a class list into members, and finds those who are members already.

A member is recognised by the name and the group that a list first gave them. So a list can be read
again after a rename or a move, and two pupils of one name in different groups are two people.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

from kaboard.core.people.accounts import Account, FormerName
from kaboard.core.people.members import Members, same_group
from kaboard.core.people.names import (
    MAX_GIVEN_NAME_LENGTH,
    RESERVED,
    Lookalikes,
    checked_name,
    name_from,
    name_key,
    same_name,
)
from kaboard.core.people.roster import Roster
from kaboard.protocol.errors import Refusal

MAX_PEOPLE = 1000
_IF_NOT = "If the list means someone else, add an initial to their name in it."


class Listed(NamedTuple):
    """One person of a list."""

    name: str
    """Whole, however long."""
    group: str

    @property
    def own_name(self) -> str:
        return _shortened(self.name, MAX_GIVEN_NAME_LENGTH)


class Placement(NamedTuple):
    """What enrolling will do for one person."""

    listed: Listed
    name: str
    account: Account | None = None
    """The member that they are, or the guest whose name and games they get."""
    namesake: Account | None = None
    """The other member whose name, or whose card's name, they would have had."""
    is_a_guess: bool = False
    """Whether the member was found only by the short name that format 2 stored."""

    @property
    def is_new(self) -> bool:
        return self.account is None or not self.account.is_member

    @property
    def group(self) -> str:
        return (self.account and self.account.group) or self.listed.group

    @property
    def has_moved(self) -> bool:
        return bool(self.listed.group) and not same_group(self.group, self.listed.group)

    @property
    def note(self) -> str:
        """What the host should know about it, if anything."""
        listed, account, other = self.listed.name, self.account, self.namesake
        if other is not None and not same_name(other.name, self.listed.own_name):
            return f"That name is on the card of {other.name}, so this is a second account."
        if other is not None:
            whose = f"a member of {other.group}" if other.group else "another member"
            return f"{other.name} is the name of {whose}, so this is a second account."
        if account is not None and not account.is_member:
            return f"A guest has the name {account.name}. They will need this card to come back."
        if self.has_moved:
            return f"The list has them in {self.listed.group}, but you have moved them."
        return "" if name_key(self.name) == name_key(listed) else f"The list has {listed}."


@dataclass
class Enrolment:
    roster: Roster
    members: Members

    def plan(self, people: Sequence[Listed]) -> list[Placement]:
        """What `enrol` would do, in the list's order. It changes nothing."""
        if len(people) > MAX_PEOPLE:
            raise Refusal("limit", f"a class list can have up to {MAX_PEOPLE:,} people")
        groups = {it: self.members.spelling_of(it) for it in {person.group for person in people}}
        people = [Listed(_checked(person.name), groups[person.group]) for person in people]
        placed = self._recognise(people)
        taken = Lookalikes()
        for name in (*RESERVED, *(it.name for it in placed.values())):
            taken.add(name)
        # Everyone has a try at their own name first, so that a second Sam can't take Sam-2's.
        for index, person in enumerate(people):
            if index not in placed and (found := self._under_own_name(person, taken)):
                placed[index] = found
                taken.add(found.name)
        group_of = {name_key(it.name): it.group for it in placed.values()}
        for index, person in enumerate(people):
            if index not in placed:
                placed[index] = self._under_another_name(person, taken, group_of)
                taken.add(placed[index].name)
        return [placed[index] for index in range(len(people))]

    async def enrol(self, people: Sequence[Listed]) -> list[tuple[Placement, str | None]]:
        """Each person, and their password if it is new. All are stored together or none is."""
        made: list[tuple[str, str]] = []
        # Names may come and go while passwords are hashed, so the plan that counts is made after.
        while True:
            plan = self.plan(people)
            if (missing := sum(placement.is_new for placement in plan) - len(made)) <= 0:
                break
            made += [await self.members.make_up_password() for _ in range(missing)]
        enrolled, changes = [], []
        for placement in plan:
            if placement.namesake:  # who may be this very person, from a list still being stored
                self.roster.check_unchanged(placement.namesake)
            before, password = placement.account, None
            after = before or Account(self.roster.new_id(), placement.name, "human", "")
            if placement.is_new:
                password, password_hash = made.pop()
                after = after._replace(code_hash="", password_hash=password_hash)
            listed_name = "" if placement.is_a_guess else after.listed_name
            after = after._replace(
                group=placement.group,
                listed_name=listed_name or placement.listed.name,
                listed_group=after.listed_group or placement.listed.group,
            )
            enrolled.append((placement, password))
            if after != before:
                changes.append((before, after))
        farewell = "your name has a password now; ask the host for your card"
        await self.members.change_all(changes, farewell)
        await self._remember_whole_names(plan)
        return enrolled

    async def _remember_whole_names(self, plan: Sequence[Placement]) -> None:
        """A pupil whose account has a shortened name can still sign in with their whole one."""
        for it in plan:
            is_shortened = len(it.name) < len(it.listed.name) and not self._holder_of(
                it.listed.name
            )
            if is_shortened and (member := self.roster.account_named(it.name)):
                await self.members.journal.save(FormerName(name_key(it.listed.name), member.id))

    def _recognise(self, people: Sequence[Listed]) -> dict[int, Placement]:
        """By their place in the list, those who are members. Each member is found at most once."""
        by_name: dict[str, list[Account]] = defaultdict(list)
        for activity in self.members.archive.members():
            member = activity.account
            # Someone who registered by themselves is on no list until the host gives them a group.
            if member.listed_name or member.group:
                for key in {name_key(member.listed_name), name_key(member.name)}:
                    by_name[key].append(member)
        found: dict[int, Placement] = {}
        seen: set[int] = set()
        for fits in (_is_as_listed, _is_in_the_group, _lacks_a_group, _was_cut_short):
            is_a_guess = fits is _was_cut_short
            for index, person in enumerate(people):
                names = _names_in_format_2(person.name) if is_a_guess else [person.name]
                for member in (it for name in names for it in by_name[name_key(name)]):
                    if index not in found and member.id not in seen and fits(member, person):
                        found[index] = Placement(person, member.name, member, None, is_a_guess)
                        seen.add(member.id)
        return found

    def _under_own_name(self, person: Listed, taken: Lookalikes) -> Placement | None:
        holder = self._holder_of(person.own_name)
        if any(taken.like(person.own_name)) or (holder and holder.is_member):
            return None
        return Placement(person, holder.name if holder else person.own_name, holder)

    def _under_another_name(
        self, person: Listed, taken: Lookalikes, group_of: Mapping[str, str]
    ) -> Placement:
        """`Sam-Lee-7B` where the group tells two apart, and otherwise `Sam-Lee-2` and so on."""
        holder = self._holder_of(person.own_name)
        namesake = holder if holder and holder.is_member else None
        other_group = namesake.group if namesake else group_of.get(name_key(person.own_name), "")
        by_group = "" if same_group(other_group, person.group) else name_from(person.group)[:10]
        names = (
            f"{_shortened(person.name, MAX_GIVEN_NAME_LENGTH - len(suffix) - 1)}-{suffix}"
            for suffix in chain(filter(None, [by_group]), map(str, count(2)))
        )
        free = (it for it in names if not (any(taken.like(it)) or self._holder_of(it)))
        return Placement(person, next(free), namesake=namesake)

    def _holder_of(self, name: str) -> Account | None:
        """A pupil who was renamed still holds the name on their card, or it would stop working."""
        if holder := self.roster.account_named(name):
            return holder
        renamed_id = self.members.archive.formerly_called(name_key(name))
        renamed = None if renamed_id is None else self.roster.account(renamed_id)
        return renamed if renamed and renamed.listed_name else None


def doubts_about(plan: Sequence[Placement]) -> list[str]:
    """Reasons to fear that the plan gives someone a second account, or two people one."""
    clashes = [it for it in plan if it.namesake is not None]
    doubts = [
        f"{it.namesake.name} has an account already, and may be the same person. If so, leave "
        "the row out, or move that account to the list's group first."
        for it in clashes
        if it.namesake and not it.namesake.group and not it.namesake.listed_name
    ]
    if len(clashes) > max(1, len(plan) / 2) and not doubts:
        doubts.append(
            "Most of these names belong to members of another group. If they are the same "
            "people, move them to their new group first."
        )
    doubts += [
        f"{it.listed.name} is taken to be the member {it.name}. {_IF_NOT}"
        for it in plan
        if it.is_a_guess
    ]
    if sum(it.is_new for it in plan) > len(plan) / 2:  # as when a new class takes over a group
        doubts += [
            f"{it.listed.name} is taken to be the member {it.name} of {it.group}. {_IF_NOT}"
            for it in plan
            if it.has_moved and not it.is_new
        ]
    return doubts


def _checked(words: str) -> str:
    name = name_from(words[: 10 * MAX_GIVEN_NAME_LENGTH])
    try:
        checked_name(f"{_shortened(name, MAX_GIVEN_NAME_LENGTH - 1)}_" if name else "")
    except Refusal:
        raise Refusal("bad_request", f"{words!r:.60} can't be made a name") from None
    return name


def _is_as_listed(member: Account, person: Listed) -> bool:
    is_same_name = name_key(member.listed_name) == name_key(person.name)
    return is_same_name and same_group(member.listed_group, person.group)


def _is_in_the_group(member: Account, person: Listed) -> bool:
    return same_group(member.group, person.group)


def _lacks_a_group(member: Account, person: Listed) -> bool:
    return not (person.group and (member.group or member.listed_group))


def _was_cut_short(member: Account, person: Listed) -> bool:
    stored = map(name_key, _names_in_format_2(person.name))
    return not member.listed_group and name_key(member.listed_name) in stored


def _names_in_format_2(name: str) -> list[str]:
    """Before format 3, a list's names were stored cut to 20 letters, and namesakes numbered."""
    first, *others = name.split("-")
    # Middle names were dropped first, but a hyphen here may have been a space or part of a name.
    forms = [name] + [
        f"{first}-{'-'.join(others[-kept:])}" for kept in (1, 2) if len(others) > kept
    ]

    def cut(longest: int) -> list[str]:
        return [name] if len(name) <= longest else [it[:longest].rstrip("-") for it in forms]

    return [*cut(20), *(f"{it}-{number}" for it in cut(15) for number in range(2, 10))]


def _shortened(name: str, longest: int) -> str:
    """Middle words shrink to initials, one at a time, before anything is cut off."""
    words = name.split("-")
    for middle in range(1, len(words) - 1):
        if len("-".join(words)) > longest:
            words[middle] = words[middle][:1]
    return "-".join(words)[:longest]
