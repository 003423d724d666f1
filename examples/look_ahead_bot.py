"""A boom-boom bot that looks two moves ahead: its own, and the best reply.

Play it:  kaboard bot examples/look_ahead_bot.py --game boomboom --vs easy
"""

import math
import random


def choose(turn):
    random.shuffle(turn.legal)  # or it would always choose the first of equal moves
    return max(turn.legal, key=lambda move: prospects(turn.position.play(move)))


def prospects(position):
    """Our moves after the best reply, less theirs now. Whoever has none has lost."""
    replies = position.legal()
    if not replies:
        return math.inf
    fewest = min(len(position.play(reply).legal()) for reply in replies)
    return fewest - len(replies) if fewest else -math.inf
