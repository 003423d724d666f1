"""Commands for one's own account: its password, its SSH keys, and signing out."""

from kaboard import KaboardError
from kaboard_telnet.dialogue import Goodbye
from kaboard_telnet.user import User

_WAYS_TO_CANCEL = ("cancel", "no", "stop")


async def whoami(user: User, _: str) -> None:
    if way_back := user.way_back():
        user.dialogue.say(f"You are {user.name}, a guest. To keep the name, type: register")
        user.dialogue.say(way_back)
    else:
        user.dialogue.say(f"You are {user.name}." + " The name is registered." * user.is_member)


async def register(user: User, text: str) -> None:
    if user.alone:
        raise KaboardError("this hub ends when you quit, so it can't keep a name")
    if user.hub.is_overheard and text:
        raise KaboardError(
            "others on the network can read telnet, so that password was not set. For one that "
            f"the hub makes up, type register alone. To choose your own, use {_ways(user)}"
        )
    old = await _ask_for_password(user, "What is your old password?") if user.is_member else None
    chosen = None if user.hub.is_overheard else await _choose_password(user, text)
    done = await user.hub.call("register", password=chosen, old_password=old)
    assert user.credentials is not None, "commands come after logging in"
    user.credentials.secret, user.is_member = done["secret"], True
    news = "Your password is changed." if old else f"The name {user.name} is yours now."
    if chosen is not None:
        user.dialogue.say(f"{news} Next time, give this password.")
        return
    user.dialogue.say(f"{news} Write down your password: {done['password']}")
    user.dialogue.say(f"To choose one of your own, type register again in {_ways(user)}.")


async def key(user: User, text: str) -> None:
    if text.casefold() == "forget":
        await user.hub.call("forget_keys")
        user.dialogue.say("No SSH key opens your name now.")
        return
    if text.casefold() != "remember":
        raise KaboardError("type key remember, or key forget")
    if not user.is_member:
        raise KaboardError("only a registered name can have a key; type register first")
    if user.hub.ssh_key is None:
        raise KaboardError(
            "this connection showed no key. Connect again by ssh, and then type key remember. "
            "If you have no key yet, the program ssh-keygen makes one"
        )
    password = await _ask_for_password(user, "What is your password?")
    await user.hub.call("remember_key", fingerprint=user.hub.ssh_key, password=password)
    user.dialogue.say(f"The key {user.hub.ssh_key} now opens your name with no password.")


async def sign_out(user: User, _: str) -> None:
    warning = (
        "You are a guest, so signing out ends your resume code, and your games and progress go "
        "with it. To keep them, use quit or register instead. Sign out?"
    )
    if not (user.is_member or user.alone or await user.dialogue.agrees(warning)):
        user.dialogue.say("You are still signed in.")
        return
    await user.hub.call("sign_out")
    user.credentials = None
    raise Goodbye


def _ways(user: User) -> str:
    return user.private_ways(user.name)


async def _ask_for_password(user: User, question: str) -> str:
    if not (password := await user.dialogue.ask_secret(question)):
        raise KaboardError("no password was given, so nothing has changed")
    return password


async def _choose_password(user: User, text: str) -> str:
    """Where typing is hidden a slip can't be seen, so the password is typed twice."""
    terminal = user.dialogue.terminal
    question = "Choose a password that you use nowhere else, or just press Enter to cancel."
    password = text or await _ask_for_password(user, question)
    first_word = password.casefold().split()[0]
    if first_word in user.command_names or password.casefold() in _WAYS_TO_CANCEL:
        raise KaboardError(
            f"a password can't start with {first_word}, which reads like a command. "
            "Nothing has changed"
        )
    was_hidden = terminal.edits_lines if text else terminal.hides_passwords
    if was_hidden and await _ask_for_password(user, "Type it once more.") != password:
        raise KaboardError("the two were not the same, so nothing has changed")
    return password
