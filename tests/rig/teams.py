"""Vaults that several people share, and people who work in a project's folder."""

from becki_core.model.projects import ProjectIdentity
from becki_server.operations.keeping.moving_projects import Mover


def new_vault(owner, name, *, sealed=False):
    in_person(owner).post("vaults/create", name=name, sealed=sealed)


def join(owner, name, person, role="writer"):
    link = in_person(owner).post("vaults/invite", vault=name, role=role)["url"]
    in_person(person).post("vaults/join", link=link)


def remove(owner, name, person):
    in_person(owner).post("vaults/remove", vault=name, user=person.user.login)


def route(person, name, kind, value):
    """Returns when all has moved, whether or not the server has a worker."""
    reply = in_person(person).post("routes/add", vault=name, kind=kind, value=value, confirmed=True)
    finish_moves(person)
    return reply


def finish_moves(person):
    while Mover(person.server.services).take_step(person.user):
        pass


def vault_number(person, name):
    own = "select vault from memberships where user_id = :user and name = :name"
    return person.server.sql(own, user=person.user.id, name=name)[0][0]


def working_in(person, project, remote=None, folder=None, **headers):
    """As an agent whose proxy was started there."""
    place = {"Becki_Project": ProjectIdentity(project, remote).to_header()}
    return person.with_headers(**place, **({"Becki_Folder": folder} if folder else {}), **headers)


def in_person(person):
    return person.with_headers(Becki_Seals="open")
