"""Ways to set up and play positions, for the tests and benchmarks of Detonator."""

import contextlib
import math
import time
from collections import Counter
from pathlib import Path
from random import Random

import kaboard
from kaboard.computer.levels import move_from_view
from kaboard.records.history import History
from kaboard_sdk.bot_adapter import ask
from kaboard_sdk.botfile import load_choose
from kaboard_sdk.turn import Turn

GAME = kaboard.load_game("detonator")
NAMES = ("ann", "bob", "cat", "dan")
DECK = {"n": 18, "r": 16, "c": 5, "b": 4, "s": 4, "k": 2, "o": 1}
GROUND = "nnnnn nnnnn nnnnn nnnrr rrrrr"
EXAMPLE_BOT = Path(__file__).parents[3] / "examples" / "detonator_bot.py"


def player(at, **facts):
    return {"at": at, "bombs": 0, "spikes": 0, "coins": 0, "alive": True, **facts}


def situation(*players, cards=GROUND, **facts):
    """A position built from a view. Seat 0 has 8 points to spend, unless `facts` say otherwise."""
    dice = facts.get("dice", [4, 4])
    view = {
        "cards": cards.split(),
        "coins": [],
        "spikes": [],
        "bombs": {},
        "players": list(players),
        "dice": dice,
        "points": sum(dice),
        "detonator": 6,
        "rounds": 5,
        "deck": {kind: total - cards.count(kind) for kind, total in DECK.items()},
        "discard": dict.fromkeys(DECK, 0),
        "to_move": 0,
    }
    return GAME.start().from_view({**view, **facts}, 0, Random(0))


def before_blast(*players, **facts):
    return situation(*players, **{"dice": [4, 3], "detonator": 1, **facts})


def play(position, moves):
    for move in moves.split():
        position = position.play(move)
    return position


def seen(position):
    return position.view(None)


def random_start(rng):
    """Most rules are left as they are, or hardly a game would be like a real one."""
    while True:
        chosen = [each for each in GAME.options if rng.random() < 0.25 or not each.advanced]
        with contextlib.suppress(kaboard.BadOption):
            return GAME.start(**{option.name: rng.choice(option.values) for option in chosen})


def random_game(seed):
    """Every position of a game with random options and moves, as histories."""
    rng = Random(seed)
    history = History(random_start(rng))
    while (position := history.position).result is None:
        yield history
        legal = position.legal()
        history = history.play(rng.choice(legal) if legal else position.draw(rng))
    yield history


def level(name, seconds=math.inf):
    """A computer player that thinks in CPU time, so that a busy machine changes nothing."""

    def answer(position, rng):
        deadline, seat = time.process_time() + seconds, position.to_move

        def time_is_up():
            return time.process_time() >= deadline

        return [move_from_view(type(position), seen(position), seat, name, time_is_up, rng)]

    return answer


def example_bot():
    choose = load_choose(EXAMPLE_BOT)

    def answer(position, rng):
        facts = {"seat": position.to_move, "view": seen(position), "legal": position.legal()}
        return ask(choose, Turn(game=GAME.name, options={}, **facts))

    return answer


def match(first, second, games, **options):
    """The first player's wins, losses and draws. Each deal is played from both seats."""
    tally = Counter()
    for game in range(games):
        luck, rng, side = Random(game // 2), Random(game), game % 2
        position = GAME.start(**options)
        while position.result is None:
            if position.to_move == kaboard.CHANCE:
                position = position.play(position.draw(luck))
            else:
                mover = first if position.to_move % 2 == side else second
                position = play(position, " ".join(mover(position, rng)))
        winners = position.result.winners
        tally["wins" if side in winners else "losses" if winners else "draws"] += 1
    return tally["wins"], tally["losses"], tally["draws"]
