"""The resume codes that open an account: its own, and one for each sign-in with its password."""

from dataclasses import dataclass

from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people.accounts import Account, DeviceCode
from kaboard.core.people.credentials import code_matches, hash_code, new_resume_code
from kaboard.core.people.roster import Roster


@dataclass
class Keys:
    archive: Archive
    journal: Journal
    roster: Roster

    def opens(self, account: Account, code: str) -> bool:
        if code_matches(code, account.code_hash):
            return True
        return account.password_hash is not None and self.archive.has(_device_code(account, code))

    async def add(self, account: Account, code: str) -> None:
        await self.journal.save(_device_code(account, code))

    async def revoke(self, account: Account, code: str) -> None:
        if code_matches(code, account.code_hash):
            self.roster.check_unchanged(account)
            await self.roster.change(account._replace(code_hash=hash_code(new_resume_code())))
        else:
            await self.journal.save(_device_code(account, code)._replace(is_valid=False))


def _device_code(account: Account, code: str) -> DeviceCode:
    """Hashing it with the password's hash makes a new password end every such code at once."""
    return DeviceCode(account.id, hash_code(code, salt=account.password_hash or ""))
