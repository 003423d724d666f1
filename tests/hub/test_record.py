import pytest

from kaboard import KaboardError, load_game
from kaboard.records.record import BadRecord, replay_record, write_record
from kaboard.records.text import decode
from tests.support.examples import EXAMPLES

CLEAN = "game: boomboom\noptions: size=4\nplayers: zoë bob\n\nb3 d2 a3 d4\nb1 d4 b1\n"


def replay(text, encoding="utf-8"):
    return replay_record(decode(text.encode(encoding)).text, load_game)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_record_reads_the_same_however_it_was_saved(encoding, line_end):
    saved = replay(CLEAN.replace("\n", line_end), encoding)
    assert saved.history.position == replay(CLEAN).history.position
    assert (saved.headers["players"], saved.result.winners) == ("zoë bob", (0,))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper(),
        "game: boomboom\noptions: size=4\n1.b3, d2; 2.a3, d4; 3.b1 3...d4 4.b1",
        "\n\n  Game :  Boom-Boom \t\n\noptions:size = 4\nb3 d2 a3 d4 b1 d4 b1",
        "# a note\ngame: boomboom # ours\noptions: size=4\n1. b3 d2 #ha\n2. a3 d4 3. b1 d4 4... b1",
        CLEAN.replace("d4 b1\n", "boom d4 explode b1\n").replace(" ", "\u00a0"),
    ],
)
def test_a_record_reads_the_same_however_it_was_typed(text):
    assert replay(text).history.position == replay(CLEAN).history.position


def test_unknown_headers_are_kept_and_the_first_move_ends_them():
    read = replay("game: detonator\nvenue: the library\ndeal:snrncnnrknrcroncnrbnnrsnn\nroll:1,4")
    assert read.headers == {"game": "detonator", "venue": "the library"}
    assert (read.history.ply, read.result) == (2, None)


@pytest.mark.parametrize("value", ["room #3", "#1 #2", "C# or \\#3 or \\\\#", "a \\ b", "x: y"])
def test_a_header_is_read_as_it_was_written(value):
    assert replay(write_record("boomboom", {}, ["d4"], {"note": value})).headers["note"] == value


def test_a_header_cannot_be_written_so_as_to_add_a_line():
    read = replay(write_record("boomboom", {}, [], {"note": "hi\nd4\x1b"}))
    assert (read.headers["note"], read.history.ply) == ("hi d4?", 0)


def test_a_comment_ends_a_header_and_a_repeated_header_is_joined():
    assert replay("game: boomboom\nnote: room #3\nnote:\nNOTE: C#").headers["note"] == "room C#"


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("1. d4", ["1.", "d4"]),
        ("vs Женя", ["vs", "Женя"]),
        ("Mary Ann, bob", ["Mary Ann", "bob"]),
        ("Mary Ann VS. bob", ["Mary Ann", "bob"]),
        ("\\#1 \x1b[2J", ["#1", "?[2J"]),
        ("x" * 1000 + " ?", ["x" * 40, "?"]),
        ("Mary Ann bob", ["seat 0", "seat 1"]),
        ("ann,", ["seat 0", "seat 1"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_odd_names_are_kept_where_each_seat_has_one(header, names):
    assert replay(f"game: boomboom\nplayers: {header}\nd4").players == names


@pytest.mark.parametrize(
    ("header", "winners"),
    [
        ("resign winners=1 ann resigned.", (1,)),
        ("time winners=none", ()),
        ("rain stopped it", None),
        ("rules winners=1 x has no move left.", None),
    ],
)
def test_the_result_header_holds_an_ending_that_the_moves_do_not_show(header, winners):
    result = replay(f"game: boomboom\nresult: {header}\nd4").result
    assert (result and result.winners) == winners


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "names the game"),
        ("game: chequers", "no game called"),
        ("game: boomboom\ngame: detonator", "line 2: a second"),
        ("game: boomboom\noptions: size=3", "4 to 19"),
        ("game: boomboom\noptions: size=5 size=6", "twice"),
        ("game: boomboom\nrules: 7", "version 7"),
        ("game: boomboom\nresult: time winners=2", "2 seats"),
        ("game: boomboom\r\n\r\nd4\r\ne5", "line 4: move 2, e5, is illegal: e5 touches x's piece"),
        ("game: boomboom\n\x1b[2J", r"move 1, \?\[2J"),
        (CLEAN + "a1", "line 7: .* already over"),
        pytest.param("#" * 2_000_000, "at most 1024 KiB", id="huge"),
    ],
)
def test_a_bad_record_names_its_fault(text, words):
    with pytest.raises(KaboardError, match=words):
        replay(text)


WON_BY_X = "game: boomboom\noptions: size=4\nresult: {}\n\nb3 d2 a3 d4 b1 d4 b1"


def test_a_record_whose_moves_now_end_otherwise_is_refused():
    assert replay(WON_BY_X.format("rules winners=0 Any words.")).doubt == ""
    with pytest.raises(BadRecord, match=r"diverged: the record has winners=1, .* in winners=0"):
        replay(WON_BY_X.format("rules winners=1"))


def test_so_is_one_whose_scores_have_changed():
    record = "game: boxes\noptions: size=2\nresult: rules winners=0\nscores: {}\n\n"
    record += "b1 d1 a2 e2 a4 e4 b5 d5 b3 d3 c2 c4"
    assert replay_record(record.format("4 0"), EXAMPLES.get).result.scores == (4, 0)
    with pytest.raises(BadRecord, match="has the scores 8 0, but its moves now end in 4 0"):
        replay_record(record.format("8 0"), EXAMPLES.get)


def test_an_ending_that_the_moves_do_not_bear_out_is_doubted():
    assert "other winners" in replay(WON_BY_X.format("resign winners=1")).doubt
    assert "don't reach" in replay(WON_BY_X.format("rules winners=0").removesuffix("b1")).doubt
