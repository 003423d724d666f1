"""A game's review: everyone's winning chances move by move, and the move that lost it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from kaboard.api import CHANCE, Game, Options, Position, Viewpoint
from kaboard.api.game import seat_count
from kaboard.coach.estimates import judges_itself
from kaboard.coach.judge import Judge, Judgement
from kaboard.coach.timing import Budget, ShouldStop, never
from kaboard.records.history import History

DEFAULT_SECONDS = 3.0
SMALLEST_MISTAKE = 0.1
"""A smaller loss of winning chances is within the noise of an estimate."""
_SMALLEST_ROUGH_MISTAKE = 0.3

NOTICEABLE_LUCK = 0.15
"""The least winning chance, over a whole game, that luck must give to be mentioned."""


@dataclass(frozen=True)
class Verdict:
    """On one move of a player. The chances are the mover's."""

    ply: int
    seat: int
    move: str
    best: str
    before: float
    after: float
    proven: bool
    """Whether both chances are exact."""
    line: Sequence[str]
    """The rest of the turn that `best` begins, from `best` on."""
    number: int
    """Its number as players count. Each step of a long turn has the turn's number."""
    played: str
    """The rest of the turn that `move` begins, in words that follow "chose to"."""
    better: str = ""
    """For a mistake, `line` in such words."""
    reply: str = ""
    """For a mistake, how the next player could make use of it, if the coach knows."""
    taps: Sequence[str] = ()
    preview: Sequence[str] = ()
    """For a mistake, what to tap for `line`, and the cells that it would change."""
    is_mistake: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_mistake", self.cost >= SMALLEST_MISTAKE)

    @property
    def cost(self) -> float:
        return max(self.before - self.after, 0.0) if self.move != self.best else 0.0


@dataclass(frozen=True)
class Review:
    moves: Sequence[Verdict]
    turning_point: int | None
    """The ply of the loser's move that threw away the most, for good."""
    chances: Sequence[Sequence[float]]
    """By ply from 0, then by seat. A draw counts as half a win."""
    exact: Sequence[bool]
    """By ply from 0."""
    luck: Sequence[float]
    """By seat, all that chance's moves added to its chances. Empty in a game without chance."""
    mistakes: Sequence[float]
    """By seat, the winning chance that its own moves threw away."""
    rough: bool
    """Whether the estimates come from random play, because the game makes none itself."""


NO_JUDGEMENT = Review((), None, (), (), (), (), rough=True)
"""The review of a game whose estimates would mean nothing."""


def review(
    game: Game,
    options: Options,
    history: History,
    *,
    winners: Sequence[int] | None = None,
    seconds: float = DEFAULT_SECONDS,
    should_stop: ShouldStop = never,
) -> Review:
    """`options` are complete. `winners` tells of an ending that moves can't show, such as time."""
    if not game.reviewable:
        return NO_JUDGEMENT
    past = list(history.backwards())[::-1]
    seats = seat_count(game, options)
    time, judge = Budget(seconds, should_stop), Judge(game, options, past)
    judge.prove(time.share(0.4))
    judge.estimate(time.share(0.5))
    judge.check_advice(time)
    judgements = [judge.judgements[moment.ply] for moment in past]
    chances = [[round(chance, 3) for chance in each.chances] for each in judgements]
    rough = not judges_itself(history.position)
    if rough and max(map(max, chances)) < SMALLEST_MISTAKE:
        return NO_JUDGEMENT  # random play never wins this game, so it tells nothing about a move
    noise = _SMALLEST_ROUGH_MISTAKE if rough else 0
    verdicts = [*_verdicts(past, seats, judgements, chances, noise)]
    if history.position.result is not None:
        winners = history.position.result.winners
    by_chance = [moment.ply for moment in past if moment.mover == CHANCE]
    luck = [sum(chances[p][s] - chances[p - 1][s] for p in by_chance) for s in range(seats)]
    return Review(
        moves=verdicts,
        turning_point=_turning_point(verdicts, chances, winners or ()),
        chances=chances,
        exact=[each.exact for each in judgements],
        luck=[round(total, 3) for total in luck if by_chance],
        mistakes=[round(sum(v.cost for v in verdicts if v.seat == s), 3) for s in range(seats)],
        rough=rough,
    )


def _verdicts(
    past: Sequence[History],
    seats: int,
    judgements: Sequence[Judgement],
    chances: Sequence[Sequence[float]],
    noise: float,
) -> Iterator[Verdict]:
    by_mover = groupby(past[1:], key=lambda moment: moment.mover)
    turns = [(seat, [*run]) for seat, run in by_mover if seat is not None and seat != CHANCE]
    for count, (seat, turn) in enumerate(turns, start=1):
        for index, moment in enumerate(turn):
            ply, move, position = moment.ply, moment.move, past[moment.ply - 1].position
            before, after = chances[ply - 1][seat], chances[ply][seat]
            line = list(judgements[ply - 1].line if after < before - noise else ()) or [move]
            proven = judgements[ply - 1].exact and judgements[ply].exact
            number = position.scoresheet_number() or count
            played = position.describe_turn([later.move for later in turn[index:]])
            verdict = Verdict(ply, seat, move, line[0], before, after, proven, line, number, played)
            if verdict.is_mistake:
                taps, preview = _cells_of(position, line, seats)
                reply = _reply(past[turn[-1].ply], judgements[turn[-1].ply], seat)
                better = position.describe_turn(line)
                verdict = replace(verdict, better=better, reply=reply, taps=taps, preview=preview)
            yield verdict


def _reply(moment: History, judgement: Judgement, seat: int) -> str:
    """Nothing if dice or a deal come first, since then no one reply is the reason."""
    is_another_players = moment.to_move not in (None, CHANCE, seat)
    return (
        moment.position.describe_turn(judgement.line)
        if is_another_players and judgement.line
        else ""
    )


def _cells_of(position: Position, moves: Sequence[str], seats: int) -> tuple[list[str], list[str]]:
    """What one seat would tap for its moves, and the cells that they would change."""
    viewpoint = Viewpoint(position.to_move, [str(seat + 1) for seat in range(seats)])
    taps: list[str] = []
    preview: list[str] = []
    for move in moves:
        if choice := next((c for c in position.scene(viewpoint).choices if c.move == move), None):
            taps += choice.taps
            preview += choice.preview
        position = position.play(move)
    return taps, preview


def _turning_point(
    verdicts: Sequence[Verdict], chances: Sequence[Sequence[float]], winners: Sequence[int]
) -> int | None:
    """What a later mistake or roll gave back did not lose the game, so it isn't counted."""
    lasting_losses = [
        (verdict.before - max(later[verdict.seat] for later in chances[verdict.ply :]), verdict.ply)
        for verdict in verdicts
        if verdict.seat not in winners and verdict.is_mistake
    ]
    loss, ply = max(lasting_losses, default=(0.0, 0))
    return ply if loss >= SMALLEST_MISTAKE else None


def summary(review: Review, names: Sequence[str], winners: Sequence[int]) -> list[str]:
    if not review.chances:
        return ["The coach has no sound way to judge this game, so it blames no move."]
    losers = [seat for seat in range(len(names)) if winners and seat not in winners]
    if not any(review.chances[-1]):  # a cooperative game was lost
        losers = [*range(len(names))]
    sentences = [_where_it_turned(review, names, bool(losers))]
    if review.luck:
        by_luck = defaultdict(list)
        for seat in losers or range(len(names)):
            by_luck[_luck(review, seat)].append(names[seat])
        sentences += [f"{_listed(who)} had {luck}." for luck, who in by_luck.items()]
    return [*sentences, _certainty(review)]


def comment(verdict: Verdict, name: str) -> str:
    """On one move: what was played, and for a mistake, what was better and why."""
    played = f"{name} chose to {verdict.played}."
    return f"{played} {_correction(verdict, name)}" if verdict.is_mistake else played


def _correction(verdict: Verdict, name: str) -> str:
    opening = f"That let the other side {verdict.reply}. " if verdict.reply else ""
    if verdict.proven and verdict.before == 1:
        reason = "That would have won for certain."
    else:
        better, worse = f"{verdict.before:.0%}", f"{verdict.after:.0%}"
        reason = f"That would have made {name}'s chance of winning {better}, not {worse}."
    return f"{opening}Better was to {verdict.better}. {reason}"


def _where_it_turned(review: Review, names: Sequence[str], someone_lost: bool) -> str:
    for verdict in review.moves:
        if verdict.ply == review.turning_point:
            told = comment(verdict, names[verdict.seat])
            return f"The game turned at move {verdict.number}, when {told}"
    return "No single move lost this game." if someone_lost else "No single move turned this game."


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def _luck(review: Review, seat: int) -> str:
    luck, mistakes = review.luck[seat], review.mistakes[seat]
    if luck >= NOTICEABLE_LUCK:
        return "good luck in this game"
    if luck > -NOTICEABLE_LUCK:
        return "about as much good luck as bad"
    if -luck > mistakes:
        return "bad luck, and that mattered more than any mistakes"
    return "bad luck, but the moves mattered more"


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
