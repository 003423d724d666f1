"""Talking, and a person's own settings."""

from kaboard import KaboardError
from kaboard_telnet.conversation.dialogue import WAYS_TO_QUIT, Goodbye
from kaboard_telnet.conversation.visit import Visit


async def say(visit: Visit, text: str) -> None:
    await _speak(visit, text, visit.tables.in_view)


async def yell(visit: Visit, text: str) -> None:
    await _speak(visit, text, None)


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


async def _speak(visit: Visit, text: str, table: int | None) -> None:
    if not text:
        raise KaboardError("add what to say, for example: say good luck")
    await visit.hub.call("say", text=text, table=table)
