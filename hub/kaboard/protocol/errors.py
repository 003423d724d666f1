"""How the hub says no."""

from typing import Literal

from kaboard.errors import KaboardError

Code = Literal[
    "bad_request",
    "unknown_method",
    "unsupported_protocol",
    "not_logged_in",
    "name_taken",
    "not_found",
    "not_allowed",
    "not_private",
    "not_your_turn",
    "illegal_move",
    "stale",
    "limit",
    "internal",
]


class Refusal(KaboardError):
    """The hub's answer to a request that it won't carry out."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
