"""The general search, on games so small that the right move is known."""

from dataclasses import dataclass, replace
from itertools import count
from random import Random

import pytest

from examples.hex.kaboard_hex import Hex
from examples.waterhole.kaboard_waterhole import Table
from kaboard.api import CHANCE, Position, Result
from kaboard.computer.levels import computer_move, move_from_view

SEEDS = range(10)


def choose(position, level="medium", seed=0, polls=10**9, one_side=False):
    """The time is counted in calls of `should_stop`, so that every run is the same."""
    seat, calls = position.to_move, count()
    view = position.view(seat)
    return move_from_view(
        type(position),
        view,
        seat,
        level,
        lambda: next(calls) >= polls,
        Random(seed),
        one_side=one_side,
    )


def choices(position, **arguments):
    return {choose(position, seed=seed, **arguments) for seed in SEEDS}


@dataclass(frozen=True)
class Tree(Position):
    """A game written out: `(mover, {move: subtree})`, down to the lists of winners."""

    node: tuple | list

    @property
    def to_move(self):
        return None if self.result else self.node[0]

    @property
    def result(self):
        return Result(tuple(self.node), "Over.") if isinstance(self.node, list) else None

    def legal(self):
        return [] if self.to_move in (None, CHANCE) else list(self.node[1])

    def draw(self, rng):
        return rng.choice(list(self.node[1]))

    def play(self, move):
        return replace(self, node=self.node[1][move])

    def view(self, seat):
        return {"node": self.node}

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(view["node"])


def die(wins, sides=6):
    """Seat 0 wins on so many sides."""
    return (CHANCE, {str(side): [0] if side < wins else [1] for side in range(sides)})


def picks(mover, **subtrees):
    return (mover, subtrees)


def test_it_takes_the_better_odds():
    assert choices(Tree(picks(0, poor=die(1), good=die(5), even=die(3)))) == {"good"}


def test_it_does_not_count_on_the_dice():
    assert choices(Tree(picks(0, gamble=die(1), draw=[]))) == {"draw"}


def test_it_expects_the_opponents_best_reply():
    trap = picks(1, a=[0], b=[0], c=[0], refute=[1])
    assert choices(Tree(picks(0, trap=trap, fair=die(4))), level="hard", polls=3000) == {"fair"}


def test_it_counts_on_a_partner_but_not_on_an_opponent():
    ours, theirs = [0, 2], [1, 3]
    to_partner = picks(2, win=ours, a=theirs, b=theirs)
    to_opponent = picks(1, win=theirs, a=ours, b=ours)
    assert choices(Tree(picks(0, partner=to_partner, opponent=to_opponent))) == {"partner"}


def test_it_plans_several_moves_of_one_turn():
    combination = picks(0, a=[1], on=picks(0, a=[1], win=[0]))
    assert choices(Tree(picks(0, combination=combination, gamble=die(2)))) == {"combination"}


def test_it_wins_at_once_rather_than_later():
    later = picks(1, a=picks(0, a=[0], b=[0]))
    assert choices(Tree(picks(0, later=later, now=[0], also_later=later))) == {"now"}


@dataclass(frozen=True)
class Expedition(Tree):
    """A solo game. It scores 50 if seat 0 gives up, and looks bleak until it is over."""

    @property
    def result(self):
        if self.node == "given up":
            return Result((), "Lost.", (50,))
        return super().result

    def evaluate(self, seat):
        return 0.2


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_with_one_side_a_slim_chance_beats_a_game_that_nobody_wins(level):
    road = die(1)
    for _ in range(200):
        road = picks(0, on=road)
    game = Expedition(picks(0, give_up="given up", go_on=road))
    assert choices(game, level=level, one_side=True) == {"go_on"}
    assert choices(game, level=level) == {"give_up"}  # among rivals, that would be a draw


@dataclass(frozen=True)
class Shells(Tree):
    """Seat 0 may take a 4 in 6 chance, or let seat 1 hide a pea and guess among three shells."""

    def disclose(self, move, seat):
        return "?" if self.to_move == 1 and seat != 1 else move


def test_it_does_not_plan_on_knowing_a_hidden_move():
    def guess(pea):
        return (0, {shell: [0] if shell == pea else [1] for shell in "abc"})

    game = picks(0, shells=(1, {pea: guess(pea) for pea in "abc"}), roll=die(4))
    assert choices(Tree(game), level="hard", polls=3000) == {"shells"}
    assert choices(Shells(game), level="hard", polls=3000) == {"roll"}


def test_its_move_does_not_depend_on_cards_that_it_cannot_see():
    mine = ("frog", "monkey", "zebra", "hippo", "elephant")
    weak = Table((mine, ("mouse", "rabbit", "meerkat", "jackal", "hyena")))
    strong = Table((mine, ("jackal", "hyena", "leopard", "rhino", "mouse")))
    assert len(choices(weak, level="easy")) > 1
    for seed in SEEDS:
        moves = {computer_move(each, "easy:60s", rng=Random(seed)) for each in (weak, strong)}
        assert len(moves) == 1


def test_it_reasons_from_the_back_of_a_card():
    """An even card is face down, and of the even cards only the elephant is left."""
    shown = ("meerkat", "frog", "hyena", "jackal", "hippo", "rabbit")
    hands = (("monkey",), ("mouse", "rhino"))
    position = Table(hands, shown, led="elephant", leader=0, water=(6, 0))
    assert choices(position) == {"mouse"}


def test_it_stops_once_it_has_proved_a_win():
    polls = count()
    view = Nim((1, 2, 4)).view(0)
    move = move_from_view(Nim, view, 0, "hard", lambda: next(polls) > 10**5, Random(0))
    assert move == "23" and next(polls) < 10**4


def test_it_blocks_a_straight_run_at_hex():
    position = Hex().start(size=5)
    for move in ["c1", "a1", "c2", "a2", "c3", "b5", "c4"]:
        position = position.play(move)
    assert choose(position) == "c5"


def test_it_follows_a_games_evaluation():
    """Only the evaluation tells these moves apart."""

    class Judged(Tree):
        def evaluate(self, seat):
            return float(("good" in self.node[1]) == (seat == 0))

    def line(name):
        return picks(1, **{name: picks(0, **{name: die(3)})})

    many = {f"poor{number}": line("poor") for number in range(30)}
    assert choices(Judged(picks(0, **many, good=line("good"))), level="easy") == {"good"}


def test_even_a_short_search_tries_what_the_game_suggests():
    class Advised(Tree):
        def playout_move(self, rng):
            return "good"

    many = {f"poor{number}": die(0) for number in range(100)}
    assert choices(Advised(picks(0, **many, good=die(6))), level="easy") == {"good"}


def test_it_plays_for_points_when_the_win_is_out_of_reach():
    class Scored(Tree):
        @property
        def result(self):
            return Result((1,), "", scores=self.node) if isinstance(self.node, list) else None

    def rolled(*scores):
        return (CHANCE, {"any": list(scores)})

    assert choices(Scored(picks(0, rout=rolled(0, 9), close=rolled(4, 5)))) == {"close"}


class Endless(Tree):
    moves_made = 0

    def play(self, move):
        Endless.moves_made += 1
        return self


@pytest.mark.parametrize("polls", [0, 25])
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_it_stops_in_the_middle_of_a_long_playout(level, polls):
    Endless.moves_made = 0
    assert choose(Endless(picks(0, a=[], b=[])), level, polls=polls) in ("a", "b")
    assert Endless.moves_made <= polls + 1


def test_it_uses_a_games_own_playouts():
    class Informed(Tree):
        def playouts(self, count, rng):
            return {(0,) if self.node == die(3) else (1,): count}

    many = {f"miss{number}": die(4) for number in range(11)}
    assert choices(Informed(picks(0, **many, hit=die(3))), level="easy") == {"hit"}


@dataclass(frozen=True)
class Nim(Position):
    """Take any number from one heap. Whoever takes the last wins."""

    heaps: tuple
    turn: int = 0

    @property
    def to_move(self):
        return self.turn if any(self.heaps) else None

    @property
    def result(self):
        return None if any(self.heaps) else Result((1 - self.turn,), "Took the last.")

    def legal(self):
        return [f"{heap}{left}" for heap, size in enumerate(self.heaps) for left in range(size)]

    def play(self, move):
        heap, left = map(int, move)
        return Nim((*self.heaps[:heap], left, *self.heaps[heap + 1 :]), 1 - self.turn)

    def view(self, seat):
        return vars(self)

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(**view)


def games_won(start, level, rival, games):
    won = 0
    for game in range(games):
        position, seat, rng = start, game % 2, Random(game)
        while (mover := position.to_move) is not None:
            if mover == CHANCE:
                move = position.draw(rng)
            else:
                move = choose(position, level if mover == seat else rival, rng.random(), 3000)
            position = position.play(move)
        won += seat in position.result.winners
    return won


@pytest.mark.parametrize(
    ("level", "rival"), [("easy", "random"), ("medium", "easy"), ("hard", "medium")]
)
def test_each_level_beats_the_one_below(level, rival):
    assert games_won(Nim((2, 3, 4, 4)), level, rival, games=20) >= 14


def test_it_beats_random_play_at_a_card_game():
    assert games_won(Table(), "medium", "random", games=30) >= 20
