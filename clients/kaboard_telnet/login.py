"""From connecting to being known by name."""

import re
from functools import partial

from kaboard import KaboardError
from kaboard.core.people.accounts import could_be_code, tidy_code
from kaboard.protocol.client import check_version
from kaboard.protocol.errors import Refusal
from kaboard.protocol.people import PROTOCOL
from kaboard_telnet.dialogue import Dialogue
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.terminal.editor import PASSWORD
from kaboard_telnet.user import Credentials, User
from kaboard_telnet.wording import apology

# A web page can make a browser post lines to this port, which would then be taken for commands.
_HTTP = re.compile(r"[A-Z]+ \S+ HTTP/[0-9.]+$|Host: ")


async def log_in(user: User, name: str | None) -> None:
    """Ask until the hub accepts a name, then find that name's unfinished games."""
    dialogue = user.dialogue
    about = await user.hub.call("about")
    check_version(about["version"])
    needs_password, members_only = about["password"], about["members_only"]
    if name is None and members_only:
        dialogue.say("Welcome to kaboard! This hub is for its members, so have your card ready.")
    elif name is None:
        dialogue.say("Welcome to kaboard! If you have a resume code, type it after your name.")
    welcome = code = None
    while welcome is None:
        name, typed_code = _name_and_code(name or await _ask_name(dialogue))
        code = typed_code or code
        password = (
            await dialogue.ask("What is this hub's password?", PASSWORD) if needs_password else None
        )
        if members_only:
            code = typed_code or await dialogue.ask("What is your password?", PASSWORD)
        welcome, code = await _say_hello(user, name, code, password)
        name = None
    dialogue.terminal.want_screen(dialogue.terminal.moves_cursor)
    await user.fetch_games()
    dialogue.say(f"Hello, {user.name}!")
    if not (user.alone or welcome["registered"]):
        if code and tidy_code(code) != welcome["secret"]:
            dialogue.say("That resume code is unknown or too old, so you start afresh.")
        dialogue.say(
            f"Your resume code is {welcome['secret']}. "
            f"To come back, type: {user.name} {welcome['secret']}"
        )
    await _find_tables(user, welcome)


async def log_in_again(user: User, credentials: Credentials) -> None:
    """After a lost connection. If the hub no longer knows this person, they start afresh."""
    check_version((await user.hub.call("about"))["version"])
    try:
        welcome = await _hello(user, credentials)
    except Refusal as refusal:
        user.dialogue.say(apology(refusal))
        await log_in(user, None)
        return
    await user.fetch_games()
    user.dialogue.say("You are connected again.")
    await _find_tables(user, welcome)


async def _hello(user: User, credentials: Credentials) -> Data:
    welcome: Data = await user.hub.call(
        "hello",
        protocol=PROTOCOL,
        name=credentials.name,
        secret=credentials.secret,
        password=credentials.hub_password,
        kind="human",
        push=True,
        scenes=True,
    )
    user.name = welcome["name"]
    user.credentials = Credentials(user.name, welcome["secret"], credentials.hub_password)
    return welcome


async def _find_tables(user: User, welcome: Data) -> None:
    dialogue = user.dialogue
    for table in welcome["tables"]:
        with dialogue.apologising():
            state = await user.hub.call("state", table=table)
            dialogue.between_lines(partial(user.tables.remember, state))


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


async def _say_hello(
    user: User, name: str, code: str | None, password: str | None
) -> tuple[Data | None, str | None]:
    """The welcome, if any, and the last resume code tried, which may suit another name."""
    secret = code
    while secret != "":
        code = secret if secret and could_be_code(secret) else code
        try:
            return await _hello(user, Credentials(name, secret, password)), code
        except Refusal as refusal:
            is_taken = refusal.code == "name_taken"
            plain_no = is_taken and secret is None
            user.dialogue.say(f"The name {name} is taken." if plain_no else apology(refusal))
            if not is_taken:
                break
            secret = await user.dialogue.ask(
                "Type its resume code or password, or just press Enter to choose another name.",
                PASSWORD,
            )
    return None, code
