"""Talking, and a person's own settings."""

from kaboard import KaboardError
from kaboard_telnet.conversation.dialogue import WAYS_TO_QUIT, Goodbye
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.conversation.wording import chat_lines

LINES_ON_ARRIVAL = 3


async def say(visit: Visit, text: str) -> None:
    await _speak(visit, text, visit.tables.in_view)


async def yell(visit: Visit, text: str) -> None:
    await _speak(visit, text, None)


async def chat(visit: Visit, _: str) -> None:
    lines = await _said_lately(visit)
    await visit.dialogue.show_in_pages(lines or ["Nothing has been said lately."])


async def ignore(visit: Visit, name: str) -> None:
    _list_ignored(visit, await visit.hub.call("ignore", name=name or None))


async def unignore(visit: Visit, name: str) -> None:
    _list_ignored(visit, await visit.hub.call("ignore", name=name or None, ignored=False))


async def report(visit: Visit, text: str) -> None:
    if not text:
        raise KaboardError("say whom, for example: report bob keeps calling me names")
    name, _, reason = text.partition(" ")
    await visit.hub.call("report", name=name, reason=reason)
    visit.dialogue.say(f"The host has been told. To hear no more from them, type: ignore {name}")


async def catch_up(visit: Visit) -> None:
    if lines := await _said_lately(visit, LINES_ON_ARRIVAL):
        visit.dialogue.show(["Said lately (for more, type chat):", *lines])


async def register(visit: Visit, text: str) -> None:
    if visit.alone:
        raise KaboardError("this hub ends when you quit, so it can't keep a name")
    question = "Choose a password that you use nowhere else. It will show as you type."
    password = text or await visit.dialogue.ask(question)
    if password.casefold() in (*WAYS_TO_QUIT, "help"):
        raise KaboardError(f"{password} is a command, so it can't be a password")
    if (await visit.hub.call("register", password=password))["secret"]:
        visit.dialogue.say("Your password is changed.")
        return
    visit.dialogue.say(f"The name {visit.name} is yours now. Next time, give this password.")


async def colour(visit: Visit, text: str) -> None:
    wish = {"on": True, "off": False, "": not visit.dialogue.colour}.get(text.casefold())
    if wish is None:
        raise KaboardError("type colour on, or colour off")
    visit.dialogue.wants_colour = wish
    visit.dialogue.say(f"Colour is {'on' if wish else 'off'}.")
    if visit.tables.in_view is not None:
        await visit.turn_to("state", table=visit.tables.in_view)


async def goodbye(visit: Visit, _: str) -> None:
    raise Goodbye


def _list_ignored(visit: Visit, names: list[str]) -> None:
    visit.dialogue.say(f"You are ignoring {', '.join(names) or 'nobody'}.")


async def _speak(visit: Visit, text: str, table: int | None) -> None:
    if not text:
        raise KaboardError("add what to say, for example: say good luck")
    await visit.hub.call("say", text=text, table=table)


async def _said_lately(visit: Visit, most: int | None = None) -> list[str]:
    """To everyone, and then at the table in view."""
    in_view, shown = visit.tables.in_view, []
    for table in dict.fromkeys((None, in_view)):
        said = await visit.ask_if_known("recent_chat", table=table)
        shown += [line for it in said[-(most or 0) :] for line in chat_lines(it, in_view)]
    return shown
