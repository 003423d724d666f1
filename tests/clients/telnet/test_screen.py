"""One screen and the line editor, as a terminal emulator shows them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kaboard_telnet.drawing import scene
from kaboard_telnet.drawing.board import LOW_SECONDS
from kaboard_telnet.terminal.editor import KeyReader
from kaboard_telnet.terminal.screen import WAVE_SECONDS
from tests.clients.telnet.people import Person
from tests.clients.telnet.screens import AtScreen
from tests.support.window import DOWN, LEFT, PAGE_UP, RIGHT, UP


def game(local_hub, terms="boomboom size=4", **terminal):
    ann = AtScreen(local_hub, "ann", f"new {terms}", **terminal)
    bob = Person(local_hub, "bob", "join 1")
    ann.look()
    return ann, bob


@pytest.mark.parametrize("moves_cursor", [True, False])
def test_news_leaves_the_line_as_it_was(local_hub, moves_cursor):
    ann, bob = game(local_hub, moves_cursor=moves_cursor)
    ann.press(f"say helo{LEFT}")
    bob.type("say good luck")
    assert "<bob> good luck" in ann.look().splitlines()
    assert ann.press("l") == "> say hello"
    ann.press("\r")
    assert "<ann> hello" in bob.look()
    assert ("\x1b" in ann.window.output) == moves_cursor


def test_the_board_stays_put_under_moves_and_a_flood_of_chat(local_hub):
    ann, bob = game(local_hub)
    for number in range(25):
        bob.type(f"say line {number}")
    ann.type("a1")
    bob.type("d4")
    text = ann.look()
    assert re.match(r" +a +b +c +d.*\n1 +x +\.", text) and text.count("a  b  c  d") == 1
    assert "<bob> line 24" in text and "Your turn, ann" in text
    ann.press(PAGE_UP * 2)
    assert "<bob> line 0" in ann.window.text


EDITS = {
    "insert": (f"ac{LEFT}b", "abc", 2),
    "home and end": ("bc\x01a\x05d", "abcd", 4),
    "delete": (f"abc{LEFT}{LEFT}\x1b[3~{RIGHT}", "ac", 2),
    "a word": ("say one two\x17", "say one", 8),
    "to the start": (f"abc{LEFT}\x15", "c", 0),
    "Ctrl-C": ("abc\x03x", "x", 1),
    "wide letters": (f"日本語{LEFT}\x7f", "日語", 2),
    "an accent": (f"ae\u0301b{LEFT}{LEFT}x", "axéb", 2),
    "erasing an accented letter": ("ae\u0301\x7f", "a", 1),
    "unknown keys": ("a\x1b[15~\x1bOP\x00\x1b", "a", 1),
}


@pytest.mark.parametrize("moves_cursor", [True, False])
@pytest.mark.parametrize(("keys", "line", "column"), EDITS.values(), ids=EDITS)
def test_editing(local_hub, keys, line, column, moves_cursor):
    ann = AtScreen(local_hub, "ann", moves_cursor=moves_cursor)
    for key in re.findall(r"\x1b[\[O][0-9]*.|.", keys):
        ann.press(key)
    assert (ann.window.typing, ann.window.screen.cursor.x) == (f"> {line}", 2 + column)


@settings(max_examples=100)
@given(st.lists(st.sampled_from([UP, "\x1b[3~", "\r\n", "\r", "é", "日", "\x7f"])), st.data())
def test_keys_are_the_same_wherever_the_bytes_are_split(keys, data):
    typed = "".join(keys).encode()
    split, reader = data.draw(st.integers(0, len(typed))), KeyReader()

    def spelled(presses):
        return "".join(press.text or f"<{press.name}>" for press in presses)

    parts = reader.feed(typed[:split]) + reader.feed(typed[split:])
    assert spelled(parts) == spelled(KeyReader().feed(typed))


def test_a_long_line_scrolls_sideways_and_one_too_long_is_refused_whole(local_hub):
    ann, bob = game(local_hub)
    assert ann.press("say " + "日本" * 60 + "!").endswith("日本!")
    assert ann.window.screen.cursor.y == 23 and "a  b  c  d" in ann.window.rows[0]
    assert ann.press("\x01").startswith("> say 日本")
    bob.look()
    assert "too long" in ann.type("x" * 3000) and bob.look() == ""


def test_history_keeps_commands_and_the_draft(local_hub):
    ann = AtScreen(local_hub, "ann", "who", "tables")
    assert ann.press(f"ga{UP}") == "> tables"
    assert ann.press(UP * 3) == "> who"
    assert ann.press(DOWN * 2) == "> ga"


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("oppo\t", "opponents"),
        ("new det\tpla\t4", "new detonator players=4"),
        ("new boomboom vs B\t", "new boomboom vs bob"),
        ("ignore \t", "ignore bob"),
        ("help rem\tx", "help rematch x"),
        ("move en\t", "move end"),
        ("zz\t", "zz"),
    ],
)
def test_tab_completes(local_hub, keys, line):
    ann, _ = game(local_hub, "detonator")
    assert ann.press(keys) == f"> {line}"


def test_tab_lists_the_choices_when_it_cannot_choose(local_hub):
    ann, _ = game(local_hub)
    assert ann.press("a\t") == "> a"
    assert "a1  a2  a3  a4  accept" in ann.window.text


def test_clocks_tick_beside_the_board_and_a_tick_writes_one_row(local_hub):
    ann, _ = game(local_hub, "boomboom 1+0")
    assert re.search(r"a  b.*> ann \(x\) +1:00\n1 .* bob \(o\) +1:00", ann.look())
    before = len(ann.window.output)
    assert re.search(r"ann \(x\) +0:59\n.*bob \(o\) +1:00", ann.look(after_seconds=1.01))
    assert len(ann.window.output) - before < 120


def test_with_no_clock_running_no_timer_is_left(local_hub):
    ann, _ = game(local_hub)
    assert ann.clock.getDelayedCalls() == []
    timed = AtScreen(local_hub, "cy", "new boomboom 1+0 vs me", "quit")
    assert timed.clock.getDelayedCalls() == []


def test_the_bell_marks_a_turn_and_a_low_clock(local_hub):
    ann, bob = game(local_hub, "boomboom size=4 1+0")
    assert ann.window.output.count("\a") == 1
    ann.type("a1")
    assert ann.window.output.count("\a") == 1
    bob.type("d4")
    ann.look()
    assert f"{LOW_SECONDS} seconds left" in ann.look(after_seconds=60 - LOW_SECONDS)
    assert ann.window.output.count("\a") == 3
    ann.type("bell off", "a3")
    bob.type("d2")
    assert "Your turn" in ann.look() and ann.window.output.count("\a") == 3


def test_plain_lines_warn_of_a_low_clock_in_words_alone(local_hub):
    ann, bob = game(local_hub, "boomboom 1+0")
    ann.type("a1")
    bob.look()
    bob.clock.advance(60 - LOW_SECONDS)
    assert bob.look() == f"\nYou have {LOW_SECONDS} seconds left.\n> "


def test_an_explosion_spreads_in_waves(local_hub):
    ann = AtScreen(local_hub, "ann", "new boomboom size=5 vs me", "b2", "d1", "a5", "e2")

    def top_rows(after_seconds):
        rows = ann.look(after_seconds).splitlines()[1:3]
        return " ".join(re.sub(r"[^xo*.]", "", row[:17]) for row in rows)

    ann.type("b2")
    seen = [top_rows(0), *(top_rows(WAVE_SECONDS) for _ in range(6))]
    stages = list(dict.fromkeys(seen))
    assert stages[-3:] == ["xxx*. xxx.o", "xxxx. xxx.*", "xxxx. xxx.x"]


@pytest.mark.parametrize("terms", ["boomboom size=19", "detonator", "detonator players=4 vs me me"])
def test_the_largest_boards_fit_80_by_24_with_clocks_and_long_names(local_hub, terms):
    ann = AtScreen(local_hub, "m" * 20, f"new {terms} 5+3 vs me", "")
    assert ann.terminal.shows_screen and "Your turn" in ann.window.text
    assert ann.window.rows[0].endswith("5:00") and ann.window.screen.cursor.y == 23


def test_a_board_that_is_too_large_comes_as_plain_lines_until_it_fits(local_hub):
    ann = AtScreen(local_hub, "ann", "new boomboom size=19 vs me", size=(80, 16))
    assert not ann.terminal.shows_screen and "19  .  ." in ann.window.text
    assert ann.resize(100, 40).startswith("    a  b") and ann.window.screen.cursor.y == 39
    assert "too small" in ann.resize(30, 40)


def test_a_long_answer_covers_the_board_until_enter_and_comes_a_page_at_a_time(local_hub):
    ann, _ = game(local_hub, "detonator 5+3", size=(80, 22))
    text = ann.type("rules")
    assert "Catch the other side" in text and "Enter shows more" in text and "5:00" in text
    assert "Type back" in ann.type("")
    assert ann.type("").count("|_________|") > 10


def test_an_answer_goes_with_the_next_line_but_chat_stays(local_hub):
    ann, bob = game(local_hub)
    bob.type("say hello")
    assert "Sorry" in ann.type("z9")
    text = ann.type("a1")
    assert "Sorry" not in text and "<bob> hello" in text


def test_lessons_and_replays_take_the_boards_place(local_hub):
    ann = AtScreen(local_hub, "ann", "new boomboom size=4 vs me", "a1", "d4", "replay")
    assert "step 0 of 2" in ann.look() and "Your turn" not in ann.look()
    assert "Your turn" in ann.type("who")
    assert "Lesson 1" in ann.type("learn")
    assert "a  b" not in ann.type("leave")


def test_screen_off_gives_lines_and_no_mode_of_the_terminal_is_ever_set(local_hub):
    ann, _ = game(local_hub)
    ann.type("colour off", "screen off")
    before = len(ann.window.output)
    assert "placed a piece" in ann.type("a1") and "\x1b" not in ann.window.output[before:]
    assert ann.type("screen on").startswith("   a  b")
    ann.type("quit")
    assert set(re.findall(r"\x1b\[[0-9;]*(.)", ann.window.output)) == {"H", "K", "m"}
    assert ann.window.rows[-2:] == ["Goodbye!", ""]


def test_the_screen_is_refused_where_it_cannot_work(local_hub):
    assert "Sorry" in Person(local_hub, "ann").type("screen on")


def test_watchers_share_one_drawing(local_hub, monkeypatch):
    ann, _ = game(local_hub)
    watchers = [Person(local_hub, f"w{number}", "watch 1") for number in range(5)]
    watchers += [AtScreen(local_hub, f"s{number}", "watch 1") for number in range(5)]
    drawn, draw_grid = [], scene.draw_grid
    monkeypatch.setattr(scene, "draw_grid", lambda *given: drawn.append(1) or draw_grid(*given))
    ann.type("a1")
    assert all("placed a piece on a1" in watcher.look() for watcher in watchers)
    assert len(drawn) <= 5  # three for the players, one as lines and one for screens


@pytest.mark.parametrize("kind", [Person, AtScreen])
def test_a_shared_keyboard_is_passed_on_before_the_next_hand_is_shown(local_hub, kind):
    ann = kind(local_hub, "ann", "new duel vs me")
    first, *rest = re.findall(r"\w+", ann.type("moves").partition("You can play:")[2])
    covered = ann.type(first)
    assert "Pass the keyboard to ann 2" in covered and not any(card in covered for card in rest)
    shown = ann.type("")
    hand = re.findall(r"\w+", ann.type("moves").partition("You can play:")[2])
    assert hand and all(card in shown and card not in covered for card in hand)


def test_news_goes_once_it_is_old(local_hub):
    ann, _ = game(local_hub)
    assert "bob has joined" in ann.type("who")
    assert "bob has joined" not in ann.type("a1")


@pytest.mark.parametrize(("size", "rows"), [((80, 24), 1), ((100, 30), 2), ((120, 40), 3)])
def test_the_board_grows_with_the_window(local_hub, size, rows):
    ann = AtScreen(local_hub, "ann", "new boomboom 5+3 vs me", "h8", size=size)
    labels = [number for number, row in enumerate(ann.window.rows) if re.match(r"[18] ", row)]
    assert labels[1] - labels[0] == 7 * rows
    assert ann.window.rows[labels[1]].index("x") == ann.window.rows[0].index("h")


def test_partners_clocks_share_a_colour(local_hub):
    ann = AtScreen(local_hub, "ann", "new detonator players=4 5+3 vs me me me")
    column, cells = ann.window.rows[0].index("ann"), ann.window.screen.buffer
    first, second, third, fourth = (cells[row][column].fg for row in range(4))
    assert first == third != second == fourth


def test_the_host_can_silence_the_bell(local_hub):
    ann, bob = game(local_hub)
    local_hub.admin("sound", mode="off")
    ann.type("a1")
    bob.type("d4")
    assert "Your turn" in ann.look() and ann.window.output.count("\a") == 1


def test_a_guest_can_always_find_the_resume_code(local_hub):
    ann, _ = game(local_hub)
    history = "".join(cell.data for row in ann.window.screen.history.top for cell in row.values())
    (code,) = re.findall(r"resume code is (\w+)", history)
    assert code not in ann.look() and code in ann.type("whoami")
    assert code not in ann.type("a1") and code in ann.type("quit")
