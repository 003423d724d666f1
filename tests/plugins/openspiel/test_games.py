from random import Random

import pytest

from kaboard import IllegalMove, Result, computer_move, load_game
from kaboard.computer.levels import move_from_view
from kaboard.records.record import BadRecord, replay_record
from tests.clients.kit.tools import code_blocks, need_extra
from tests.plugins.openspiel.support import KO, NAMES, after, cells

need_extra("openspiel", "pyspiel")

CAN_CASTLE = "e4 e5 Nf3 Nc6 Bc4 Bc5"
CAN_PROMOTE = "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6"
PAWN_OR_BISHOP = "d4 Nf6 Bd2 Ne4 a3 Nc3"


@pytest.mark.parametrize(
    ("before", "spellings", "move"),
    [
        ("", ["e4", "E4", "e2e4", "E2-E4", "e2 e4", "Pe4", "1.e4", "e4!?"], "e4"),
        ("", ["Nf3", "nf3", "NF3", "g1f3", "Ng1-f3", "Ngf3", "♘f3"], "Nf3"),
        ("", ["b4", "B4", "b2b4", "B2B4"], "b4"),
        ("e4 d5", ["exd5", "ed5", "EXD5", "e4xd5", "e4d5"], "exd5"),
        ("e4 d5", ["Bb5", "bb5", "Bb5+", "f1b5"], "Bb5+"),
        ("e4 a6 e5 d5", ["exd6", "exd6e.p.", "exd6 e.p.", "exd6 EP !", "e5×d6(ep)"], "exd6"),
        (
            CAN_CASTLE,
            ["O-O", "0-0", "o-o", "OO", "O–O", "0—0", "e1g1", "e1h1", "E1 H1", "Kg1"],
            "O-O",
        ),
        (CAN_PROMOTE, ["bxa8=Q", "ba8q", "b7a8Q", "bxa8(Q)"], "bxa8=Q"),
        (CAN_PROMOTE, ["b8=N", "b8n"], "b8=N"),
        (PAWN_OR_BISHOP, ["bxc3", "bc3"], "bxc3"),
        (PAWN_OR_BISHOP, ["Bxc3", "Bc3", "BC3"], "Bxc3"),
    ],
)
def test_chess_moves_are_read_as_people_write_them(before, spellings, move):
    assert {after("chess", f"{before} {typed}").move for typed in spellings} == {move}


@pytest.mark.parametrize(
    ("game", "moves", "reason"),
    [
        ("chess", "Nf3 a6 d3 a5 Nd2", "could be Nbd2 or Nfd2"),
        ("chess", f"{CAN_PROMOTE} b8", "could be b8=. or"),
        ("chess", "e4 d5 d5", "none of your pieces can play d5"),
        ("chess", "O-O", "none of your pieces"),
        ("chess", "hello", "write a move like"),
        ("chess", "e4 f6 Qh5 a6", "you are in check, so play one of g6$"),
        ("go", "d4 D4", "d4 is taken"),
        ("go", "i4", "from a1 to j9 with no column i"),
        ("go", f"{KO} b2", "would retake a ko"),
        ("othello", "a1", "would trap nothing"),
        ("othello", "d4", "d4 is taken"),
        ("othello", "pass", "may pass only when"),
        ("connect_four", "0", "from 1 to 7"),
        ("connect_four", "1 1 1 1 1 1 1", "column 1 is full"),
    ],
)
def test_a_refusal_says_why(game, moves, reason):
    with pytest.raises(BadRecord, match=reason):
        after(game, moves)


def test_a_bot_is_told_the_exact_spelling():
    with pytest.raises(IllegalMove, match="that move is written Nf3"):
        after("chess").position.play("g1f3")


STALEMATE = "e3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7 Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6"


@pytest.mark.parametrize(
    ("game", "moves", "winners", "text"),
    [
        ("chess", "1. f3 e5 2. g4 Qh4#", (1,), "Black gave checkmate."),
        ("chess", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qf7", (0,), "White gave checkmate."),
        ("chess", "Nf3 Nf6 Ng1 Ng8 " * 2, (), "The same position came up three times."),
        ("chess", STALEMATE, (), "Stalemate."),
        ("go", "e5 pass PASS", (0,), "Black is ahead by 73.5 points."),
        ("go", "e5 d4 pass pass", (1,), "White is ahead by 7.5 points."),
        ("othello", "e6 f4 e3 f6 g5 d6 e7 f5 c5", (0,), "Black has 13 discs to 0."),
        ("connect_four", "1 2 1 2 1 2 7 2", (1,), "Yellow has four in a line."),
    ],
)
def test_endings(game, moves, winners, text):
    assert after(game, moves).position.result == Result(winners, text)


@pytest.mark.parametrize(
    ("moves", "four"),
    [
        ("1 2 1 2 1 2 7 2", "2a 2b 2c 2d"),
        ("1 2 2 3 4 3 3 4 4 7 4", "1a 2b 3c 4d"),
        ("1 1 2 2 4 4 5 5 3", "1a 2a 3a 4a 5a"),
    ],
)
def test_the_winning_line_is_marked(moves, four):
    shown = cells(after("connect_four", moves).scene(None, NAMES))
    assert sorted(name for name in shown if shown[name].highlight == "winning") == four.split()


@pytest.mark.parametrize(
    ("game", "moves"), [("go", KO), ("chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")], ids=["ko", "draw"]
)
def test_a_rebuilt_position_remembers_the_past(game, moves):
    real = after(game, moves).position
    rebuilt = real.from_view(real.view(0), 0, Random())
    assert {move: rebuilt.play(move).result for move in rebuilt.legal()} == {
        move: real.play(move).result for move in real.legal()
    }


def test_each_chess_player_sees_the_board_from_their_side():
    history = after("chess", "e4 f6 Qh5")
    white, black = (history.scene(seat, NAMES) for seat in (0, 1))
    assert (white.grid.cells[7][0].name, black.grid.cells[7][0].name) == ("a1", "h8")
    assert (cells(white)["a1"].ground, cells(white)["h1"].ground) == ("shade", "plain")
    assert (cells(black)["e8"].label, cells(black)["e8"].highlight) == ("black king", "danger")
    assert [(choice.move, choice.taps) for choice in black.choices] == [("g6", ("g7", "g6"))]


@pytest.mark.parametrize(
    ("game", "moves", "row", "column", "name"),
    [("go", "j1", 8, 8, "j1"), ("othello", "d3", 2, 3, "d3"), ("connect_four", "7", 5, 6, "7a")],
)
def test_a_disc_is_drawn_where_it_was_played(game, moves, row, column, name):
    cell = after(game, moves).scene(None, NAMES).grid.cells[row][column]
    assert (cell.name, cell.text, cell.highlight) == (name, "x", "last")


def test_a_pass_that_would_end_a_game_of_go_asks_first():
    def questions(history):
        choices = history.scene(history.position.to_move, NAMES).choices
        return [choice.move for choice in choices if choice.confirm]

    assert (questions(after("go", "e5")), questions(after("go", "e5 pass"))) == ([], ["pass"])


@pytest.mark.parametrize(
    ("game", "moves", "level", "best"),
    [
        ("chess", "f3 e5 g4", "easy", "Qh4#"),
        ("chess", "f3 e5 g4", "hard", "Qh4#"),
        ("chess", "e4 e5 Nf3 Qh4", "medium", "Nxh4"),
        ("connect_four", "1 7 1 7 1", "medium", "1"),
        ("go", "e5 pass", "easy", "pass"),
    ],
)
def test_the_computer_finds_the_plain_move(game, moves, level, best):
    assert computer_move(after(game, moves).position, f"{level}:60s", rng=Random(0)) == best


def test_the_computer_passes_at_go_only_when_it_would_fill_its_own_eyes():
    opening = after("go", "c3", "size=5").position
    assert "pass" not in {computer_move(opening, "easy", rng=Random(seed)) for seed in range(50)}
    stones = [column + row for column in "abcde" for row in "12345"][1:-1]
    two_eyes = after("go", " pass ".join(stones) + " pass", "size=5").position
    assert two_eyes.legal() == ["a1", "e5", "pass"]
    assert computer_move(two_eyes, "easy") == "pass"


def test_only_easy_takes_a_guarded_pawn_with_its_queen():
    position = after("chess", "e4 d6 Qh5 e5").position
    moves = [computer_move(position, f"{level}:60s") for level in ("easy", "medium")]
    assert ["x" in move for move in moves] == [True, False]


@pytest.mark.parametrize("game", ["chess", "go", "othello", "connect_four"])
def test_the_computer_answers_as_soon_as_it_is_told_to_stop(game):
    position, calls = after(game).position, []

    def should_stop():
        calls.append(None)
        return True

    move = move_from_view(type(position), position.view(0), 0, "hard", should_stop, Random(0))
    assert move in position.legal()
    assert 1 <= len(calls) <= 1 + len(position.legal())


def test_the_record_in_the_docs_replays():
    (record,) = code_blocks("openspiel.md", "record")
    assert replay_record(record, load_game).result.winners == (0,)
