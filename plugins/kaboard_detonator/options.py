"""The options and presets."""

from types import MappingProxyType

from kaboard.api import Option, Options
from kaboard_detonator import deals
from kaboard_detonator.deals import FAIR_BOARDS
from kaboard_detonator.state import (
    HAND_LIMIT,
    LONGEST_DETONATOR,
    MOST_BLASTS,
    MOST_BOULDERS,
    MOST_OF_A_CARD,
    USUAL,
    Variant,
)


def _rule(name: str, values: range | tuple[str, ...], meaning: str) -> Option:
    return Option(name, getattr(USUAL, name), values, meaning, advanced=True)


def _cards(name: str, most: int = MOST_OF_A_CARD) -> Option:
    return _rule(name, range(most + 1), "how many are in the deck")


OPTIONS = (
    Option("players", 2, (2, 4), "four play as two teams"),
    Option("setup", "random", ("random", "fair"), "fair deals a balanced start board"),
    Option("start_bombs", 0, range(HAND_LIMIT + 1), "bombs in each hand at the start"),
    Option("start_spikes", 0, range(HAND_LIMIT + 1), "spikes in each hand at the start"),
    Option(
        "board",
        deals.LIVE,
        (deals.LIVE, deals.ANY, *FAIR_BOARDS),
        "live always has a bomb box in reach; or any deal, a fair board's name, or 25 cards",
        was=deals.ANY,
        advanced=True,
        parse=deals.read_board,
    ),
    _rule("first_turn", ("both_dice", "lower_die"), "the points of the game's very first turn"),
    _rule("ties", ("draw", "coins"), "coins: most coins wins a tie, or else the last coin"),
    _rule("blasts", range(1, MOST_BLASTS + 1), "how many end the game"),
    _rule("detonator", range(1, LONGEST_DETONATOR + 1), "what it counts down from"),
    _cards("normal_cards"),
    _cards("rough_cards"),
    _cards("coin_cards"),
    _cards("bomb_boxes"),
    _cards("spike_boxes"),
    _cards("bedrock"),
    _cards("boulders", MOST_BOULDERS),
)

PRESETS = MappingProxyType(
    {
        "classic": {"board": deals.LIVE},
        "original": {"board": deals.ANY},
        "tournament": {"board": deals.LIVE, "first_turn": "lower_die", "ties": "coins"},
    }
)


def variant_of(options: Options) -> Variant:
    return Variant(**{name: options[name] for name in Variant._fields if name in options})


def deal_of(options: Options) -> str:
    return deals.kind_of_deal(options["setup"], options["board"])
