"""A tiny game with all that the bundled ones lack: secrets, hidden moves, and no grid."""

from dataclasses import dataclass, replace

from kaboard.api import CHANCE, Game, IllegalMove, Position, Result, hookimpl

CARDS = ("flea", "mouse", "lemur", "otter", "tiger", "horse", "whale")
HAND = 3


@dataclass(frozen=True)
class DuelPosition(Position):
    hands: tuple = ()
    face_down: str | None = None
    shown: tuple = ()
    tricks: tuple = (0, 0)
    leader: int = 0

    @property
    def to_move(self):
        if not self.hands:
            return CHANCE
        if max(self.tricks) == 2:
            return None
        return 1 - self.leader if self.face_down else self.leader

    @property
    def result(self):
        return Result((self.tricks.index(2),), "Two tricks.") if max(self.tricks) == 2 else None

    def legal(self):
        return list(self.hands[self.to_move]) if self.to_move in (0, 1) else []

    def draw(self, rng):
        return "deal:" + ",".join(rng.sample(CARDS, 2 * HAND))

    def play(self, move):
        if self.to_move == CHANCE:
            cards = move.removeprefix("deal:").split(",")
            if not move.startswith("deal:") or not len(cards) == len({*cards} & {*CARDS}) == 6:
                raise IllegalMove("a deal of six different cards is due")
            return replace(self, hands=(_sorted(cards[:HAND]), _sorted(cards[HAND:])))
        if move not in self.legal():
            raise IllegalMove("that card is not in your hand")
        hands = tuple(_sorted({*hand} - {move}) for hand in self.hands)
        if self.face_down is None:
            return replace(self, hands=hands, face_down=move)
        led_higher = CARDS.index(self.face_down) > CARDS.index(move)
        winner = self.leader if led_higher else 1 - self.leader
        tricks = tuple(count + (seat == winner) for seat, count in enumerate(self.tricks))
        return DuelPosition(hands, None, (*self.shown, self.face_down, move), tricks, winner)

    def disclose(self, move, seat):
        if self.to_move == CHANCE:
            return "deal:?"
        return "?" if self.face_down is None and seat != self.to_move else move

    def view(self, seat):
        return {
            "hand": list(self.hands[seat]) if self.hands and seat is not None else [],
            "held": [len(hand) for hand in self.hands],
            "face_down": self.face_down and (self.face_down if seat == self.leader else "?"),
            "shown": list(self.shown),
            "tricks": list(self.tricks),
            "leader": self.leader,
        }

    @classmethod
    def from_view(cls, view, seat, rng):
        seen = {*view["hand"], *view["shown"], view["face_down"]}
        unseen = [card for card in CARDS if card not in seen]
        rng.shuffle(unseen)
        hands = tuple(
            _sorted(view["hand"] if holder == seat else [unseen.pop() for _ in range(count)])
            for holder, count in enumerate(view["held"])
        )
        face_down = unseen.pop() if view["face_down"] == "?" else view["face_down"]
        return cls(hands, face_down, tuple(view["shown"]), tuple(view["tricks"]), view["leader"])


def _sorted(cards):
    return tuple(sorted(cards, key=CARDS.index))


class Duel(Game):
    name = "duel"
    title = "Duel"
    rules = (
        "Win two tricks with the bigger animal.\n\n"
        "The leader plays face down, and the other answers. Whoever wins a trick leads the next."
    )
    has_secrets = True

    def setup(self, options):
        return DuelPosition()


@hookimpl
def kaboard_games():
    return [Duel()]
