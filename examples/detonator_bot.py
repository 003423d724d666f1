"""A Detonator bot that gathers bombs, drops them as it walks, and keeps out of blasts.

Play it:  kaboard bot examples/detonator_bot.py --game detonator --vs easy
Rank it:  kaboard arena examples/detonator_bot.py random --game detonator
"""

# What a bomb at each spot hits besides its own card, as (columns east, rows south).
REACH = {
    "c": [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    "n": [(0, -1), (0, -2)],
    "e": [(1, 0), (2, 0)],
    "s": [(0, 1), (0, 2)],
    "w": [(-1, 0), (-2, 0)],
}


def choose(turn):
    """Try walks with and without bombs, and answer with the whole of the best one."""
    options = [*walks(turn, ""), *walks(turn, "+bomb:c")]
    moves, _ = max(options, key=lambda walk: score(walk[1].view(turn.seat), turn.seat))
    return [*moves, "end"]


def walks(turn, load):
    """Walks in every direction, as (moves, position), that lay `load` whenever they may."""
    found, seen = [([], turn.position)], set()
    for moves, position in found:  # the list grows as we go
        legal = position.legal()
        for direction in "nesw":
            move = direction + load if direction + load in legal else direction
            if move in legal:
                after = position.play(move)
                view = after.view(turn.seat)
                me = view["players"][turn.seat]
                if (summary := (me["at"], me["bombs"], view["points"])) not in seen:
                    seen.add(summary)
                    found.append(([*moves, move], after))
    return found


def score(view, seat):
    """Tuples compare item by item, so safety always comes first."""
    me, danger = view["players"][seat], cards_in_danger(view)
    rivals = [player for player in view["players"][1 - seat % 2 :: 2] if player["alive"]]
    return (
        me["at"] not in danger,
        me["at"] in view["coins"],
        sum(rival["at"] in danger for rival in rivals),
        me["bombs"],
    )


def cards_in_danger(view):
    return {
        chr(ord(column) + east) + chr(ord(row) + south)
        for (column, row), spots in view["bombs"].items()
        for spot in spots
        for east, south in [(0, 0), *REACH[spot]]
    }
