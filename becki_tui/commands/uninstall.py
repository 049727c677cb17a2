"""`becki uninstall`."""

from typing import Annotated

import typer
from rich.text import Text

from becki_core.client.api import Json
from becki_core.connect.machine import Machine
from becki_core.model.errors import BeckiError
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_core.uninstall.removal import Removal
from becki_tui.commands import options
from becki_tui.commands.options import agree_to_preview, report
from becki_tui.printing.terminal import inert, out

_PARTS = {
    "service": "the service",
    "clients": "her entries and hooks in",
    "rules": "her rules in",
    "skills": "skills in",
    "guard": "Guard's hook and settings in",
    "processes": "the running processes of",
    "home": "her files in",
}
_KEPT = {
    "vault": "your vault",
    "backups": "backups",
    "home": "Becki's home",
    "cache": "downloads, which are safe to delete",
    "edited_skill": "a skill that you edited",
    "hosted_vault": "your hosted vault",
}


def uninstall(
    purge: Annotated[
        bool, typer.Option("--purge", help="Also delete the local vault and its backups, for good.")
    ] = False,
    yes: options.Yes = False,
    as_json: options.AsJson = False,
) -> None:
    """Take Becki out of your AI tools, repositories and services. The vault stays."""
    try:
        machine = Machine.here(Settings.load())
    except BeckiError:  # Settings that cannot be read must not keep anybody from leaving.
        machine = Machine.here(Settings(Home.locate(), {}))
    reply = Removal(machine, purge=purge, dry_run=not yes).run()
    if not yes and reply["removed"]:
        question = "Remove these, and delete the vault for good?" if purge else "Remove these?"
        agree_to_preview(reply, _show, question, yes, as_json)
        reply = Removal(machine, purge=purge, dry_run=False).run()
    report(reply, as_json, _show)
    if reply["problems"]:
        raise typer.Exit(1)


def _show(reply: Json) -> None:
    if reply["removed"]:
        out.print("Removed:" if reply["done"] else "To be removed:", style="bold")
    elif not reply["problems"]:
        out.print("There was nothing to remove.")
    for own in reply["removed"]:
        detail = inert(f"({own['detail']})", "dim") if "detail" in own else Text()
        out.print(inert(f"  {_PARTS[own['part']]} {own['path']}"), detail, soft_wrap=True)
    if reply["problems"]:
        out.print("Not removed:" if reply["done"] else "Cannot be removed:", style="bold red")
    for own in reply["problems"]:
        out.print(inert(f"  {own['part']}: {own['cause']} {own['next_step']}"), soft_wrap=True)
    if reply["kept"]:
        out.print("What stays:", style="bold")
    for own in reply["kept"]:
        out.print(inert(f"  {_KEPT[own['what']]}: {own['path']}"), soft_wrap=True)
    if reply["done"]:
        out.print("Restart any AI tool that is open, or it may start Becki again.")
        out.print(inert(f"To remove the program: {reply['remove_program']}"), soft_wrap=True)
