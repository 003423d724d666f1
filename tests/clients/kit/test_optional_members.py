"""`check_game` names the fault in each optional member."""

from dataclasses import replace

import pytest

from examples.auction.kaboard_auction import Auction, Sale
from examples.hex.kaboard_hex import Board, Hex
from kaboard.api import Card, Cell, Grid, Hand, Result, Scene
from kaboard_kit import ContractBroken, check_game
from tests.clients.kit.games import altered


def auction(**members):
    return altered(Auction, **members)


def hex_scene(**changes):
    return altered(Hex, scene=lambda self, seen: replace(Board.scene(self, seen), **changes))


def telltale(self, move, seat, names):
    return f"{move} was bid."


def counting_scene(self, viewpoint):
    return replace(Sale.scene(self, viewpoint), warning=f"{len(self.bids)} {self.bids[-1:]}")


def scored(scores):
    return property(
        lambda self: None if self.to_move is not None else Result((), ".", scores=scores)
    )


KNIGHTS_MOVE = Grid(["a", "b", "c"], ["1", "2"], [[Cell(c + r) for c in "abc"] for r in "12"])


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (auction(evaluate=lambda self, seat: 3), "from 0 to 1"),
        (auction(playout_move=lambda self, rng: "0", choosers=lambda self: (2, 1)), "choosers"),
        (auction(is_out=lambda self, seat: True), "is_out"),
        (auction(outcomes=lambda self: [(f"lot:{n}", 0.5) for n in self.to_come]), "add up to 1"),
        (auction(describe_move=telltale), "secret shows"),
        (auction(scene=counting_scene), "what seat . is shown depends on"),
        (auction(describe_result=lambda self, names: "two\nlines"), "one line"),
        (auction(result=scored((1, 2))), "a number for each seat"),
        (altered(Hex, playout_move=lambda self, rng: "z9"), "not a legal move"),
        (hex_scene(hands=[Hand("", [Card("a1")])]), "2 cards or cells named 'a1'"),
        (hex_scene(grid=replace(KNIGHTS_MOVE, lines=[("a1", "c2")])), "45 degrees"),
        (hex_scene(grid=replace(KNIGHTS_MOVE, lines=[("a1", "z9")])), "two cells"),
    ],
)
def test_a_fault_is_named(game, words):
    with pytest.raises(ContractBroken, match=words):
        check_game(game, games=2, options={"size": 4} if game.name == "hex" else {})


def test_a_board_that_is_too_wide_gets_a_warning():
    def scene(self, viewpoint):
        names = [f"c{number}" for number in range(30)]
        grid = Grid(names, ["1"], [[*map(Cell, names)]])
        return Scene(grid, choices=Board.scene(self, viewpoint).choices)

    (warning,) = check_game(altered(Hex, scene=scene), games=2, options={"size": 4}).warnings
    assert "size=4, the board is too wide for a terminal: 151 columns" in warning
