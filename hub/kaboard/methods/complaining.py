"""Methods for someone who is being bothered."""

from dataclasses import dataclass

from kaboard.core.people.complaints import Complaints
from kaboard.feeds.caller import Caller
from kaboard.methods.catalogue import method


@dataclass
class Complaining:
    complaints: Complaints

    @method()
    async def ignore(
        self, caller: Caller, name: str | None = None, ignored: bool | None = None
    ) -> list[str]:
        if name is not None:
            await self.complaints.ignore(caller.me, name, ignored is not False)
        return self.complaints.ignored_by(caller.player_id)

    @method()
    def report(self, caller: Caller, name: str, reason: str | None = None) -> None:
        self.complaints.report(caller.me, name, reason or "")
