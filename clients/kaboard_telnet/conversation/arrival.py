"""From connecting to being known by name."""

import re
from functools import partial

from kaboard import KaboardError
from kaboard.core.people.credentials import could_be_code, tidy_code
from kaboard.protocol.errors import Refusal
from kaboard.protocol.people import PROTOCOL
from kaboard_telnet.conversation.dialogue import Dialogue
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.conversation.wording import apology
from kaboard_telnet.drawing.layout import Data

# A web page can make a browser post lines to this port, which would then be taken for commands.
_HTTP = re.compile(r"[A-Z]+ \S+ HTTP/[0-9.]+$|Host: ")


async def arrive(visit: Visit, name: str | None) -> None:
    """Ask until the hub accepts a name, then find that name's unfinished games."""
    dialogue = visit.dialogue
    about = await visit.hub.call("about")
    needs_password, members_only = about["password"], about.get("members_only")
    if name is None and members_only:
        dialogue.say("Welcome to kaboard! This hub is for its members, so have your card ready.")
    elif name is None:
        dialogue.say("Welcome to kaboard! If you have a resume code, type it after your name.")
    welcome = code = None
    while welcome is None:
        name, typed_code = _name_and_code(name or await _ask_name(dialogue))
        code = typed_code or code
        password = await dialogue.ask("What is this hub's password?") if needs_password else None
        if members_only:
            code = typed_code or await dialogue.ask("What is your password?")
        welcome, code = await _log_in(visit, name, code, password)
        name = None
    visit.name = welcome["name"]
    visit.games = await visit.hub.call("games")
    dialogue.say(f"Hello, {visit.name}!")
    if not (visit.alone or welcome["registered"]):
        if code and tidy_code(code) != welcome["secret"]:
            dialogue.say("That resume code is unknown or too old, so you start afresh.")
        dialogue.say(
            f"Your resume code is {welcome['secret']}. "
            f"To come back, type: {visit.name} {welcome['secret']}"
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


def _name_and_code(line: str) -> tuple[str, str | None]:
    name, _, rest = line.partition(" ")
    return (name, rest) if could_be_code(rest) else (line, None)


async def _log_in(
    visit: Visit, name: str, code: str | None, password: str | None
) -> tuple[Data | None, str | None]:
    """The welcome, if any, and the last resume code tried, which may suit another name."""
    hello = {"protocol": PROTOCOL, "name": name, "kind": "human", "push": True, "scenes": True}
    secret = code
    while secret != "":
        code = secret if secret and could_be_code(secret) else code
        try:
            return await visit.hub.call("hello", **hello, secret=secret, password=password), code
        except Refusal as refusal:
            is_taken = refusal.code == "name_taken"
            plain_no = is_taken and secret is None
            visit.dialogue.say(f"The name {name} is taken." if plain_no else apology(refusal))
            if not is_taken:
                break
            secret = await visit.dialogue.ask(
                "Type its resume code or password, or just press Enter to choose another name."
            )
    return None, code
