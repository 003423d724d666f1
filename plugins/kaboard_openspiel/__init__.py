"""Chess, go, othello and connect four, which come with the openspiel extra."""

from importlib.util import find_spec

from kaboard.api import Game, hookimpl


@hookimpl
def kaboard_games() -> list[Game]:
    if find_spec("pyspiel") is None:
        return []
    # Imported here, so that a hub or bot without the extra spends no time on them.
    from kaboard_openspiel.chess.game import Chess
    from kaboard_openspiel.connect_four import ConnectFour
    from kaboard_openspiel.go.game import Go
    from kaboard_openspiel.othello.game import Othello

    return [Chess(), ConnectFour(), Go(), Othello()]
