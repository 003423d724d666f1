"""The method that makes a connection the host's."""

import logging
from dataclasses import dataclass

from kaboard.core.people.passes import Passes
from kaboard.feeds.caller import Caller
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal

log = logging.getLogger(__name__)


@dataclass
class Unlocking:
    passes: Passes

    @method(needs_hello=False)
    def console(self, caller: Caller, key: str) -> str:
        if caller.player is not None or caller.looks_on:
            raise Refusal("not_allowed", "the console needs a connection of its own")
        lasting = self.passes.redeem(key)
        caller.is_host = True
        log.info("the console was opened from %s", caller.peer.address)
        return lasting
