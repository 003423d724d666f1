"""PGN, SGF and othello's transcripts."""

import json
from random import Random

import pytest

from kaboard import load_game
from kaboard.records.formats import read_game, write_game
from kaboard.records.history import History
from kaboard.records.record import BadRecord
from kaboard.registry import installed
from kaboard_cli.main import main
from tests.clients.kit.tools import code_blocks, need_extra
from tests.plugins.openspiel.support import CLUB_GO, INVADED, NAMES, after, replayed

need_extra("openspiel", "pyspiel")

PGN = """\
[Event "Club \\"night\\" [1]"]
[Date "2031.04.??"]
[White "Réti, Ann"]
[Black "Bob"]
[Result "0-1"]

% a line for some program 1-0
{An opening (of sorts); [%clk 0:05:00]
game: none
[Event "not a tag"]}

1.e4 $1 a6?! (1... e5 2. Nf3 (2. f4 {)} 1-0) --) 2. e5 +- d5 ; 2... f5 {
3. exd6 e.p. N (=) 3… Nf6 ∞ 4 Nf3 4. ... Qxd6 5. Be2 e5 6. 0-0 0-1
"""
MOVES = ("e4", "a6", "e5", "d5", "exd6", "Nf6", "Nf3", "Qxd6", "Be2", "e5", "O-O")
SGF = """\
(;GM[1]FF[4]SZ[9]KM[6.50]HA[0]PB[Ann]PW[Bob]RE[W+Resign]C[a \\] and a ) and ;B[aa\\]]
;B[ai]C[good];W[ia]TE[1]
(;B[];W[ee](;B[tt])(;B[cc]))
(;B[bb];W[cc]))
"""


def read(text, number=1, encoding="utf-8"):
    return read_game(text.encode(encoding), installed(), number)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_pgn_is_read_as_it_comes(encoding, line_end):
    replay = read(PGN.replace("\n", line_end), encoding=encoding)
    assert (replay.history.moves(), replay.result.winners) == (MOVES, (1,))
    assert (replay.players, replay.more) == (["Réti, Ann", "Bob"], False)
    assert (replay.headers["event"], replay.headers["date"]) == ('Club "night" [1]', "2031-04")


def test_sgf_is_read_as_it_comes():
    replay = read(f"From: a friend\n\n{SGF}")
    assert replay.history.moves() == ("a1", "j9", "pass", "e5", "pass")
    assert (replay.options["komi"], replay.players) == ("6.5", ["Ann", "Bob"])
    assert (replay.result.winners, replay.reason) == ((1,), "resign")


@pytest.mark.parametrize(
    ("template", "name", "encoding"),
    [
        ('[White "{}"] 1. e4 e5', "Müller", "cp1252"),
        ('[White "{}"] 1. e4 e5', "Петрова, Анастасия", "cp1251"),
        ("(;CA[Shift_JIS]PB[{}];B[aa];W[bb])", "評能表", "shift_jis"),
        ("(;CA[gb2312]PB[{}];B[aa];W[bb])", "王喆", "gbk"),
        ("(;CA[gb2312]PB[{}];B[aa];W[bb])", "王喆", "utf-8"),
        ("(;CA[nonsense]PB[{}];B[aa];W[bb])", "Müller", "cp1252"),
        ("(;PB[{}]C[これは先生と打った対局の記録です。可能];B[aa];W[bb])", "山田", "shift_jis"),
    ],
)
def test_older_character_sets(template, name, encoding):
    replay = read(template.format(name), encoding=encoding)
    assert (replay.players[0], replay.history.ply) == (name, 2)


@pytest.mark.parametrize(
    ("text", "firsts"),
    [
        ('[Variant "Atomic"]\n1. e4 *\n\nRound two\n[Event "b"]\n1. d4\n[Event "c"] c4', "d4 c4"),
        ("1. e4 1-0 {nice} 1. d4 0-1\n1. c4 1/2-1/2", "d4 c4"),
        ("(;HA[2];W[aa]) and then (;C[(;B[cc\\])];B[as])\n(;B[bs])", "a1 b1"),
        ("f5d6c3\nd3c4\n\nD3C3C4\nd3c5f6\n", "d3 d3"),
    ],
)
def test_a_file_may_hold_several_games(text, firsts):
    second, third = read(text, 2), read(text, 3)
    assert [second.history.moves()[0], third.history.moves()[0]] == firsts.split()
    assert (second.more, third.more) == (True, False)
    with pytest.raises(BadRecord, match="there is no game 5: the file has 3"):
        read(text, 5)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('[Variant "Crazyhouse"] 1. e4', "the variant Crazyhouse"),
        ('[FEN "8/8/8/8/8/8/k7/7K w - - 0 1"] *', "already over in that FEN"),
        ("1. e4 -- 2. d4", "null move"),
        ("1. e4 {e5 2. d4", "comment is opened with { and never closed"),
        ("1. e4 (1. d4 e5", "never closed"),
        ("1. e4 e5) 2. d4", "closes no variation"),
        ('[Event "a"]\n[White Ann]\n1. e4', r"not \[White Ann\]"),
        ('[Result "1-0"] 1. e4 0-1', "says 1-0, but the moves end with 0-1"),
        ("1. f3 e5 2. g4 Qh4 1-0", "not the one that its moves end in"),
        ("1. e4 e5 2. Ke3 * 1. d4 *", "game 1: move 3, Ke3, is illegal"),
        (f"1. {'Nf3 Nf6 Ng1 Ng8 ' * 2} e5 1-0", "move 9, e5, is illegal: none of your pieces"),
        ("(;HA[14];W[cc])", "handicap of 14 stones, but doesn't place them"),
        ("(;B[aa];AB[dd];W[cc])", "adds or removes stones after move 1"),
        ("(;SZ[9]AB[aa:zz])", "set-up stone.*off the board"),
        ("(;B[aa] 2. ;W[bb])", "2. outside any property"),
        ('[FEN "6k1/8/6K1/8/8/8/8/R7 w Aa -"] 1. Ra8', "not 'w Aa -'"),
        ("(;GM[11]SZ[11])", "not go"),
        ("(;SZ[21])", "21x21"),
        ("(;SZ[9:13])", "9x13"),
        ("(;KM[much])", "komi must be a number"),
        ("(;SZ[9];B[jj])", "off the board"),
        ("(;B[aa];W[aa])", "a19 is taken"),
        ("(;B[aa];W[b", "cut short"),
        ("f5d6c3a1", "move 4, a1, is illegal"),
    ],
)
def test_what_cant_be_played_is_refused_by_name(text, reason):
    with pytest.raises(BadRecord, match=reason):
        read(text)


@pytest.mark.parametrize("komi", ["7.5", "7,5", " 7.50", "3.75", "375", "750"])
def test_komi_as_servers_write_it(komi):
    assert read(f"(;KM[{komi}])").options["komi"] == "7.5"


def test_a_name_may_hold_the_word_that_parts_names():
    assert read('[White "Ann vs all, again"] *').players == ["Ann v all, again", "Black"]


def test_a_count_with_dead_stones_is_the_files():
    replay = read("(;SZ[5]KM[0.5]RE[B+4.5];B[cc];W[aa];B[];W[];B[bb];W[];B[])")
    assert replay.history.moves() == ("c3", "a5", "pass", "pass", "b4", "pass", "pass")
    assert replay.result.winners == (0,)


SHUFFLING = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8"
ROOK_MATES = '[SetUp "1"] [FEN "6k1/8/6K1/8/8/8/8/R7 w - - {} 70"]'


@pytest.mark.parametrize(
    ("text", "plies", "winners"),
    [
        (f"{ROOK_MATES.format(0)} 70. Ra8# 1-0", 1, (0,)),
        (f"{ROOK_MATES.format(99)} 70. Ra2 Kh8 71. Ra8# 1-0", 3, (0,)),
        (f"{SHUFFLING} 5. e4 e5 0-1", 10, (1,)),
        (f"{SHUFFLING} 1-0", 8, (0,)),
        (f"{SHUFFLING} 1/2-1/2", 8, ()),
        (f"{SHUFFLING} *", 8, None),
        ("1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. O-O De7", 8, None),
        ("1. e4 e5 2. Cf3 Cc6 3. Fc4 Re7", 6, None),
        ("(;SZ[9]HA[2]AB[gc][cg]RE[W+0.5];W[ee];B[cc])", 2, (1,)),
        ("(;SZ[9]HA[2];B[aa];B[bb];W[ee])", 1, None),
        ("(;SZ[9]AB[aa:cb]AW[ee];AE[cb]PL[W];W[cb];B[ff])", 2, None),
        ("(;SZ[9]RE[W+2];B[ee];W[aa];W[bb])", 4, (1,)),
        ("(;SZ[9]KM[-1.5];B[ee];W[];B[])", 3, None),
        ("(;SZ[9]RE[黑中盘胜];B[ee])", 1, (0,)),
        ("(;SZ[9]RE[White wins by resignation];B[ee])", 1, (1,)),
        ("(\nSZ[9]\n;B[ee]\n----\n;W[cc])", 2, None),
        ("(;SZ[5]RE[W+R];B[be];W[ad];B[cd];W[bd];B[de];W[ea];B[ae];W[ce];B[be];W[aa])", 10, (1,)),
        ('[Result "24-40"]\n1. f5 d6', 2, (1,)),
        ('[Result "*"]\n1. F5 D6', 2, None),
        ("f5 d6 c3 d3", 4, None),
        ('[Result "0-0"]\n1. e4 e5 0-0', 2, None),
        ('[FEN "6k1/8/6K1/5P2/8/8/8/R7  w - -"]\n1. Ra8 1-0', 1, (0,)),
        ('[FEN "6k1/8/6K1/4P3/8/8/8/R7 w"]\n1. e6 *', 1, None),
    ],
)
def test_a_clubs_game_opens_with_its_own_result_and_keeps_it(text, plies, winners):
    replay = read(text)
    assert (replay.history.ply, replay.result and replay.result.winners) == (plies, winners)
    own = ["record"] if replay.game.name == "othello" else ["record", replay.game.formats[0].name]
    for again in (read(write_game(replay, name)) for name in own):
        assert again.history.position == replay.history.position
        assert (again.result and again.result.winners) == winners


@pytest.mark.parametrize(
    ("text", "name", "kept", "not_invented"),
    [
        (
            '[Date "30/04/31"] [WhiteElo "1200"] [Clock "W/1:30"] [Note "#1"] [Result "+/-"] 1. e4',
            "pgn",
            '[Date "30/04/31"]|[WhiteElo "1200"]|[Clock "W/1:30"]|[Note "#1"]|[Result "+/-"]',
            "FEN",
        ),
        ('[FEN "6k1/8/6K1/8/8/8/8/R7 b - - 0 12"] Kh8 Ra8 1-0', "pgn", "12... Kh8 13. Ra8#", "*"),
        (
            "(;SZ[9]RU[Japanese]KM[375]RE[B+3.5]BR[3k]GC[a \\] b];B[ee];W[];B[])",
            "sgf",
            "RU[Japanese]|KM[375]|RE[B+3.5]|BR[3k]|GC[a \\] b]|;W[];B[]",
            "Chinese",
        ),
        ("game: go\nsgf: RU[AGA] RE[B+1] AW[aa]\nb2", "sgf", "RU[AGA]", "RE[|AW["),
        ('game: chess\npgn: [Result "+/-"]\nf3 e5 g4 Qh4', "pgn", '[Result "0-1"]', "+/-"),
        ("(;SZ[9]HA[2]AB[aa][bb];W[];B[])", "sgf", "HA[2]|AB[bb][aa]", "RE[|RU[|KM["),
    ],
)
def test_facts_survive_a_trip_through_a_record(text, name, kept, not_invented):
    written = write_game(read(write_game(read(text), "record")), name).replace("\n", "")
    assert [fact for fact in kept.split("|") if fact not in written] == []
    assert [fact for fact in not_invented.split("|") if fact in written] == []


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("(;SZ[9]RE[白负];B[ee])", "The result 白负 wasn't understood"),
        ('[Result "+/-"] 1. e4', "The result +/- wasn't understood"),
        ("(;B[aa];B[bb])", "taken to have passed"),
        ("(;HA[3];W[cc])", "they are on the star points"),
        ("1. e4 e5 2. Sf3", "read as German"),
        ("(;KM[375];B[aa])", "375 is taken to mean 7.5"),
    ],
)
def test_what_was_assumed_or_not_understood_is_said(text, warning):
    assert warning in " ".join(read(text).warnings)


def test_deep_nesting_is_no_trouble():
    assert read(f"1. e4 {'(' * 5000}{')' * 5000} e5").history.ply == 2
    assert read(f"(;B[aa]{'(;' * 5000}W[bb]{')' * 5001}").history.ply == 2


def othello_with_a_pass():
    rng = Random(0)
    while True:
        history = History(load_game("othello").start())
        while history.to_move is not None:
            history = history.play(rng.choice(history.position.legal()))
        if "pass" in history.moves():
            return history


@pytest.mark.parametrize(
    ("template", "separator"),
    [
        ("game: othello\n{}", ""),
        ("game: othello\n{}", " "),
        ("{}\n", ""),
        ('[Event "Open"]\n[Black "Ann"]\n[Result "{score}"]\n1. {} {score}', " "),
    ],
)
def test_othellos_forced_passes_may_be_left_out(template, separator):
    history = othello_with_a_pass()
    moves, score = (
        history.moves(),
        "-".join(str("".join(history.position.board).count(d)) for d in "xo"),
    )
    squares = separator.join(move.upper() for move in moves if move != "pass")
    assert read(template.format(squares, score=score)).history.moves() == moves


def test_a_forced_pass_is_explained():
    history = othello_with_a_pass()
    ply = history.moves().index("pass")
    due, passed = history.at(ply), history.at(ply + 1)
    assert due.scene(due.to_move, NAMES).warning == "You can trap nothing, and so must pass."
    assert passed.scene(None, NAMES).story.endswith("could trap nothing, and had to pass.")


@pytest.mark.parametrize(
    ("game", "options", "moves", "file_format", "part"),
    [
        ("chess", "", "f3 e5 g4 Qh4", "pgn", "1. f3 e5 2. g4 Qh4# {Black gave checkmate.} 0-1"),
        ("chess", "", "e4", "pgn", '[Result "*"]'),
        ("chess", "", "result: time winners=0 a} b\ne4", "pgn", '[Termination "time forfeit"]'),
        ("go", "", "e5 pass pass", "sgf", "RE[B+73.5]"),
        ("go", "size=19", "result: resign winners=1\na1", "sgf", "RE[W+R]"),
        ("go", "size=5", "b1 a2 c2 b2 d1 e5 a1 c1 b1", "sgf", "RE[0]"),
        ("othello", "", "f5 d6 c3", "transcript", "f5d6c3"),
        ("connect_four", "", "1 2", "record", "game: connect_four"),
    ],
)
def test_what_is_written_reads_back(game, options, moves, file_format, part):
    replay = replayed(game, f'players: a"]\\ Женя\n{moves}', options)
    text = write_game(replay, file_format)
    again = read(text)
    assert part in text
    assert again.history.moves() == replay.history.moves()
    assert (again.result and again.result.winners) == (replay.result and replay.result.winners)
    assert again.players == replay.players or file_format == "transcript"


def test_an_agreed_count_is_written_with_its_territory():
    text = write_game(replayed("go", f"{INVADED} a3 agree agree", CLUB_GO), "sgf")
    assert "RE[B+4.5]" in text
    assert "[ac]" in text.partition("TB")[2].partition("TW")[0]
    again = read(text)
    assert again.history.position.board == after("go", INVADED, CLUB_GO).position.board
    assert again.result.winners == (0,)


def test_replay_reads_and_converts(tmp_path, capsys):
    (file := tmp_path / "club.pgn").write_text("".join(code_blocks("openspiel.md", "pgn")))

    def replay(*flags):
        return main(["replay", str(file), *flags]), "".join(capsys.readouterr())

    assert replay()[1].endswith("The file has more games: --number 2 reads the next.\n")
    assert json.loads(replay("--json")[1])["winners"] == [0]
    assert json.loads(replay("--json", "--number", "2")[1])["winners"] == []
    assert read(replay("--to", "record")[1]).history.ply == 7
    assert replay("--to", "sgf") == (
        1,
        "kaboard: chess is written as record or pgn, not as 'sgf'\n",
    )
