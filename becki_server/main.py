"""The `becki-server` program."""

import argparse
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from becki_core.model.disk import explaining_a_full_disk
from becki_core.model.errors import BeckiError, ConflictError, InvalidInputError
from becki_core.model.settings import Settings
from becki_core.model.version import VERSION
from becki_server.serving.listener import HOSTED_PORT, bind

Command = Callable[[Settings, Namespace], None]


def main() -> None:
    # Read when numpy is imported. Its matrices here are small, and its idle threads would spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    options = build_parser().parse_args()
    try:
        with explaining_a_full_disk():
            options.run(Settings.load(), options)
    except BeckiError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="becki-server", description="Becki's server.")
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = _add(commands, "serve", "serve MCP, the API and the pages", _serve)
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=int, help=f"default: BECKI_PORT, or {HOSTED_PORT}")
    serve.add_argument("--no-worker", action="store_true", help="leave jobs to `worker`")
    # How `becki` and `becki-mcp` start it, on whichever database.
    serve.add_argument("--local", action="store_true", help=argparse.SUPPRESS)
    _add(commands, "worker", "run background jobs, and serve nothing", _work)
    _add(commands, "migrate", "bring the database up to date", _operator("migrate"))
    _add(commands, "models", "download the text models ahead of time", _operator("download_models"))
    # How `becki restore` replaces the embedded database. It replies in JSON.
    restore = commands.add_parser("restore-database")
    restore.add_argument("file")
    restore.set_defaults(run=_restore_database)

    user = commands.add_parser("user", help="add, invite, list and remove users; reset passwords")
    users = user.add_subparsers(required=True, metavar="COMMAND")
    add = _add_for_user(users, "add", "add a user", "add_user")
    reset = _add_for_user(users, "password", "set a user's password", "reset_password")
    for command in (add, reset):
        command.add_argument("--password-stdin", action="store_true", help="read it from stdin")
    reset.add_argument("--revoke", action="store_true", help="also end their tokens and apps")
    _add_for_user(users, "invite", "print a link to sign up with", "invite_user")
    _add(users, "list", "list the users", _operator("list_users"))
    remove = _add_for_user(users, "remove", "delete a user and their own vaults", "remove_user")
    remove.add_argument("--yes", action="store_true")
    remove.add_argument(
        "--successor",
        action="append",
        metavar="EMAIL",
        help="a member who takes over a team's vault that has no other owner",
    )

    token = commands.add_parser("token", help="create, list and revoke install tokens")
    tokens = token.add_subparsers(required=True, metavar="COMMAND")
    create = _add_for_user(tokens, "create", "print a new install token", "create_token")
    create.add_argument("--name", default="Made by the operator")
    create.add_argument(
        "--scope", action="append", choices=["read", "write", "admin"], help="default: all three"
    )
    create.add_argument(
        "--vault", action="append", metavar="NAME", help="limit it to this vault (default: all)"
    )
    _add_for_user(tokens, "list", "list a user's install tokens", "list_tokens")
    _add_for_user(tokens, "revoke", "revoke one", "revoke_token").add_argument("id", metavar="ID")
    return parser


def _add(
    group: "argparse._SubParsersAction[ArgumentParser]", name: str, job: str, run: Command
) -> ArgumentParser:
    command = group.add_parser(name, help=job, description=job)
    command.set_defaults(run=run)
    return command


def _add_for_user(
    group: "argparse._SubParsersAction[ArgumentParser]", name: str, job: str, function: str
) -> ArgumentParser:
    command = _add(group, name, job, _operator(function))
    command.add_argument("email", metavar="EMAIL")
    return command


def _operator(function: str) -> Command:
    """Imported only when it runs, so that `--help` and a second `serve` cost nothing."""

    def run(settings: Settings, options: Namespace) -> None:
        from becki_server.serving import operator

        getattr(operator, function)(settings, options)

    return run


def _work(settings: Settings, _: Namespace) -> None:
    if not settings.get("database_url"):
        raise InvalidInputError(
            "A worker needs BECKI_DATABASE_URL.", "Set it; on the embedded Postgres, use `serve`."
        )
    from becki_server.serving.server import run_worker

    run_worker(settings)


def _restore_database(settings: Settings, options: Namespace) -> None:
    """Under the server's lock, so that clients wait as they do while it starts."""
    reply: dict[str, object] = {}
    try:
        lock = settings.home.server.claim()
        if lock is None:
            reply["is_running"] = True
            raise ConflictError("Becki's server was started again meanwhile.", "Try again.")
        from becki_server.serving.backups import restore_database

        settings.home.server.publish({"step": "Restoring a backup"})
        with explaining_a_full_disk():
            if replaced := restore_database(settings, Path(options.file)):
                reply["replaced"] = str(replaced)
    except BeckiError as error:
        reply["error"] = error.to_json()
    print(json.dumps(reply))


def _serve(settings: Settings, options: Namespace) -> None:
    if not options.local and settings.get("database_url"):
        _listen_and_serve(settings, options, local=False)
        return
    lock = settings.home.server.claim()
    if lock is None:
        if options.local:
            return
        raise ConflictError(
            f"A server is already running for {settings.home.folder}.",
            "Run `becki stop` first, or set another BECKI_HOME.",
        )
    try:
        _listen_and_serve(settings, options, local=options.local)
    except BeckiError as error:
        settings.home.server.publish({"error": error.to_json()})
        raise
    finally:
        lock.release()


def _listen_and_serve(settings: Settings, options: Namespace, *, local: bool) -> None:
    # A tunnel needs a port that stays the same.
    takes_any = local and not settings.get("public_url")
    port = settings.get("port") or ("0" if takes_any else str(HOSTED_PORT))
    if not port.isdecimal():
        raise InvalidInputError(f'The setting `port` is "{port}".', "Make it a number.")
    with bind(options.host, int(port) if options.port is None else options.port) as listener:
        from becki_server.serving.server import serve

        serve(settings, listener, local=local, with_worker=not options.no_worker)
