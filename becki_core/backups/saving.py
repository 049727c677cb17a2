"""Backing up the user's vaults, through the server, wherever that is."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from becki_core.agent.folders import all_roots
from becki_core.backups.contents import (
    Contents,
    SavedVault,
    contents_of,
    reported,
    scratch_folder,
    unpack,
)
from becki_core.backups.encryption import encrypt
from becki_core.client.api import Api, Json
from becki_core.client.offline.outbox import drain
from becki_core.client.rules import fetch_rules
from becki_core.client.transfer import download_export
from becki_core.model.backups import Backup, Holds, is_backup, open_backup, writing_backup
from becki_core.model.errors import ConflictError, ForbiddenError, InvalidInputError

_SHORTEST_PASSPHRASE = 8


def back_up(api: Api, path: Path, passphrase: str | None = None) -> Json:
    """Every vault that the user owns. Returns what the file holds."""
    if passphrase is not None:
        require_long_enough(passphrase)
    _require_replaceable(path, is_encrypted=passphrase is not None)
    drain(api.connection)
    listed = api.list_vaults()
    owned = [vault for vault in listed if vault["role"] == "owner"]
    if not owned:
        raise ForbiddenError("You own none of this token's vaults.", "Ask an owner to back up.")
    if api.status()["work"].get("moving"):
        raise ConflictError(
            "A project is moving to another vault, and a backup could miss a part of it.",
            "Run `becki status --wait`, and back up again.",
        )
    if passphrase is None:
        counts = save_vaults(api, owned, path)
    else:
        with scratch_folder(api.home) as scratch:
            counts = save_vaults(api, owned, scratch / "plain")
            encrypt(scratch / "plain", path, passphrase)
    others = [vault["name"] for vault in listed if vault not in owned]
    return {
        "path": str(path),
        "bytes": path.stat().st_size,
        "encrypted": passphrase is not None,
        "vaults": [vault["name"] for vault in owned],
        **counts,
    } | ({"other_vaults": others} if others else {})


def save_vaults(api: Api, vaults: Sequence[Json], path: Path) -> dict[str, int]:
    """Returns the counts of all together, as they were read back from the file."""
    contents = Contents(
        vaults=[SavedVault(part=f"vault-{n}.json", **own) for n, own in enumerate(vaults, 1)],
        routed=fetch_rules(api.connection).routed,
        watched=[str(root) for root in all_roots(api.home) if str(root).isprintable()],
    )
    counts: Counter[str] = Counter()

    def verify(backup: Backup) -> None:
        with scratch_folder(api.home) as scratch:
            for vault in contents_of(backup).vaults:
                counts.update(unpack(backup, vault, scratch / "export").counts)

    with writing_backup(path, Holds.VAULTS, verify) as draft:
        draft.manifest.update(contents.model_dump(mode="json"))
        for vault in contents.vaults:
            with draft.add(vault.part) as part:
                part.writelines(download_export(Api(api.connection, vault.name)))
    return reported(counts)


def require_long_enough(passphrase: str) -> None:
    if len(passphrase) < _SHORTEST_PASSPHRASE:
        raise InvalidInputError(
            f"A passphrase needs at least {_SHORTEST_PASSPHRASE} characters.",
            "Choose a longer one; several random words do well.",
        )


def _require_replaceable(path: Path, *, is_encrypted: bool) -> None:
    # Writing it says why it cannot be read, and mends a damaged one.
    with suppress(OSError, InvalidInputError):
        if not (path.is_file() and path.stat().st_size):
            return
        if not is_backup(path):
            raise ConflictError(f"{path} is there, and is no backup.", "Choose another name.")
        with open_backup(path) as older:
            if older.holds == Holds.ENCRYPTED and not is_encrypted:
                raise ConflictError(
                    f"{path} is encrypted, and the new backup would not be.",
                    "Give a passphrase with --encrypt, or choose another name.",
                )
