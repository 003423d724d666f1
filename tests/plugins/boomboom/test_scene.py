from hypothesis import given

from kaboard.records.history import History
from tests.plugins.boomboom.support import GAME, from_rows, positions, seeded

NAMES = ["ann", "bob"]
EXAMPLE = from_rows("...o.", ".x..o", ".....", ".....", "o....")


def highlighted(scene, kind):
    return [cell.name for row in scene.grid.cells for cell in row if cell.highlight == kind]


def test_the_first_scene_says_what_to_type_and_tells_no_story():
    scene = History(GAME.start()).scene(0, NAMES)
    assert scene.advice == "Type a square, such as d4 to place a piece."
    assert (scene.story, scene.waves) == ("", [])
    assert [(item.label, item.value) for item in scene.legend] == [("x", "ann"), ("o", "bob")]


def test_a_placement_is_marked_and_told():
    scene = History(GAME.start()).play("d4").play("g7").scene(0, NAMES)
    assert scene.story == "bob placed a piece on g7."
    assert (highlighted(scene, "last"), highlighted(scene, "changed")) == (["g7"], [])
    assert scene.advice.endswith("or d4 to explode yours.")


def test_an_explosion_ripples_outward():
    scene = History(EXAMPLE).play("b2").scene(None, NAMES)
    ring = ["a1", "b1", "c1", "a2", "c2", "a3", "b3", "c3"]
    assert scene.story == "ann exploded b2 and flipped 2 pieces."
    assert scene.waves == [["b2"], ring, ["d1"], ["e2"]]
    assert highlighted(scene, "last") == ["b2"]
    assert set(highlighted(scene, "changed")) == {*ring, "d1", "e2"}


def test_an_explosion_that_flips_nothing_counts_what_it_filled():
    scene = History(from_rows("xx..", "x...", "....", "...o")).play("a1").scene(1, NAMES)
    assert scene.story == "ann exploded a1 and filled 1 square."


def test_the_panel_counts_each_players_moves():
    (panel,) = History(GAME.start(size=4)).play("a1").scene(0, NAMES).panels
    assert [(item.label, item.value) for item in panel.items] == [("ann", "16"), ("bob", "12")]


def test_only_the_seat_to_move_has_choices():
    for seat in (1, None):
        scene = History(EXAMPLE).scene(seat, NAMES)
        assert (scene.choices, scene.advice) == ((), "")


@seeded
@given(positions(range(4, 10)))
def test_previews_and_waves_hold_just_the_cells_that_change(position):
    def texts(scene):
        return {cell.name: cell.text for row in scene.grid.cells for cell in row}

    scene = History(position).scene(position.seat, NAMES)
    assert [choice.move for choice in scene.choices] == position.legal()
    before = texts(scene)
    for choice in scene.choices:
        next_scene = History(position).play(choice.move).scene(None, NAMES)
        changed = [name for name, text in texts(next_scene).items() if text != before[name]]
        assert sorted(choice.preview) == sorted(changed)
        rippled = [name for wave in next_scene.waves for name in wave]
        assert sorted(rippled) == sorted({choice.move, *changed})


def test_only_an_explosion_has_a_sound_of_its_own():
    assert list(History(EXAMPLE).play("b2").scene(None, NAMES).sounds) == ["explosion"]
    assert not History(EXAMPLE).play("c4").scene(None, NAMES).sounds


def test_the_guides_pictures_show_what_its_words_say():
    topics = {topic.title: topic for topic in GAME.guide({"size": 8, "swap": "off"})}
    before, after = (
        {cell.name for row in grid.cells for cell in row if cell.text == "o"}
        for grid in topics["Flip their pieces"].grids
    )
    assert (before, after) == ({"d1", "e2", "e5"}, {"e5"})
    assert "Swap" not in topics
    assert GAME.guide({"size": 8, "swap": "on"})[-1].title == "Swap"
