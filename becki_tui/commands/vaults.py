"""`becki vaults`: a vault for a team or a client, from making it to deleting it."""

import shlex
from typing import Annotated

import typer

from becki_core.agent import vaults
from becki_tui.commands import options, vault_members, vault_routing
from becki_tui.commands.options import (
    VaultName,
    agree_to_preview,
    connect_in_person,
    report,
    wants_json,
)
from becki_tui.phrases import SEAL_MEANS
from becki_tui.printing.vaults import say, show_vault_contents, show_vaults

app = typer.Typer(help="List and manage vaults for teams and clients, their members and routing.")


@app.callback(invoke_without_command=True)
def list_vaults(context: typer.Context, as_json: options.AsJson = False) -> None:
    if context.invoked_subcommand is None:
        report({"vaults": connect_in_person().list_vaults()}, as_json, show_vaults)


@app.command()
def create(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="What to call it.")],
    sealed: Annotated[
        bool, typer.Option("--sealed", help="Seal it, as `becki vaults seal` does.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Make a vault, of which you are the owner."""
    reply = vaults.change(connect_in_person(), "create", name=name, sealed=sealed)
    said = (
        f"Made the {'sealed ' * sealed}vault {reply['vault']}. To send a repository's memory to it,"
        f" run `becki vaults route {shlex.quote(reply['vault'])}` there."
    )
    report(reply, wants_json(context, as_json), lambda _: say(said))


@app.command()
def rename(
    context: typer.Context,
    vault: VaultName,
    name: Annotated[str, typer.Argument(help="Its new name.")],
    as_json: options.AsJson = False,
) -> None:
    """Call a vault by another name. Its other members keep theirs for it."""
    reply = vaults.change(connect_in_person(), "update", vault=vault, name=name)
    report(reply, wants_json(context, as_json), lambda _: say(f"It is {reply['vault']} now."))


@app.command()
def seal(context: typer.Context, vault: VaultName, as_json: options.AsJson = False) -> None:
    """Keep a vault from agents outside its projects, and all else from those inside."""
    reply = vaults.change(connect_in_person(), "update", vault=vault, sealed=True)
    said = f"{reply['vault']} is sealed. {SEAL_MEANS}"
    report(reply, wants_json(context, as_json), lambda _: say(said))


@app.command()
def unseal(context: typer.Context, vault: VaultName, as_json: options.AsJson = False) -> None:
    """Let its members' agents read it from anywhere again."""
    reply = vaults.change(connect_in_person(), "update", vault=vault, sealed=False)
    said = f"{reply['vault']} is not sealed: its members' agents read it from anywhere."
    report(reply, wants_json(context, as_json), lambda _: say(said))


for command in (*vault_members.COMMANDS, *vault_routing.COMMANDS):
    app.command()(command)


@app.command()
def delete(
    context: typer.Context,
    vault: VaultName,
    yes: options.Yes = False,
    as_json: options.AsJson = False,
) -> None:
    """Delete a vault and all that it holds, for every member, after a preview."""
    api, as_json = connect_in_person(), wants_json(context, as_json)
    preview = api.vaults("delete", vault=vault)
    question = "Delete it for good, for every member?"
    agree_to_preview(preview, show_vault_contents, question, yes, as_json)
    reply = vaults.change(api, "delete", vault=vault, confirmed=True)
    report(reply, as_json, lambda _: say(f"Deleted {reply['vault']}."))
