"""`check_game` names the fault in each optional member."""

from dataclasses import dataclass, replace

import pytest

from examples.auction.kaboard_auction import Auction, Sale
from examples.hex.kaboard_hex import Board, Hex
from kaboard.api import Card, Cell, Game, Grid, Hand, IllegalMove, Position, Result, Scene
from kaboard_kit import ContractBroken, check_game
from tests.clients.kit.games import STAR, altered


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


def with_cards(*cards):
    return hex_scene(hands=[Hand("", cards)])


@pytest.mark.parametrize(
    "cards",
    [
        [Card("x", "3", "red 3", "danger"), Card("y", "3", "green 3", "supply")],
        [Card(""), Card("", picture="star")],
    ],
)
def test_cards_that_a_terminal_shows_alike_are_a_fault(cards):
    game = with_cards(*cards)
    game.pictures = {**game.pictures, "star": STAR}
    with pytest.raises(ContractBroken, match="A terminal shows both"):
        check_game(game, games=1, options={"size": 4})


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (
            with_cards(Card("x", "3", role="danger"), Card("y", "3", role="supply")),
            "differ only in colour",
        ),
        (altered(Hex, counters=lambda self: {"laid": 16 - len(self.legal())}), "'laid' only ever"),
    ],
)
def test_what_would_mislead_gets_a_warning(game, words):
    (warning,) = check_game(game, games=2, options={"size": 4}).warnings
    assert words in warning


def test_a_member_that_means_something_else_is_named():
    with pytest.raises(TypeError, match=r"Old.outcomes clashes with the method Position.outcomes"):
        type("Old", (Board,), {"__annotations__": {"outcomes": tuple}})
    with pytest.raises(TypeError, match=r"Position.evaluate\(seat\)"):
        type("Old", (Board,), {"evaluate": lambda self: 0})


@dataclass(frozen=True)
class Hands(Position):
    """Each seat sees only the other's cards. They discard in turn, in the open."""

    hands: tuple = ("aabb", "abab")

    @property
    def to_move(self):
        return None if self.result else int(len(self.hands[0]) < len(self.hands[1]))

    @property
    def result(self):
        return None if self.hands[1] else Result((), "All gone.")

    def legal(self):
        return [] if self.result else [str(n) for n in range(len(self.hands[self.to_move]))]

    def play(self, move):
        if move not in self.legal():
            raise IllegalMove("name a place in your hand")
        hands, at = list(self.hands), int(move)
        hands[self.to_move] = hands[self.to_move][:at] + hands[self.to_move][at + 1 :]
        return Hands(tuple(hands))

    def view(self, seat):
        return {"hands": [h if seat == 1 - n else "?" * len(h) for n, h in enumerate(self.hands)]}

    @classmethod
    def from_view(cls, view, seat, rng):
        guess = {"?": "ab", "a": "a", "b": "b"}
        return cls(tuple("".join(rng.choice(guess[c]) for c in hand) for hand in view["hands"]))


def test_public_moves_that_lead_to_one_view_are_no_leak():
    class Discards(Game):
        name = title = rules = "discards"
        has_secrets = True

        def setup(self, options):
            return Hands()

    assert check_game(Discards(), games=5).moves == 40
