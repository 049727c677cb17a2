"""Vaults that several people share, and people who work in a project's folder."""

from becki_core.model.projects import ProjectIdentity


def new_vault(owner, name, *, sealed=False):
    ((vault,),) = owner.server.sql(
        "insert into vaults (name, sealed) values (:name, :sealed) returning id",
        name=name,
        sealed=sealed,
    )
    _add(owner, vault, name, "owner")


def join(owner, name, person, role="writer"):
    _add(person, vault_number(owner, name), name, role)


def remove(owner, name, person):
    owner.server.sql(
        "delete from memberships where user_id = :user and vault = :vault",
        user=person.user.id,
        vault=vault_number(owner, name),
    )


def route(person, name, kind, value):
    person.server.sql(
        "insert into routes values (:user, :kind, :value, :vault)",
        user=person.user.id,
        kind=kind,
        value=value,
        vault=vault_number(person, name),
    )


def vault_number(person, name):
    own = "select vault from memberships where user_id = :user and name = :name"
    return person.server.sql(own, user=person.user.id, name=name)[0][0]


def working_in(person, project, remote=None, folder=None, **headers):
    """As an agent whose proxy was started there."""
    place = {"Becki_Project": ProjectIdentity(project, remote).to_header()}
    return person.with_headers(**place, **({"Becki_Folder": folder} if folder else {}), **headers)


def in_person(person):
    return person.with_headers(Becki_Seals="open")


def _add(person, vault, name, role):
    person.server.sql(
        "insert into memberships values (:user, :vault, :role, :name)",
        user=person.user.id,
        vault=vault,
        role=role,
        name=name,
    )
