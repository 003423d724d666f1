"""The option values that a study compares."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kaboard import Game, KaboardError
from kaboard.api.game import preset_options, resolve_options
from kaboard.api.option import read_chosen, write_options

MAX_VARIANTS = 32


@dataclass(frozen=True)
class Variant:
    label: str
    """The options that set it apart from the others."""
    options: dict[str, Any]


def read_variants(game: Game, words: Sequence[str], preset: str | None = None) -> list[Variant]:
    every = (resolve_options(game, chosen) for chosen in read_choices(game, words, preset))
    return labelled(game, list({write_options(options): options for options in every}.values()))


def read_choices(game: Game, words: Sequence[str], preset: str | None) -> list[dict[str, Any]]:
    """Every combination of `key=a,b` words. Giving a key again adds values to it."""
    choices: dict[str, list[str]] = {}
    for word in words:
        key, equals, values = word.partition("=")
        spelled = (key + equals + value for value in values.strip(", ").split(","))
        choices.setdefault(key.strip().casefold(), []).extend(spelled)
    if math.prod(map(len, choices.values())) > MAX_VARIANTS:
        raise KaboardError(f"a study compares at most {MAX_VARIANTS} combinations of options")
    return [
        preset_options(game.presets, preset) | read_chosen(game.options, chosen)
        for chosen in itertools.product(*choices.values())
    ]


def labelled(game: Game, distinct: Sequence[dict[str, Any]]) -> list[Variant]:
    varying = [key for key in distinct[0] if len({options[key] for options in distinct}) > 1]
    return [
        Variant(write_options({key: options[key] for key in varying}) or game.name, options)
        for options in distinct
    ]
