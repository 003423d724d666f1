"""A review in sentences, the same for the page, a terminal and the command line."""

from collections.abc import Sequence

from kaboard.coach.review import Review, Verdict

NOTICEABLE_LUCK = 0.15
"""In winning chances, over a whole game."""


def summary(review: Review, names: Sequence[str], winners: Sequence[int]) -> list[str]:
    if not review.chances:
        return ["The coach has no sound way to judge this game, so it blames no move."]
    losers = [seat for seat in range(len(names)) if winners and seat not in winners]
    if not any(review.chances[-1]):  # a cooperative game was lost
        losers = [*range(len(names))]
    sentences = [_turning_point(review, names, bool(losers))]
    if review.luck:
        sentences += [_luck(review, seat, names[seat]) for seat in losers or range(len(names))]
    return [*sentences, _certainty(review)]


def comment(verdict: Verdict, name: str) -> str:
    """On one move: what was played, and for a mistake, what was better and why."""
    played = f"{name} chose to {verdict.played}."
    return f"{played} {_correction(verdict, name)}" if verdict.is_mistake else played


def _correction(verdict: Verdict, name: str) -> str:
    opening = f"That let the other side {verdict.reply}. " if verdict.reply else ""
    if verdict.proven and verdict.before == 1:
        reason = "Then the win was certain."
    else:
        reason = f"Then {name}'s chance to win was {verdict.before:.0%}, not {verdict.after:.0%}."
    return f"{opening}Better was to {verdict.better}. {reason}"


def _turning_point(review: Review, names: Sequence[str], someone_lost: bool) -> str:
    for verdict in review.moves:
        if verdict.ply == review.turning_point:
            told = comment(verdict, names[verdict.seat])
            return f"The game turned at move {verdict.number}, when {told}"
    return "No single move lost this game." if someone_lost else "No single move turned this game."


def _luck(review: Review, seat: int, name: str) -> str:
    luck, mistakes = review.luck[seat], review.mistakes[seat]
    if luck >= NOTICEABLE_LUCK:
        return f"{name} had good luck in this game."
    if luck > -NOTICEABLE_LUCK:
        return f"{name} had about as much good luck as bad."
    if -luck > mistakes:
        return f"{name} had bad luck, and that mattered more than any mistakes."
    return f"{name} had bad luck, but the moves mattered more."


def _certainty(review: Review) -> str:
    estimates = "rough guesses from random play" if review.rough else "estimates"
    first = 1 + max((ply for ply, exact in enumerate(review.exact) if not exact), default=-1)
    if first == 0:
        return "All of these chances are proved, for perfect play."
    proved = [verdict.number for verdict in review.moves if verdict.ply > first]
    if not proved:
        return f"The chances are {estimates}."
    return (
        f"From move {proved[0]} on the chances are proved, for perfect play. "
        f"Before that they are {estimates}."
    )
