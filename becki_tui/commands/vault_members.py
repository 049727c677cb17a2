"""`becki vaults`: who shares one, and in which role."""

import shlex
import sys
from enum import StrEnum
from typing import Annotated

import typer

from becki_core.agent import vaults
from becki_core.client.api import Json
from becki_core.model.errors import InvalidInputError
from becki_core.model.text import decode_text
from becki_tui.commands import options
from becki_tui.commands.options import VaultName, connect_in_person, is_agreed, report, wants_json
from becki_tui.phrases import describe_invitation, describe_leaving
from becki_tui.printing.terminal import err, inert, out
from becki_tui.printing.vaults import say, show_members

User = Annotated[str, typer.Argument(help="A member, as `becki vaults members` lists them.")]


class Role(StrEnum):
    OWNER = "owner"
    WRITER = "writer"
    READER = "reader"


def invite(
    context: typer.Context,
    vault: VaultName,
    role: Annotated[
        Role, typer.Option(case_sensitive=False, help="The role that they join in.")
    ] = Role.WRITER,
    as_json: options.AsJson = False,
) -> None:
    """Make a link by which one person can join."""

    def show(reply: Json) -> None:
        out.print(inert(reply["url"], "cyan"), soft_wrap=True)
        err.print(inert(describe_invitation(reply), "dim"))

    reply = connect_in_person().vaults("invite", vault=vault, role=role.value)
    report(reply, wants_json(context, as_json), show)


def uninvite(
    context: typer.Context,
    vault: VaultName,
    invitation: Annotated[
        str, typer.Argument(metavar="ID", help="An invitation, as `becki vaults members` lists it.")
    ],
    as_json: options.AsJson = False,
) -> None:
    """Withdraw an invitation."""
    reply = connect_in_person().vaults("uninvite", vault=vault, id=invitation)
    report(reply, wants_json(context, as_json), lambda _: say("That link no longer works."))


def join(
    context: typer.Context,
    link: Annotated[str, typer.Argument(help="The invitation's link, or - for standard input.")],
    name: Annotated[str | None, typer.Option(help="Your own name for the vault.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Accept an invitation. Nothing of yours goes to the vault until you route or move it."""
    link = decode_text(sys.stdin.buffer.read(4_096)) if link == "-" else link
    reply = vaults.join(connect_in_person(), link, name)
    said = (
        f"You have joined the {'sealed ' * bool(reply.get('sealed'))}vault {reply['vault']}"
        f" as {reply['role']}. To work in it, run"
        f" `becki vaults route {shlex.quote(reply['vault'])}` in the repository that you share."
    )
    report(reply, wants_json(context, as_json), lambda _: say(said))


def members(context: typer.Context, vault: VaultName, as_json: options.AsJson = False) -> None:
    """List a vault's members, and its open invitations."""
    reply = connect_in_person().vaults("members", vault=vault)
    report(reply, wants_json(context, as_json), show_members)


def role(
    context: typer.Context,
    vault: VaultName,
    user: User,
    role: Annotated[
        Role,
        typer.Argument(metavar="owner|writer|reader", case_sensitive=False, help="Their new role."),
    ],
    as_json: options.AsJson = False,
) -> None:
    """Give a member another role."""
    reply = vaults.change(connect_in_person(), "role", vault=vault, user=user, role=role.value)
    said = f"{user} has the {role} role in {vault}."
    report(reply, wants_json(context, as_json), lambda _: say(said))


def remove(
    context: typer.Context, vault: VaultName, user: User, as_json: options.AsJson = False
) -> None:
    """End a membership at once. What they stored stays."""
    reply = vaults.change(connect_in_person(), "remove", vault=vault, user=user)
    said = f"{user} is no longer a member of {vault}. What they stored stays."
    report(reply, wants_json(context, as_json), lambda _: say(said))


def leave(
    context: typer.Context,
    vault: VaultName,
    yes: options.Yes = False,
    as_json: options.AsJson = False,
) -> None:
    """End your own membership. What you stored stays."""
    api, as_json = connect_in_person(), wants_json(context, as_json)
    found = vaults.find_vault(api, vault)
    name, means = found["name"], describe_leaving(found)
    if not (found.get("personal") or is_agreed(f"{means} Leave?", yes, as_json)):
        raise InvalidInputError(f"You have not left {name}. {means}", "Add --yes to leave.")
    report(vaults.leave(api, name), as_json, lambda _: say(f"You have left {name}."))


COMMANDS = (invite, uninvite, join, members, role, remove, leave)
