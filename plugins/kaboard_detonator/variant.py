"""The options that a game carries with it, since they bear on every turn."""

from typing import NamedTuple

LONGEST_DETONATOR = 20
MOST_BLASTS = 20
MOST_OF_A_CARD = 40
MOST_BOULDERS = 10


class Variant(NamedTuple):
    """Each field is the option of the same name. The defaults are the designer's rules."""

    first_turn: str = "both_dice"
    ties: str = "draw"
    blasts: int = 5
    detonator: int = 6
    normal_cards: int = 18
    rough_cards: int = 16
    coin_cards: int = 5
    bomb_boxes: int = 4
    spike_boxes: int = 4
    bedrock: int = 2
    boulders: int = 1

    @property
    def deck(self) -> tuple[int, ...]:
        """How many cards there are of each of `board.KINDS`."""
        return (
            self.normal_cards, self.rough_cards, self.coin_cards, self.bomb_boxes,
            self.spike_boxes, self.bedrock, self.boulders,
        )  # fmt: skip

    @property
    def coins_break_ties(self) -> bool:
        return self.ties == "coins"

    @property
    def changes(self) -> dict[str, object]:
        """The options that differ from the designer's rules."""
        fields = zip(self._fields, self, USUAL, strict=True)
        return {name: value for name, value, usual in fields if value != usual}


USUAL = Variant()
