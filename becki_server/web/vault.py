"""One vault's page: its members, routing rules and settings. And the page that joins one."""

from typing import Any

from starlette.responses import Response

from becki_core.model.errors import BeckiError, InvalidInputError
from becki_core.model.text import normalise
from becki_server.accounts.grants import named_vault
from becki_server.accounts.joining import read_offer
from becki_server.api.export import ExportResponse
from becki_server.operations.keeping import members, routing, vaults
from becki_server.operations.keeping.transfer import export_vault
from becki_server.operations.status import STATUS
from becki_server.web.visit import View, Visit, go_to

PATH = "/account/vault"


def vault_page(visit: Visit, error: BeckiError | None = None, **answers: object) -> Response:
    """`answers` are what a form's action has to show: a new link, or a preview."""
    name = named_vault(visit.caller().memberships, visit.field("vault")).name
    listed = visit.run(vaults.LIST_VAULTS)["vaults"]
    return visit.show(
        "vault",
        error,
        vault=next(own for own in listed if own["name"] == name),
        memory=visit.run(STATUS, vault=name)["memory"],
        said=visit.field("said"),
        longest=vaults.NAME_CHARACTERS,
        **visit.run(members.LIST_MEMBERS, vault=name),
        **answers,
    )


def join(visit: Visit) -> Response:
    """Opening the link uses nothing up, since mail programs and chats open links by themselves."""
    user, link = visit.user, visit.query.get("invitation", [""])[0]
    with visit.services.database.service() as connection:
        offer = read_offer(connection, link, user)
    error = None
    if offer.is_member:
        return go_to(PATH, vault=offer.membership.name, said="member")
    if visit.request.method == "POST":
        try:
            joined = visit.run(members.JOIN, link=link, name=visit.field("name"))
        except BeckiError as refusal:
            error = refusal
        else:
            return go_to(PATH, vault=joined["vault"], said="joined")
    here = f"{members.JOIN_PATH}?{visit.request.url.query}"
    return visit.show("join", error, offer=offer, here=here, longest=vaults.NAME_CHARACTERS)


def _on_vault_page(action: View) -> View:
    def view(visit: Visit) -> Response:
        try:
            return action(visit)
        except BeckiError as error:
            return vault_page(visit, error)

    return view


def _given(visit: Visit, *names: str) -> dict[str, Any]:
    return {name: visit.field(name) for name in ("vault", *names)}


def _back(visit: Visit, said: str) -> Response:
    return go_to(PATH, vault=visit.field("vault"), said=said)


def _invite(visit: Visit) -> Response:
    return vault_page(visit, invited=visit.run(members.INVITE, **_given(visit, "role")))


def _uninvite(visit: Visit) -> Response:
    visit.run(members.UNINVITE, **_given(visit, "id"))
    return _back(visit, "withdrawn")


def _set_role(visit: Visit) -> Response:
    visit.run(members.SET_ROLE, **_given(visit, "user", "role"))
    return _back(visit, "role")


def _remove_member(visit: Visit) -> Response:
    removed = visit.run(members.REMOVE_MEMBER, **_given(visit, "user"))["removed"]
    has_left = removed == visit.user.login
    return go_to("/account", said="left") if has_left else _back(visit, "removed")


def _add_route(visit: Visit) -> Response:
    reply = visit.run(routing.ADD_ROUTE, **_given(visit, "kind", "value", "confirmed"))
    return _back(visit, "routed") if reply["added"] else vault_page(visit, routing=reply)


def _remove_route(visit: Visit) -> Response:
    visit.run(routing.REMOVE_ROUTE, kind=visit.field("kind"), value=visit.field("value"))
    return _back(visit, "unrouted")


def _rename(visit: Visit) -> Response:
    renamed = visit.run(vaults.UPDATE_VAULT, **_given(visit, "name"))
    return go_to(PATH, vault=renamed["vault"], said="renamed")


def _seal(visit: Visit) -> Response:
    is_sealed = bool(visit.field("sealed"))
    visit.run(vaults.UPDATE_VAULT, **_given(visit), sealed=is_sealed)
    return _back(visit, "sealed" if is_sealed else "unsealed")


def _export(visit: Visit) -> Response:
    return ExportResponse(export_vault(visit.services, visit.caller(), _given(visit)))


def _delete(visit: Visit) -> Response:
    preview, typed = visit.run(vaults.DELETE_VAULT, **_given(visit)), visit.field("typed")
    if normalise(typed) != normalise(preview["vault"]):
        slip = InvalidInputError("That is not the vault's name.", "Type it again, to delete it.")
        return vault_page(visit, slip if typed else None, deletion=preview)
    visit.run(vaults.DELETE_VAULT, **_given(visit), confirmed=True)
    return go_to("/account", said="deleted")


ACTIONS = {
    "invite": _on_vault_page(_invite),
    "uninvite": _on_vault_page(_uninvite),
    "role": _on_vault_page(_set_role),
    "remove": _on_vault_page(_remove_member),
    "route": _on_vault_page(_add_route),
    "unroute": _on_vault_page(_remove_route),
    "rename": _on_vault_page(_rename),
    "seal": _on_vault_page(_seal),
    "export": _on_vault_page(_export),
    "delete": _on_vault_page(_delete),
}
