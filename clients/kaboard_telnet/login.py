"""From connecting to being known by name."""

import re
from dataclasses import replace
from functools import partial

from kaboard import KaboardError
from kaboard.core.people.accounts import could_be_code, tidy_code
from kaboard.protocol.errors import Refusal
from kaboard.protocol.people import PROTOCOL
from kaboard_telnet.commands.preferences import apply_preferences
from kaboard_telnet.dialogue import Dialogue
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.terminal.editor import Prompt
from kaboard_telnet.user import Credentials, User
from kaboard_telnet.wording import apology, sentence

# A web page can make a browser post lines to this port, which would then be taken for commands.
_HTTP = re.compile(r"[A-Z]+ \S+ HTTP/[0-9.]+$|Host: ")
_NAME_THEN_SECRET = Prompt(secret_after=re.compile(r"\s*\S+ "))


async def log_in(user: User, name: str | None, secret: str | None = None) -> None:
    """Ask until the hub accepts a name, then find that name's unfinished games."""
    await user.fetch_about()
    login = _Login(user)
    welcome = await login.run(name, secret)
    await user.fetch_games()
    greeting = login.greeting(welcome)
    for line in greeting:
        user.dialogue.say(line)
    await apply_preferences(user)
    # The screen pushes the first greeting into the terminal's history, where the code stays safe.
    for line in [*greeting * user.dialogue.terminal.shows_screen, *login.tips()]:
        user.dialogue.say(line)
    await _find_tables(user, welcome)


async def log_in_again(user: User, credentials: Credentials) -> None:
    """After a lost connection. If the hub no longer lets this person in, they start afresh."""
    await user.fetch_about()
    try:
        welcome = await _hello(user, credentials)
    except Refusal as refusal:
        user.dialogue.say(apology(refusal))
        await log_in(user, None)
        return
    await user.fetch_games()
    user.dialogue.say("You are connected again.")
    await _find_tables(user, welcome)


class _Login:
    def __init__(self, user: User) -> None:
        self._user = user
        self._dialogue = user.dialogue
        self._members_only = user.about["members_only"]
        self._hub_password: str | None = None
        self._code: str | None = None
        """A guest whose name has gone to someone else takes their resume code to another name."""
        self._was_asked = False

    async def run(self, name: str | None, secret: str | None) -> Data:
        if name is None and self._members_only:
            self._dialogue.say(
                "Welcome to kaboard! This hub is for its members: have your card ready."
            )
        elif name is None:
            self._dialogue.say(
                "Welcome to kaboard! If you have a resume code, type it after your name."
            )
        while True:
            line = name or await _ask_name(self._dialogue)
            if self._user.about["password"] and self._hub_password is None:
                self._hub_password = await self._dialogue.ask_secret("What is this hub's password?")
            try:
                if not secret:
                    line, secret = await self._name_and_secret(line)
                if welcome := await self._prove(line, secret):
                    return welcome
            except Refusal as refusal:
                self._explain(refusal)
            name = secret = None

    def greeting(self, welcome: Data) -> list[str]:
        lines = [f"Hello, {self._user.name}!"]
        if way_back := self._user.way_back():
            if self._code and tidy_code(self._code) != welcome["secret"]:
                lines.append("That resume code is unknown or too old, so you start afresh.")
            lines.append(way_back)
        return lines

    def tips(self) -> list[str]:
        user, terminal, lines = self._user, self._dialogue.terminal, []
        if user.is_member and self._was_asked and user.hub.ssh_key:
            lines.append("If this computer is your own, skip the password next time: key remember")
        if terminal.may_have_screen and not terminal.wants_screen:
            lines.append("For a board that stays put, with clocks that tick, type: screen on")
        return lines

    async def _name_and_secret(self, line: str) -> tuple[str, str | None]:
        """`ann swordfish` is a name and its password, unless a class list has an Ann Swordfish."""
        words = line.split()
        for count in range(min(len(words), 4), 1, -1):
            if await self._is_listed(name := " ".join(words[:count])):
                return name, line.split(maxsplit=count)[count] if words[count:] else None
        name, *secret = line.split(maxsplit=1) or [line]
        return name, secret[0] if secret else None

    async def _is_listed(self, name: str) -> bool:
        try:
            await _hello(self._user, Credentials(name, None, self._hub_password), existing=True)
        except Refusal as refusal:
            if refusal.code in ("not_found", "bad_request"):
                return False
            if refusal.code != "name_taken":
                raise
        return True

    async def _prove(self, name: str, secret: str | None) -> Data | None:
        """The welcome, or None if the person gives up on this name."""
        while secret != "":
            if secret and could_be_code(secret):
                self._code = secret
            credentials = Credentials(name, secret or self._code, self._hub_password)
            try:
                return await _hello(self._user, credentials, existing=secret is not None)
            except Refusal as refusal:
                if refusal.code != "name_taken":
                    raise
                if secret is not None:
                    self._dialogue.say(apology(refusal))
                elif not self._members_only:
                    self._dialogue.say(sentence(refusal))
            secret, self._was_asked = await self._ask_secret(name), True
        return None

    async def _ask_secret(self, name: str) -> str:
        if self._members_only:
            return await self._dialogue.ask_secret("What is your password?")
        secret = await self._dialogue.ask_secret(
            "Type it here, or just press Enter to choose another name."
        )
        # A guest was told to come back with their name and code, so they may type both here.
        typed_name, _, code = secret.partition(" ")
        return code if typed_name.casefold() == name.casefold() and could_be_code(code) else secret

    def _explain(self, refusal: Refusal) -> None:
        self._dialogue.say(apology(refusal))
        if refusal.code == "not_private":
            self._dialogue.say(f"Connect by {self._user.private_ways('NAME')} instead.")
        elif refusal.code == "not_found":
            self._code = None
            new = "ask the host" if self._members_only else "type a name alone, as one word"
            self._dialogue.say(f"If you are new here, {new}.")
        elif refusal.code == "not_allowed":
            self._hub_password = None


async def _hello(user: User, credentials: Credentials, *, existing: bool = False) -> Data:
    welcome: Data = await user.hub.call(
        "hello",
        protocol=PROTOCOL,
        name=credentials.name,
        secret=credentials.secret,
        password=credentials.hub_password,
        kind="human",
        push=True,
        scenes=True,
        existing=existing,
        overheard=user.hub.is_overheard,
    )
    user.name, user.is_member = welcome["name"], welcome["registered"]
    user.credentials = replace(credentials, name=user.name, secret=welcome["secret"])
    return welcome


async def _find_tables(user: User, welcome: Data) -> None:
    for table in welcome["tables"]:
        with user.dialogue.apologising():
            state = await user.hub.call("state", table=table)
            user.dialogue.between_lines(partial(user.tables.remember, state))


async def _ask_name(dialogue: Dialogue) -> str:
    while True:
        name = await dialogue.ask("What is your name?", _NAME_THEN_SECRET)
        if _HTTP.match(name):
            raise KaboardError("this port is for telnet; browsers use the hub's web port")
        if name.casefold() in ("", "help", "?"):
            dialogue.say("Type a name for yourself, as one word, and press Enter.")
        else:
            return name
