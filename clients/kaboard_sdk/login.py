"""Keeps a bot logged in, through lost connections and restarts of the hub."""

import itertools
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from kaboard.core.people.names import MAX_NAME_LENGTH
from kaboard.protocol.client import check_version
from kaboard.protocol.people import Welcome
from kaboard_sdk.client import Blocking, Client
from kaboard_sdk.errors import Disconnected, HubError
from kaboard_sdk.kept_codes import KeptCode

RECONNECT_SECONDS = 15 * 60
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 1.0
_NUMBERED_NAMES = 100

_Answer = TypeVar("_Answer")


@dataclass(kw_only=True)
class Login:
    server: str | tuple[str, int]
    name: str
    name_is_flexible: bool = False
    """Whether to add a number to the name if it is taken."""
    secret: str | None = None
    keeps_code_as: str | None = None
    """What tells this bot from others on this machine, if later runs are to use its code."""
    password: str | None = None
    owner: str | None = None
    """The member whose bot this is. The `password` is then theirs."""
    hub_password: str | None = None
    report: Callable[[str], None]
    push: bool = False
    tables: list[int] = field(default_factory=list)
    """The unfinished tables that the name was found at."""

    def connect(self) -> Client:
        client = Client(self.server)
        try:
            check_version((about := client.about())["version"])
            if about["members_only"] and not (self.secret or self.password):
                advice = "give the bot's --password, or make it a member's bot with --owner"
                raise HubError("not_allowed", f"only members can come in; {advice}")
            kept = KeptCode(client.hub_id, self.keeps_code_as) if self.keeps_code_as else None
            if kept and not self.secret:
                self.secret = kept.read()
            welcome = self._say_hello(client)
            if self.password and not welcome["registered"]:
                welcome["secret"] = client.register(self.password)["secret"]
        except BaseException:
            client.close()
            raise
        if not self.password and welcome["secret"] != self.secret:
            self.report(f"Playing as {welcome['name']}, with the resume code {welcome['secret']}.")
        elif kept and welcome["name"] != self.name:
            self.report(f"Playing as {welcome['name']}.")
        if kept:
            self._keep(kept, welcome["secret"])
        self.name, self.secret, self.tables = welcome["name"], welcome["secret"], welcome["tables"]
        self.name_is_flexible = False
        return client

    def _keep(self, kept: KeptCode, code: str) -> None:
        try:
            kept.write(code)
        except OSError as error:
            self.report(f"Can't save {kept.file} ({error.strerror}), so next time give --secret.")

    def _say_hello(self, client: Client) -> Welcome:
        name, numbers = self.name, itertools.count(2)
        while True:
            secret = self.secret or self.password
            try:
                return client.hello(
                    name, secret, push=self.push, password=self.hub_password, owner=self.owner
                )
            except HubError as refusal:
                if self.secret and self.password and refusal.code in ("name_taken", "not_allowed"):
                    self.secret = None  # the code has ended, so try the password
                elif refusal.code != "name_taken":
                    raise
                elif self.name_is_flexible and (number := next(numbers)) <= _NUMBERED_NAMES:
                    name = f"{self.name[: MAX_NAME_LENGTH - 4]}-{number}"
                else:
                    raise


class ReconnectingClient(Blocking):
    """Sends a request again after a lost connection, so use it for those that are safe to repeat.

    Threads may share it. It stays away from a hub that has sent it away.
    """

    def __init__(self, login: Login, *, for_ever: bool = False, wait_for_hub: bool = False) -> None:
        """Without `wait_for_hub`, a first connection that fails is taken for a wrong address."""
        self.login = login
        self._for_ever = for_ever
        self._may_reconnect = True
        self._reconnecting = threading.Lock()
        self._client = self._keep_trying() if wait_for_hub else login.connect()

    def call(self, method: str, /, **params: Any) -> Any:
        return self.retrying(lambda client: client.call(method, **params))

    def retrying(self, work: Callable[[Client], _Answer]) -> _Answer:
        """Do the work on one connection, and all over again on the next if that one is lost."""
        while True:
            client = self._client
            try:
                return work(client)
            except Disconnected:
                if not self._may_reconnect:
                    raise
            self._replace(client)

    def stop_reconnecting(self) -> None:
        self._may_reconnect = False

    def close(self) -> None:
        self.stop_reconnecting()
        self._client.close()

    def _replace(self, lost: Client) -> None:
        if lost.dismissal is not None:
            raise lost.dismissal
        with self._reconnecting:
            if self._client is lost:  # else another thread has seen to it
                self.login.report("Lost the hub. Trying again...")
                self._client = self._keep_trying()
                self.login.report("Connected again.")

    def _keep_trying(self) -> Client:
        deadline, pause = time.monotonic() + RECONNECT_SECONDS, _FIRST_PAUSE
        while True:
            try:
                return self.login.connect()
            except (Disconnected, HubError) as error:
                is_passing = isinstance(error, Disconnected) or error.code in ("limit", "internal")
                has_time = self._for_ever or time.monotonic() < deadline
                if not (is_passing and has_time and self._may_reconnect):
                    raise
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)
