"""A trick-taking game for three to five: hands of cards, sentences for the log, and scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from types import MappingProxyType
from typing import Self

from kaboard import api

RULES = """Say how many tricks you will take, then take exactly that many.

Everyone is dealt a hand, and bids a number of tricks. The first player leads. You must follow suit
if you can. The highest spade takes the trick, or else the highest card of the suit that was led,
and its player leads next. Each trick is worth 1 point, and an exact bid 10 more.

A card is its rank and suit, such as qs for the queen of spades or 10h for the ten of hearts."""

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a"]
SUITS = {"c": "clubs", "d": "diamonds", "s": "spades", "h": "hearts"}
COURT = {"j": "jack", "q": "queen", "k": "king", "a": "ace"}
PIPS = str.maketrans("cdshjqka", "♣♦♠♥JQKA")
DECK = [rank + suit for suit in SUITS for rank in RANKS]
TRUMPS, BONUS = "s", 10


def in_words(card: str) -> str:
    return f"{COURT.get(card[:-1], card[:-1])} of {SUITS[card[-1]]}"


def face_up(card: str, caption: str = "") -> api.Card:
    role: api.Role = "danger" if card[-1] in "dh" else "plain"
    return api.Card(card, card.translate(PIPS), in_words(card), role, caption=caption)


def best_of(trick: Sequence[str]) -> str:
    return max(trick, key=lambda c: (c[-1] == TRUMPS, c[-1] == trick[0][-1], DECK.index(c)))


@dataclass(frozen=True)
class Table(api.Position):
    cards: int  # in each hand at the start
    taken: tuple[int, ...]
    hands: tuple[tuple[str, ...], ...] = ()
    bids: tuple[int, ...] = ()
    played: tuple[str, ...] = ()
    leader: int = 0

    @property
    def seats(self) -> int:
        return len(self.taken)

    @property
    def trick(self) -> tuple[str, ...]:
        return self.played[sum(self.taken) * self.seats :]

    @property
    def to_move(self) -> int | None:
        if len(self.hands) < self.seats:
            return api.CHANCE
        if len(self.bids) < self.seats:
            return len(self.bids)
        over = sum(self.taken) == self.cards
        return None if over else (self.leader + len(self.played)) % self.seats

    @property
    def result(self) -> api.Result | None:
        if self.to_move is not None:
            return None
        scores = tuple(n + BONUS * (n == bid) for n, bid in zip(self.taken, self.bids, strict=True))
        winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        return api.Result(winners, "The last trick is taken.", scores=scores)

    def legal(self) -> list[str]:
        seat = self.to_move
        if seat is None or seat == api.CHANCE:
            return []
        if len(self.bids) < self.seats:
            return [str(bid) for bid in range(self.cards + 1)]
        led = self.trick[0][-1] if self.trick else ""
        return [card for card in self.hands[seat] if card[-1] == led] or list(self.hands[seat])

    def play(self, move: str) -> Self:
        if self.to_move == api.CHANCE:
            return self.deal(move)
        if move not in self.legal():
            raise api.IllegalMove(f"play one of {', '.join(self.legal()) or 'no more cards'}")
        if len(self.bids) < self.seats:
            return replace(self, bids=(*self.bids, int(move)))
        hands = tuple(tuple(card for card in hand if card != move) for hand in self.hands)
        taken, leader, trick = list(self.taken), self.leader, (*self.trick, move)
        if len(trick) == self.seats:
            leader = (leader + trick.index(best_of(trick))) % self.seats
            taken[leader] += 1
        return type(self)(self.cards, tuple(taken), hands, self.bids, (*self.played, move), leader)

    def deck(self) -> list[str]:
        return [card for card in DECK if not any(card in hand for hand in self.hands)]

    def draw(self, rng: Random) -> str:
        return "deal:" + ",".join(sorted(rng.sample(self.deck(), self.cards), key=DECK.index))

    def deal(self, move: str) -> Self:
        hand = tuple(card for card in self.deck() if card in move[5:].split(","))
        if len(hand) != self.cards or move != "deal:" + ",".join(hand):
            raise api.IllegalMove(f"a deal is {self.cards} cards from the deck, in its order")
        return replace(self, hands=(*self.hands, hand))

    def disclose(self, move: str, seat: int | None) -> str:
        return "deal:?" if self.to_move == api.CHANCE and seat != len(self.hands) else move

    def view(self, seat: int | None) -> api.View:
        hand = self.hands[seat] if seat is not None and seat < len(self.hands) else ()
        public = {name: list(getattr(self, name)) for name in ("taken", "bids", "played")}
        held = [len(each) for each in self.hands]
        return public | {"cards": self.cards, "leader": self.leader, "held": held, "hand": [*hand]}

    @classmethod
    def from_view(cls, view: api.View, seat: int | None, rng: Random) -> Self:
        unseen = [card for card in DECK if card not in view["played"] + view["hand"]]
        rng.shuffle(unseen)
        hands = tuple(
            tuple(view["hand"] if owner == seat else [unseen.pop() for _ in range(count)])
            for owner, count in enumerate(view["held"])
        )
        taken, bids, played = (tuple(view[name]) for name in ("taken", "bids", "played"))
        return cls(view["cards"], taken, hands, bids, played, view["leader"])

    def playout_move(self, rng: Random) -> str:
        """Any card, but a bid that counts the aces and trumps."""
        if len(self.bids) == self.seats:
            return rng.choice(self.legal())
        strong = sum(card[0] == "a" or card[-1] == TRUMPS for card in self.hands[len(self.bids)])
        return str(rng.randint(strong // 2, strong))

    def describe_move(self, move: str, seat: int | None, names: Sequence[str]) -> str:
        mover, trick = self.to_move, (*self.trick, move)
        if mover is None or mover == api.CHANCE:
            return ""
        if len(self.bids) < self.seats:
            return f"{names[mover]} bid {move}."
        played = f"{names[mover]} played the {in_words(move)}."
        if len(trick) < self.seats:
            return played
        taker = names[self.play(move).leader]
        return f"{played} {taker} took the trick with the {in_words(best_of(trick))}."

    def scene(self, viewpoint: api.Viewpoint) -> api.Scene:
        names, seat = viewpoint.names, viewpoint.seat
        bids = [f"{n} of {bid}" for n, bid in zip(self.taken, self.bids, strict=False)]
        bids += ["no bid yet"] * (self.seats - len(bids))
        tally = [api.Item(names[s], bids[s], api.seat_role(s)) for s in range(self.seats)]
        bidding, is_taken = len(self.bids) < self.seats, self.played and not self.trick
        cards = self.played[-self.seats :] if is_taken else self.trick
        first = self.leader - (cards.index(best_of(cards)) if is_taken else 0)
        trick = [face_up(card, names[(first + n) % self.seats]) for n, card in enumerate(cards)]
        title = f"Taken by {names[self.leader]}" if is_taken else "This trick"
        hands = [] if bidding else [api.Hand(title, trick)]
        if held := self.view(seat)["hand"]:
            hands.append(api.Hand("Your hand", list(map(face_up, held))))
        moves = self.legal() if seat == self.to_move else []
        return api.Scene(
            panels=[api.Panel("Tricks taken. Spades are trumps.", tally)],
            choices=[api.Choice(move, taps=[move]) for move in moves],
            hands=hands,
            entry="Your bid" if bidding else "",
            advice=f"Bid from 0 to {self.cards} tricks." if bidding else "",
        )


class Tricks(api.Game):
    name, title, rules = "tricks", "Tricks", RULES
    options = (
        api.Option("players", 4, range(3, 6)),
        api.Option("cards", 7, range(1, 11), "cards in each hand"),
    )
    presets = MappingProxyType({"quick": {"players": 3, "cards": 4}, "long": {"cards": 10}})
    has_secrets = True

    def teams(self, options: api.Options) -> list[list[int]]:
        return [[seat] for seat in range(options["players"])]

    def setup(self, options: api.Options) -> Table:
        return Table(options["cards"], (0,) * options["players"])


@api.hookimpl
def kaboard_games() -> list[api.Game]:
    return [Tricks()]
