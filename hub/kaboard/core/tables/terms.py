"""What is agreed before a game starts."""

from dataclasses import dataclass, replace
from typing import Any

from kaboard.api import Game, Options
from kaboard.api.game import resolve_options
from kaboard.api.option import stored_options
from kaboard.core.tables.clock import TimeControl


@dataclass(frozen=True, slots=True)
class Terms:
    """They are stored by field name, so a new field needs only a default."""

    game: str
    options: dict[str, Any]
    clock: TimeControl | None = None
    opening: tuple[str, ...] = ()
    """Moves, chance's included, that are on the board when play starts."""
    allows_help: bool = True
    """Whether there can be hints and undos."""
    may_be_rated: bool = True
    tournament: int | None = None

    @classmethod
    def of(
        cls,
        game: Game,
        options: Options | None = None,
        clock: str | None = None,
        preset: str | None = None,
    ) -> "Terms":
        """The terms that a person asks for. It raises if an option or the clock is wrong."""
        control = None if clock is None else TimeControl.parse(clock)
        complete = resolve_options(game, options or {}, preset)
        return cls(game.name, complete, control).completed(game)

    def completed(self, game: Game) -> "Terms":
        """With every option stated. Terms that were stored may be older than some of them."""
        options = stored_options(game.options, self.options)
        may_be_rated = self.may_be_rated and game.may_be_rated(options)
        return replace(self, options=options, may_be_rated=may_be_rated)
