"""Keeping a repository's Markdown and code in the vault as its default branch has them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from becki_core.agent.folders import KnownFile
from becki_core.agent.reading import TOO_LARGE, Reading, batches
from becki_core.client.api import Json
from becki_core.model.errors import InvalidInputError
from becki_core.model.kinds import SourceKind
from becki_core.model.limits import FILE_BYTES
from becki_core.model.secrets import blank_secrets
from becki_core.model.sources import Source, screen_name
from becki_core.model.text import decode_text
from becki_core.sources.code import is_code, read_code
from becki_core.sources.git.commits import as_time
from becki_core.sources.git.process import Git
from becki_core.sources.git.trees import Tracked, last_changes, marked_as_generated, tracked_files
from becki_core.sources.notes import is_note, read_note

_FILES_AT_ONCE = 50
_REMOVED_AT_ONCE = 200
# A repository that is an Obsidian vault has its notes read from disk, under this name.
VAULT_SUFFIX = ".git"


@dataclass
class Tree:
    reading: Reading
    git: Git
    kind: SourceKind
    tip: str

    def sync(self, *, is_wanted: bool = True) -> None:
        """By changed blob, and only if this clone is not behind the one that was last read."""
        reading, project = self.reading, self.reading.folder.project
        last, _, conditions = reading.progress.cursors().get(self.kind, "").partition(" ")
        present = f"{reading.rules.stamp} {is_wanted}"
        if (last, conditions) == (self.tip, present):
            return
        stored = reading.api.list_files(project, self.kind)
        committed_at = as_time(self.git.ask("log", "-1", "--format=%ct", self.tip, "--") or "")
        if self._may_lead(stored, last, committed_at):
            reading.api.move_head(project, self.kind, self.tip, committed_at)
            is_vault = self.kind == SourceKind.NOTE and project + VAULT_SUFFIX in stored["folders"]
            wanted = self._wanted() if is_wanted and not is_vault else {}
            self._bring_in(wanted, stored["files"], committed_at, is_fresh=conditions != present)
        reading.progress.set_cursor(self.kind, f"{self.tip} {present}")

    def _may_lead(self, stored: Json, last: str, committed_at: datetime) -> bool:
        head = stored.get("commit")
        # From where this clone stood, any move counts: a reset or a force-push too.
        if head in (None, last) or self.git.is_ancestor(head, self.tip):
            return True
        is_later = committed_at > datetime.fromisoformat(stored["committed_at"])
        return is_later and not self.git.is_ancestor(self.tip, head)

    def _wanted(self) -> dict[str, Tracked]:
        rules, top = self.reading.rules, self.reading.folder.path
        files = {
            path: file
            for path, file in tracked_files(self.git, self.tip).items()
            if self._is_own(path) and not rules.ignores_path(path, top)
        }
        generated = marked_as_generated(self.git, files.values())
        return {path: file for path, file in files.items() if path not in generated}

    @property
    def _is_own(self) -> Callable[[str], bool]:
        return is_note if self.kind == SourceKind.NOTE else is_code

    def _bring_in(
        self, wanted: dict[str, Tracked], stored: dict[str, str], at: datetime, *, is_fresh: bool
    ) -> None:
        reading, project = self.reading, self.reading.folder.project
        known = {path: own for path, own in reading.progress.files().items() if not own.digest}
        # A file that could not be read may be readable now.
        left_out = {
            path
            for path, own in known.items()
            if path in wanted and own.stamp == wanted[path].blob and not (is_fresh or own.problem)
        }
        reading.progress.set_files({}, set(filter(self._is_own, known)) - left_out)
        changed = {
            path: file
            for path, file in wanted.items()
            if path not in left_out and stored.get(screen_name(path)) != file.blob
        }
        refs = {screen_name(path) for path in wanted}
        gone = {ref: digest for ref, digest in stored.items() if ref not in refs}
        moved_from = {digest: ref for ref, digest in gone.items()}
        done = 0
        for batch in batches(self._read(changed, at), _FILES_AT_ONCE):
            sources = [
                replace(own, former_ref=moved_from.pop(own.digest or "", None))
                for _, own in batch
                if isinstance(own, Source)
            ]
            reading.api.store_sources(project, sources)
            skipped = {path: own for path, own in batch if isinstance(own, KnownFile)}
            reading.progress.set_files({blank_secrets(path): own for path, own in skipped.items()})
            left_out |= skipped.keys()
            done += len(batch)
            reading.advance("notes" if self.kind == SourceKind.NOTE else "code", done, len(changed))
        gone |= {ref: stored[ref] for ref in map(screen_name, left_out) if ref in stored}
        for some in batches(gone.items(), _REMOVED_AT_ONCE):
            reading.api.remove_files(project, self.kind, dict(some))
        count = "notes" if self.kind == SourceKind.NOTE else "code_files"
        reading.progress.update(**{count: len(wanted) - len(left_out)})

    def _read(
        self, files: dict[str, Tracked], at: datetime
    ) -> Iterator[tuple[str, Source | KnownFile]]:
        changes = last_changes(self.git, self.tip, files) if self.kind == SourceKind.NOTE else {}
        for path, file in files.items():
            source, problem = None, None
            try:
                if self.git.size(file.blob) > FILE_BYTES:
                    problem = TOO_LARGE
                elif self.kind == SourceKind.CODE:
                    source = read_code(path, self.git.content(file.blob), at)
                else:
                    when, author, email = changes.get(path) or (at, None, None)
                    note = read_note(path, decode_text(self.git.content(file.blob)), when)
                    source = replace(note, author=author, author_email=email)
            except InvalidInputError:
                problem = "This clone does not hold its content."
            except Exception as error:  # One odd file must not hold up the rest.
                problem = f"Becki failed on it ({type(error).__name__})."
            source = source and self.reading.sendable(replace(source, digest=file.blob))
            yield path, source or KnownFile(file.blob, problem=problem)
