"""A scene from some way into a random game, for the game's card in the lobby."""

from random import Random

from kaboard.api import Game, Scene
from kaboard.records.history import History

MOVES_BY_CELL = 0.35
"""How many moves to play for each cell of the board, so that any size looks as full."""
MOST_MOVES = 40


def sample_scene(game: Game) -> Scene:
    """It is the first seat's, since a watcher of a card game sees little."""
    rng = Random(1)
    options = {option.name: option.default for option in game.options}
    names = [str(seat + 1) for team in game.teams(options) for seat in team]
    history = History(game.setup(options)).play_chance(rng)
    grid = history.scene(0, names).grid
    cells = len(grid.rows) * len(grid.columns) if grid else 0
    for _ in range(min(MOST_MOVES, int(cells * MOVES_BY_CELL))):
        after = history.play(rng.choice(history.position.legal())).play_chance(rng)
        if after.to_move is None:
            break
        history = after
    return history.scene(0, names)
