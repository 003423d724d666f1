"""Detonator: walk a grid of cards, lay bombs and spikes, and be elsewhere when they go off."""

from kaboard.api import Game, hookimpl
from kaboard_detonator.game import Detonator


@hookimpl
def kaboard_games() -> list[Game]:
    return [Detonator()]
