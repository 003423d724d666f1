"""What every class of methods has at hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kaboard.core.assembly import Core
from kaboard.feeds.assembly import Feeds
from kaboard.sessions.session import Sessions


@dataclass
class MethodGroup:
    core: Core
    feeds: Feeds
    sessions: Sessions
    addresses: Mapping[str, Sequence[tuple[str, int]]]
    """How guests reach each port, best first."""
