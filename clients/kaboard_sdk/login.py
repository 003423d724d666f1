"""Keeps a bot logged in, through lost connections and restarts of the hub."""

import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from kaboard.core.people.names import MAX_NAME_LENGTH
from kaboard.protocol.messages import Welcome
from kaboard_sdk.client import Client
from kaboard_sdk.errors import Disconnected, HubError

RECONNECT_SECONDS = 15 * 60
_LONGEST_PAUSE = 1.0
_NUMBERED_NAMES = 100


@dataclass
class Login:
    server: str | tuple[str, int]
    name: str
    name_is_flexible: bool
    """Whether to add a number to the name if it is taken."""
    secret: str | None
    password: str | None
    hub_password: str | None
    report: Callable[[str], None]
    tables: list[int] = field(default_factory=list)
    """The unfinished tables that the name was found at."""

    def connect(self) -> Client:
        client = Client(self.server)
        try:
            self._hello(client)
        except BaseException:
            client.close()
            raise
        return client

    def reconnect(self) -> Client:
        self.report("Lost the hub. Trying again...")
        deadline = time.monotonic() + RECONNECT_SECONDS
        pause = 0.05
        while True:
            try:
                client = self.connect()
                self.report("Connected again.")
                return client
            except (Disconnected, HubError) as error:
                hopeless = isinstance(error, HubError) and error.code not in ("limit", "internal")
                if hopeless or time.monotonic() > deadline:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _prove(self, client: Client) -> Welcome:
        """By the resume code, which is quick to check, or else by the password."""
        if self.secret:
            try:
                return client.hello(self.name, self.secret, password=self.hub_password)
            except HubError as error:
                if error.code != "name_taken" or not self.password:
                    raise
        return client.hello(self.name, self.password, password=self.hub_password)

    def _hello(self, client: Client) -> None:
        stem = self.name[: MAX_NAME_LENGTH - 4]
        for number in itertools.count(2):
            try:
                welcome = self._prove(client)
                break
            except HubError as error:
                if error.code != "name_taken" or not self.name_is_flexible:
                    raise
                if number > _NUMBERED_NAMES:
                    raise
                self.name = f"{stem}-{number}"
        if self.password and not welcome["registered"]:
            client.register(self.password)
        if not self.password and welcome["secret"] != self.secret:
            self.report(f"Playing as {welcome['name']}, with the resume code {welcome['secret']}.")
        self.name, self.secret, self.tables = welcome["name"], welcome["secret"], welcome["tables"]
        self.name_is_flexible = False
