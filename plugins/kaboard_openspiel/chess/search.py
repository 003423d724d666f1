"""A small alpha-beta search. Random playouts, which the general search uses, can't play chess."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from kaboard_openspiel.bridge import State, pyspiel
from kaboard_openspiel.chess.board import pieces_of
from kaboard_openspiel.classic import EMPTY

DEPTHS = {"easy": 1, "medium": 2, "hard": 20}
CAPTURES_FOLLOWED = {"easy": 0, "medium": 2, "hard": 6}
"""How far past its depth each level follows an exchange. `easy` never sees a recapture."""
MATE = 100_000
ENDGAME_PIECES = 12
TEN_TO_ONE = 400
"""The lead that is taken to give such odds. It is a rule of thumb, not a measurement."""

_WORTH = {"p": 100, "n": 300, "b": 320, "r": 500, "q": 900, "k": 0, EMPTY: 0}
_WORTH |= {letter.upper(): worth for letter, worth in _WORTH.items()}


class _OutOfTime(Exception):
    pass


def best_action(state: State, level: str, should_stop: Callable[[], bool], rng: Random) -> int:
    search = _Search(should_stop, CAPTURES_FOLLOWED[level])
    actions: list[int] = state.legal_actions()
    rng.shuffle(actions)
    with suppress(_OutOfTime):
        for depth in range(DEPTHS[level]):
            best = -2 * MATE
            for action in list(actions):
                score = -search.score(state.child(action), depth, -2 * MATE, -best)
                if score > best:
                    # The best so far goes first, both as the answer and for the next pass.
                    best = score
                    actions.remove(action)
                    actions.insert(0, action)
            if abs(best) > MATE // 2:
                break
    return actions[0]


def movers_chance(state: State) -> float:
    """From 0 to 1, by material once the exchanges under way are over."""
    lead = _Search(lambda: False, CAPTURES_FOLLOWED["medium"]).score(state, 0, -2 * MATE, 2 * MATE)
    return 1 / (1 + 10 ** (-lead / TEN_TO_ONE))


class _Search:
    def __init__(self, should_stop: Callable[[], bool], captures_followed: int) -> None:
        self._should_stop = should_stop
        self._floor = -captures_followed

    def score(self, state: State, depth: int, alpha: int, beta: int) -> int:
        """For the side to move, in hundredths of a pawn. From depth 0 down, only captures count."""
        if self._should_stop():
            raise _OutOfTime
        if state.is_terminal():
            return -MATE - depth if any(state.returns()) else 0
        pieces = pieces_of(state)
        if depth <= 0:
            white_to_move = state.current_player() == 1
            alpha = max(alpha, _whites_lead(pieces) * (1 if white_to_move else -1))
            if alpha >= beta or depth == self._floor:
                return alpha
        for gain, action in _captures_first(state, pieces):
            if alpha >= beta or (depth <= 0 and not gain):
                break
            alpha = max(alpha, -self.score(state.child(action), depth - 1, -beta, -alpha))
        return alpha


def _captures_first(state: State, pieces: str) -> list[tuple[int, int]]:
    """Each action with its promise: a big victim and a small attacker, or 0 for no capture."""
    board, to_move = state.board(), pyspiel().chess.action_to_move
    ranked = []
    for action in state.legal_actions():
        move = to_move(action, board)
        victim = _WORTH[pieces[_index(move.to_square)]]
        ranked.append((victim and 10 * victim - _WORTH[pieces[_index(move.from_square)]], action))
    return sorted(ranked, reverse=True)


def _index(square: State) -> int:
    return int((7 - square.y) * 8 + square.x)


def _whites_lead(pieces: str) -> int:
    tables = _TABLES[64 - pieces.count(EMPTY) <= ENDGAME_PIECES]
    return sum(map(dict.__getitem__, tables, pieces))


def _value(piece: str, index: int, endgame: bool) -> int:
    """For White. Pieces like the centre, pawns advance, and kings hide until the endgame."""
    row, file = divmod(index, 8)
    centre = min(row, 7 - row) + min(file, 7 - file)
    advance = row if piece.islower() else 7 - row
    bonus = {
        "p": advance * (12 if endgame else 2 * min(file, 7 - file)),
        "n": 6 * centre,
        "b": 4 * centre,
        "k": 8 * centre if endgame else -10 * centre,
    }.get(piece.lower(), 0)
    return (_WORTH[piece] + bonus) * (-1 if piece.islower() else 1)


_TABLES = [
    [{piece: _value(piece, index, endgame) for piece in _WORTH} for index in range(64)]
    for endgame in (False, True)
]
