"""What a user can do with projects and their folders."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from becki_core.agent import backfills
from becki_core.agent.folders import Folder, Progress, all_folders, all_roots
from becki_core.agent.notes import notes_name
from becki_core.agent.sync import VAULT, holds_notes, prepare, read_again
from becki_core.agent.watched import folders_named, pass_over, unwatch, watch
from becki_core.client.api import Api, Json
from becki_core.client.background import start_agent
from becki_core.client.offline.routing import Whereabouts
from becki_core.client.rules import known_rules
from becki_core.model.errors import InvalidInputError, NotFoundError
from becki_core.model.home import Home, write_private
from becki_core.model.paths import expanded, real
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rules import Rules
from becki_core.model.text import normalise
from becki_core.sources.discovery import Place, places_meant
from becki_core.sources.repositories import enclosing_repository

Meant = dict[Path, list[Place]]


def usual_folders() -> list[Path]:
    current = enclosing_repository(Path())
    usual = [current, Path.home() / "Repos", Path.home() / "repos"]
    found = [own for own in usual if own and own.is_dir() and own != Path.home().resolve()]
    # On a disk that ignores case, two of them are one folder.
    return list({(path.stat().st_dev, path.stat().st_ino): path for path in found[::-1]}.values())


def find(folders: Iterable[Path]) -> Meant:
    """The repositories and notes that each of these folders stands for."""
    return {real(own): places_meant(own) for own in map(expanded, folders)}


def narrow(home: Home, meant: Meant, chosen: Collection[Place]) -> Meant:
    """The others stay out for good, and a folder of which nothing was chosen is not watched."""
    pass_over(home, {place for own in meant.values() for place in own} - set(chosen))
    kept = {root: [own for own in places if own in chosen] for root, places in meant.items()}
    return {root: places for root, places in kept.items() if places or not meant[root]}


def add(api: Api, meant: Meant) -> list[Folder]:
    """Watch them, and make each a project. Nothing is read yet."""
    api.refresh_rules()
    before = {folder.path for folder in all_folders(api.home)}
    for folder in watch(api.home, meant, [place for own in meant.values() for place in own]):
        backfills.expect(Progress(api.home, folder.path))
        prepare(api, folder)
    added = {place.path for own in meant.values() for place in own}
    folders = [folder for folder in all_folders(api.home) if folder.path in added]
    # To name a purged project's own folder is to want it back.
    for folder in folders:
        if folder.path in meant.keys() - before and folder.project in api.known_rules().projects:
            api.set_rule("project", project=folder.project, on=False)
    return folders


def hand_to_agent(api: Api) -> None:
    """Have it look at every folder now."""
    api.home.create()
    write_private(api.home.nudge, "")
    start_agent(api.connection.settings)


def read_afresh(home: Home, folder: Folder) -> None:
    """Have the next reading compare it with the vault. That resumes a cancelled backfill."""
    read_again(home, folder)
    backfills.expect(Progress(home, folder.path))


def switch(api: Api, named: str, *, on: bool) -> list[str]:
    names = _project_names(api, named)
    for name in names:
        api.set_rule("project", project=name, on=not on)
    return names


def is_off(rules: Rules, project: str) -> bool:
    return normalise(project) in map(normalise, rules.projects)


def share_code(api: Api, named: str, *, on: bool) -> list[str]:
    login = api.connection.login
    if login is None:
        raise InvalidInputError(
            "This is for a hosted server. On this machine, code is always indexed.",
            "Sign in with `becki login`, or leave files out with `becki ignore add --path`.",
        )
    if not on and "code" in login.sends:
        raise InvalidInputError(
            "This machine sends the code of every project.",
            "End that with `becki login --send none`, then switch on the projects that you want.",
        )
    names = _project_names(api, named)
    for name in names:
        api.set_rule("code", project=name, on=on)
        if not on:
            _purge_code(api, name)
    return names


def _purge_code(api: Api, project: str) -> None:
    """Also where it is routed, unless that is shared: colleagues may have sent it too."""
    api.purge(project, confirmed=True, only="code")
    route = Whereabouts(ProjectIdentity(project)).route(api.known_rules())
    for vault in api.list_vaults():
        if route and vault["name"] == route.vault and vault["members"] == 1:
            with suppress(NotFoundError):  # Nothing of it has arrived there.
                Api(api.connection, vault["name"]).purge(project, confirmed=True, only="code")


def map_notes(api: Api, subfolder: Path, project: str | None) -> Folder:
    place = real(expanded(subfolder))
    around = [
        own for own in all_folders(api.home) if own.path in place.parents and holds_notes(own)
    ]
    if not around or (project and not place.is_dir()):
        raise InvalidInputError(
            f"{place} is not a subfolder of notes that Becki watches.",
            "Add the notes with `becki projects add`, then name a folder inside them.",
        )
    folder = max(around, key=lambda own: len(own.path.parts))
    inside = unicodedata.normalize("NFC", place.relative_to(folder.path).as_posix())
    api.set_rule("mapping", f"{notes_name(folder)}/{inside}", project or "", on=bool(project))
    return folder


def purge(api: Api, named: str, *, confirmed: bool) -> list[Json]:
    """What each project that is meant holds, or held."""
    names = _project_names(api, named)
    held = [api.purge(name, confirmed=confirmed) for name in names]
    for name in [named, *names] if confirmed else []:
        with suppress(NotFoundError):
            for folder in unwatch(api.home, name):
                Progress(api.home, folder.path).clear()
    return held


def describe(home: Home, only: Sequence[Folder] | None = None) -> Json:
    """As they stand now, without asking the server."""
    rules, paths = known_rules(home), {folder.path for folder in only or ()}
    described = []
    for folder in all_folders(home):
        if only is None or folder.path in paths:
            progress = Progress(home, folder.path)
            skipped, backfill = progress.skipped_files(), backfills.backfill_of(progress)
            inside = f"{notes_name(folder)}/"
            mapped = {
                path.removeprefix(inside): project
                for path, project in rules.mappings.items()
                if path.startswith(inside)
            }
            is_ignored = rules.refuses([], [folder.path.as_posix()])
            optional = {
                "vault": progress.cursors().get(VAULT),
                "problem": folder.problem,
                "skipped": [{"path": path, "problem": why} for path, why in skipped.items()],
                "mapped": mapped,
                "sends_code": folder.project in rules.code,
                "cancelled": backfill.is_cancelled,
                "unfinished": not backfill.is_finished,
                "reading": backfill.stage
                and backfills.is_being_read(home, folder.path)
                and backfill.stage._asdict(),
            }
            described.append(
                {name: getattr(folder, name) for name in _SHOWN}
                | {
                    "path": str(folder.path),
                    "on": not (is_off(rules, folder.project) or is_ignored),
                }
                | {name: value for name, value in optional.items() if value}
            )
    roots = [str(root) for root in all_roots(home)]
    return {"projects": described, "watched": roots, "paused": rules.paused}


_SHOWN = ("project", "kind", "commits", "commits_read", "notes", "code_files")


def _project_names(api: Api, named: str) -> list[str]:
    """A project need have no folder on this machine."""
    try:
        return list(dict.fromkeys(folder.project for folder in folders_named(api.home, named)))
    except NotFoundError:
        return [api.find_project(named)]
