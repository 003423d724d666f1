"""The messages of lessons, puzzles and reviews."""

from typing import Literal, TypedDict

from kaboard.protocol.games import SceneMap


class CourseEntry(TypedDict):
    number: int
    title: str
    solved: bool


class Course(TypedDict):
    lessons: list[CourseEntry]
    puzzles: list[CourseEntry]


class Try(TypedDict):
    number: int
    count: int
    title: str
    text: str
    status: Literal["trying", "solved", "failed"]
    seat: int
    moves: list[str]
    legal: list[str]
    hint: str | None
    hint_text: str
    scenes: list[SceneMap]


class Verdict(TypedDict):
    ply: int
    seat: int
    move: str
    best: str
    before: float
    after: float
    proven: bool
    line: list[str]
    number: int
    played: str
    better: str
    reply: str
    taps: list[str]
    preview: list[str]
    is_mistake: bool
    text: str


class Review(TypedDict):
    moves: list[Verdict]
    turning_point: int | None
    chances: list[list[float]]
    exact: list[bool]
    luck: list[float]
    mistakes: list[float]
    rough: bool
    summary: list[str]
