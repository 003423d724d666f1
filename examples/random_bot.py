"""A bot for any game, which plays any legal move.

Play it:  kaboard bot examples/random_bot.py --game boomboom --vs random
"""

import random


def choose(turn):
    return random.choice(turn.legal)
