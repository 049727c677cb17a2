"""Saving a vault to a file, and sending such a file to a vault."""

import json
import tempfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from becki_core.client.api import Api, Json
from becki_core.client.credentials import not_sent
from becki_core.model import exports, limits
from becki_core.model.arguments import screen_arguments
from becki_core.model.errors import BeckiError, InvalidInputError, UnavailableError
from becki_core.model.exports import ALREADY_THERE, COUNTED, LEFT_OUT, Section
from becki_core.model.kinds import SourceKind
from becki_core.model.own_skills import pack_files, refuse_skill_secrets, unpack_skill
from becki_core.model.secrets import blank_secrets
from becki_core.model.text import clean_text
from becki_core.model.whole_files import written_whole
from becki_core.sources.exports import Export, read_export

# Records sent so far, and how many there are.
OnProgress = Callable[[int, int], None]

# A batch holds the vault's lock, so it is kept well under the limit of a request.
_BATCH_BYTES = limits.REQUEST_BYTES // 8


def save_export(
    api: Api, path: Path, project: str | None = None, without: Collection[SourceKind] = ()
) -> Export:
    """Only its owner may read the file, and it takes an older one's place only when whole."""
    with written_whole(path) as draft:
        with draft.open("wb") as file:
            file.writelines(download_export(api, project, without))
        export = _read_download(draft)
    return replace(export, path=path)


def download_export(
    api: Api, project: str | None = None, without: Collection[SourceKind] = ()
) -> Iterator[bytes]:
    scope = {"project": project or "", "vault": api.vault or "", "without": [*without]}
    return api.connection.download(f"/api/v1/export?{urlencode(screen_arguments(scope), True)}")


def _read_download(draft: Path) -> Export:
    try:
        return read_export(draft)
    except InvalidInputError:
        raise UnavailableError(
            "The download was cut short, or is no export that this Becki can read.",
            "Nothing was saved. Try again, and upgrade Becki if it repeats.",
        ) from None


def require_allowed(api: Api, export: Export) -> None:
    """A sign-in holds for months, and promises that some kinds stay on the machine."""
    login = api.connection.login
    if login is None or api.connection.settings.get("url"):
        return
    first = takewhile(lambda item: item[0] in (Section.PROJECTS, Section.SOURCES), export.records())
    for _, record in first:
        if isinstance(record, dict) and record.get("kind") in login.withheld:
            raise not_sent(SourceKind(record["kind"]))


def send_export(
    api: Api, export: Export, project: str | None = None, on_progress: OnProgress = lambda *_: None
) -> dict[str, int]:
    """How many of each counted section, and skills, were new, already there, or left out."""
    scope = {"project": project or "", "vault": api.vault or ""}
    common = screen_arguments({"version": exports.FORMAT_VERSION, **scope})

    def send(**batch: object) -> Json:
        return dict(api.connection.send("POST", "/api/v1/import", common | batch).body)

    counts, sent = dict.fromkeys([*map(str, COUNTED), ALREADY_THERE, LEFT_OUT], 0), 0
    for section, records in _batches(export):
        reply = send(section=section, records=records)
        if section in (*COUNTED, Section.SKILLS):
            if reply["stored"]:
                counts[str(section)] = counts.get(section, 0) + reply["stored"]
            counts[ALREADY_THERE] += reply[ALREADY_THERE]
            counts[LEFT_OUT] += reply[LEFT_OUT]
        sent += len(records)
        on_progress(sent, export.counts.total())
    send(last=True)
    return counts


def carry_vault(
    source: Api,
    target: Api,
    without: Collection[SourceKind],
    on_progress: OnProgress = lambda *_: None,
) -> dict[str, int]:
    """Copy one vault into another. Returns what `send_export` does."""
    with tempfile.TemporaryDirectory(prefix="becki-") as folder:
        export = save_export(source, Path(folder, "vault.json"), without=without)
        return send_export(target, export, on_progress=on_progress)


def _batches(export: Export) -> Iterator[tuple[Section, list[Any]]]:
    for section, items in groupby(export.records(), lambda item: item[0]):
        batch: list[Any] = []
        size = 0
        for _, given in items:
            record = _screened_skill(given) if section == Section.SKILLS else _screened(given)
            own_size = len(json.dumps(record))
            if batch and (size + own_size > _BATCH_BYTES or len(batch) == exports.BATCH_RECORDS):
                yield section, batch
                batch, size = [], 0
            batch.append(record)
            size += own_size
        yield section, batch


def _screened_skill(record: Any) -> Any:
    """Its files are refused and never blanked, which would break them."""
    if not isinstance(record, dict):
        return _screened(record)
    rest = _screened(record | {"files": []})
    try:
        skill = unpack_skill(record.get("files"))
        refuse_skill_secrets(skill)
    except BeckiError as error:
        error.cause = f"The skill `{str(rest.get('name'))[:64]}` cannot be imported. {error.cause}"
        error.next_step = "Remove it from the file's `skills`, and import again."
        raise
    return rest | {"files": pack_files(skill)}


def _screened(value: Any) -> Any:
    """A file may have been edited, and no secret is to leave this machine."""
    if isinstance(value, str):
        return blank_secrets(clean_text(value))
    if isinstance(value, list):
        return [_screened(item) for item in value]
    if isinstance(value, dict):
        return {clean_text(key): _screened(item) for key, item in value.items()}
    return value
