import functools
from random import Random

import pytest

from kaboard import BadOption, IllegalMove, Result, computer_move, load_game
from kaboard.records.record import BadRecord
from kaboard_openspiel.bridge import state_after, winners_of
from kaboard_openspiel.chess.position import ChessPosition
from tests.clients.kit.tools import need_extra
from tests.plugins.openspiel.support import NAMES, PINNED_PAWN, after, replayed

need_extra("openspiel", "pyspiel")


def test_the_default_rules_are_openspiels():
    """Players who take moves back make repetitions common, with and without lost rights."""
    rng, endings = Random(0), set()
    for _ in range(12):
        position, state, boards = load_game("chess").start(), state_after("chess", []), []
        while position.result is None:
            assert position.legal() == list(map(state.action_to_string, state.legal_actions()))
            boards.append(position.board)
            moves = position.legal()
            back = [m for m in moves if len(boards) > 12 and position.play(m).board in boards[-4:]]
            move = rng.choice(back or moves)
            state.apply_action(state.legal_actions()[moves.index(move)])
            position = position.play(move)
            if len(boards) > 60:
                break
        assert (position.fen, position.actions) == (str(state), state.history())
        assert position.from_view(position.view(0), 0, rng) == position
        assert state.is_terminal() == (position.result is not None)
        if position.result:
            assert position.result.winners == winners_of(state, (1, 0))
            endings.add(position.result.text)
    assert "The same position came up three times." in endings


def test_a_pinned_pawn_doesnt_hide_a_repetition_at_a_club():
    club = load_game("chess").presets["club"]
    ended = after("chess", PINNED_PAWN, f"repetition={club['repetition']}").position
    assert ended.result == Result((), "The same position came up three times.")
    assert after("chess", f"{PINNED_PAWN} d4").position.result is None


def test_a_pawn_that_could_take_en_passant_makes_a_different_position():
    moves = "e4 a6 e5 f5 Nc3 Nh6 Nb1 Ng8 Nc3 Nh6 Nb1 Ng8"
    assert after("chess", moves, "repetition=exact").position.result is None
    assert after("chess", f"{moves} Nc3", "repetition=exact").position.result.winners == ()


@pytest.mark.parametrize(
    ("white", "black", "can_mate"),
    [
        ("8", "q7", False),
        ("P7", "8", True),
        ("R7", "8", True),
        ("N7", "q7", False),
        ("N7", "r7", True),
        ("N7", "p7", True),
        ("NN6", "8", True),
        ("NB6", "8", True),
        ("B7", "rq6", False),
        ("B7", "n7", True),
        ("B7", "p7", True),
        ("B7", "b7", True),
        ("B1B5", "1br5", False),
        ("BB6", "8", True),
    ],
)
def test_whether_a_side_has_enough_to_mate(white, black, can_mate):
    fen = f"7k/{black}/8/8/8/8/{white}/7K w - - 0 60"
    assert ChessPosition.after({"fen": fen}, []).can_win(0) == can_mate
    mirrored = f"7k/{white.lower()}/8/8/8/8/{black.upper()}/7K b - - 0 60"
    assert ChessPosition.after({"fen": mirrored}, []).can_win(1) == can_mate


@pytest.mark.parametrize(
    ("moves", "winners"),
    [
        ("e4 e5 0-1", (1,)),
        ("e4 1–0", (0,)),
        ("e4 e5 ½-½", ()),
        ("e4 e5 1/2-1/2", ()),
        ("f3 e5 g4 Qh4# 0-1", (1,)),
        ("e4 e5 *", None),
    ],
)
def test_a_closing_mark_gives_the_result(moves, winners):
    result = replayed("chess", moves).result
    assert (result and result.winners) == winners


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("f3 e5 g4 Qh4# 1-0", "not the one that its moves end in. Black gave checkmate"),
        ("e4 1-0 e5", "move 2, 1-0, is illegal"),
        ("result: resign winners=0\ne4 0-1", "header and the closing 0-1 disagree"),
    ],
)
def test_a_closing_mark_must_fit(moves, reason):
    with pytest.raises(BadRecord, match=reason):
        after("chess", moves)


@pytest.mark.parametrize(
    ("moves", "low", "high"),
    [
        ("", 0.5, 0.5),
        ("e4 d5 exd5", 0.4, 0.6),
        ("e4 e5 Nf3 Qh4", 0.95, 1),
        ("f3 e5 g4 Qh4", 0, 0),
    ],
)
def test_whites_chance_follows_the_material_once_exchanges_are_over(moves, low, high):
    position = after("chess", moves).position
    assert low <= position.evaluate(0) <= high
    assert position.evaluate(0) + position.evaluate(1) == pytest.approx(1)


def test_a_rook_on_the_kings_square_doesnt_castle():
    assert after("chess", "e4 a6 Nf3 a5 Bc4 a4 O-O b6 Re1 b5 g3 c6 Kg2 d6 e1h1").move == "Rh1"


@pytest.mark.parametrize(
    ("square", "reason"),
    [("a1", "rook on a1 can't move"), ("g1", "knight on g1 can go to f3 or h3")],
)
def test_the_square_of_ones_own_piece_is_explained(square, reason):
    with pytest.raises(IllegalMove, match=reason):
        load_game("chess").start().play(square)


def test_a_promotion_is_chosen_by_picture():
    scene = after("chess", "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6").scene(0, NAMES)
    pieces = ["queen", "rook", "bishop", "knight"]
    assert [(b.label, b.pictures) for b in scene.buttons] == [(p, [f"white-{p}"]) for p in pieces]
    assert [choice.taps[2] for choice in scene.choices if choice.taps[1] == "b8"] == pieces


def test_by_default_a_pinned_pawn_hides_no_repetition():
    moves = after("chess", PINNED_PAWN).moves()
    assert functools.reduce(ChessPosition.play, moves, load_game("chess").start()).result


@pytest.mark.parametrize(
    ("typed", "fen"),
    [
        ("6k1/8/6K1/8/8/8/8/R7", "6k1/8/6K1/8/8/8/8/R7 w - - 0 1"),
        ("6k1/8/6K1/8/8/8/8/R7_b_KQkq_e3_7_0", "6k1/8/6K1/8/8/8/8/R7 b - - 7 1"),
        (" r3k3/8/8/3pP3/8/8/8/4K2R  w KQkq d6", "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 1"),
    ],
)
def test_a_game_starts_from_a_fen(typed, fen):
    position = load_game("chess").start(fen=typed)
    assert position.view(0)["fen"] == fen
    played = position.play(position.legal()[0])
    assert played.from_view(played.view(0), 0, Random(0)) == played


@pytest.mark.parametrize("checker", ["7R/8", "8/3N4", "8/4P3", "8/6B1", "8/5Q2"])
def test_a_fen_may_start_in_check_only_for_the_mover(checker):
    top, second = checker.split("/")
    board = f"{'5k1R' if top != '8' else '5k2'}/{second}/8/8/8/8/P7/K7"
    assert after("chess", "", f'fen="{board} b"').scene(1, NAMES).warning == "Check."
    with pytest.raises(BadOption, match="Black is in check but is not to move"):
        load_game("chess").start(fen=f"{board} w")


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("8/8/8 w", "eight ranks"),
        ("6k2/8/6K1/8/8/8/8/R7 w", "eight ranks"),
        ("8/8/6K1/8/8/8/8/R7 w", "one king of each"),
        ("P5k1/8/6K1/8/8/8/8/R7 w", "a pawn on the first or last rank"),
        ("R5k1/8/6K1/8/8/8/8/8 b", "already over"),
    ],
)
def test_an_impossible_fen_is_refused(fen, reason):
    with pytest.raises(BadOption, match=reason):
        load_game("chess").start(fen=fen)


def test_with_agreed_draws_the_computer_plays_on_past_fifty_moves():
    position = load_game("chess").start(fen="6k1/8/6K1/8/8/8/8/R7 w - - 120 90", draws="agreed")
    assert position.play("Ra2").view(0)["fen"].endswith(" 121 90")
    assert computer_move(position, "easy:60s") == "Ra8#"
