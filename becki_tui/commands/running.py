"""Starting, stopping and looking at Becki's background processes."""

from contextlib import suppress
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from becki_core.agent.projects import describe
from becki_core.client.api import Json
from becki_core.client.background import replace_outdated, running_pids, start_agent, stop_all
from becki_core.client.credentials import current_login, token_of
from becki_core.client.local_server import ensure_running, local_token, running_url
from becki_core.client.offline.outbox import outbox_status
from becki_core.client.versions import UPGRADE, outdated_note
from becki_core.meetings.recording.control import recording_now
from becki_core.model.errors import BeckiError, UnavailableError
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_tui.commands import options
from becki_tui.commands.options import connect, connect_in_person, report
from becki_tui.commands.progress import wait_for_everything
from becki_tui.phrases import describe_memory, plural, stopwatch
from becki_tui.printing.terminal import err, inert, one_line, out

_TOKEN_NAME_CHARACTERS = 100


def finish_upgrade() -> None:
    """Before a command. That meets any failure again if it needs the server, and reports it."""
    with suppress(BeckiError, OSError):
        settings = Settings.load()
        if replace_outdated(settings, lambda step: err.print(f"{step}…", style="dim")):
            ensure_running(settings, lambda _: None)


def start(as_json: options.AsJson = False) -> None:
    """Start the server, and the background agent that watches your folders."""
    settings = Settings.load()
    api = connect_in_person()
    # First, so that it queues what is new even while the server is away.
    start_agent(settings)
    server_status = api.status()
    _report_status(settings, server_status, as_json)


def stop(as_json: options.AsJson = False) -> None:
    """Stop the background agent, the server and its database, until the next call."""
    stopped = stop_all(Home.locate())
    said = "Becki has stopped." if stopped else "Becki was not running."
    report({"stopped": stopped}, as_json, lambda _: out.print(said))


def status(
    wait: Annotated[
        bool,
        typer.Option("--wait", help="Start Becki if need be, and wait until all work is done."),
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show what is running, what is pending and what the vault holds."""
    settings, api = Settings.load(), connect(in_project=False, wakes_agent=False, opens_seals=True)
    server_status: Json = {}
    if wait:
        server_status = wait_for_everything(api)
    elif current_login(settings) or running_url(settings.home):
        try:
            server_status = api.status()
        except BeckiError as error:
            # What waits on this machine matters most just then.
            server_status = {"running": False, "problem": str(error)}
    _report_status(settings, server_status, as_json)
    if "problem" in server_status:
        raise typer.Exit(1)
    if wait and server_status["models"]["state"] == "failed":
        raise typer.Exit(1)


def token(
    vaults: Annotated[
        list[str] | None,
        typer.Option("--vault", help="Make a new one that reaches only this vault; repeatable."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Print the token for the server in use, for a script or an editor."""
    limited = _make_limited_token(vaults) if vaults else None
    settings = Settings.load()
    home, login = settings.home, current_login(settings)
    url = login.url if login else running_url(home)
    reply: Json = {"server_url": url, "hosted": login is not None}
    if limited:
        reply["token"] = limited
    elif url:
        reply["token"] = token_of(home, login) if login else local_token(home)
    elif not as_json:
        raise UnavailableError("Becki's server is not running.", "Run `becki start`.")
    report(reply, as_json, lambda _: print(reply["token"]))


def _make_limited_token(vaults: list[str]) -> str:
    name = f"Only {', '.join(vaults)}"[:_TOKEN_NAME_CHARACTERS]
    made = connect_in_person().create_token(name, ["read", "write"], vaults)
    err.print("This token is new, and is shown once. The app's Settings revoke it.", style="dim")
    return made


def _report_status(settings: Settings, server_status: Json, as_json: bool) -> None:
    reply = _local_status(settings) | server_status
    if note := outdated_note(reply.get("version")):
        reply["upgrade"] = f"{note} {UPGRADE}"
    report(reply, as_json, _show_status)


def _local_status(settings: Settings) -> Json:
    home = settings.home
    login = current_login(settings)
    url = login.url if login else running_url(home)
    local: Json = {
        "running": bool(url),
        "server_url": url,
        "hosted": login is not None,
        "pids": running_pids(home),
        "home": str(home.folder),
        "agent": home.agent.is_running(),
        "outbox": outbox_status(home),
        **describe(home),
    }
    if recording := recording_now(home):
        local["recording"] = {
            "meeting_id": recording.folder.id,
            "seconds": round(recording.seconds),
            "warnings": recording.warnings,
        }
    record = home.server.read()
    if not url and home.server.is_running():
        local["starting"] = record.get("step", "Starting Becki")
    elif not url and "error" in record:
        local["problem"] = record["error"]["message"]
    return local


def _show_status(reply: Json) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    table.add_row("Server", _server_line(reply))
    if "upgrade" in reply:
        table.add_row("Version", Text(reply["upgrade"], "yellow"))
    table.add_row("Agent", _agent_line(reply))
    if recording := reply.get("recording"):
        going = f"{recording['meeting_id']} for {stopwatch(recording['seconds'])}"
        table.add_row("Recording", Text(f"{going}; `becki meeting stop` ends it", "bold red"))
        for warning in recording["warnings"]:
            table.add_row("", inert(warning, "yellow"))
    if waiting := ", ".join(
        f"{count:,} {state}" for state, count in reply["outbox"].items() if count
    ):
        table.add_row("Outbox", Text(f"{waiting}; see `becki outbox`", "yellow"))
    table.add_row("Home", one_line(reply["home"]))
    if "models" in reply:
        models, work = reply["models"], reply["work"]
        problem = models.get("problem")
        table.add_row("Models", inert(problem, "red") if problem else models["state"])
        if left := models.get("reembedding"):
            table.add_row("Embedding", f"the model has changed; {plural(left, 'row')} to go")
        if "llm" in reply:
            table.add_row("LLM", _llm_line(reply["llm"]))
        table.add_row("Memory", one_line(describe_memory(reply["memory"])))
        if vaults := reply.get("cursors"):
            table.add_row("Vaults", one_line(", ".join(vaults)))
        if moving := work.get("moving"):
            table.add_row("Moving", f"{plural(moving, 'project')}, to another vault")
        if proposed := reply["review"]["pending"]:
            table.add_row("Review", f"{plural(proposed, 'proposal')}; see `becki review`")
        if pending := work["pending"] - work.get("moving", 0):
            waiting = f"{plural(pending, 'row')}, the oldest for {work['oldest_seconds']} s"
            table.add_row("Pending", f"{waiting}; findable by their words meanwhile")
        if work["failed"]:
            failed = f"{plural(work['failed'], 'row')} findable by words alone until the next start"
            table.add_row("Failed", Text(failed, "red"))
    for folder in reply["projects"]:
        if "problem" in folder:
            table.add_row("Problem", one_line(f"{folder['project']}: {folder['problem']}", "red"))
        elif "skipped" in folder:
            files = f"{plural(len(folder['skipped']), 'file')}; see `becki projects`"
            table.add_row("Skipped", one_line(f"{folder['project']}: {files}", "yellow"))
        if folder["on"] and folder["commits_read"] < folder["commits"]:
            progress = f"{folder['commits_read']:,} of {plural(folder['commits'], 'commit')}"
            table.add_row("Backfill", one_line(f"{folder['project']}: {progress}"))
    out.print(table)


def _llm_line(llm: Json) -> Text:
    cap = f" of {llm['daily_calls']:,}" if llm["daily_calls"] else ""
    line = f"{llm['model']}, {llm['state']}; calls today: {llm['calls_today']:,}{cap}"
    return one_line(f"{line}. {llm['problem']}", "yellow") if "problem" in llm else one_line(line)


def _server_line(reply: Json) -> Text:
    if reply["running"]:
        state = "signed in" if reply["hosted"] else "running"
        return Text.assemble((state, "green"), " at ", one_line(reply["server_url"]))
    if "starting" in reply:
        return one_line(f"{reply['starting']}…", "yellow")
    if "problem" in reply:
        failure = "cannot be used" if reply["server_url"] else "could not start"
        return inert(f"{failure}. {reply['problem']}", "red")
    return Text("stopped; `becki start` or any call starts it")


def _agent_line(reply: Json) -> Text:
    if reply["paused"]:
        return Text("paused; nothing is stored until `becki resume`", "yellow")
    if not reply["agent"]:
        return Text("stopped; `becki start` starts it")
    folders = sum(folder["on"] for folder in reply["projects"])
    return Text.assemble(("watching", "green"), f" {plural(folders, 'folder')}")
