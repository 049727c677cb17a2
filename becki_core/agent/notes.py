"""Keeping a folder of notes in the vault as it is on disk."""

import hashlib
from dataclasses import dataclass, field, replace
from pathlib import Path

from becki_core.agent.folders import Folder, KnownFile
from becki_core.agent.reading import TOO_LARGE, InterruptedReading, Reading, batches
from becki_core.agent.tracked import VAULT_SUFFIX
from becki_core.model.kinds import SourceKind
from becki_core.model.limits import FILE_BYTES
from becki_core.model.projects import ProjectIdentity
from becki_core.model.secrets import blank_secrets
from becki_core.model.sources import DELETED, Source, screen_name
from becki_core.model.text import decode_text
from becki_core.sources.note_files import NoteFile, list_notes
from becki_core.sources.notes import is_note, read_note

NOTES = "notes"
_NOTES_AT_ONCE = 50


def notes_name(folder: Folder) -> str:
    """What the vault knows a folder of notes by, on every machine."""
    is_repository = folder.kind == "repository"
    return folder.project + (VAULT_SUFFIX if is_repository else "")


@dataclass
class Notes:
    """It needs no server: each change says which version it was made on, and may be queued."""

    reading: Reading
    _known: dict[str, KnownFile] = field(default_factory=dict)
    # What is no longer there, by path.
    _gone: dict[str, KnownFile] = field(default_factory=dict)

    def sync(self) -> None:
        reading, top = self.reading, self.reading.folder.path
        listing = list_notes(top)
        notes = {
            blank_secrets(path): own
            for path, own in listing.notes.items()
            if not reading.rules.ignores_path(path, top)
        }
        self._known = reading.progress.files()
        unreadable = {blank_secrets(path): why for path, why in listing.unreadable.items()}
        hidden = tuple(unreadable)
        self._gone = {
            path: own
            for path, own in self._known.items()
            if path not in notes and own.digest not in ("", DELETED) and not path.startswith(hidden)
        }
        self._report(unreadable, notes)
        is_fresh = reading.progress.cursors().get(NOTES) != reading.rules.stamp
        changed = [
            path
            for path in sorted(notes, key=lambda path: -notes[path].modified_ns)
            if is_fresh
            or not (own := self._known.get(path))
            or own.problem
            or own.stamp != notes[path].stamp
        ]
        done = 0
        for batch in batches(changed[: reading.newest], _NOTES_AT_ONCE):
            self._send({path: notes[path] for path in batch}, is_fresh=is_fresh)
            done += len(batch)
            reading.advance("notes", done, len(changed))
        reading.progress.update(notes=len(notes))
        if done < len(changed):
            raise InterruptedReading
        self._remove_gone()
        reading.progress.set_cursor(NOTES, reading.rules.stamp)

    def _report(self, unreadable: dict[str, str], notes: dict[str, NoteFile]) -> None:
        never_sent = (path for path, own in self._known.items() if not own.digest)
        mended = [p for p in never_sent if p not in notes and (is_note(p) or p.endswith("/"))]
        problems = {
            path: self._known.get(path, KnownFile(""))._replace(problem=_unreadable(reason))
            for path, reason in unreadable.items()
        }
        if mended or problems:
            self.reading.progress.set_files(problems, mended)

    def _send(self, notes: dict[str, NoteFile], *, is_fresh: bool) -> None:
        by_project: dict[str, list[Source]] = {}
        sent = {}
        for path, file in notes.items():
            before = self._known.get(path, KnownFile(""))
            note, problem = self._read(path, file)
            source = note and self.reading.sendable(note)
            project = self._project_of(path)
            sent[path] = before._replace(stamp=file.stamp, problem=problem)
            if problem or self.reading.rules.stops(ProjectIdentity(project)):
                continue
            if source is None:
                # Emptied by the user, and not merely by a new rule.
                if note and before.digest.partition("+")[0] not in ("", DELETED, note.digest):
                    self._gone[path] = before
                continue
            sent[path] = KnownFile(file.stamp, source.digest or "", project)
            if not is_fresh and (before.digest, before.project) == (source.digest, project):
                continue
            source = replace(source, base=before.digest or None)
            if before.digest in ("", DELETED) and (former := self._former_path(source)):
                base = self._gone.pop(former).digest
                source = replace(source, former_ref=screen_name(former), base=base)
                sent[former] = KnownFile("", DELETED)
            by_project.setdefault(project, []).append(source)
        for project, sources in by_project.items():
            self.reading.api.store_sources(project, sources, may_queue=not is_fresh)
        self.reading.progress.set_files(sent)

    def _read(self, path: str, file: NoteFile) -> tuple[Source | None, str | None]:
        if file.size > FILE_BYTES:
            return None, TOO_LARGE
        try:
            text = decode_text(Path(file.place).read_bytes())
            note = read_note(path, text, file.modified_at)
        except OSError as error:
            return None, _unreadable(str(error.strerror))
        except Exception as error:  # One odd file must not hold up the rest.
            return None, f"Becki failed on it ({type(error).__name__})."
        # Of its text, so that it is the same note in any encoding and whatever its file's time.
        digest = hashlib.sha256(text.encode()).hexdigest()[:32]
        note = replace(note, folder=notes_name(self.reading.folder), digest=digest)
        return note, None

    def _former_path(self, source: Source) -> str | None:
        """One that has gone with the same text, or else with the same name."""
        name = source.ref.rpartition("/")[2]
        same = (path for path, own in self._gone.items() if own.digest == source.digest)
        named = (path for path in self._gone if path.rpartition("/")[2] == name)
        return next(same, None) or next(named, None)

    def _project_of(self, path: str) -> str:
        whole, mappings = f"{notes_name(self.reading.folder)}/{path}", self.reading.rules.mappings
        nearest = max(
            (own for own in mappings if whole.startswith(f"{own}/")), key=len, default=None
        )
        return mappings[nearest] if nearest else self.reading.folder.project

    def _remove_gone(self) -> None:
        folder = self.reading.folder
        for batch in batches(self._gone.items(), 4 * _NOTES_AT_ONCE):
            digests = {screen_name(path): own.digest for path, own in batch}
            self.reading.api.remove_files(
                folder.project, SourceKind.NOTE, digests, notes_name(folder)
            )
            self.reading.progress.set_files({path: KnownFile("", DELETED) for path, _ in batch})


def _unreadable(reason: str) -> str:
    return f"It cannot be read: {reason}."
