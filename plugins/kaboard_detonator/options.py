"""The options and presets."""

from kaboard.api import Option, Options
from kaboard_detonator import deals
from kaboard_detonator.state import HAND_LIMIT
from kaboard_detonator.variant import (
    Variant,
)

OPTIONS = (
    Option("players", 2, (2, 4), "four play as two teams"),
    Option("setup", "random", ("random", "fair"), "fair deals a balanced start board"),
    Option("start_bombs", 0, range(HAND_LIMIT + 1), "bombs in each hand at the start"),
    Option("start_spikes", 0, range(HAND_LIMIT + 1), "spikes in each hand at the start"),
)


def variant_of(options: Options) -> Variant:
    return Variant(**{name: options[name] for name in Variant._fields if name in options})


def deal_of(options: Options) -> str:
    return deals.kind_of_deal(options["setup"], options.get("board", deals.ANY))
