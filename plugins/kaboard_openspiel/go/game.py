"""The game, and its position with a scene and a search."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random
from types import MappingProxyType

from kaboard.api import Encoding, IllegalMove, Option, Options, Scene, View, Viewpoint
from kaboard_openspiel.classic import ClassicGame
from kaboard_openspiel.discs import PASS
from kaboard_openspiel.go.board import COLOURS, each_point
from kaboard_openspiel.go.files import GoFiles
from kaboard_openspiel.go.rules import SIZES, GoRules, every_move
from kaboard_openspiel.go.scene import PICTURES, describe, layout_of, sentence
from kaboard_openspiel.go.search import best_move
from kaboard_openspiel.go.start import HANDICAPS, NO_STONES, USUAL_KOMIS, read_komi, read_stones

RULES = """\
Place stones to surround more of the board than your opponent.

Black (x) starts. Stones of one colour that touch along the lines form a group. A group with no
empty point beside it is captured. You may not play a stone that would be captured at once, nor one
that brings back an earlier board, as retaking a ko straight away would.

Play stops after two passes in a row. You then take turns to mark the dead groups, which are taken
off. The game ends when both agree to the same marks. Either may choose to play on instead; if both
then pass at once, every stone counts as alive.

You score your stones and the empty points that only you surround, and White adds the komi.

A move is a point, such as d4, or pass. There is no column i, and row 1 is at the bottom. To mark a
group dead or alive, name one of its stones. Then type agree, or resume to play on.
"""
CHANGES = {
    ("scoring", "alive"): "Two passes end the game with every stone alive, so capture the dead.",
    ("scoring", "none"): "Passes don't end the game. Count it yourselves, and the loser resigns.",
    ("repeats", "draw"): "Bringing back an earlier board draws the game, but a ko is still barred.",
    ("repeats", "allowed"): "You may bring back an earlier board, except by retaking a ko at once.",
}
HANDICAP = "Black has handicap stones, so White starts, and scores a point for each of them."


class GoPosition(GoRules):
    __slots__ = ()

    def view(self, seat: int | None) -> View:
        view = super().view(seat)
        if self.marking:
            view["dead"] = [self.grid.names[point] for point in each_point(self.dead)]
        return view

    def scene(self, viewpoint: Viewpoint) -> Scene:
        return describe(self, viewpoint)

    def describe_move(self, move: str, seat: int | None, names: Sequence[str]) -> str | None:
        return None if self.to_move is None else sentence(self, move, names[self.to_move])

    def search(self, level: str, should_stop: Callable[[], bool], rng: Random) -> str:
        return best_move(self, level, should_stop, rng)

    def playouts(self, count: int, rng: Random) -> Mapping[tuple[int, ...], int]:
        """Trying points until one is legal is as random as listing them all, and far quicker."""
        tally: Counter[tuple[int, ...]] = Counter()
        points, moves = self.grid.points, (*self.grid.points, PASS)
        for _ in range(count):
            position = self
            while position.result is None:
                empty, move = self.grid.empty(position.stones), rng.choice(moves)
                while move != PASS and not points[move] & empty:
                    move = rng.choice(moves)
                with suppress(IllegalMove):
                    position = position.play(
                        rng.choice(position.legal()) if position.marking else move
                    )
            tally[position.result.winners] += 1
        return tally


class Go(ClassicGame):
    name = "go"
    title = "Go"
    rules = RULES
    native = False
    seat_names = ("Black", "White")
    options = (
        Option("size", 9, SIZES, "points along each side"),
        Option("komi", "7.5", USUAL_KOMIS, "points added to White's score", parse=read_komi),
        Option("handicap", 0, HANDICAPS, "black stones to start with; set komi=0.5 too", was=0),
        Option(
            "stones",
            NO_STONES,
            (NO_STONES,),
            "other stones to start with, such as: black c3 g7 white e5",
            was=NO_STONES,
            advanced=True,
            parse=read_stones,
        ),
        Option(
            "first",
            "usual",
            ("usual", *COLOURS),
            "who starts, which is usually Black, or White after a handicap",
            was="usual",
            advanced=True,
        ),
        Option(
            "scoring",
            "agreed",
            ("agreed", "alive", "none"),
            "after two passes, players agree on dead stones, or all are alive, or play goes on",
            was="alive",
            advanced=True,
        ),
        Option(
            "repeats",
            "refused",
            ("refused", "draw", "allowed"),
            "what becomes of a move that brings back an earlier board",
            was="draw",
            advanced=True,
        ),
    )
    presets = MappingProxyType({"club": {"scoring": "agreed", "repeats": "refused"}})
    reviewable = False
    """Random play says nothing about who leads in go, and a proof would count marking as play."""
    position_class = GoPosition
    pictures = PICTURES
    formats = (GoFiles(),)

    def rules_for(self, options: Options) -> str:
        changes = [text for (name, value), text in CHANGES.items() if options[name] == value]
        changes += [HANDICAP] * (options["handicap"] > 1)
        return "\n".join([RULES, "At this table:", *changes, ""]) if changes else RULES

    def may_be_rated(self, options: Options) -> bool:
        is_even = options["handicap"] < 2 and options["komi"] in USUAL_KOMIS
        return is_even and options["stones"] == NO_STONES and options["first"] != "white"

    def encoding(self, options: Options) -> Encoding:
        moves = every_move(options["size"])
        if options["scoring"] != "agreed":
            moves = moves[: moves.index(PASS) + 1]
        return layout_of(options["size"]).encoding(moves)
