"""What has happened at the table in view, turn by turn."""

import itertools
from operator import itemgetter

from kaboard import KaboardError
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.drawing.layout import HEIGHT, Data, wrap

LATEST_LINES = HEIGHT - 4


async def log(visit: Visit, text: str) -> None:
    if text.casefold() not in ("", "all"):
        raise KaboardError("type log for the latest turns, or log all")
    moves: list[Data] = await visit.at_table("log")
    while text and moves and moves[0]["ply"] > 1:
        moves[:0] = await visit.at_table("log", until=moves[0]["ply"] - 1)
    turns = _turns(moves)
    if not turns:
        visit.dialogue.say("Nothing has happened at this table yet.")
    elif text:
        await visit.dialogue.show_in_pages([*itertools.chain(*turns)])
    else:
        lengths = itertools.accumulate(map(len, reversed(turns)))
        count = max(1, sum(length <= LATEST_LINES for length in lengths))
        if count < len(turns) or moves[0]["ply"] > 1:
            visit.dialogue.say("For earlier turns, type: log all")
        visit.dialogue.show(itertools.chain(*turns[-count:]))


def _turns(moves: list[Data]) -> list[list[str]]:
    """The lines of each run of moves by one seat, or by chance."""
    runs = itertools.groupby(filter(itemgetter("text"), moves), key=itemgetter("seat"))
    return [wrap(" ".join(move["text"] for move in run), hang=2) for _, run in runs]
