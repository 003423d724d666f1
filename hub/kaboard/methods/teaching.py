"""The host's methods for a class: accounts from a list, and the results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from kaboard.classroom.cards import cards_page
from kaboard.classroom.class_list import MAX_PEOPLE, read_class_list
from kaboard.classroom.results import games_sheet, result_row
from kaboard.classroom.sheet import BadList
from kaboard.core.archive import Archive
from kaboard.core.people.enrolment import Enrolment
from kaboard.core.runtime import Runtime, patiently
from kaboard.feeds.caller import Caller
from kaboard.methods.catalogue import method
from kaboard.methods.hosting import page_url
from kaboard.protocol.errors import Refusal
from kaboard.protocol.host import Enrolled, NameList


@dataclass
class Teaching:
    enrolment: Enrolment
    archive: Archive
    addresses: Mapping[str, Sequence[tuple[str, int]]]
    runtime: Runtime

    @method()
    async def class_list(self, caller: Caller, data: bytes, column: str | None = None) -> NameList:
        try:
            found = await self.runtime.offload(partial(read_class_list, data, column or ""))
        except BadList as error:
            raise Refusal("bad_request", str(error)) from None
        return {"names": found.names, "notes": found.notes}

    @method()
    async def roster(self, caller: Caller, names: list[str]) -> Enrolled:
        if len(names) > MAX_PEOPLE:
            raise Refusal("limit", f"a class list can have up to {MAX_PEOPLE:,} people")
        passwords = await self.enrolment.enrol(names)
        new = [(name, password) for name, password in passwords.items() if password]
        return {
            "accounts": [{"name": name, "secret": secret} for name, secret in passwords.items()],
            "cards": await self.runtime.offload(partial(cards_page, new, page_url(self.addresses))),
        }

    @method()
    async def results_csv(self, caller: Caller) -> str:
        rows = await patiently(map(result_row, self.archive.finished_tables()), self.runtime)
        return await self.runtime.offload(partial(games_sheet, rows))
