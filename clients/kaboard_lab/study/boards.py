"""Draws the position after a start, from the game's own scene."""

from collections.abc import Sequence
from random import Random
from xml.etree.ElementTree import Element

from kaboard import Game
from kaboard.api import Options
from kaboard.api.game import seat_count
from kaboard.records.history import History
from kaboard_lab.html.markup import tag
from kaboard_lab.html.scenes import scene_element


def draw_start(game: Game, options: Options, moves: Sequence[str]) -> Element:
    history = History(game.setup(options))
    for move in moves:
        history = history.play(move)
    history = history.play_chance(Random(0))  # a scene is never asked for while chance is due
    names = [f"seat {seat}" for seat in range(seat_count(game, options))]
    if not game.has_secrets:
        return scene_element(game, history.scene(None, names))
    views = (
        tag("div", tag("h4", f"As {name} sees it"), scene_element(game, history.scene(seat, names)))
        for seat, name in enumerate(names)
    )
    return tag("div", *views)
