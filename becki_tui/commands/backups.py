"""`becki backup` and `becki restore`."""

import shlex
import sys
from contextlib import ExitStack
from datetime import datetime
from getpass import getpass
from pathlib import Path
from typing import Annotated

import typer

from becki_core.client.api import Json
from becki_core.model.backups import Backup, Holds
from becki_core.model.errors import ConflictError, InvalidInputError
from becki_core.model.paths import expanded
from becki_core.model.settings import Settings
from becki_core.model.text import decode_text
from becki_tui.commands import options
from becki_tui.commands.options import connect, is_agreed, report
from becki_tui.commands.progress import progress_bar, wait_until_idle
from becki_tui.phrases import describe_backup, describe_contents, describe_vaults_held
from becki_tui.printing.projects import show_model_problem
from becki_tui.printing.terminal import err, inert, out

_FromStdin = Annotated[
    bool, typer.Option("--passphrase-stdin", help="Read the passphrase from standard input.")
]


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it.")],
    encrypt: Annotated[
        bool, typer.Option("--encrypt", help="With a passphrase, which nobody can recover.")
    ] = False,
    from_stdin: _FromStdin = False,
    as_json: options.AsJson = False,
) -> None:
    """Save all your vaults in one file, and check it. It keeps what you forget later."""
    from becki_core.backups.saving import back_up

    passphrase = _new_passphrase(from_stdin) if encrypt or from_stdin else None
    api = options.connect_in_person()
    with err.status("Backing up"):
        reply = back_up(api, expanded(file).absolute(), passphrase)
    report(reply, as_json, _show_backup)


def restore(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="From `becki backup`, or from the home's `backups`."),
    ],
    vaults: Annotated[
        list[str] | None, typer.Option("--vault", help="Only this vault; repeatable.")
    ] = None,
    yes: options.Yes = False,
    from_stdin: _FromStdin = False,
    background: Annotated[
        bool, typer.Option("--background", help="Return as soon as the text is stored.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Make your vaults what a backup has of them. What they held is backed up first."""
    from becki_core.backups.restoring import opened

    settings = Settings.load()
    path = expanded(file).absolute()
    with opened(settings.home, path, lambda: _passphrase(from_stdin)) as given:
        reply = {"made_at": given.manifest["made_at"]}
        if given.holds != Holds.DATABASE:
            reply |= _restore_vaults(given, vaults or [], yes, as_json)
        elif vaults:
            raise typer.BadParameter("A daily backup is restored whole.", param_hint="--vault")
        else:
            reply |= _restore_database(settings, given, yes, as_json)
    if not background:
        reply["models"] = wait_until_idle(options.connect_in_person())["models"]
    report(reply, as_json, _show_restore)


def _restore_vaults(given: Backup, only: list[str], yes: bool, as_json: bool) -> Json:
    from becki_core.backups.restoring import prepared

    api = connect(in_project=False, wakes_agent=False, opens_seals=True, restores=True)
    with ExitStack() as stack:
        stack.callback(options.warn_of_unfinished_restore, api.home)
        planned = stack.enter_context(prepared(api, given, only))
        if held := planned.replaces:
            each = (f"{name} ({describe_contents(own)})" for name, own in held.items())
            place = f" on {login.url}" if (login := api.connection.login) else ""
            _agree("; ".join(each) + place, given, yes, as_json)
        with progress_bar() as bar:
            task = bar.add_task("Restoring", total=None, count="")
            return planned.run(lambda done, total: bar.update(task, completed=done, total=total))


def _restore_database(settings: Settings, given: Backup, yes: bool, as_json: bool) -> Json:
    from becki_core.backups.database import require_embedded, restore_database

    require_embedded(settings)
    if settings.home.database.exists():
        _agree("every vault on this machine", given, yes, as_json)
    return restore_database(settings, given)


def _agree(what: str, given: Backup, yes: bool, as_json: bool) -> None:
    said = f"The backup of {_when(given.manifest['made_at'])} would replace {what}."
    if not is_agreed(inert(f"{said} Go on?").plain, yes, as_json):
        raise ConflictError(f"{said} Nothing was changed.", "To replace that, add --yes.")


def _passphrase(from_stdin: bool, question: str = "Passphrase") -> str:
    if from_stdin:
        return decode_text(sys.stdin.buffer.read(4_096)).rstrip("\r\n")
    if not sys.stdin.isatty():
        raise InvalidInputError(
            "A passphrase is needed, and there is no terminal to ask on.", "Use --passphrase-stdin."
        )
    return getpass(f"{question}: ")


def _new_passphrase(from_stdin: bool) -> str:
    from becki_core.backups.saving import require_long_enough

    require_long_enough(passphrase := _passphrase(from_stdin))
    if not from_stdin and _passphrase(from_stdin, "Again") != passphrase:
        raise InvalidInputError("The two passphrases differ.", "Try again.")
    return passphrase


def _when(made_at: str) -> str:
    return f"{datetime.fromisoformat(made_at).astimezone():%Y-%m-%d %H:%M}"


def _say(sentence: str, style: str = "") -> None:
    out.print(inert(sentence, style), soft_wrap=True)


def _show_backup(reply: Json) -> None:
    for sentence, style in zip(describe_backup(reply), ("", "yellow"), strict=False):
        _say(sentence, style)


def _show_restore(reply: Json) -> None:
    what = describe_vaults_held(reply) if "vaults" in reply else "the database"
    _say(f"Restored {what}, as of {_when(reply['made_at'])}.")
    if replaced := reply.get("replaced"):
        _say(f"What was there before is in {replaced}.")
    if shared := reply.get("shared_vaults"):
        said = f"Left as they are, as others share them: {', '.join(shared)}."
        _say(f"{said} To replace one for all its members, name it with --vault.", "yellow")
    if folders := reply.get("unwatched"):
        _say(f"To watch your folders again: becki projects add {shlex.join(folders)}")
    if "models" in reply:
        show_model_problem(reply)
