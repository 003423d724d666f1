import re
import subprocess
import sys
from dataclasses import asdict
from random import Random

import pytest
from wcwidth import width

import kaboard
from kaboard.api import ABSENT, Card, Cell, Choice, Grid, Hand, Item, Mark, Panel, Scene
from kaboard.records.history import History
from kaboard_telnet.drawing import draw_scene
from kaboard_telnet.drawing.table import draw_table

CLEAR_SCREEN = "\x1b[2J\r\n"


def drawn(colour=False, **fields):
    return draw_scene(asdict(Scene(**fields)), colour)


def box(cell):
    return [line[2:11] for line in drawn(grid=Grid("a", "1", [[cell]], large=True))[1:4]]


def test_a_small_grid_has_coordinates_and_marks_what_changed():
    cells = [
        [Cell("a9", "x", highlight="last"), Cell("b9")],
        [Cell("a10", "x", highlight="changed"), Cell("b10", "o")],
    ]
    lines = drawn(grid=Grid("ab", ["9", "10"], cells), story="ann moved.", warning="Look out.")
    assert lines == [
        "    a  b     [ ] last move",
        " 9 [x] .     ( ) changed",
        "10 (x) o",
        "ann moved.",
        "!! Look out.",
    ]


def test_marks_stand_at_their_nine_spots():
    spots = ["nw", "n", "ne", "w", "c", "e", "sw", "s", "se"]
    marks = [Mark(str(number), "", spot) for number, spot in enumerate(spots, start=1)]
    assert box(Cell("a1", marks=marks)) == ["1   2   3", "4   5   6", "7___8___9"]


def test_a_caption_marks_and_danger_cover_none_of_each_other():
    marks = [Mark(text, "", spot) for text, spot in zip("^12x", ["n", "c", "c", "se"], strict=True)]
    cell = Cell("a1", "ROCK", marks=marks, highlight="danger")
    assert box(cell) == ["ROCK^    ", "    12   ", "______x!!"]


def test_too_many_marks_leave_the_box_its_size():
    assert box(Cell("a1", marks=[Mark("m", "")] * 12))[1] == "m" * 9


@pytest.mark.parametrize("large", [False, True])
def test_wide_and_combining_characters_keep_the_columns_straight(large):
    cells = [[Cell("", text), Cell("", "#")] for text in ("王", "e\u0301", "k", "🎲")]
    lines = drawn(grid=Grid("ab", "1234", cells, large=large))
    starts = [width(line.partition("#")[0]) for line in lines if "#" in line]
    assert starts == [starts[0]] * 4


def test_a_scene_needs_no_grid():
    panels = [Panel("Hand", [Item("You", "K")]), Panel("", [Item("Pot", "2")])]
    assert drawn(panels=panels, story="bob bet.") == ["Hand", "You: K", "", "Pot: 2", "bob bet."]


@pytest.mark.parametrize("large", [False, True])
def test_no_text_of_a_plugin_can_move_the_cursor(large):
    bad = CLEAR_SCREEN
    lines = drawn(
        grid=Grid([bad], [bad], [[Cell(bad, bad, marks=[Mark(bad, bad)])]], large=large),
        panels=[Panel(bad, [Item(bad, bad)])],
        legend=[Item(bad, bad)],
        story=bad,
        warning=bad,
    )
    assert "".join(lines).isprintable()


def states(name, options, names, clocks):
    """What the mover is sent at each moment of a random game."""
    rng = Random(1)
    history = History(kaboard.load_game(name).start(**options)).play_chance(rng)
    while (seat := history.position.to_move) is not None and history.ply < 120:
        legal = history.position.legal()
        yield {
            "table": 100,
            "status": "playing",
            "players": [{"name": name, "connected": True} for name in names],
            "seat": seat,
            "to_move": seat,
            "legal": legal,
            "clocks": [600_000] * len(names) if clocks else None,
            "result": None,
            "scene": asdict(history.scene(seat, names)),
        }
        for _ in range(3):
            if history.position.to_move is not None:
                history = history.play(rng.choice(history.position.legal())).play_chance(rng)


@pytest.mark.parametrize(
    ("game", "options", "names"),
    [
        ("boomboom", {"size": 19}, ["a" * 20, "王" * 8]),
        ("boomboom", {"size": 4}, ["王" * 20, "b" * 20]),
        ("detonator", {"start_bombs": 5, "start_spikes": 2}, ["Alexandria", "Maximilian"]),
        ("detonator", {"players": 4, "start_bombs": 2}, ["ann", "bob", "Catherine", "Женя"]),
    ],
)
@pytest.mark.parametrize("clocks", [False, True])
def test_screens_fit_80_by_24_with_the_prompt(game, options, names, clocks):
    for state in states(game, options, names, clocks):
        lines = draw_table(state, colour=False)
        assert len(lines) <= 23, "\n".join(lines)
        assert max(map(width, lines)) < 80
        assert "Your turn" in " ".join(lines)
        assert ("10:00" in "".join(lines)) == clocks


@pytest.mark.parametrize("game", ["boomboom", "detonator"])
def test_colour_changes_nothing_but_the_colour(game):
    *_, state = states(game, {}, ["ann", "bob"], clocks=True)
    coloured = "\n".join(draw_table(state, colour=True))
    assert "\x1b[" in coloured
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == "\n".join(draw_table(state, colour=False))


def test_drawing_loads_no_twisted():
    program = "import sys, kaboard_telnet.drawing; sys.exit('twisted' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def shaped(shape, rows, **fields):
    """In `rows`, a dot is an empty cell, a space an absent one, and a capital the last move."""

    def cell(name, sign):
        last = "last" if sign.isupper() else ""
        return ABSENT if sign == " " else Cell(name, sign.strip(".").lower(), highlight=last)

    columns, numbers = "abcde"[: len(rows[0])], "12345"[: len(rows)]
    cells = [
        [cell(columns[x] + numbers[y], s) for x, s in enumerate(r)] for y, r in enumerate(rows)
    ]
    lines = drawn(grid=Grid(columns, numbers, cells, shape=shape, **fields))
    return [line.removesuffix("[ ] last move").rstrip() for line in lines]


def test_hexagons_slant_and_absent_cells_are_left_out():
    assert shaped("hexagons", [" ..", ".X.", "o. "]) == [
        "  a b c",
        "1    . .",
        " 2  .[x].",
        "  3  o .",
    ]


def test_points_are_joined_by_their_lines():
    lines = [("a1", "c1"), ("a1", "a2"), ("b1", "a2"), ("a1", "b2"), ("c2", "b1")]
    assert shaped("points", ["..x", "..o"], lines=lines) == [
        "   a   b   c",
        "1  +---+---x",
        "   | X   \\",
        "2  +   +   o",
    ]


def test_edges_are_drawn_as_lines():
    assert shaped("edges", [".l...", "lxl..", ".l.L."]) == [
        "   a b c d e",
        "1  +---+ . +",
        "2  | x |   .",
        "3  +---+[-]+",
    ]


def test_cards_show_what_to_type_and_which_can_be_played():
    hands = [Hand("Table", [Card("2h", caption="bob"), Card()]), Hand("None", [])]
    hands.append(Hand("You", [Card("qh", "Q♥"), Card("ks", "K♠")]))
    lines = drawn(hands=hands, choices=[Choice("qh", ["qh"])])
    assert lines == ["Table:  2h (bob)  ##", "You:  [qh=Q♥]  ks=K♠"]
