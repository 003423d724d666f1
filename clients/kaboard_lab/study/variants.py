"""The option values that a study compares."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kaboard import Game, KaboardError
from kaboard.api.option import read_chosen
from kaboard.api.presets import resolve_options
from kaboard_lab.tables import spell_options

MAX_VARIANTS = 32


@dataclass(frozen=True)
class Variant:
    label: str
    """The options that set it apart from the others."""
    options: dict[str, Any]


def read_variants(game: Game, words: Sequence[str], preset: str | None = None) -> list[Variant]:
    """Every combination of `key=a,b` words. Giving a key again adds values to it."""
    choices: dict[str, list[str]] = {}
    for word in words:
        key, equals, values = word.partition("=")
        spelled = (key + equals + value for value in values.strip(", ").split(","))
        choices.setdefault(key.strip().casefold(), []).extend(spelled)
    if math.prod(map(len, choices.values())) > MAX_VARIANTS:
        raise KaboardError(f"a study compares at most {MAX_VARIANTS} combinations of options")
    every = (
        resolve_options(game, read_chosen(game.options, chosen), preset)
        for chosen in itertools.product(*choices.values())
    )
    distinct = list({spell_options(options): options for options in every}.values())
    varying = [key for key in distinct[0] if len({options[key] for options in distinct}) > 1]
    return [
        Variant(spell_options({key: options[key] for key in varying}) or game.name, options)
        for options in distinct
    ]
