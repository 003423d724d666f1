"""Commands for talking to people, and for leaving."""

from kaboard import KaboardError
from kaboard_telnet.dialogue import Goodbye
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.news.chat import chat_lines
from kaboard_telnet.user import User

LINES_ON_ARRIVAL = 3


async def say(user: User, text: str) -> None:
    await _speak(user, text, user.tables.in_view)


async def yell(user: User, text: str) -> None:
    await _speak(user, text, None)


async def tell(user: User, text: str) -> None:
    name, _, words = text.partition(" ")
    if not words:
        raise KaboardError("give a name and what to say, for example: tell bob good game")
    await user.hub.call("say", text=words, to=name.rstrip(":,"))


async def chat(user: User, _: str) -> None:
    lines = await _said_lately(user)
    await user.dialogue.show_in_pages(lines or ["Nothing has been said lately."])


async def ignore(user: User, name: str) -> None:
    _list_ignored(user, await user.hub.call("ignore", name=name or None))


async def unignore(user: User, name: str) -> None:
    _list_ignored(user, await user.hub.call("ignore", name=name or None, ignored=False))


async def report(user: User, text: str) -> None:
    if not text:
        raise KaboardError("say whom, for example: report bob keeps calling me names")
    name, _, reason = text.partition(" ")
    await user.hub.call("report", name=name, reason=reason)
    user.dialogue.say(f"The host has been told. To hear no more from them, type: ignore {name}")


async def catch_up(user: User) -> None:
    if lines := await _said_lately(user, LINES_ON_ARRIVAL):
        user.dialogue.show(["Said lately (for more, type chat):", *lines])


async def goodbye(user: User, _: str) -> None:
    raise Goodbye


def _list_ignored(user: User, names: list[str]) -> None:
    user.dialogue.say(f"You are ignoring {', '.join(names) or 'nobody'}.")


async def _speak(user: User, text: str, table: int | None) -> None:
    if not text:
        raise KaboardError("add what to say, for example: say good luck")
    await user.hub.call("say", text=text, table=table)


async def _said_lately(user: User, most: int | None = None) -> list[str]:
    """To everyone, then at the table in view, and then in private."""
    in_view, shown = user.tables.in_view, []
    rooms: list[Data] = [{"table": table} for table in dict.fromkeys((None, in_view))]
    for room in [*rooms, {"private": True}]:
        for said in (await user.hub.call("recent_chat", **room))[-(most or 0) :]:
            shown += chat_lines(said, user.name, in_view, user.dialogue.terminal.width)
    return shown
