"""Typed moves of both games. The first byte picks a position, and the rest is what was typed."""

from kaboard import CHANCE, IllegalMove
from tests.fuzz.common import AWKWARD_TEXT, SETUPS, assert_clear, encoded, random_game

GAMES = [random_game(*setup) for setup in SETUPS]
STARTS = [(game, game.ply * step // 23) for game in GAMES for step in range(24)]
HISTORIES = [game.at(ply) for game, ply in STARTS]

SEEDS = [
    bytes([number]) + " ".join(game.moves(since=ply)[:6]).encode()
    for number, (game, ply) in enumerate(STARTS)
] + [b"Pc3 a4"]  # a walk to a far card
WORDS = encoded(
    *("boom ", "explode ", "place ", "put ", "d4 ", "d 4 ", "s19 ", "a1 ", "b1 ", "a2 "),
    *("n ", "e ", "s ", "w ", "end ", "done ", "pass ", "north ", "down ", "centre ", "middle "),
    *("bomb ", "spike ", "+bomb:c ", "+spike ", "roll:4,1 ", "deal:"),
    *AWKWARD_TEXT,
)


def check(data):
    if not data:
        return
    history, typed = HISTORIES[data[0] % len(HISTORIES)], data[1:]
    text, view = typed.decode(errors="replace"), history.position.view(None)
    check_exact_spelling(history.position, text)
    moves = play_typed(history, text)
    assert play_typed(history, typed.upper().decode(errors="replace")) == moves
    assert history.position.view(None) == view


def check_exact_spelling(position, text):
    """This is what the method `move` is given."""
    try:
        position.play(text)
    except IllegalMove as error:
        assert_clear(error)
        assert text not in position.legal()
    else:
        assert position.to_move == CHANCE or text in position.legal()


def play_typed(history, text):
    """The moves up to the first that is refused."""
    words, index, moves = text.split(), 0, []
    while index < len(words):
        start = history
        try:
            history, after = history.play_words(words, index)
        except IllegalMove as error:
            assert_clear(error)
            assert words[index:] not in ([move] for move in start.position.legal())
            break
        assert index < after <= len(words)
        index = after
        for ply in range(start.ply, history.ply):  # a shortcut is several moves
            before, move = history.at(ply).position, history.at(ply + 1).move
            assert before.to_move == CHANCE or move in before.legal()
            assert before.read_move([move]) == (move, 1)
            moves.append(move)
    return moves
