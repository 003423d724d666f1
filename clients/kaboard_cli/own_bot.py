"""`kaboard play --vs FILE`: the person's own bot, staying at the hub that they play alone on."""

import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from twisted.internet.defer import Deferred

from kaboard import KaboardError
from kaboard.core.people.names import name_key
from kaboard.server import ports
from kaboard.server.connection import Server
from kaboard.server.rpc import Rpc
from kaboard_cli.arguments import tell
from kaboard_cli.bot import hub_name
from kaboard_sdk.finding.sources import sources_for
from kaboard_sdk.login import Login
from kaboard_sdk.processes.isolation import Isolation
from kaboard_sdk.processes.launcher import Launcher
from kaboard_sdk.staying import BotAtHub, Duties


class OwnBot:
    """Each game reads its file again, so an edit counts from the next `rematch`."""

    def __init__(self, word: str, persons_name: str) -> None:
        """Raises if it can't load, having shown why."""
        source, *others = sources_for(word)
        if others:
            raise KaboardError(f"{word} holds several bots; name one of them")
        is_namesake = name_key(source.name) == name_key(persons_name)
        self.name = hub_name("bot" if is_namesake else source.name)
        self._show: Callable[[str], None] = tell
        self._login = Login(server="", name=self.name, report=lambda progress: None)
        self._launcher = Launcher(Isolation(trust=True, memory=None))
        duties = Duties(stays=True, games=(), tournament=None, move_seconds=None)
        self._bot = BotAtHub(
            source, self._login, duties, self._launcher, [], show=lambda line: self._show(line)
        )
        if not self._bot.loads():
            self.close()
            raise KaboardError(f"{word} can't be played against")

    async def arrive(self, reactor: Any, server: Server, show: Callable[[str], None]) -> None:
        """Returns once it can be invited. `show` gets what it prints, and its tracebacks."""
        self._show = lambda line: reactor.callFromThread(show, line)
        listener = ports.listen(reactor, server.factory(Rpc), ["127.0.0.1"], 0, "rpc")
        self._login.server = ("127.0.0.1", listener.port)
        arrived: Deferred[None] = Deferred()

        def settle(error: KaboardError | None = None) -> None:
            if not arrived.called:
                listener.close()
                arrived.callback(None) if error is None else arrived.errback(error)

        def attend() -> None:
            try:
                with contextlib.suppress(CancelledError):
                    self._bot.attend(loads=True)
            except KaboardError as error:
                reactor.callFromThread(settle, error)

        server.hub.feeds.bots.changes.subscribe(lambda: reactor.callLater(0, settle))
        threading.Thread(target=attend, daemon=True).start()
        await arrived

    def close(self) -> None:
        self._launcher.cancelled.set()
        self._launcher.close()
