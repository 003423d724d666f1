"""Keeps a bot logged in, through lost connections and restarts of the hub."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from kaboard.core.people.names import MAX_NAME_LENGTH
from kaboard.protocol.people import Welcome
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
    _first_name: str = field(default="", init=False)
    _names_tried: int = field(default=1, init=False)

    def connect(self) -> Client:
        client = Client(self.server)
        try:
            while True:
                try:
                    welcome = client.hello(**self.greeting())
                    break
                except HubError as error:
                    self.recover_from(error)
            if password := self.password_to_register(welcome):
                client.register(password)
        except BaseException:
            client.close()
            raise
        self.take(welcome)
        return client

    def reconnect(self) -> Client:
        self.report("Lost the hub. Trying again...")
        deadline = time.monotonic() + RECONNECT_SECONDS
        for pause in pauses():
            try:
                client = self.connect()
                break
            except (Disconnected, HubError) as error:
                if not is_worth_retrying(error) or time.monotonic() > deadline:
                    raise
            time.sleep(pause)
        self.report("Connected again.")
        return client

    def greeting(self) -> dict[str, Any]:
        """The parameters of `hello`."""
        secret = self.secret or self.password
        return {"name": self.name, "secret": secret, "password": self.hub_password}

    def recover_from(self, refusal: HubError) -> None:
        """Change the greeting, if that may help. If not, raise the refusal."""
        if refusal.code == "name_taken" and self.secret and self.password:
            self.secret = None  # a sign-in elsewhere replaces the code, so try the password
            return
        self._names_tried += 1
        may_help = refusal.code == "name_taken" and self.name_is_flexible
        if not may_help or self._names_tried > _NUMBERED_NAMES:
            raise refusal
        self._first_name = self._first_name or self.name
        self.name = f"{self._first_name[: MAX_NAME_LENGTH - 4]}-{self._names_tried}"

    def password_to_register(self, welcome: Welcome) -> str | None:
        return None if welcome["registered"] else self.password

    def take(self, welcome: Welcome) -> None:
        if not self.password and welcome["secret"] != self.secret:
            self.report(f"Playing as {welcome['name']}, with the resume code {welcome['secret']}.")
        self.name, self.secret, self.tables = welcome["name"], welcome["secret"], welcome["tables"]
        self.name_is_flexible = False


def pauses() -> Iterator[float]:
    """The waits between one try at reconnecting and the next."""
    pause = 0.05
    while True:
        yield pause
        pause = min(2 * pause, _LONGEST_PAUSE)


def is_worth_retrying(error: Disconnected | HubError) -> bool:
    return isinstance(error, Disconnected) or error.code in ("limit", "internal")
