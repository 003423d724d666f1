"""From what a person chose, a preset and some options, to the options that a game starts with."""

from collections.abc import Mapping
from typing import Any

from kaboard.api.game import Game
from kaboard.api.option import Options, complete_options
from kaboard.errors import BadOption


def preset_options(presets: Mapping[str, Options], name: str | None) -> dict[str, Any]:
    """The options that a preset sets, by its name in any letter case. With no name, none."""
    if name is None:
        return {}
    if (options := presets.get(name.strip().casefold())) is None:
        known = ", ".join(presets) or "none"
        raise BadOption(f"there is no preset {name!r:.40}; this game has {known}")
    return dict(options)


def resolve_options(game: Game, chosen: Options, preset: str | None = None) -> dict[str, Any]:
    """Every option: as chosen, else as the preset has it, else its default. Or `BadOption`."""
    options = complete_options(game.options, {**preset_options(game.presets, preset), **chosen})
    try:
        game.setup(options)  # where a game refuses a combination
    except BadOption:
        raise
    except Exception:  # a fault in the plugin is reported, with its place, by whoever plays it
        pass
    return options
