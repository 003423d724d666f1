"""The rules in words, as a table's options have them."""

from kaboard.api import Item, Topic
from kaboard_detonator.board import KIND_NAMES, KINDS, NAMES
from kaboard_detonator.display import grid
from kaboard_detonator.display.words import spelled
from kaboard_detonator.state import Variant

_CARD_EFFECTS = (
    "",
    "costs 2 points to step on",
    "comes with a coin, which you take by ending your turn on it",
    "gives 2 bombs each time you leave it",
    "gives 2 spikes each time you leave it",
    "ground that stays after a blast, but doesn't protect you",
    "nobody can step on it",
)


def rules_text(variant: Variant) -> str:
    """For a terminal. With the usual options it fills one screen."""
    return f"""\
{_aim(variant)}

Two dice give you points to spend.{_first_turn(variant)} A step north, east, south or west costs \
1, or 2 onto rough ground. Boulders, spikes and players block the way. End your turn on a coin to \
take it. As you leave a card you may lay one bomb and one spike on it. Leaving a box gives you 2 \
bombs or 2 spikes, up to 5 of each.

After each turn the detonator drops by the difference between the dice. At 0 or below every bomb \
goes off, and no bomb may be laid on that turn. A bomb hits its own card. From the centre it also \
hits the four diagonal neighbours; from a side, the next two cards that way. A player on a hit \
card is out. Hit cards are cleared and, bedrock aside, replaced. The detonator returns to \
{variant.detonator}.

With four players, 1 and 3 play 2 and 4. A team adds up its coins, and loses when both are out. \
{_ties(variant)}

Type n, e, s or w to step, and end to finish your turn. "e bomb c" steps east and leaves a bomb \
at the centre (or at n, e, s or w); "e spike" leaves a spike. A whole turn fits on a line: \
"e e bomb n s end". Name a card, like c3, to walk there. Type back to step back.
"""


def _aim(variant: Variant) -> str:
    blasts = spelled(variant.blasts, "blast")
    return f"Catch the other side in a blast, or hold more coins after {blasts}."


def _first_turn(variant: Variant) -> str:
    short = variant.first_turn == "lower_die"
    return " On the game's very first turn, only the lower die counts." * short


def _ties(variant: Variant) -> str:
    if variant.coins_break_ties:
        return (
            "If both sides are out, the coins decide. "
            "If the coins are level, the side that took the last one wins."
        )
    return "Both sides out, or level coins at the end, is a draw."


def guide(variant: Variant) -> list[Topic]:
    """For the page."""
    cards = [
        grid.card_item(kind, KIND_NAMES[kind].capitalize(), f"{effect} ({count} in the deck)")
        for kind, effect, count in zip(KINDS, _CARD_EFFECTS, variant.deck, strict=True)
        if count and effect
    ]
    return [
        Topic("The aim", f"{_aim(variant)} {_ties(variant)}"),
        Topic(
            "Your turn",
            f"Two four-sided dice give you points to spend.{_first_turn(variant)} Tap a card to "
            "walk there, at 1 point a step. Spikes and other players block the way. You can take "
            "steps back until you tap End turn.",
            cards,
        ),
        Topic(
            "Bombs and spikes",
            "With a bomb or a spike in hand, tap a card next to you and choose what to leave on "
            "the card that you step off. You can hold 5 of each. A bomb hits its own card. From "
            "the centre it also hits the diagonals, and from a side, the next two cards that way.",
            [
                Item("Bomb", "can be walked over", pictures=("bomb",)),
                Item("Spike", "nobody can step on it", pictures=("spike",)),
            ],
            [grid.draw_reach(NAMES.index("b2"), "c"), grid.draw_reach(NAMES.index("a2"), "e")],
        ),
        Topic(
            "The blast",
            f"The detonator starts at {variant.detonator}. After each turn it drops by the "
            "difference between the dice, and at 0 every bomb goes off. No bomb may be laid on "
            "that turn. Anyone on a striped card is out, even if the bomb was their own. The hit "
            "cards are replaced, and the detonator starts again.",
            [Item("4 and 1", "5 points, and it drops by 3", pictures=("die_4", "die_1"))],
        ),
        Topic(
            "Teams",
            "With four players, 1 and 3 play 2 and 4. A team adds up its coins, and loses when "
            "both are out.",
        ),
    ]
