"""A review in sentences, the same for the page, a terminal and the command line."""

from collections.abc import Sequence

from kaboard.coach.review import Review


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


def _turning_point(review: Review, names: Sequence[str], someone_lost: bool) -> str:
    for verdict in review.moves:
        if verdict.ply == review.turning_point:
            name, better = names[verdict.seat], " ".join(verdict.line)
            opening = f"The game turned at move {verdict.ply}, when {name} played {verdict.move}."
            if verdict.proven:
                return f"{opening} Playing {better} was a sure win."
            fall = f"from {verdict.before:.0%} to {verdict.after:.0%}"
            return f"{opening} Their chances fell {fall}. Better was {better}."
    return "No single move lost this game." if someone_lost else "No single move turned this game."


def _luck(review: Review, seat: int, name: str) -> str:
    luck, mistakes = round(100 * review.luck[seat]), round(100 * review.mistakes[seat])
    chance = f"Luck {'cost' if luck < 0 else 'gave'} {name} {abs(luck)} points of winning chance"
    moral = "more bad luck than bad play" if -luck > mistakes else "the moves mattered more"
    both = f"{chance}, and their moves cost {mistakes}"
    return f"{both}: {moral}." if mistakes or luck < 0 else f"{both}."


def _certainty(review: Review) -> str:
    estimates = "rough guesses from random play" if review.rough else "estimates"
    first = 1 + max((ply for ply, exact in enumerate(review.exact) if not exact), default=-1)
    if first == 0:
        return "All of these chances are proved, for perfect play."
    if first >= len(review.exact) - 1:
        return f"The chances are {estimates}."
    return (
        f"From move {first + 1} on the chances are proved, for perfect play. "
        f"Before that they are {estimates}."
    )
