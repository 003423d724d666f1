"""What lets a browser act as the host: a link that works once, and the key that it is changed for.

Links last until the hub stops. Keys are stored, as hashes, so an open console outlives a crash.
"""

import hashlib
import secrets
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from kaboard.core.journal import Journal
from kaboard.core.promise import Promise
from kaboard.core.runtime import Runtime
from kaboard.protocol.errors import Refusal

KEY_SECONDS = 12 * 3600
_UNUSED_LINKS = 20


class ConsoleKey(NamedTuple):
    digest: str
    made_at: float
    is_valid: bool = True


class ConsoleKeys:
    def __init__(self, stored: Mapping[str, float], journal: Journal, runtime: Runtime) -> None:
        self._keys = dict(stored)
        self._links: deque[str] = deque(maxlen=_UNUSED_LINKS)
        self._journal = journal
        self._runtime = runtime

    def new_link(self) -> str:
        self._links.append(_digest(token := secrets.token_hex(16)))
        return token

    def is_valid(self, token: str) -> bool:
        made_at = self._keys.get(_digest(token))
        return made_at is not None and self._runtime.calendar_time() - made_at < KEY_SECONDS

    def redeem(self, token: str) -> str:
        """Takes a link's token or a key, and returns the key to use from now on."""
        digest, now = _digest(token), self._runtime.calendar_time()
        if self.is_valid(token):
            return token
        if digest not in self._links:
            raise Refusal(
                "not_allowed",
                "this link was used already, or is out of date; for a new one, run: "
                "kaboard admin console",
            )
        self._links.remove(digest)
        key = secrets.token_hex(16)
        self._keys[_digest(key)] = now
        # With a full disk the host needs the console most, so this doesn't wait to be stored.
        self._journal.save(ConsoleKey(_digest(key), now))
        return key

    def end(self, key: str | None) -> Promise[None]:
        """End one key, or with None every key and link. That holds even if it can't be stored."""
        if key is None:
            self._links.clear()
        for digest in [*self._keys] if key is None else [_digest(key)]:
            self._journal.save(ConsoleKey(digest, self._keys.pop(digest, 0), is_valid=False))
        return self._journal.settled()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
