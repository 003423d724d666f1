"""Changes queue here, are stored in batches, and only then are shown.

Each part of the core judges a request against its pending state, and saves an entry for each
change. Entries that are saved with no `await` between them share one transaction. The signal
`stored` is given the entries once they are on the disk, and only then is anyone told. If they can't
be stored, the signal `lost` is given them, and each part returns to its committed state.
"""

from collections.abc import Sequence

from kaboard.core.promise import NOW, Promise
from kaboard.core.runtime import Runtime
from kaboard.core.signals import Signal
from kaboard.protocol.errors import Refusal


class _Batch:
    def __init__(self) -> None:
        self.entries: list[object] = []
        self.stored: Promise[None] = Promise()


class Journal:
    def __init__(self, runtime: Runtime) -> None:
        self.stored: Signal[Sequence[object]] = Signal()
        self.lost: Signal[Sequence[object]] = Signal()
        self._runtime = runtime
        self._gathering: _Batch | None = None
        self._writing: _Batch | None = None

    def save(self, entry: object) -> Promise[None]:
        """Queue an entry, of any type that the store can write."""
        if self._gathering is None:
            self._gathering = _Batch()
            if self._writing is None:
                self._runtime.soon(self._write)
        self._gathering.entries.append(entry)
        return self._gathering.stored

    def settled(self) -> Promise[None]:
        """Resolved once everything queued so far is stored, and rejected if any of it isn't."""
        batch = self._gathering or self._writing
        return batch.stored if batch else NOW

    def _write(self) -> None:
        batch = self._gathering
        if batch is not None and self._writing is None:
            self._writing, self._gathering = batch, None
            self._runtime.commit(batch.entries).then(lambda outcome: self._done(batch, outcome))

    def _done(self, batch: _Batch, outcome: Promise[None]) -> None:
        self._writing = None
        if outcome.error is not None:
            self._fail(batch, outcome.error)
            return
        if self._gathering is not None:
            self._runtime.soon(self._write)
        self.stored.publish(batch.entries)
        batch.stored.resolve(None)

    def _fail(self, failed: _Batch, error: BaseException) -> None:
        """Later changes were built on the failed ones, so they fail too."""
        batches = [failed] if self._gathering is None else [failed, self._gathering]
        self._gathering = None
        self.lost.publish([entry for batch in batches for entry in batch.entries])
        message = f"kaboard could not save this ({error}), so nothing changed; tell the host"
        for batch in batches:
            batch.stored.reject(Refusal("internal", message))
