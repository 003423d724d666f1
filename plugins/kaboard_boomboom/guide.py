"""The rules with pictures, for the page. Each picture is a real position on a small board."""

from kaboard.api import Grid, Position, Step, Topic, Viewpoint


def guide(start: Position, may_swap: bool) -> list[Topic]:
    """`start` is an empty board of 5x5."""

    def after(moves: str, *, marked: bool = False) -> Grid:
        position, steps = start, []
        for move in moves.split():
            steps.append(Step(position, move))
            position = position.play(move)
        grid = position.scene(Viewpoint(None, ("x", "o"), steps[-1:] if marked else ())).grid
        assert grid is not None
        return grid

    topics = [
        Topic(
            "The aim",
            "Leave the other player with no move. Take turns, and on each turn either place a "
            "piece or explode one. It doesn't matter who has more pieces.",
        ),
        Topic(
            "Place a piece",
            "Tap an empty square. It must not touch any of the other player's pieces, not even "
            "at a corner. Here x places a piece on d4, well away from o.",
            grids=[after("a5 b2"), after("a5 b2 d4", marked=True)],
        ),
        Topic(
            "Or explode one",
            "Tap a piece of your own that touches an empty square. Boom! It stays, and every "
            "square around it becomes yours. Here x explodes b2.",
            grids=[after("b2 e5"), after("b2 e5 b2", marked=True)],
        ),
        Topic(
            "Flip their pieces",
            "After an explosion, each of their pieces that touches yours flips to your side, and "
            "so on along the chain. Here the blast touches d1, and d1 touches e2. The piece on "
            "e5 is safe, because a chain never jumps an empty square.",
            grids=[after("b2 d1 a5 e2 b5 e5"), after("b2 d1 a5 e2 b5 e5 b2", marked=True)],
        ),
        Topic(
            "Win",
            "If it is your turn and you can neither place nor explode, you lose. Here x explodes "
            "c3. Then o has no piece left, and every empty square touches an x. You can't pass, "
            "and there are no draws.",
            grids=[after("b2 e5 b2 e4 a5 d5"), after("b2 e5 b2 e4 a5 d5 c3", marked=True)],
        ),
        Topic(
            "The edge",
            "The edge is not an empty square, so a corner piece can't explode once its three "
            "neighbours are filled. Bram Cohen invented the game, and this ruling is ours.",
        ),
    ]
    swap = Topic("Swap", "As their first move, o may tap swap and take over x's first piece.")
    return [*topics, swap] if may_swap else topics
