"""A game of sealed bids for two to eight: everyone chooses at once, and a bid is a number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from types import MappingProxyType
from typing import Self

from kaboard import api

RULES = """Bid in secret for six treasures, and make your 100 coins last.

The treasures are worth 1 to 6 points, and come up in a random order. For each one, everybody bids
at the same time. The highest bidder pays their bid and takes it. If the highest bids are equal,
nobody does. The most points win, and coins are worth nothing at the end."""

COINS = 100
LOTS = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True)
class Sale(api.Position):
    coins: tuple[int, ...]
    points: tuple[int, ...]
    to_come: tuple[int, ...] = LOTS
    lot: int = 0  # the treasure on offer, if any
    bids: tuple[int, ...] = ()  # sealed, in seat order
    opened: tuple[int, ...] = ()  # the bids for the treasure before

    @property
    def to_move(self) -> int | None:
        return len(self.bids) if self.lot else api.CHANCE if self.to_come else None

    def choosers(self) -> Sequence[int]:
        return range(len(self.bids), len(self.coins)) if self.lot else ()

    @property
    def result(self) -> api.Result | None:
        if self.to_move is not None:
            return None
        best = tuple(seat for seat, score in enumerate(self.points) if score == max(self.points))
        winners = () if len(best) == len(self.points) else best
        return api.Result(winners, "The sale is over.", scores=self.points)

    def legal(self) -> list[str]:
        return [str(bid) for bid in range(self.coins[len(self.bids)] + 1)] if self.lot else []

    def outcomes(self) -> list[tuple[str, float]]:
        return [(f"lot:{lot}", 1 / len(self.to_come)) for lot in self.to_come]

    def draw(self, rng: Random) -> str:
        return f"lot:{rng.choice(self.to_come)}"

    def play(self, move: str) -> Self:
        if not self.lot:
            if move not in dict(self.outcomes()):
                raise api.IllegalMove("that is no treasure still to come")
            lot = int(move.removeprefix("lot:"))
            return replace(self, lot=lot, to_come=tuple(n for n in self.to_come if n != lot))
        if move not in self.legal():
            raise api.IllegalMove(f"bid a whole number from 0 to {self.coins[len(self.bids)]}")
        bids = (*self.bids, int(move))
        if len(bids) < len(self.coins):
            return replace(self, bids=bids)
        coins, points = list(self.coins), list(self.points)
        if (buyer := sole_highest(bids)) is not None:
            coins[buyer] -= bids[buyer]
            points[buyer] += self.lot
        return type(self)(tuple(coins), tuple(points), self.to_come, opened=bids)

    def disclose(self, move: str, seat: int | None) -> str:
        return "?" if len(self.choosers()) > 1 and seat != self.to_move else move

    def view(self, seat: int | None) -> api.View:
        public = {name: list(getattr(self, name)) for name in ("coins", "points", "to_come")}
        bids = [bid if bidder == seat else None for bidder, bid in enumerate(self.bids)]
        return public | {"lot": self.lot, "bids": bids, "opened": list(self.opened)}

    @classmethod
    def from_view(cls, view: api.View, seat: int | None, rng: Random) -> Self:
        coins, points, to_come = (tuple(view[name]) for name in ("coins", "points", "to_come"))
        sale = cls(coins, points, to_come, view["lot"], (), tuple(view["opened"]))
        for bid in view["bids"]:
            guess = int(sale.playout_move(rng)) if bid is None else bid
            sale = replace(sale, bids=(*sale.bids, guess))
        return sale

    def playout_move(self, rng: Random) -> str:
        """A bid near the treasure's share of the points that this bidder can hope for."""
        coins = self.coins[len(self.bids)]
        share = self.lot / (self.lot + sum(self.to_come) / len(self.coins))
        return str(min(coins, round(coins * share * rng.uniform(0.6, 1.3))))

    def describe_move(self, move: str, seat: int | None, names: Sequence[str]) -> str:
        if len(self.choosers()) != 1:
            return ""
        bids = (*self.bids, int(move))
        buyer = sole_highest(bids)
        opened = ", ".join(f"{name} ${bid}" for name, bid in zip(names, bids, strict=True))
        taker = "Nobody" if buyer is None else names[buyer]
        return f"Bids: {opened}. {taker} took the treasure worth {self.lot}."

    def scene(self, viewpoint: api.Viewpoint) -> api.Scene:
        purses = [
            api.Item(name, f"won {self.points[s]}, has ${self.coins[s]}", api.seat_role(s))
            for s, name in enumerate(viewpoint.names)
        ]
        on_offer = [api.Card(text=str(self.lot), role="prize")] if self.lot else []
        to_come = [api.Card(text=str(lot), role="shade") for lot in self.to_come]
        moves = self.legal() if viewpoint.seat == self.to_move else []
        return api.Scene(
            panels=[api.Panel("", purses)],
            choices=[api.Choice(move) for move in moves],
            hands=[api.Hand("Still to come", to_come), api.Hand("On offer", on_offer)],
            entry="Your bid",
            sounds=["coin"],
        )


def sole_highest(bids: Sequence[int]) -> int | None:
    return bids.index(max(bids)) if bids.count(max(bids)) == 1 else None


class Auction(api.Game):
    name, title, rules = "auction", "Auction", RULES
    options = (api.Option("players", 3, range(2, 9)),)
    presets = MappingProxyType({"duel": {"players": 2}, "party": {"players": 8}})
    has_secrets = True

    def teams(self, options: api.Options) -> list[list[int]]:
        return [[seat] for seat in range(options["players"])]

    def setup(self, options: api.Options) -> Sale:
        return Sale((COINS,) * options["players"], (0,) * options["players"])


@api.hookimpl
def kaboard_games() -> list[api.Game]:
    return [Auction()]
