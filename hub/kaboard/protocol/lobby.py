"""The messages that say what is going on at a hub."""

from typing import NotRequired, TypedDict

from kaboard.protocol.people import Kind
from kaboard.protocol.tables import Listing


class Address(TypedDict):
    host: str
    port: int


class About(TypedDict):
    version: str
    addresses: dict[str, list[Address]]
    levels: list[str]
    """The computer's levels, weakest first."""
    password: bool
    chat: bool
    phrases: list[str]
    members_only: bool
    door_shut: bool
    anyone_organises: bool
    sound: bool
    name: str | None
    """Such as `kaboard.local`, if the hub has a name on its network."""


class Person(TypedDict):
    name: str
    kind: Kind
    tables: list[int]
    ratings: dict[str, int]
    """By game."""


class Visitor(TypedDict):
    name: str
    kind: Kind
    shown_name: NotRequired[str]


class LobbyCounts(TypedDict):
    open: int
    playing: int
    deserted: int
    people: int


class StayingBot(TypedDict):
    name: str
    games: dict[str, int | None]
    """The games that the bot plays, each with its rating if it has one."""


class Lobby(TypedDict):
    mine: list[Listing]
    joinable: list[int]
    """The open tables where the receiver could sit down."""
    open: list[Listing]
    playing: list[Listing]
    people: list[Visitor]
    bots: list[StayingBot]
    tally: LobbyCounts


class Ranked(TypedDict):
    name: str
    kind: Kind
    rating: int
    games: int
