"""What can go wrong for a bot."""

from kaboard import KaboardError


class HubError(KaboardError):
    """The hub refused a request, or sent the client away. `code` is the protocol's error code."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)  # both, so that it can be pickled
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Disconnected(KaboardError, ConnectionError):
    """The hub can't be reached, or the connection to it was lost."""


class BotError(KaboardError):
    """The bot's own code failed, or gave an illegal answer."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details
        """The traceback through the bot's own code, if there is one."""


class Fault(BotError):
    """Something that a bot did, and that loses it the game."""

    def __init__(self, reason: str, text: str, details: str = "") -> None:
        """`reason` is `load`, `error`, `exit`, `illegal` or `time`."""
        super().__init__(text, details)
        self.reason = reason

    def __reduce__(self) -> tuple[type["Fault"], tuple[str, str, str]]:
        return Fault, self.parts

    @property
    def parts(self) -> tuple[str, str, str]:
        return self.reason, str(self), self.details
