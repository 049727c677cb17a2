"""Making vaults what a backup has of them."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from becki_core.agent.folders import all_folders, all_roots
from becki_core.agent.sync import read_again
from becki_core.backups.contents import (
    Contents,
    SavedVault,
    contents_of,
    reported,
    scratch_folder,
    unpack,
)
from becki_core.backups.encryption import decrypt
from becki_core.backups.saving import save_vaults
from becki_core.client.api import Api, Json
from becki_core.client.background import stop_agent, wake_agent
from becki_core.client.carrying import lay_out, require_no_clash
from becki_core.client.credentials import is_guest
from becki_core.client.transfer import OnProgress, require_allowed, send_export
from becki_core.model.backups import Backup, Holds, before_restore, is_database_lost, open_backup
from becki_core.model.errors import ForbiddenError, NotFoundError
from becki_core.model.home import Home, write_private
from becki_core.model.text import normalise
from becki_core.model.unfinished import unfinished_note
from becki_core.sources.exports import Export


@contextmanager
def opened(home: Home, path: Path, ask_passphrase: Callable[[], str]) -> Iterator[Backup]:
    """Checked, and decrypted if need be."""
    with ExitStack() as stack:
        backup = stack.enter_context(open_backup(path))
        if backup.holds == Holds.ENCRYPTED:
            passphrase = ask_passphrase()
            plain = stack.enter_context(scratch_folder(home)) / "plain"
            decrypt(backup, passphrase, plain)
            backup = stack.enter_context(open_backup(plain))
        yield backup


@dataclass(frozen=True)
class _Target:
    saved: SavedVault
    export: Export
    # The vault of that name as the server lists it, and what it holds.
    present: Json | None
    holds: dict[str, int]


@dataclass(frozen=True)
class Restore:
    """One whose file has been read to its end. Nothing is changed until it is run."""

    api: Api
    contents: Contents
    targets: list[_Target]
    # The vaults that are left as they are, because others share them.
    shared: list[str]

    @property
    def replaces(self) -> dict[str, dict[str, int]]:
        return {own.saved.name: own.holds for own in self.targets if own.holds}

    def run(self, on_progress: OnProgress) -> Json:
        api, reply = self.api, {"vaults": [own.saved.name for own in self.targets]}
        with _without_agent(api):
            note, replaced = unfinished_note(api.home), ""
            if holding := [own.present for own in self.targets if own.present and own.holds]:
                save_vaults(api, holding, saved := before_restore(api.home))
                replaced = str(saved)
            # After one that was cut short, what is there now is not what the user would miss.
            with suppress(OSError, ValueError):
                replaced = note.read_text(encoding="utf-8") or replaced
            write_private(note, replaced)
            counts = self._replace(on_progress)
            note.unlink()
        unwatched = sorted({*self.contents.watched} - {*map(str, all_roots(api.home))})
        return (
            reply
            | counts
            | ({"replaced": replaced} if replaced else {})
            | ({"shared_vaults": self.shared} if self.shared else {})
            | ({"unwatched": here} if (here := [*filter(os.path.isdir, unwatched)]) else {})
        )

    def _replace(self, on_progress: OnProgress) -> dict[str, int]:
        # The personal vault is emptied first and filled last: its projects are what rules move.
        for target in self.targets:
            if target.present:
                _api_of(self.api, target.saved).restore("begin", confirmed=True)
        has_personal = any(own.saved.personal for own in self.targets)
        lay_out(self.api, _to_lay_out(self.targets), self.contents.routed if has_personal else [])
        counts: Counter[str] = Counter()
        for target in reversed(self.targets):
            api = _api_of(self.api, target.saved)
            send_export(api, target.export, on_progress=on_progress)
            api.restore("end")
            counts.update(target.export.counts)
        return reported(counts)


@contextmanager
def prepared(api: Api, backup: Backup, only: Sequence[str] = ()) -> Iterator[Restore]:
    """Of all its vaults or `only` some. One that others share is restored only by name."""
    contents = contents_of(backup)
    if is_database_lost(api.home) and not api.connection.login:
        # The server makes an empty database in its place only for a restore.
        write_private(unfinished_note(api.home), "")
    listed = {normalise(vault["name"]): vault for vault in api.list_vaults()}
    targets, shared = [], []
    with scratch_folder(api.home) as scratch:
        for number, saved in enumerate(_chosen(contents, only)):
            present = listed.get(normalise(saved.name))
            if present and present["members"] > 1 and not only:
                shared.append(saved.name)
                continue
            export = unpack(backup, saved, scratch / str(number))
            require_allowed(api, export)
            holds = _api_of(api, saved).restore("begin")["contents"] if present else {}
            targets.append(_Target(saved, export, present, holds))
        if any(own.saved.personal and not own.present for own in targets):
            raise ForbiddenError(
                "This token does not reach your personal vault.", "Use another, or add --vault."
            )
        require_no_clash(api, _to_lay_out(targets))
        yield Restore(api, contents, targets, shared)


def _chosen(contents: Contents, only: Sequence[str]) -> list[SavedVault]:
    saved = {normalise(vault.name): vault for vault in contents.vaults}
    wanted = {*map(normalise, only)}
    if wanted - saved.keys():
        names = ", ".join(vault.name for vault in contents.vaults)
        raise NotFoundError("The backup has no vault of that name.", f"It has: {names}.")
    chosen = (vault for name, vault in saved.items() if name in wanted or not wanted)
    return sorted(chosen, key=lambda vault: not vault.personal)


def _to_lay_out(targets: Sequence[_Target]) -> list[Json]:
    """A shared vault keeps its present seal and rules."""
    return [
        own.saved.model_dump(mode="json")
        for own in targets
        if not (own.saved.personal or (own.present and own.present["members"] > 1))
    ]


def _api_of(api: Api, vault: SavedVault) -> Api:
    """Naming the personal vault would mark all that arrives as never to be routed."""
    return Api(api.connection, None if vault.personal else vault.name)


@contextmanager
def _without_agent(api: Api) -> Iterator[None]:
    """It would send what the backup has forgotten, before the import has come to that."""
    settings = api.connection.settings
    if is_guest(settings):
        yield
        return
    stop_agent(api.home)
    lock = api.home.agent.claim()
    try:
        yield
        for folder in all_folders(api.home):
            read_again(api.home, folder)
    finally:
        if lock:
            lock.release()
        wake_agent(settings)
