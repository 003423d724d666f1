"""Tiny games whose right answers are known."""

from dataclasses import dataclass, replace

from kaboard.api import CHANCE, Game, IllegalMove, Option, Position, Result, hookimpl


@dataclass(frozen=True)
class Toss(Position):
    """Each seat is dealt a secret card and says a word. Then a coin or the cards decide."""

    seats: int
    rule: str
    cards: str = ""
    said: int = 0
    coin: str = ""

    @property
    def to_move(self):
        if self.coin:
            return None
        return self.said if self.cards and self.said < self.seats else CHANCE

    @property
    def result(self):
        if not self.coin:
            return None
        side = int(self.cards[0] if self.rule == "cards" else self.coin) % 2
        return Result(tuple(range(side, self.seats, 2)), "<script>alert(1)</script> won.")

    def legal(self):
        return [] if self.to_move in (CHANCE, None) else ["hi", "ho"]

    def draw(self, rng):
        if self.cards:
            return f"coin:{rng.randrange(2)}"
        return "deal:" + "".join(rng.sample("0123456789", self.seats))

    def play(self, move):
        kind, _, value = move.partition(":")
        if self.to_move == CHANCE:
            return replace(self, **{"cards" if kind == "deal" else "coin": value})
        if move not in self.legal():
            raise IllegalMove("say hi or ho")
        if self.rule == "broken":
            raise ZeroDivisionError("a slip in the rules")
        if self.rule == "endless" or (self.rule, move) == ("long", "hi"):
            return self
        return replace(self, said=self.said + 1)

    def view(self, seat):
        card = None if seat is None else self.cards[seat : seat + 1]
        return {"seats": self.seats, "rule": self.rule, "card": card, "said": self.said}

    @classmethod
    def from_view(cls, view, seat, rng):
        cards = rng.sample("0123456789", view["seats"])
        cards[seat] = view["card"]
        return cls(view["seats"], view["rule"], "".join(cards), view["said"])

    def search(self, level, should_stop, rng):
        if self.rule == "unthinkable":
            raise ZeroDivisionError("a slip in the search")
        return rng.choice(self.legal())

    def counters(self):
        return {"tosses": int(bool(self.coin)), "heads": int(self.coin == "0")}


class TossGame(Game):
    name = "toss"
    title = "Toss <b>"
    rules = "Wait and see."
    has_secrets = True
    options = (
        Option("seats", 2, (2, 4)),
        Option("rule", "coin", ("coin", "cards", "endless", "long", "broken", "unthinkable")),
    )

    def setup(self, options):
        return Toss(**options)

    def teams(self, options):
        return [range(side, options["seats"], 2) for side in (0, 1)]


@hookimpl
def kaboard_games():
    return [TossGame()]
