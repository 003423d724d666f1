"""Duel with a picture on each card. Only the tests that want it declare it as a plugin."""

from duel_game import CARDS, Duel, DuelPosition

from kaboard.api import Card, Hand, Scene, hookimpl

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'
PICTURES = {f"picture{size}": _SVG.format(size) for size in range(len(CARDS))}


class PaintedPosition(DuelPosition):
    def scene(self, viewpoint):
        held = self.view(viewpoint.seat)["hand"]
        cards = [Card(card, card, card, picture=f"picture{CARDS.index(card)}") for card in held]
        return Scene(hands=[Hand("Your hand", cards)])


class Painted(Duel):
    name = title = "painted"
    pictures = PICTURES

    def setup(self, options):
        return PaintedPosition()


@hookimpl
def kaboard_games():
    return [Painted()]
