"""Plays the policy that train.py saved."""

import numpy as np
from train import GAME, OPTIONS, WEIGHTS, policy

from kaboard_pettingzoo import Codec

codec = Codec(GAME, **OPTIONS)
weights = np.load(WEIGHTS)


def choose(turn):
    if turn.options != codec.options:
        raise ValueError(f"this policy was trained for {codec.options}: set that with -o")
    observation = codec.observe(turn.view, turn.seat, turn.legal)
    return codec.move(policy(weights, observation).argmax())
