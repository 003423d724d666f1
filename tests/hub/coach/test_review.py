"""Reviews, with time to spare, so that no answer depends on the machine's speed."""

import functools
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

from kaboard import CHANCE, Result, load_game
from kaboard.api import Game, Position
from kaboard.api.game import resolve_options
from kaboard.coach.review import Review, review, summary
from kaboard.records.history import History
from kaboard.records.record import play_written
from kaboard.registry import GameFile, Registry
from tests.clients.kit.tools import need_extra
from tests.support.examples import EXAMPLES

BOOMBOOM = load_game("boomboom")


def played(game, moves, **options):
    history = History(game.start(**options))
    for move in moves.split():
        history = history.play(move)
    return history


def reviewed(moves, size, **more):
    return review(BOOMBOOM, {"size": size}, played(BOOMBOOM, moves, size=size), seconds=900, **more)


def is_won(position):
    return any(not is_won(position.play(move)) for move in position.legal())


@pytest.mark.parametrize("seed", range(6))
def test_exact_chances_and_better_moves_are_those_of_perfect_play(seed):
    rng, history = Random(seed), played(BOOMBOOM, "", size=4)
    while history.to_move is not None:
        history = history.play(rng.choice(history.position.legal()))
    found = review(BOOMBOOM, {"size": 4}, history, seconds=900)
    assert [verdict.move for verdict in found.moves] == list(history.moves())
    thrown_away = []
    for verdict in found.moves[2:]:
        before = history.at(verdict.ply - 1).position
        assert verdict.proven and verdict.seat == before.to_move
        assert verdict.before == is_won(before)
        assert verdict.after == (not is_won(before.play(verdict.move)))
        assert verdict.before == (not is_won(before.play(verdict.best)))
    for verdict in found.moves:
        if verdict.before > verdict.after and verdict.seat not in history.position.result.winners:
            thrown_away.append(verdict.ply)
    assert found.turning_point == max(thrown_away, default=None)


def test_the_summary_names_the_move_that_lost_and_the_quickest_win():
    found = reviewed("b2 d4 a1 d4 d1 c3", 4)
    assert summary(found, ["ann", "bob"], (1,)) == [
        "The game turned at move 3, when ann chose to place a piece on a1. "
        "Better was to explode b2 and flip 1 piece. That would have won for certain.",
        "All of these chances are proved, for perfect play.",
    ]


def test_a_mistake_has_the_cells_that_draw_the_better_move():
    mistake, sound = reviewed("b2 d4 a1 d4 d1 c3", 4).moves[2:4]
    assert (mistake.is_mistake, mistake.taps) == (True, ["b2"]) and "d4" in mistake.preview
    assert (sound.is_mistake, sound.better, sound.taps) == (False, "", ())


def test_moves_are_numbered_as_their_players_count_them():
    detonator = load_game("detonator")
    history = History(detonator.start(board="meadow"))
    for turn in (["s", "end"], ["e", "end"]):
        history = functools.reduce(History.play, turn, history.play_chance(Random(0)))
    found = review(detonator, resolve_options(detonator, {}), history, should_stop=lambda: True)
    assert [verdict.number for verdict in found.moves] == [1, 1, 2, 2]


def test_chess_numbers_a_move_as_its_score_sheet_does():
    need_extra("openspiel", "pyspiel")
    chess = load_game("chess")
    history = functools.reduce(History.play, ["e4", "e5", "Nf3"], History(chess.start()))
    found = review(chess, resolve_options(chess, {}), history, should_stop=lambda: True)
    assert [verdict.number for verdict in found.moves] == [1, 1, 2]


def test_a_player_who_resigned_a_won_game_lost_it_by_no_move():
    assert reviewed("b2 d4", 4, winners=(1,)).turning_point is None


def test_a_review_that_is_stopped_is_whole_and_claims_no_proof():
    found = reviewed("d4 h8 d4 a1", 12, should_stop=lambda: True)
    assert len(found.moves) == 4 and not any(found.exact)
    assert all(0 < verdict.before < 1 for verdict in found.moves)


@dataclass(frozen=True)
class Wager(Position):
    """Seat 0 bets on a likely or an unlikely roll of a ten-sided die."""

    bet: str = ""
    roll: int = 0

    @property
    def to_move(self):
        return None if self.roll else CHANCE if self.bet else 0

    @property
    def result(self):
        return Result((int(self.roll > self.odds),), "Rolled.") if self.roll else None

    @property
    def odds(self):
        return 3 if self.bet == "unlikely" else 8

    def legal(self):
        return [] if self.bet else ["likely", "unlikely"]

    def play(self, move):
        return Wager(self.bet, int(move)) if self.bet else Wager(move)

    def outcomes(self):
        return [(str(roll), 0.1) for roll in range(1, 11)]

    def evaluate(self, seat):
        return abs(seat - self.odds / 10)

    def search(self, level, should_stop, rng):
        return "likely"

    def view(self, seat):
        return vars(self)

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(**view)


class WagerGame(Game):
    def setup(self, options):
        return Wager()


@pytest.mark.parametrize(
    ("moves", "turning_point", "luck", "mistakes", "moral"),
    [
        ("likely 10", None, -0.8, 0, "that mattered more than any mistakes"),
        ("unlikely 10", 1, -0.3, 0.5, "the moves mattered more"),
    ],
)
def test_bad_luck_is_told_from_bad_play(moves, turning_point, luck, mistakes, moral):
    found = review(WagerGame(), {}, played(WagerGame(), moves), seconds=900)
    assert (found.turning_point, found.luck[0], found.mistakes[0]) == (
        turning_point,
        luck,
        mistakes,
    )
    assert moral in summary(found, ["ann", "bob"], (1,))[1]
    assert found.exact == [False, False, True]


def test_players_with_the_same_luck_share_a_sentence():
    found = Review((), None, [[0.5] * 3], [False], [0, 0.4, 0], [0] * 3, rough=False)
    assert summary(found, ["ann", "bob", "cat"], ())[1:3] == [
        "ann and cat had about as much good luck as bad.",
        "bob had good luck in this game.",
    ]


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_game_that_knows_nothing_of_the_coach_can_be_reviewed(name):
    game, rng = EXAMPLES[name], Random(1)
    history = History(game.start()).play_chance(rng)
    while history.to_move is not None:
        history = history.play(rng.choice(history.position.legal())).play_chance(rng)
    found = review(game, resolve_options(game, {}), history, seconds=0.2)
    assert len(found.chances) == history.ply + 1
    assert not (game.has_secrets and any(found.exact[:-2]))
    for verdict in found.moves:
        assert verdict.best in history.at(verdict.ply - 1).position.legal()
        assert 0 <= verdict.before <= 1


def test_a_lost_cooperative_game_has_no_chance_left_and_a_hopeless_one_is_not_judged():
    game = Registry([GameFile(Path(__file__).parents[3] / "examples" / "climb.py")]).find("climb")

    def reviewed(summit):
        history = play_written(History(game.start(summit=summit)), ["rest"] * 8)
        return review(game, {"summit": summit}, history, seconds=60)

    assert (reviewed(5).chances[-1], reviewed(5).exact[-1]) == ([0, 0], True)
    assert reviewed(30).chances == ()


def test_a_review_of_go_blames_no_move_and_no_mark():
    need_extra("openspiel", "pyspiel")
    game = load_game("go")
    options = resolve_options(game, {"size": 5})
    moves = "c3 a1 pass pass dead:a1 agree agree"
    found = review(game, options, play_written(History(game.setup(options)), moves.split()))
    assert (found.turning_point, found.moves, found.chances) == (None, (), ())
    assert "blames no move" in summary(found, ["ann", "bob"], (0,))[0]
