"""Errors whose message is written for the person who caused them."""


class KaboardError(Exception):
    """Something a user can put right. The message is one plain line that names the cause."""


class IllegalMove(KaboardError, ValueError):
    """A move that the rules refuse. The message says why."""


class BadOption(KaboardError, ValueError):
    """An option that a game doesn't have, or a value that it doesn't take."""
