"""What is stored of people."""

from typing import Literal, NamedTuple

Kind = Literal["human", "bot", "computer"]

DEVICE_CODES_KEPT = 100
"""Of each player, the latest."""


class Account(NamedTuple):
    id: int
    name: str
    kind: Kind
    code_hash: str
    password_hash: str | None = None


class Guest(NamedTuple):
    """An account to store unless it is stored already."""

    account: Account


class Visit(NamedTuple):
    """The last time that a guest was known to be here."""

    player_id: int
    at: float
    keeps_name: bool


class DeviceCode(NamedTuple):
    """One more resume code of a registered player, from a sign-in with their password."""

    player_id: int
    code_hash: str
    is_valid: bool = True
