"""The account page: vaults, tokens, apps, the password, export and leaving."""

from zoneinfo import available_timezones

from starlette.responses import Response

from becki_core.model.errors import BeckiError, ForbiddenError
from becki_server.accounts.caller import User
from becki_server.accounts.members import count_members, delete_user
from becki_server.accounts.passwords import SHORTEST
from becki_server.api.export import ExportResponse
from becki_server.database.deadlocks import again_after_deadlock
from becki_server.database.transactions import Database
from becki_server.oauth.consents import connected_apps, disconnect
from becki_server.oauth.redirects import destination
from becki_server.operations.keeping.transfer import export_vault
from becki_server.operations.keeping.vaults import CREATE_VAULT, NAME_CHARACTERS
from becki_server.operations.profile import PROFILE
from becki_server.operations.recalling.graph import page_path
from becki_server.operations.status import STATUS
from becki_server.operations.tokens import CREATE_TOKEN, LIST_TOKENS, REVOKE_TOKEN
from becki_server.web import vault
from becki_server.web.vault_choice import chosen_vaults
from becki_server.web.visit import View, Visit, go_to


def account(
    visit: Visit, error: BeckiError | None = None, new_token: str | None = None
) -> Response:
    services, caller = visit.services, visit.caller()
    with services.database.service() as connection:
        apps = connected_apps(connection, caller.user)
        sizes = count_members(connection, [own.vault for own in caller.memberships])
    return visit.show(
        "account",
        error,
        memory=STATUS.run(services, caller, {})["memory"],
        tokens=LIST_TOKENS.run(services, caller, {})["tokens"],
        apps=[dict(app._mapping, destination=destination(app.redirect_uri)) for app in apps],
        vaults=caller.memberships,
        sizes=sizes,
        picked=visit.field("reach") if error else "",
        longest=NAME_CHARACTERS,
        zones=sorted(available_timezones() | {caller.user.zone.key}),
        new_token=new_token,
        said=visit.field("said"),
        shortest=SHORTEST,
    )


def _on_account_page(action: View) -> View:
    """A refusal is shown at the top of the page that the form was on."""

    def view(visit: Visit) -> Response:
        try:
            return action(visit)
        except BeckiError as error:
            return account(visit, error)

    return view


def _make_token(visit: Visit) -> Response:
    made = visit.run(
        CREATE_TOKEN,
        name=visit.field("name"),
        scopes=visit.field("scopes").split(),
        vaults=[own.name for own in chosen_vaults(visit)],
    )
    return account(visit, new_token=made["token"])


def _make_vault(visit: Visit) -> Response:
    made = visit.run(CREATE_VAULT, name=visit.field("name"), sealed=bool(visit.field("sealed")))
    return go_to(vault.PATH, vault=made["vault"], said="made")


def _revoke_token(visit: Visit) -> Response:
    visit.run(REVOKE_TOKEN, id=visit.field("id"))
    return go_to("/account", said="revoked")


def _disconnect_app(visit: Visit) -> Response:
    with visit.services.database.service() as connection:
        disconnect(connection, visit.user, visit.field("id"))
    return go_to("/account", said="disconnected")


def _set_time_zone(visit: Visit) -> Response:
    visit.run(PROFILE, time_zone=visit.field("time_zone"))
    return go_to("/account", said="zone")


def _change_password(visit: Visit) -> Response:
    visit.entrance.change_password(visit.user, visit.field("password"), visit.field("new_password"))
    visit.sign_in(visit.user)
    return go_to("/account", said="password")


def _open_graph(visit: Visit) -> Response:
    return go_to(page_path(visit.graph_code()))


def _export(visit: Visit) -> Response:
    return ExportResponse(export_vault(visit.services, visit.caller(), {}))


@again_after_deadlock
def _delete_user(database: Database, user: User) -> None:
    with database.service() as connection:
        delete_user(connection, user)


def _delete_account(visit: Visit) -> Response:
    user = visit.user
    if visit.services.configuration.is_local:
        raise ForbiddenError("This vault is on your own machine.", "Delete Becki's home there.")
    visit.entrance.confirm(user, visit.field("password"))
    _delete_user(visit.services.database, user)
    visit.sign_out()
    return go_to("/sign-in", said="deleted")


ACTIONS = {
    "vaults": _on_account_page(_make_vault),
    "tokens": _on_account_page(_make_token),
    "tokens/revoke": _on_account_page(_revoke_token),
    "apps/disconnect": _on_account_page(_disconnect_app),
    "time-zone": _on_account_page(_set_time_zone),
    "password": _on_account_page(_change_password),
    "graph": _on_account_page(_open_graph),
    "export": _on_account_page(_export),
    "delete": _on_account_page(_delete_account),
}
