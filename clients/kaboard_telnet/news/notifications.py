"""What a person is told for each of the hub's notifications."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from twisted.internet.defer import Deferred

from kaboard.protocol.errors import Refusal
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.news.inbox import inbox_lines
from kaboard_telnet.news.tables import has_ended
from kaboard_telnet.user import User


def tell(user: User, method: str, params: Data) -> None:
    match method:
        case "state":
            _state(user, params)
        case "chat":
            user.tables.chat.tell(params, user.name, user.tables.in_view)
        case "retract":
            user.tables.chat.retract(params["name"])
        case "tournament":
            user.tournaments.update(params)
        case "invited":
            _in_the_background(lambda: _invitation(user, params["table"]))
        case "notice":
            _notice(user, params)


def _state(user: User, state: Data) -> None:
    user.tables.update(state)
    if state["table"] == user.tables.in_view and state["seat"] is not None and has_ended(state):
        # Asking for the state tells the hub that the result was seen.
        _in_the_background(lambda: user.at_table("state"))


async def _invitation(user: User, table: int) -> None:
    """The inbox's item is used, since it also says whether this is a rematch."""
    for item in await user.hub.call("inbox"):
        if (item["table"], item["needs"]) == (table, "invitation"):
            for line in inbox_lines(user, item):
                user.say_next(line)


def _notice(user: User, notice: Data) -> None:
    if user.alone:
        return  # such a hub's only notice is that it stops and keeps the games, which is untrue
    user.dialogue.say(f"Notice: {notice['text']}")
    user.name = user.tournaments.me = notice.get("name", user.name)
    # The host may have changed a switch, such as the one for sound.
    _in_the_background(user.fetch_about)
    if notice.get("reloaded"):
        _in_the_background(user.fetch_games)


def _in_the_background(work: Callable[[], Awaitable[object]]) -> None:
    """The person didn't ask for this work, so they aren't told if the hub refuses it."""

    async def run() -> None:
        with suppress(Refusal):
            await work()

    Deferred.fromCoroutine(run())
