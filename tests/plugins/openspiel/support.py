from kaboard import load_game
from kaboard.records.record import replay_record

NAMES = ["ann", "bob"]
CLUB_GO = "size=5 komi=0.5 scoring=agreed repeats=refused"
KO = "b1 c1 a2 d2 b3 c3 e5 b2 c2"
PINNED_PAWN = "e4 e5 Nf3 Qe7 Nxe5 Nc6 Nxc6 dxc6 e5 f5 Nc3 Nh6 Nb1 Ng8 Nc3 Nh6 Nb1 Ng8"
WALLS = "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5"
"""On 5x5, Black has three columns and White two."""
INVADED = f"{WALLS} pass a3 pass pass"
"""White's stone on a3 is dead."""


def replayed(game, moves="", options=""):
    return replay_record(f"game: {game}\noptions: {options}\n\n{moves}", load_game)


def after(game, moves="", options=""):
    return replayed(game, moves, options).history


def cells(scene):
    return {cell.name: cell for row in scene.grid.cells for cell in row}
