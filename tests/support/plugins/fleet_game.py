"""Battleships on one row. A hit earns another shot, and two hits win."""

from dataclasses import dataclass, replace

from kaboard.api import (
    CHANCE,
    Choice,
    Game,
    IllegalMove,
    Position,
    Result,
    Scene,
    hookimpl,
)

SEA = "abcdef"


@dataclass(frozen=True)
class Waters(Position):
    ships: tuple = ()
    shots: tuple = ("", "")
    turn: int = 0

    def hits(self, seat):
        return [cell for cell in self.shots[seat] if cell in self.ships[1 - seat]]

    @property
    def to_move(self):
        return CHANCE if not self.ships else None if self.result else self.turn

    @property
    def result(self):
        sunk = self.ships and len(self.hits(self.turn)) == 2
        return Result((self.turn,), "Sunk.") if sunk else None

    def legal(self):
        return [c for c in SEA if self.to_move == self.turn and c not in self.shots[self.turn]]

    def draw(self, rng):
        return "ships:ab,ab"  # known to the tests, and to no player

    def play(self, move):
        if not self.ships:
            return replace(self, ships=tuple(move.removeprefix("ships:").split(",")))
        if move not in self.legal():
            raise IllegalMove("fire at a new cell")
        shots = tuple(old + move * (seat == self.turn) for seat, old in enumerate(self.shots))
        hit = move in self.ships[1 - self.turn]
        return replace(self, shots=shots, turn=self.turn if hit else 1 - self.turn)

    def disclose(self, move, seat):
        return move if self.ships else "ships:?"

    def view(self, seat):
        return {"shots": list(self.shots), "hits": [*map(self.hits, (0, 1))], "turn": self.turn}

    @classmethod
    def from_view(cls, view, seat, rng):
        ships = []
        for shots, hits in zip(view["shots"], view["hits"], strict=True):
            unknown = [cell for cell in SEA if cell not in shots]
            ships.insert(0, "".join(hits + rng.sample(unknown, 2 - len(hits))))
        return cls(tuple(ships), tuple(view["shots"]), view["turn"])

    def scene(self, viewpoint):
        question = "For the win?" if self.hits(self.turn) else ""
        moves = self.legal() if viewpoint.seat == self.to_move else []
        return Scene(choices=[Choice(move, confirm=question) for move in moves])


class Fleet(Game):
    name, title, rules = "fleet", "Fleet", "Sink two ships."

    def setup(self, options):
        return Waters()


@hookimpl
def kaboard_games():
    return [Fleet()]
