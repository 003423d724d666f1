"""Every version of the kernel that this machine can run, and positions to try them on."""

import importlib.util
from random import Random

from hypothesis import settings
from hypothesis import strategies as st

import kaboard
from kaboard_boomboom.board import SIZES, board_of
from kaboard_boomboom.kernel.native import native_kernel
from kaboard_boomboom.kernel.python import PythonKernel
from kaboard_boomboom.position import BoomPosition

GAME = kaboard.load_game("boomboom")
C_PATHS = ["portable", "fastest"] if importlib.util.find_spec("_kaboard_boomboom") else []
VERSIONS = ["python", *C_PATHS]

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)


def kernel_for(version, size):
    if version == "python":
        return PythonKernel(board_of(size))
    module = importlib.import_module("_kaboard_boomboom")
    return native_kernel(module, board_of(size), portable=version == "portable")


def on_kernel(version, position):
    kernel = kernel_for(version, position.kernel.board.size)
    return BoomPosition(kernel, position.own, position.other, position.seat)


def from_rows(*rows, to_move=0):
    view = {"size": len(rows), "board": list(rows), "to_move": to_move}
    return BoomPosition.from_view(view, to_move, Random(0))


def after(moves, size=8):
    position = GAME.start(size=size)
    for move in moves.split():
        position = position.play(move)
    return position


def random_game(size, rng):
    """Every position of one game, from the first to the last."""
    game = [GAME.start(size=size)]
    while moves := game[-1].legal():
        game.append(game[-1].play(rng.choice(moves)))
    return game


@st.composite
def positions(draw, sizes=SIZES):
    game = random_game(draw(st.sampled_from(sizes)), Random(draw(st.integers(0, 2**32))))
    return game[draw(st.integers(0, 1000)) % len(game)]
