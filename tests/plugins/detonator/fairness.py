"""The two properties of a fair board, checked by exhaustive search through the public rules."""

from tests.plugins.detonator.support import GAME, play, seen

SQUARES = [column + row for row in "12345" for column in "abcde"]


def best_first_roll(cards):
    """Any walk that a lower roll allows can be made with 8 points too."""
    return play(GAME.start(board="any"), f"deal:{cards} roll:4,4")


def every_walk(start):
    """Every position that the rest of the turn can reach.

    Laying a bomb is left out: it blocks nothing, and no blast can come on the first turn.
    """
    found, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        yield position
        steps = [move for move in position.legal() if move != "end" and "bomb" not in move]
        further = {position.play(step) for step in steps} - found
        found |= further
        waiting += further


def bomb_boxes(cards):
    """One on a1 would meet the conditions too cheaply, so it doesn't count."""
    return {square for square, card in zip(SQUARES, cards, strict=True) if card == "b"} - {"a1"}


def boxes_within_one_turn(cards):
    stops = {seen(position)["players"][0]["at"] for position in every_walk(best_first_roll(cards))}
    return stops & bomb_boxes(cards)


def can_be_cut_off(cards):
    """Whether some first turn leaves the second player no way to any bomb box."""
    boxes = bomb_boxes(cards)
    return any(
        not boxes & _second_players_region(seen(p)) for p in every_walk(best_first_roll(cards))
    )


def meets_both_conditions(cards):
    return not can_be_cut_off(cards) and len(boxes_within_one_turn(cards)) >= 2


def _second_players_region(view):
    """The first player counts as a wall too, since they may stay where they are."""
    cards = dict(zip(SQUARES, "".join(view["cards"]), strict=True))
    walls = {*view["spikes"], view["players"][0]["at"]}
    region = [view["players"][1]["at"]]
    for column, row in region:
        for east, south in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            square = chr(ord(column) + east) + str(int(row) + south)
            if cards.get(square, "o") != "o" and square not in walls and square not in region:
                region.append(square)
    return set(region)
