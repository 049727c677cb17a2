"""What a user can do with vaults, and what this machine then has to catch up on."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from becki_core.agent.folders import all_folders
from becki_core.agent.projects import hand_to_agent
from becki_core.agent.sync import prepare
from becki_core.client.api import Api, Json
from becki_core.client.credentials import server_address
from becki_core.client.sign_in import public_address
from becki_core.connect.own_skills.offers import withdraw_sealed
from becki_core.meetings.sweep import folders_in_vault
from becki_core.model.errors import BeckiError, InvalidInputError, NotFoundError
from becki_core.model.meetings import is_meeting_id
from becki_core.model.routes import RouteKind, vault_called
from becki_core.model.text import normalise
from becki_core.sources.repositories import routing_folder, workplace_at

ROLES = {
    "reader": "reads all of it",
    "writer": "also stores, and deletes their own",
    "owner": "also invites, exports and deletes",
}


def find_vault(api: Api, name: str) -> Json:
    """As `list_vaults` has it."""
    return vault_called(name, {vault["name"]: vault for vault in api.list_vaults()})


def change(api: Api, action: str, /, **arguments: object) -> Json:
    """For what may alter the user's vaults or where their memory goes."""
    is_deleting = action == "delete" and arguments.get("confirmed")
    going = folders_in_vault(api, str(arguments["vault"])) if is_deleting else []
    reply = api.vaults(action, **arguments)
    for folder in going:
        folder.delete()
    return _followed(api, reply)


def join(api: Api, link: str, name: str | None = None) -> Json:
    """The link is as good as a key, so it goes to no server but the one that made it."""
    try:
        address = server_address(link)
    except InvalidInputError:
        address = None
    if address is None or "://" not in link or not urlsplit(link.strip()).path.strip("/"):
        raise InvalidInputError("That is not an invitation.", "Paste the whole link.")
    login = api.connection.login
    # A server may be reached by another name than the one in its links.
    if login is None or (address != login.url and address != public_address(login.url)):
        raise InvalidInputError(
            f"This invitation is for {address}, and Becki uses"
            f" {login.url if login else 'the vault on this machine'}.",
            f"Sign in there with `becki login {address}`, then join again.",
        )
    return _followed(api, api.join_vault(link.strip(), name))


def leave(api: Api, vault: str) -> Json:
    return change(api, "remove", vault=vault, user=api.status()["user"])


def route(api: Api, vault: str, kind: str, value: str, *, confirmed: bool) -> Json:
    reply = api.routes("add", vault=vault, kind=kind, value=value, confirmed=confirmed)
    if confirmed:
        _followed(api, reply, [own["project"] for own in reply["projects"]])
    return reply


def unroute(api: Api, kind: str, value: str) -> Json:
    if not (reply := api.routes("remove", kind=kind, value=value))["removed"]:
        raise NotFoundError(f"There is no such {kind} rule.", "`becki vaults` lists them.")
    return _followed(api, reply)


def move(api: Api, ids: list[str], vault: str) -> Json:
    """A meeting may go by the id that `becki meeting` shows."""

    def stored_as(given: str) -> str:
        meeting = api.find_meeting(given) if is_meeting_id(given) else None
        return str(meeting["source_id"]) if meeting else given

    return api.vaults("move", row_ids=[*map(stored_as, ids)], vault=vault)


def as_route(kind: str, typed: str) -> str:
    """A folder may be given from here or from `~`, and is watched under its real path."""
    if kind == RouteKind.FOLDER:
        with suppress(RuntimeError):  # There is no such ~user.
            return routing_folder(Path(typed).expanduser()) or typed
    return typed


def route_of_repository(folder: Path) -> tuple[RouteKind, str] | None:
    """By its remote if it has one, so that the rule holds for every clone."""
    if (workplace := workplace_at(folder)) is None:
        return None
    if remote := workplace.project.remote:
        return RouteKind.REMOTE, remote
    return RouteKind.FOLDER, routing_folder(folder, workplace) or ""


def audience(api: Api, vault: str) -> Json:
    """The vault, with the `others` who are its members."""
    user = api.status()["user"]
    members = api.vaults("members", vault=vault)["members"]
    others = [own["user"] for own in members if own["user"] != user]
    return find_vault(api, vault) | {"others": others}


def vaults_beside_default(api: Api, *projects: str) -> list[str]:
    """Those that an export or a purge leaves alone. With `projects`, those that have any."""
    others = [vault["name"] for vault in api.list_vaults()[1:]]
    if not (others and projects):
        return others
    held, wanted = api.projects_by_vault(), set(map(normalise, projects))
    return [name for name in others if wanted & set(map(normalise, held.get(name, [])))]


def _followed(api: Api, reply: Json, moved: Collection[str] = ()) -> Json:
    # The change is made, and the agent's next look finds it in any case.
    with suppress(BeckiError):
        api.refresh_rules()
        withdraw_sealed(api)
        for folder in all_folders(api.home):
            if folder.project in moved:
                prepare(api, folder)
        if api.home.state.exists():
            hand_to_agent(api)
    return reply
