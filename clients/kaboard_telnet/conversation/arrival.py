"""From connecting to being known by name."""

import re
from functools import partial

from kaboard import KaboardError
from kaboard.protocol.errors import Refusal
from kaboard.protocol.messages import PROTOCOL
from kaboard_telnet.conversation.dialogue import Dialogue
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.conversation.wording import apology
from kaboard_telnet.drawing.layout import Data

# A web page can make a browser post lines to this port, which would then be taken for commands.
_HTTP = re.compile(r"[A-Z]+ \S+ HTTP/[0-9.]+$|Host: ")


async def arrive(visit: Visit, name: str | None) -> None:
    """Ask until the hub accepts a name, then find that name's unfinished games."""
    dialogue = visit.dialogue
    needs_password = (await visit.hub.call("about"))["password"]
    if name is None:
        dialogue.say("Welcome to kaboard!")
    welcome = None
    while welcome is None:
        name = name or await _ask_name(dialogue)
        password = await dialogue.ask("What is this hub's password?") if needs_password else None
        welcome = await _log_in(visit, name, password)
        name = None
    visit.name = welcome["name"]
    visit.games = await visit.hub.call("games")
    dialogue.say(f"Hello, {visit.name}!")
    if not (visit.alone or welcome["registered"]):
        dialogue.say(
            f"Your resume code is {welcome['secret']}. If you are cut off, it gets you back."
        )
    for table in welcome["tables"]:
        with dialogue.apologising():
            state = await visit.hub.call("state", table=table)
            dialogue.between_lines(partial(visit.tables.remember, state))


async def _ask_name(dialogue: Dialogue) -> str:
    while True:
        name = await dialogue.ask("What is your name?")
        if _HTTP.match(name):
            raise KaboardError("this port is for telnet; browsers use the hub's web port")
        if name.casefold() in ("", "help", "?"):
            dialogue.say("Type a name for yourself, as one word, and press Enter.")
        else:
            return name


async def _log_in(visit: Visit, name: str, password: str | None) -> Data | None:
    hello = {"protocol": PROTOCOL, "name": name, "kind": "human", "push": True, "scenes": True}
    secret = None
    while secret != "":
        try:
            welcome: Data = await visit.hub.call("hello", **hello, secret=secret, password=password)
        except Refusal as refusal:
            if refusal.code != "name_taken":
                visit.dialogue.say(apology(refusal))
                break
            visit.dialogue.say("That is not right." if secret else f"The name {name} is taken.")
            secret = await visit.dialogue.ask(
                "Type its resume code or password, or just press Enter to choose another name."
            )
        else:
            return welcome
    return None
