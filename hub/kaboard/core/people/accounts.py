"""Accounts, and the two secrets that open them. Only the hashes of secrets are kept.

A guest has one resume code, which they are shown and may type on another device. A member has a
password instead, and each device that gives it gets a resume code of its own, which nobody sees.
A member's bot is a member too, but has no password of its own: its owner's opens it.
"""

import hashlib
import hmac
import secrets
import unicodedata
from typing import Literal, NamedTuple

from kaboard.protocol.errors import Refusal

Kind = Literal["human", "bot", "computer"]

DEVICE_CODES_KEPT = 100
"""Each member keeps this many resume codes, the latest."""
SSH_KEYS_KEPT = 10
MIN_PASSWORD_LENGTH = 4
MAX_PASSWORD_LENGTH = 200

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that a child could take for another
_CODE_LENGTH = 8
_SCRYPT_COST = (2**15, 8, 3)  # one of OWASP's settings: 32 MiB for each hash
_LIGHT_SCRYPT_COST = (2**12, 8, 1)


class Account(NamedTuple):
    id: int
    name: str
    kind: Kind
    code_hash: str
    """The hash of a guest's resume code. Registering or signing out empties it."""
    password_hash: str | None = None
    group: str = ""
    """Such as a class."""
    listed_name: str = ""
    """With `listed_group`, how a class list first named them. Neither follows a later change."""
    listed_group: str = ""
    owner_id: int | None = None
    """For a member's bot, that member's id. The bot's own `password_hash` is empty."""

    @property
    def is_member(self) -> bool:
        return self.password_hash is not None

    @property
    def has_chosen_password(self) -> bool:
        """False for a password that the hub made up, which nobody uses anywhere else."""
        made_up = "scrypt${}${}${}$".format(*_LIGHT_SCRYPT_COST)
        return not (self.password_hash or made_up).startswith(made_up)

    @property
    def is_abandoned(self) -> bool:
        """Whether no password or resume code opens the account any more."""
        return not (self.code_hash or self.is_member)


class Mention(NamedTuple):
    """Another entry refers to this account, so it is stored too, unless it is already."""

    account: Account
    is_history: bool
    """Whether that entry is a table's or a tournament's, which keeps the account for good."""


class Visit(NamedTuple):
    """The last time that someone was known to be here."""

    player_id: int
    at: float
    keeps_name: bool


class DeviceCode(NamedTuple):
    """One of a member's resume codes."""

    player_id: int
    code_hash: str
    is_valid: bool = True

    @classmethod
    def of(cls, account: Account, code: str) -> "DeviceCode":
        """Salting it with the password's hash makes a new password end every code at once."""
        return cls(account.id, hash_code(code, salt=account.password_hash or ""))

    @classmethod
    def of_bot(cls, bot: Account, owner: Account, code: str) -> "DeviceCode":
        """It opens the bot's account alone, and ends when the owner's password changes."""
        return cls.of(owner, code)._replace(player_id=bot.id)


class SshKey(NamedTuple):
    """A key that opens a member's account. Saving one with no digest deletes all their keys."""

    player_id: int
    digest: str | None

    @classmethod
    def of(cls, account: Account, fingerprint: str) -> "SshKey":
        """Like a device's code, it ends when the password changes."""
        text = f"{account.password_hash} {fingerprint}"
        return cls(account.id, hashlib.sha256(text.encode()).hexdigest())


class Preference(NamedTuple):
    """A choice about how a terminal looks or sounds."""

    player_id: int
    name: str
    is_on: bool


class FormerName(NamedTuple):
    """A name that the host has changed. It is still on a card, or in a browser that was away."""

    key: str
    player_id: int


class Activity(NamedTuple):
    """What the host's list shows of an account."""

    account: Account
    visited_at: float
    """0 if no visit is known."""
    games: int
    solved: int


class Traces(NamedTuple):
    """What is to be erased of a person."""

    ids: frozenset[int]
    """Their account, their bots', and those of earlier guests of the name, who may be them."""
    keys: frozenset[str]
    """The `name_key` of every name that they are known to have had."""


def erased_name(player_id: int) -> str:
    """Nobody can take this name, since a chosen name can't have brackets."""
    return f"(erased-{player_id})"


def new_resume_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def tidy_code(typed: str) -> str:
    return "".join(typed.casefold().replace("-", " ").split())


def could_be_code(typed: str) -> bool:
    code = tidy_code(typed)
    return len(code) == _CODE_LENGTH and set(code) <= set(_CODE_LETTERS)


def hash_code(code: str, salt: str = "") -> str:
    return hashlib.sha256((salt + tidy_code(code)).encode()).hexdigest()


def code_matches(typed: str, code_hash: str) -> bool:
    return hmac.compare_digest(hash_code(typed), code_hash)


def same_password(typed: str, password: str) -> bool:
    return hmac.compare_digest(_password_bytes(typed), _password_bytes(password))


def check_new_password(password: str) -> None:
    if not MIN_PASSWORD_LENGTH <= len(password.strip()) <= MAX_PASSWORD_LENGTH:
        raise Refusal(
            "bad_request",
            f"a password has {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters",
        )


def hash_password(password: str) -> str:
    """Slow on purpose, so never call it on the reactor."""
    return _scrypt(password, secrets.token_hex(16), *_SCRYPT_COST)


def hash_made_up_password(password: str) -> str:
    """A random one needs no slow hash to protect it, so a class needn't queue to get in."""
    return _scrypt(password, secrets.token_hex(16), *_LIGHT_SCRYPT_COST)


def password_matches(typed: str, password_hash: str) -> bool:
    """As slow as `hash_password`."""
    _, n, r, p, salt, _ = password_hash.split("$")
    return hmac.compare_digest(_scrypt(typed, salt, int(n), int(r), int(p)), password_hash)


def _scrypt(password: str, salt: str, n: int, r: int, p: int) -> str:
    digest = hashlib.scrypt(
        _password_bytes(password), salt=salt.encode(), n=n, r=r, p=p, maxmem=256 * n * r
    )
    return f"scrypt${n}${r}${p}${salt}${digest.hex()}"


def _password_bytes(password: str) -> bytes:
    """The same password must match from a terminal and from a phone's keyboard."""
    return unicodedata.normalize("NFKC", password.strip()).encode()
