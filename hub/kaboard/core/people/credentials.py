"""Resume codes and passwords. Only their hashes are kept."""

import hashlib
import hmac
import secrets
import unicodedata

from kaboard.protocol.errors import Refusal

MIN_PASSWORD_LENGTH = 4
MAX_PASSWORD_LENGTH = 200

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that a child could take for another
_CODE_LENGTH = 8
_SCRYPT_COST = (2**15, 8, 3)  # one of OWASP's settings: 32 MiB for each hash
_LIGHT_SCRYPT_COST = (2**12, 8, 1)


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
    """For one from `new_resume_code`. It is in no word list, so a class needn't queue to get in."""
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
