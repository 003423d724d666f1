"""Any game that has an encoding, as a PettingZoo environment. It needs the `pettingzoo` extra."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        'kaboard_pettingzoo needs an extra: in kaboard\'s folder, run pip install ".[pettingzoo]"',
        name="pettingzoo",
    )

from kaboard_pettingzoo.codec import Codec, Observation
from kaboard_pettingzoo.environment import GameEnv, env

__all__ = ["Codec", "GameEnv", "Observation", "env"]
