"""The same project in another vault."""

from sqlalchemy import delete
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.projects import ProjectIdentity
from becki_server.vault.known_projects import KnownProject, Placement
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.projects import ensure_project, find_project
from becki_server.vault.tables import placements, project_aliases


def counterpart(write: VaultWrite, known: KnownProject) -> int:
    """Found by any of its remotes, or made. Its former names and its folders are not passed on."""
    by_remote = (find_project(write, ProjectIdentity("", remote)) for remote in known.remotes)
    project = (
        find_project(write, known.identity)
        or next(filter(None, by_remote), None)
        or ensure_project(write, _unnumbered(known.identity))
    )
    aliases = [
        {"vault": write.vault, "kind": kind, "value": value, "project": project.id}
        for kind, values in (("remote", known.remotes), ("root", known.roots))
        for value in values
    ]
    if aliases:
        write.execute(upsert(project_aliases).on_conflict_do_nothing(), aliases)
    return project.id


def _unnumbered(identity: ProjectIdentity) -> ProjectIdentity:
    """`shop-2` is only the user's name for a second `shop`."""
    name, _, number = identity.name.rpartition("-")
    is_numbered = number.isdecimal() and (identity.remote or "").endswith(f"/{name.lower()}")
    return identity._replace(name=name) if is_numbered else identity


def note_placement(write: VaultWrite, project: int, placement: Placement | None) -> None:
    write.execute(delete(placements).where(placements.c.project == project))
    write.insert_many(
        placements, [{"project": project, **placement._asdict()}] if placement else []
    )
