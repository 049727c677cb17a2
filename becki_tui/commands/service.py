"""`becki service`: running the agent from each login on."""

import typer

from becki_core.agent.service import (
    Supervisor,
    install_service,
    service_state,
    supervisor_of,
    uninstall_service,
)
from becki_core.client.api import Json
from becki_core.model.settings import Settings
from becki_tui.commands import options
from becki_tui.commands.options import report, wants_json
from becki_tui.printing.terminal import one_line, out

app = typer.Typer(help="Run Becki's agent from each login on, with launchd or systemd.")


@app.callback(invoke_without_command=True)
def service(context: typer.Context, as_json: options.AsJson = False) -> None:
    if context.invoked_subcommand is None:
        state(context, as_json)


@app.command()
def state(context: typer.Context, as_json: options.AsJson = False) -> None:
    """Show whether the service is installed and running."""
    _report(wants_json(context, as_json), supervisor_of(Settings.load().home))


@app.command()
def install(context: typer.Context, as_json: options.AsJson = False) -> None:
    """Install the service and start it. Run it again if Becki has moved."""
    settings = Settings.load()
    supervisor = supervisor_of(settings.home)
    install_service(supervisor, settings)
    _report(wants_json(context, as_json), supervisor)


@app.command()
def uninstall(context: typer.Context, as_json: options.AsJson = False) -> None:
    """Stop the service and remove it. Memory stays."""
    supervisor = supervisor_of(Settings.load().home)
    uninstall_service(supervisor)
    _report(wants_json(context, as_json), supervisor)


def _report(as_json: bool, supervisor: Supervisor) -> None:
    report(service_state(supervisor), as_json, _show_state)


def _show_state(reply: Json) -> None:
    if not reply["installed"]:
        out.print("The service is not installed, so folders are watched only after `becki start`.")
        out.print("To start it at each login, run `becki service install`.", style="dim")
        return
    now = "is running" if reply["running"] else "is not running now"
    out.print(f"The service is installed, and {now}. {reply['manager']} starts it at each login.")
    out.print(one_line(reply["path"], "dim"), soft_wrap=True)
