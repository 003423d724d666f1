from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from kaboard import api

ANIMALS = ["mouse", "frog", "rabbit", "meerkat", "monkey", "jackal"]
ANIMALS += ["zebra", "hyena", "leopard", "hippo", "rhino", "elephant"]
RANK = {animal: rank for rank, animal in enumerate(ANIMALS, start=1)}
RULES = f"""Send animals to the waterhole face down, and outguess your rival for the water.

The cards, from 1 to 12, are: {", ".join(ANIMALS)}. Each player is dealt five.
The leader plays one face down, but its back shows whether it is odd or even. The other player
answers. The higher card wins, except that the mouse scares off 10, 11 and 12. The winner leads
next. The five rounds are worth 1, 2, 3, 4 and 5 buckets, and the most water wins the game."""


def back(card: str) -> str:
    return "odd" if RANK[card] % 2 else "even"


def beats(card: str, rival: str) -> bool:
    if "mouse" in (card, rival) and max(RANK[card], RANK[rival]) >= 10:
        return card == "mouse"
    return RANK[card] > RANK[rival]


@dataclass(frozen=True)
class Table(api.Position):
    hands: tuple[tuple[str, ...], ...] = ()
    shown: tuple[str, ...] = ()  # two cards a round, the winner's first
    led: str = ""  # the card that lies face down
    leader: int = 0
    water: tuple[int, ...] = (0, 0)

    @property
    def to_move(self) -> int | None:
        if len(self.hands) < 2:
            return api.CHANCE
        return None if self.result else (self.leader + bool(self.led)) % 2

    @property
    def result(self) -> api.Result | None:
        if len(self.shown) < 10:
            return None
        most, least = max(self.water), min(self.water)
        return api.Result((self.water.index(most),), f"{most} buckets beat {least}.")

    def legal(self) -> list[str]:
        seat = self.to_move
        return [] if seat is None or seat == api.CHANCE else list(self.hands[seat])

    def play(self, move: str) -> Self:
        if self.to_move == api.CHANCE:
            return self.deal(move)
        if move not in self.legal():
            raise api.IllegalMove("play one of your own animals, by its name or number")
        hands = tuple(tuple(card for card in hand if card != move) for hand in self.hands)
        if not self.led:
            return replace(self, hands=hands, led=move)
        pair = (self.led, move) if beats(self.led, move) else (move, self.led)
        winner = self.leader if pair[0] == self.led else 1 - self.leader
        water = list(self.water)
        water[winner] += len(self.shown) // 2 + 1
        return type(self)(hands, self.shown + pair, "", winner, tuple(water))

    def read_move(self, words: Sequence[str]) -> tuple[str, int]:
        return {str(RANK[card]): card for card in ANIMALS}.get(words[0], words[0].lower()), 1

    def deck(self) -> list[str]:
        return [card for card in ANIMALS if not any(card in hand for hand in self.hands)]

    def draw(self, rng: Random) -> str:
        return "deal:" + ",".join(sorted(rng.sample(self.deck(), 5), key=ANIMALS.index))

    def deal(self, move: str) -> Self:
        hand = tuple(card for card in self.deck() if card in move[5:].split(","))
        if len(hand) != 5 or move != "deal:" + ",".join(hand):
            raise api.IllegalMove("a deal is five cards from the deck, lowest first")
        return replace(self, hands=(*self.hands, hand))

    def view(self, seat: int | None) -> api.View:
        hand = self.hands[seat] if seat is not None and seat < len(self.hands) else ()
        led = back(self.led) if self.led and seat != self.leader else self.led
        public = {"shown": list(self.shown), "leader": self.leader, "water": list(self.water)}
        return {"hand": list(hand), "led": led, **public}

    def disclose(self, move: str, seat: int | None) -> str:
        if self.to_move == api.CHANCE:
            return move if seat == len(self.hands) else "deal:?"
        return move if self.led or seat == self.leader else back(move)

    @classmethod
    def from_view(cls, view: api.View, seat: int | None, rng: Random) -> Self:
        led, leader, shown = view["led"], view["leader"], tuple(view["shown"])
        unseen = [card for card in ANIMALS if card not in (led, *shown, *view["hand"])]
        rng.shuffle(unseen)
        if led in ("odd", "even"):
            led = next(card for card in unseen if back(card) == led)
            unseen.remove(led)
        hands = []
        for owner in (0, 1):
            size = 5 - len(shown) // 2 - bool(led and owner == leader)
            hands.append(view["hand"] if owner == seat else [unseen.pop() for _ in range(size)])
        return cls(tuple(map(tuple, hands)), shown, led, leader, tuple(view["water"]))

    def scene(self, viewpoint: api.Viewpoint) -> api.Scene:
        view, names = self.view(viewpoint.seat), viewpoint.names
        water = [api.Item(names[seat], str(self.water[seat])) for seat in (0, 1)]
        piles = {"Gone": view["shown"], "Face down": view["led"].split(), "You hold": view["hand"]}
        cards = [api.Item(k, ", ".join(map(label, v))) for k, v in piles.items() if v]
        story = "" if self.result else f"This round is worth {len(self.shown) // 2 + 1}."
        if self.shown:
            winner, loser = map(label, self.shown[-2:])
            story = f"{names[self.leader]}'s {winner} drove off the {loser}. {story}".strip()
        moves = self.legal() if viewpoint.seat == self.to_move else []
        choices = [api.Choice(card, taps=[label(card)]) for card in moves]
        panels = [api.Panel("Buckets won", water), api.Panel("Cards", cards)]
        return api.Scene(panels=panels, choices=choices, story=story)


def label(card: str) -> str:
    return f"{card} ({RANK[card]})" if card in RANK else card


class Waterhole(api.Game):
    name, title, rules = "waterhole", "Waterhole", RULES
    has_secrets = True

    def setup(self, options: api.Options) -> Table:
        return Table()


@api.hookimpl
def kaboard_games() -> list[api.Game]:
    return [Waterhole()]
