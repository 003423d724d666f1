"""Boom-boom square by square, as the rules page tells it. It shares nothing with the plugin.

A board is a list of rows, a row a list of `.`, `x` and `o`, and a square is `(row, column)`.
"""

OPPONENT = {"x": "o", "o": "x"}


def name_of(square):
    row, column = square
    return f"{chr(ord('a') + column)}{row + 1}"


def squares_of(board):
    return [(row, column) for row in range(len(board)) for column in range(len(board))]


def neighbours(board, square):
    row, column = square
    return [
        (r, c)
        for r in (row - 1, row, row + 1)
        for c in (column - 1, column, column + 1)
        if (r, c) != square and 0 <= r < len(board) and 0 <= c < len(board)
    ]


def touches(board, square, symbol):
    return any(board[row][column] == symbol for row, column in neighbours(board, square))


def is_legal(board, player, square):
    row, column = square
    if board[row][column] == ".":
        return not touches(board, square, OPPONENT[player])
    return board[row][column] == player and touches(board, square, ".")


def legal(board, player):
    return [square for square in squares_of(board) if is_legal(board, player, square)]


def explode(board, player, square):
    board = [list(row) for row in board]
    spreading = neighbours(board, square)
    for row, column in spreading:
        board[row][column] = player
    while spreading:
        for row, column in neighbours(board, spreading.pop()):
            if board[row][column] == OPPONENT[player]:
                board[row][column] = player
                spreading.append((row, column))
    return board


def play(board, player, square):
    row, column = square
    if board[row][column] == player:
        return explode(board, player, square)
    board = [list(row) for row in board]
    board[row][column] = player
    return board


def playout(board, player, below):
    """The winner of a game in which `below(n)` picks each move from the n legal ones."""
    while moves := legal(board, player):
        board = play(board, player, moves[below(len(moves))])
        player = OPPONENT[player]
    return OPPONENT[player]
