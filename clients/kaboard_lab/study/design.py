"""Which games a study plays for one variant: self-play, repeated starts, and a test of skill."""

import itertools
import math
from dataclasses import dataclass
from random import Random

from kaboard import CHANCE, Game, Position
from kaboard.api.game import seat_count
from kaboard.computer.levels import LEVELS
from kaboard_lab.arena.entrant import read_computer
from kaboard_lab.arena.job import GameJob
from kaboard_lab.arena.luck import kind_due
from kaboard_lab.arena.referee import MAX_MOVES
from kaboard_lab.arena.schedule import Schedule, usual_opening
from kaboard_lab.study.variants import Variant
from kaboard_sdk.entrant import Computer, Entrant

PARTS = ("starts", "skill")
"""The parts that can be skipped."""
USUAL_GAMES_PER_START = 20
_DRAWS_PER_DEAL_WANTED = 20

Start = tuple[str, ...]


@dataclass(frozen=True)
class Plan:
    variants: list[Variant]
    games: int
    level: Entrant
    """Who plays: one of the computer's levels, or a bot."""
    opening: int = 0
    skip: tuple[str, ...] = ()


@dataclass(frozen=True)
class Design:
    variant: Variant
    self_play: list[GameJob]
    starts: dict[Start, list[GameJob]]
    skill: dict[tuple[str, str], list[GameJob]]
    """By the names of the stronger level and the weaker."""

    def jobs(self) -> list[GameJob]:
        return [*itertools.chain(self.self_play, *self.starts.values(), *self.skill.values())]


def design(game: Game, plan: Plan, variant: Variant, seed: int) -> Design:
    # Seeded by its options, a variant gets the same games whatever it is compared with.
    stem = f"{seed}/{sorted(variant.options.items())}"
    seats = seat_count(game, variant.options)

    def self_play(count: int, start: Start = ()) -> list[GameJob]:
        return [
            GameJob(
                game=game.name,
                options=variant.options,
                players=(plan.level,) * seats,
                luck=f"{stem}/{start}/{number}",
                seed=f"{stem}/{start}/{number}",
                start=start,
                opening=plan.opening,
            )
            for number in range(count)
        ]

    starts = [] if "starts" in plan.skip else _starts(game.setup(variant.options), plan.games, stem)
    return Design(
        variant,
        self_play(plan.games),
        {start: self_play(max(2, plan.games // len(starts)), start) for start in starts},
        {} if "skill" in plan.skip else _ladder(game, plan, variant, stem),
    )


def _starts(position: Position, games: int, seed: str) -> list[Start]:
    """As many different deals, or else first moves, as there are games to judge them by."""
    wanted = max(2, games // min(math.isqrt(games), USUAL_GAMES_PER_START))
    rng = Random(f"{seed}/starts")
    if position.to_move != CHANCE:
        moves = sorted(position.legal())
        return [(move,) for move in rng.sample(moves, min(wanted, len(moves)))]
    deals: dict[Start, None] = {}
    for _ in range(wanted * _DRAWS_PER_DEAL_WANTED):
        deals[_deal(position, rng)] = None
        if len(deals) == wanted:
            break
    return list(deals)


def _deal(position: Position, rng: Random) -> Start:
    """The first chance move and those of its kind that follow: all the cards, but no dice."""
    kind = kind_due(position)
    moves: list[str] = []
    while position.to_move == CHANCE and kind_due(position) == kind and len(moves) < MAX_MOVES:
        moves.append(position.draw(rng))
        position = position.play(moves[-1])
    return tuple(moves)


def _ladder(
    game: Game, plan: Plan, variant: Variant, seed: str
) -> dict[tuple[str, str], list[GameJob]]:
    """Each level against the one below, up to the study's own, and at least up to `easy`.

    A bot takes the rung above `easy`.
    """
    if len(game.teams(variant.options)) < 2:
        return {}
    top = read_computer("easy", 0) if _rung_of(plan.level) == "random" else plan.level
    levels = [*(read_computer(name, 0) for name in LEVELS[: LEVELS.index(_rung_of(top))]), top]
    opening = plan.opening or usual_opening(game, variant.options)
    games = 2 * math.ceil(plan.games / 4)
    return {
        (stronger.name, weaker.name): list(
            Schedule(game, variant.options, (stronger, weaker), opening).jobs(
                games, f"{seed}/{_rung_of(stronger)}"
            )
        )
        for weaker, stronger in itertools.pairwise(levels)
    }


def _rung_of(player: Entrant) -> str:
    return player.level if isinstance(player, Computer) else "medium"
