"""The messages of signing in, accounts and chat."""

from typing import Literal, NotRequired, TypedDict

PROTOCOL = 1

Kind = Literal["human", "bot", "computer"]


class Suspension(TypedDict):
    table: int
    game: str
    reason: str


class Welcome(TypedDict):
    protocol: int
    name: str
    secret: str
    tables: list[int]
    registered: bool
    suspended: list[Suspension]


class Registration(TypedDict):
    secret: str
    password: NotRequired[str]
    """If the hub was asked to make one up."""


class ChatLine(TypedDict):
    name: str
    text: str
    table: int | None
    to: NotRequired[str]
    """Whom a private line is for."""
    shown_name: NotRequired[str]


class Retraction(TypedDict):
    name: str


class Notice(TypedDict):
    text: str
    reloaded: NotRequired[list[str]]
    name: NotRequired[str]


class Replacement(TypedDict):
    message: str
