"""What happens to tables as time passes: clocks run out, and forgotten ones close."""

from typing import TYPE_CHECKING

from kaboard.core.events import Seated
from kaboard.core.table import Table

if TYPE_CHECKING:
    from kaboard.methods.hub import Hub

GRACE_SECONDS = 3600.0
"""How long the hub runs before it closes an old game, so that its players can come back first."""
_SECONDS_IN_A_DAY = 86_400


def check_clock(hub: "Hub", table: Table) -> None:
    state = table.pending
    if state.clocks is None or state.status != "playing":
        return
    if state.clocks.since is not None:
        hub.referee.call_time(table)
    elif any(player_id in hub.audience.sessions for player_id in state.people):
        hub.referee.note_clocks(table)  # stopped by a restart or a failed commit


def check_absences(hub: "Hub", table: Table) -> None:
    state, limits = table.pending, hub.settings.limits
    people = [seated for seated in state.seats if seated and seated.player_id is not None]
    if state.finished or not people:
        return
    absences = [absence(hub, seated) for seated in people]
    days_untouched = (hub.runtime.calendar_time() - table.changed_at) / _SECONDS_IN_A_DAY
    if state.status == "open":
        gone = [s.seat for s in people if absence(hub, s) >= limits.open_table_seconds]
        if gone:
            hub.referee.unseat(table, gone)
    elif max(absences) >= GRACE_SECONDS and days_untouched >= limits.keep_days:
        hub.referee.close(table, "nobody came back")
    else:
        # A bot sits in `wait` and can't claim for itself.
        for bot in (s for s in people if s.kind == "bot" and s.player_id in hub.audience.sessions):
            rival, away = longest_absent_rival(hub, table, bot.seat)
            if away >= limits.claim_seconds:
                hub.referee.forfeit(table, rival, "abandoned")
                return


def longest_absent_rival(hub: "Hub", table: Table, seat: int) -> tuple[int, float]:
    """The seat on another side that has been away longest, and for how many seconds."""
    own_side = table.spec.team_of(seat)
    rivals = [s for s in table.pending.seats if s and s.seat not in own_side]
    return max(((s.seat, absence(hub, s)) for s in rivals), key=lambda r: r[1], default=(seat, 0))


def absence(hub: "Hub", seated: Seated) -> float:
    if seated.player_id is None:
        return 0
    since = hub.roster.by_id[seated.player_id].gone_since
    return 0 if since is None else hub.runtime.now() - since
