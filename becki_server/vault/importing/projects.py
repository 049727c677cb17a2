"""Importing projects and rules. A project that the vault knows by an alias is that project."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.projects import ProjectIdentity
from becki_core.model.text import normalise
from becki_server.vault.importing.batch import Batch
from becki_server.vault.importing.records import ProjectRecord, RuleRecord
from becki_server.vault.projects import Project, find_project, free_name
from becki_server.vault.rules import RuleKind, add_rule
from becki_server.vault.tables import project_aliases, projects


def import_projects(batch: Batch, given: Sequence[ProjectRecord]) -> None:
    if batch.destination:
        return
    write = batch.write
    for record in batch.unseen(projects, given):
        if project := _twin(batch, record):
            public_id = select(projects.c.public_id).where(projects.c.id == project.id)
            batch.merge({record.id: write.execute(public_id).scalar_one()})
        else:
            project = _create(batch, record)
        names = {normalise(name) for name in (project.name, record.name, *record.names)}
        known_by = {"name": names, "remote": record.remotes, "root": record.roots}
        aliases = [
            {"vault": write.vault, "kind": kind, "value": value, "project": project.id}
            for kind, values in known_by.items()
            for value in values
        ]
        write.execute(upsert(project_aliases).on_conflict_do_nothing(), aliases)


def import_rules(batch: Batch, given: Sequence[RuleRecord]) -> None:
    for record in given:
        # They speak of the export's own projects.
        if record.project and batch.destination:
            continue
        kind, value, project = RuleKind(record.kind), record.value, batch.project(record.project)
        if kind == RuleKind.PROJECT:
            name = select(projects.c.name).where(projects.c.id == project)
            value = batch.write.execute(name).scalar_one()
        add_rule(batch.write, kind, value, project)


def _twin(batch: Batch, record: ProjectRecord) -> Project | None:
    remote, root = next(iter(record.remotes), None), next(iter(record.roots), None)
    identities = [
        *(ProjectIdentity("", remote=value) for value in record.remotes),
        *(ProjectIdentity("", remote, value) for value in record.roots),
        *(ProjectIdentity(name, remote, root) for name in (record.name, *record.names)),
    ]
    return next(filter(None, (find_project(batch.write, own) for own in identities)), None)


def _create(batch: Batch, record: ProjectRecord) -> Project:
    name = free_name(batch.write, record.name)
    project = Project(batch.number(record.id), name)
    columns = project._asdict() | {"public_id": record.id, "created_at": record.created_at}
    batch.write.insert_many(projects, [columns])
    return project
