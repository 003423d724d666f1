"""Sound games of several shapes, and a way to break one member of any of them."""

from dataclasses import dataclass, replace

from examples.waterhole.kaboard_waterhole import Waterhole
from kaboard.api import (
    CHANCE,
    Cell,
    Choice,
    Encoding,
    Game,
    Grid,
    IllegalMove,
    Option,
    Position,
    Result,
    Scene,
)

STAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M4 0 8 8H0z"/></svg>'


@dataclass(frozen=True)
class Track(Position):
    """Each turn is a roll of two coins, then a step of one or of their sum. Reach the goal."""

    goal: int
    at: int = 0
    turn: int = 0
    roll: int = 0

    @property
    def to_move(self):
        return None if self.result else self.turn if self.roll else CHANCE

    @property
    def result(self):
        return Result((1 - self.turn,), "Home.") if self.at >= self.goal else None

    def legal(self):
        return ["walk", "run"] if self.roll else []

    def draw(self, rng):
        return f"roll:{rng.randint(1, 2)},{rng.randint(1, 2)}"

    def play(self, move):
        if self.to_move == CHANCE and move in ("roll:1,1", "roll:1,2", "roll:2,1", "roll:2,2"):
            return replace(self, roll=int(move[5]) + int(move[7]))
        if not self.roll or move not in ("walk", "run"):
            raise IllegalMove("walk or run")
        step = self.roll if move == "run" else 1
        return replace(self, at=self.at + step, turn=1 - self.turn, roll=0)

    def view(self, seat):
        return {"goal": self.goal, "at": self.at, "turn": self.turn, "roll": self.roll}

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(view["goal"], view["at"], view["turn"], view["roll"])

    def scene(self, viewpoint):
        cells = [[Cell("start", "s"), Cell("goal", "g", picture="star")]]
        moves = self.legal() if viewpoint.seat == self.to_move else []
        return Scene(Grid(["a", "b"], ["1"], cells), choices=[Choice(move) for move in moves])


class Race(Game):
    name = title = rules = "race"
    options = (Option("goal", 12, range(4, 21)),)
    pictures = {"star": STAR}  # noqa: RUF012

    def setup(self, options):
        return Track(options["goal"])

    def encoding(self, options):
        return Encoding(("walk", "run"), (1,), lambda view, seat: [view["roll"] / 4])


@dataclass(frozen=True)
class Bids(Position):
    """Sealed bids. `disclose` never tells one, even as the second shows both in the view."""

    bids: tuple = ()

    @property
    def to_move(self):
        return None if self.result else len(self.bids) % 2

    @property
    def result(self):
        return Result((), "Sold.") if len(self.bids) == 6 else None

    def legal(self):
        return [] if self.result else ["1", "2", "3"]

    def play(self, move):
        if move not in self.legal():
            raise IllegalMove("bid 1, 2 or 3")
        return replace(self, bids=(*self.bids, move))

    def view(self, seat):
        sealed = len(self.bids) % 2 and seat != 0
        return {"bids": [*self.bids[:-1], "?"] if sealed else list(self.bids)}

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(tuple(rng.choice("123") if bid == "?" else bid for bid in view["bids"]))

    def disclose(self, move, seat):
        return move if seat == self.to_move else "?"


class Auction(Game):
    name = title = rules = "auction"
    has_secrets = True

    def setup(self, options):
        return Bids()


DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


@dataclass(frozen=True)
class Deal(Position):
    """Two hands of five from a full deck, then three face-down cards that are turned up in turn."""

    cards: tuple = ()
    turned: int = 0

    @property
    def to_move(self):
        return None if self.result else self.turned % 2 if self.cards else CHANCE

    @property
    def result(self):
        return Result((), "All shown.") if self.turned == 3 else None

    def legal(self):
        return ["turn"] if self.to_move in (0, 1) else []

    def draw(self, rng):
        return "deal:" + ",".join(rng.sample(DECK, 13))

    def play(self, move):
        cards = tuple(move[5:].split(","))
        if not self.cards and len(cards) == len(set(cards) & set(DECK)) == 13:
            return replace(self, cards=cards)
        if move not in self.legal():
            raise IllegalMove("turn a card")
        return replace(self, turned=self.turned + 1)

    def visible(self, index, seat):
        return index // 5 == seat or 10 <= index < 10 + self.turned

    def view(self, seat):
        cards = [card if self.visible(i, seat) else "?" for i, card in enumerate(self.cards)]
        return {"cards": cards, "turned": self.turned}

    @classmethod
    def from_view(cls, view, seat, rng):
        unseen = rng.sample([card for card in DECK if card not in view["cards"]], 13)
        cards = tuple(unseen.pop() if card == "?" else card for card in view["cards"])
        return cls(cards, view["turned"])

    def disclose(self, move, seat):
        return move if self.cards else "deal:" + ",".join(self.play(move).view(seat)["cards"])


class Stud(Game):
    name = title = rules = "stud"
    has_secrets = True

    def setup(self, options):
        return Deal()


SOUND = [Race, Auction, Stud, Waterhole]


def altered(game_class, **members):
    """The game with some members replaced, on the game or on its positions as the name fits."""
    kind = type(game_class().start())
    of_game = {name: value for name, value in members.items() if hasattr(game_class, name)}
    of_position = {name: value for name, value in members.items() if name not in of_game}
    new_kind = type(kind.__name__, (kind,), of_position)

    def setup(self, options):
        return new_kind(**vars(game_class.setup(self, options)))

    return type(game_class.__name__, (game_class,), {"setup": setup, **of_game})()
