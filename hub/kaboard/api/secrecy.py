"""Whether a game hides anything from its players."""

from kaboard.api.game import Game
from kaboard.api.position import Position


def has_secrets(game: Game, position: Position) -> bool:
    """Some games show everyone the same, and yet hide a deal from them all."""
    return game.has_secrets or type(position).disclose is not Position.disclose
