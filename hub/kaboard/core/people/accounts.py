"""What is stored of people."""

from typing import Literal, NamedTuple

Kind = Literal["human", "bot", "computer"]


class Account(NamedTuple):
    """A guest's is first stored when they take a seat."""

    id: int
    name: str
    kind: Kind
    code_hash: str
    password_hash: str | None = None


class Guest(NamedTuple):
    """An account to store unless it is stored already."""

    account: Account
