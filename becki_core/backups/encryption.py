"""A backup inside another, encrypted with age, so that age's own program can open it too.

The library streams only to a key. So the passphrase encrypts a new key, and that key the backup.
"""

import unicodedata
from pathlib import Path

import pyrage

from becki_core.model.backups import Backup, Holds, damaged, open_backup, writing_backup
from becki_core.model.disk import explaining_a_full_disk
from becki_core.model.errors import InvalidInputError

_KEY, _CONTENTS = "key.age", "backup.age"
_KEY_BYTES = 4_096


def encrypt(plain: Path, path: Path, passphrase: str) -> None:
    def verify(written: Backup) -> None:
        decrypt(written, passphrase, copy := plain.with_suffix(".copy"))
        with open_backup(copy):
            copy.unlink()

    key = pyrage.x25519.Identity.generate()
    with writing_backup(path, Holds.ENCRYPTED, verify) as draft:
        with draft.add(_KEY) as part:
            part.write(pyrage.passphrase.encrypt(f"{key}\n".encode(), _as_typed(passphrase)))
        with plain.open("rb") as given, draft.add(_CONTENTS) as part:
            pyrage.encrypt_io(given, part, [key.to_public()])


def decrypt(backup: Backup, passphrase: str, plain: Path) -> None:
    with backup.open(_KEY) as part:
        locked = part.read(_KEY_BYTES)
    try:
        secret = pyrage.passphrase.decrypt(locked, _as_typed(passphrase))
        key = pyrage.x25519.Identity.from_str(secret.decode().strip())
    except (pyrage.DecryptError, pyrage.IdentityError, UnicodeError):
        raise InvalidInputError(
            f"That passphrase does not open {backup.path}. Nothing was changed.", "Try again."
        ) from None
    try:
        with plain.open("wb") as file, backup.open(_CONTENTS) as part, explaining_a_full_disk():
            pyrage.decrypt_io(part, file, [key])
    except pyrage.DecryptError:
        raise damaged(backup.path, "it cannot be decrypted") from None


def _as_typed(passphrase: str) -> str:
    """Keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFC", passphrase)
