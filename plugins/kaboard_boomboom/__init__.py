"""Boom-boom, a game by Bram Cohen."""

from kaboard.api import Game, hookimpl
from kaboard_boomboom.game import BoomBoom


@hookimpl
def kaboard_games() -> list[Game]:
    return [BoomBoom()]
