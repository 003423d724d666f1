"""Who plays whom, in pairs of games that have the same luck and the seats swapped."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kaboard import CHANCE, Game, KaboardError
from kaboard.api import Options
from kaboard_lab.arena.job import GameClock, GameJob
from kaboard_sdk.entrant import Entrant
from kaboard_sdk.processes.launcher import LOAD_SECONDS

OPENING_MOVES = 2


@dataclass(frozen=True)
class Schedule:
    game: Game
    options: Options
    entrants: Sequence[Entrant]
    opening: int
    load_seconds: float = LOAD_SECONDS
    clock: GameClock | None = None
    opponents: Sequence[Entrant] = ()
    """If there are any, the entrants play these alone."""

    def __post_init__(self) -> None:
        if len(self.entrants) < 2 and not self.opponents:
            raise KaboardError("an arena needs two entrants or more, such as: mine.py medium")
        if len(self.game.teams(self.options)) < 2:
            raise KaboardError(f"{self.game.name} has only one side, so nobody can be ranked")

    @property
    def everyone(self) -> list[Entrant]:
        return [*self.entrants, *self.opponents]

    def pairings(self) -> list[tuple[Entrant, Entrant]]:
        if self.opponents:
            return list(itertools.product(self.entrants, self.opponents))
        return list(itertools.combinations(self.entrants, 2))

    def jobs(self, games_each: int, seed: object) -> Iterator[GameJob]:
        """Round by round, so that a run cut short is still even, and a longer one only adds.

        A game's luck follows its players' names, so nobody else's coming or going changes it.
        Against a fixed opponent it follows that name alone: every entrant sits the same test.
        """
        for number in range(games_each):
            pair, swapped = divmod(number, 2)
            for first, second in self.pairings():
                rivals = (second, first) if swapped else (first, second)
                names = [second.name] if self.opponents else sorted([first.name, second.name])
                luck = f"{seed}/{names}/{pair}"
                yield GameJob(
                    game=self.game.name,
                    options=self.options,
                    players=self._seated(rivals),
                    luck=luck,
                    seed=f"{luck}/{rivals[0].name == names[0]}",
                    opening=self.opening,
                    load_seconds=self.load_seconds,
                    clock=self.clock,
                )

    def trial(self, entrant: Entrant) -> GameJob:
        return GameJob(
            game=self.game.name,
            options=self.options,
            players=(entrant,),
            luck="trial",
            seed="trial",
            load_seconds=self.load_seconds,
            clock=self.clock,
            is_trial=True,
        )

    def _seated(self, rivals: tuple[Entrant, Entrant]) -> tuple[Entrant, ...]:
        """The two take the sides in turn, and play every seat of their sides."""
        sides = enumerate(self.game.teams(self.options))
        by_seat = {seat: rivals[side % 2] for side, seats in sides for seat in seats}
        return tuple(by_seat[seat] for seat in sorted(by_seat))


def usual_opening(game: Game, options: Options) -> int:
    """Without a deal or random moves, two bots that never vary would repeat one game."""
    return 0 if game.setup(options).to_move == CHANCE else OPENING_MOVES
