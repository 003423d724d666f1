"""Commands for talking to people, and for one's own account."""

from kaboard import KaboardError
from kaboard_telnet.dialogue import WAYS_TO_QUIT, Goodbye
from kaboard_telnet.news.chat import chat_lines
from kaboard_telnet.user import User

LINES_ON_ARRIVAL = 3


async def say(user: User, text: str) -> None:
    await _speak(user, text, user.tables.in_view)


async def yell(user: User, text: str) -> None:
    await _speak(user, text, None)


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


async def register(user: User, text: str) -> None:
    if user.alone:
        raise KaboardError("this hub ends when you quit, so it can't keep a name")
    question = "Choose a password that you use nowhere else. It will show as you type."
    password = text or await user.dialogue.ask(question)
    if password.casefold() in (*WAYS_TO_QUIT, "help"):
        raise KaboardError(f"{password} is a command, so it can't be a password")
    if (await user.hub.call("register", password=password))["secret"]:
        user.dialogue.say("Your password is changed.")
        return
    user.dialogue.say(f"The name {user.name} is yours now. Next time, give this password.")


async def goodbye(user: User, _: str) -> None:
    raise Goodbye


def _list_ignored(user: User, names: list[str]) -> None:
    user.dialogue.say(f"You are ignoring {', '.join(names) or 'nobody'}.")


async def _speak(user: User, text: str, table: int | None) -> None:
    if not text:
        raise KaboardError("add what to say, for example: say good luck")
    await user.hub.call("say", text=text, table=table)


async def _said_lately(user: User, most: int | None = None) -> list[str]:
    """To everyone, and then at the table in view."""
    in_view, shown = user.tables.in_view, []
    for table in dict.fromkeys((None, in_view)):
        said = await user.hub.call("recent_chat", table=table)
        shown += [line for it in said[-(most or 0) :] for line in chat_lines(it, in_view)]
    return shown
