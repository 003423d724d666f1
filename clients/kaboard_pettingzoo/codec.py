"""Views as arrays, and actions as moves. Training and a trained bot use the same codec."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kaboard import Game, IllegalMove, KaboardError, load_game
from kaboard.api import View
from kaboard.api.option import complete_options

Observation = dict[str, NDArray[Any]]
"""`observation` and `action_mask`, as in PettingZoo's own board games."""


class Codec:
    def __init__(self, game: Game | str, /, **options: int | str) -> None:
        self.game = load_game(game) if isinstance(game, str) else game
        self.options = complete_options(self.game.options, options)
        """As a `Turn` has them, so that a bot can compare the two."""
        encoding = self.game.encoding(self.options)
        if encoding is None:
            raise KaboardError(f"{self.game.name} has no encoding: its Game needs encoding()")
        self.encoding = encoding
        self._actions = {move: action for action, move in enumerate(encoding.moves)}

    def observe(self, view: View, seat: int, legal: Iterable[str]) -> Observation:
        numbers = np.array(self.encoding.observe(view, seat), dtype=np.float32)
        mask = np.zeros(len(self._actions), dtype=np.int8)
        mask[[self._actions[move] for move in legal]] = 1
        return {"observation": numbers.reshape(self.encoding.shape), "action_mask": mask}

    def move(self, action: int) -> str:
        if action not in range(len(self._actions)):
            raise IllegalMove(
                f"an action is from 0 to {len(self._actions) - 1}, not {action!r:.40}"
            )
        return self.encoding.moves[int(action)]
