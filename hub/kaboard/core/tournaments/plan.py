"""What an organiser asks for, with its limits and its defaults."""

import re
from typing import NamedTuple, get_args

from kaboard.core.people.roster import Player
from kaboard.core.tables.terms import Terms
from kaboard.core.tournaments.events import Format, TournamentSpec
from kaboard.protocol.errors import Refusal
from kaboard.records.text import plain

CLOCK = "5+5"
MINUTES = 30
PAUSE_SECONDS = {"swiss": 10, "round_robin": 10, "rolling": 3}
MAX_ROUNDS = 100
MAX_MINUTES = 24 * 60
MAX_PAUSE_SECONDS = 3600
MAX_TITLE_LENGTH = 80


class Plan(NamedTuple):
    format: str
    title: str | None = None
    rounds: int | None = None
    minutes: float | None = None
    games_per_match: int | None = None
    pause_seconds: float | None = None

    @property
    def has_title(self) -> bool:
        return bool(self.title and self.title.strip())

    def spec(
        self, game_title: str, terms: Terms, organiser: Player | None, now: float
    ) -> TournamentSpec:
        """It has no number yet."""
        format = self._format()
        title = " ".join(plain(self.title or "").split())
        games = 1 if self.games_per_match is None else self.games_per_match
        pause = PAUSE_SECONDS[format] if self.pause_seconds is None else self.pause_seconds
        rounds, minutes = self.rounds, self.minutes
        _require(len(title) <= MAX_TITLE_LENGTH, f"a title has up to {MAX_TITLE_LENGTH} characters")
        _require(games in (1, 2), "games_per_match is 1 or 2")
        _require(0 <= pause <= MAX_PAUSE_SECONDS, f"pause_seconds is 0 to {MAX_PAUSE_SECONDS}")
        if rounds is not None:
            _require(format == "swiss", "only a Swiss has a set number of rounds")
            _require(1 <= rounds <= MAX_ROUNDS, f"rounds is 1 to {MAX_ROUNDS}")
        if minutes is not None:
            _require(format == "rolling", "only a rolling tournament lasts for set minutes")
            _require(0 < minutes <= MAX_MINUTES, f"minutes is above 0, and up to {MAX_MINUTES}")
        return TournamentSpec(
            number=0,
            title=title or f"{game_title} tournament",
            game=terms.game,
            options=terms.options,
            clock=str(terms.clock or CLOCK),
            format=format,
            rounds=rounds,
            minutes=(minutes or MINUTES) if format == "rolling" else None,
            games_per_match=games,
            pause_seconds=pause,
            organiser_id=organiser.account.id if organiser else None,
            opened_at=now,
        )

    def _format(self) -> Format:
        formats: tuple[Format, ...] = get_args(Format)
        for format in formats:
            if format == re.sub("[ -]", "_", self.format.strip().casefold()):
                return format
        raise Refusal("bad_request", f"format is one of {', '.join(formats)}")


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise Refusal("bad_request", rule)
