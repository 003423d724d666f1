"""The results of the host's methods."""

from typing import TypedDict

from kaboard.protocol.people import Kind
from kaboard.protocol.tables import Listing


class Connected(TypedDict):
    name: str
    kind: Kind
    address: str


class HubStatus(TypedDict):
    people: list[Connected]
    tables: list[Listing]
    problems: list[str]
    sanctions: list[list[str]]


class KeptLine(TypedDict):
    at: float
    name: str
    text: str
    table: int | None


class Complaint(TypedDict):
    at: float
    by: str
    name: str
    reason: str
    lines: list[str]


class RoomReport(TypedDict):
    chat_mode: str
    door_mode: str
    chat_minutes: float
    chat: list[KeptLine]
    reports: list[Complaint]


class NameList(TypedDict):
    names: list[str]
    notes: list[str]


class Login(TypedDict):
    name: str
    secret: str | None


class Enrolled(TypedDict):
    accounts: list[Login]
    cards: str
