"""A seat's winning chances over a game, as lines of text."""

from collections.abc import Sequence

_ROWS = 7
_WIDTH = 70
_LABELS = {0: "100%", _ROWS // 2: "50%", _ROWS - 1: "0%"}


def draw_chances(
    chances: Sequence[float], exact: Sequence[bool], turning_point: int | None
) -> list[str]:
    """Both lists are by ply from 0. A long game shows only as many plies as fit."""
    last = len(chances) - 1
    gap = max(1, min(3, _WIDTH // len(chances)))
    columns = min(len(chances), _WIDTH)
    plies = [round(column * last / max(columns - 1, 1)) for column in range(columns)]
    rows = [[" "] * columns for _ in range(_ROWS)]
    for column, ply in enumerate(plies):
        rows[round((1 - chances[ply]) * (_ROWS - 1))][column] = "#" if exact[ply] else "*"
    axis = ["-"] * columns
    if turning_point is not None:
        axis[min(range(columns), key=lambda column: abs(plies[column] - turning_point))] = "^"
    base = ("-" * (gap - 1)).join(axis)
    key = "* estimated   # proved" + "   ^ the turning point" * (turning_point is not None)
    return [
        *(
            f"{_LABELS.get(number, ''):>4} |{(' ' * (gap - 1)).join(row)}".rstrip()
            for number, row in enumerate(rows)
        ),
        f"     +{base}",
        f"      start{' end':>{max(len(base) - 5, 0)}}",
        f"      {key}",
    ]
