"""Keeps a staying bot's resume code on disk, so that a later run is the same bot."""

import hashlib
import os

import platformdirs

from kaboard.core.people.accounts import could_be_code


class KeptCode:
    def __init__(self, hub: str, bot: str) -> None:
        """`hub` is the fingerprint of its certificate, if it has one, so no other gets the code."""
        key = hashlib.sha256(os.fsencode(f"{hub}\n{bot}")).hexdigest()[:32]
        folder = platformdirs.user_config_path("kaboard", appauthor=False) / "bot-codes"
        self.file = folder / key

    def read(self) -> str | None:
        try:
            code = self.file.read_text("ascii").strip()
        except (OSError, UnicodeError):
            return None
        return code if could_be_code(code) else None

    def write(self, code: str) -> None:
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.file.write_text(f"{code}\n", "ascii")
