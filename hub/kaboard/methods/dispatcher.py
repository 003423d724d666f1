"""From a request to the call of its method, and from any failure to a refusal."""

import inspect
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kaboard.api import BadOption
from kaboard.computer.levels import BadLevel
from kaboard.core.tables.lobby import Lobby
from kaboard.feeds.caller import Caller
from kaboard.methods.catalogue import Method
from kaboard.protocol.errors import Refusal
from kaboard.protocol.framing import Request
from kaboard.registry import Registry, UnknownGame

FOR_ONLOOKERS = frozenset(
    {"lobby", "state", "watch", "leave", "log", "tournament", "follow_tournaments"}
)
"""The methods that need a hello, but that a caller with no name may use after `look_on`."""

log = logging.getLogger(__name__)


@dataclass
class Dispatcher:
    for_players: Mapping[str, Method]
    for_the_host: Mapping[str, Method]
    registry: Registry
    lobby: Lobby

    def method(self, caller: Caller, name: str) -> Method | None:
        return (self.for_the_host if caller.is_host else self.for_players).get(name)

    def call(self, caller: Caller, method: Method | None, request: Request) -> object:
        """The method's result, or an awaitable of it."""
        if method is None or (caller.player is None and not _open_to(caller, method)):
            raise _unavailable(request.method, method)
        arguments = method.arguments(request.params)
        if method.takes_table and (number := arguments.get("table")) is not None:
            if (table := self.lobby.at_hand(number)) is None:
                return self._fetch_and_call(caller, method, arguments)
            arguments = {**arguments, "table": table}
        return method.handler(caller, **arguments)

    def refusal(self, request: Request, error: BaseException) -> Refusal:
        if isinstance(error, Refusal):
            return error
        if isinstance(error, UnknownGame):
            return Refusal("not_found", str(error))
        if isinstance(error, BadOption | BadLevel):
            return Refusal("bad_request", str(error))
        game = self._game_concerned(request.params)
        culprit = f"the plugin of {game}" if game else "the hub"
        log.error("%s failed in %s", culprit, request.method, exc_info=error)
        return Refusal("internal", f"{culprit} failed; the host's log has the details")

    async def _fetch_and_call(
        self, caller: Caller, method: Method, arguments: dict[str, Any]
    ) -> object:
        table = await self.lobby.fetch(arguments["table"], even_shelved=method.even_shelved)
        if caller.closed:
            raise Refusal("not_allowed", "the connection has closed")
        outcome = method.handler(caller, **{**arguments, "table": table})
        return await outcome if inspect.isawaitable(outcome) else outcome

    def _game_concerned(self, params: object) -> str | None:
        match params:
            case [{"game": str(name)}] if name.strip().casefold() in self.registry.games:
                return name.strip().casefold()
            case [{"table": int(number)}]:
                return self.lobby.game_at(number)
        return None


def _open_to(nameless: Caller, method: Method) -> bool:
    if nameless.is_host or not method.needs_hello:
        return True
    return nameless.looks_on and method.name in FOR_ONLOOKERS


def _unavailable(name: str, method: Method | None) -> Refusal:
    if method is not None:
        return Refusal("not_logged_in", "say hello first")
    if not name:
        return Refusal("bad_request", "a method's name must be a string")
    return Refusal("unknown_method", f"there is no method {name!r:.40}")
