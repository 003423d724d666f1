"""The messages that describe a game and its options."""

from typing import Annotated, Any, NotRequired, TypedDict

Options = dict[str, int | str]
GivenOptions = dict[str, int | float | str]
"""As a client sends them: only some, and perhaps with 6.5 for "6.5"."""
SceneMap = Annotated[dict[str, Any], "Scene"]
"""A map with every field of `kaboard.api.Scene`."""
TopicMap = Annotated[dict[str, Any], "Topic"]


class RangeOption(TypedDict):
    default: int | str
    help: str
    min: int
    max: int


class ListOption(TypedDict):
    default: int | str
    help: str
    values: list[int | str]
    text: NotRequired[bool]
    """True if it takes any text, so that `values` are only suggestions."""


GameOption = RangeOption | ListOption


class GameInfo(TypedDict):
    name: str
    title: str
    summary: str
    options: dict[str, GameOption]
    native: bool
    lessons: int
    puzzles: int
    presets: dict[str, Options]
    advanced: list[str]
    seats: list[str]
    formats: list[str]
    secret_pictures: list[str]
    """In a game with secrets, all its pictures. Fetching one on demand could reveal a card."""
    has_secrets: bool
