"""The operator's commands for users, tokens, the schema and the models."""

import getpass
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import Connection

from becki_core.model.errors import ConflictError, InvalidInputError, UnavailableError
from becki_core.model.login import OWNER
from becki_core.model.settings import Settings
from becki_core.model.text import decode_text
from becki_server.accounts import invitations, members, tokens, users
from becki_server.accounts.caller import Scope
from becki_server.accounts.grants import limit_to, named_vault
from becki_server.accounts.passwords import hash_password, set_password
from becki_server.configuration import Configuration
from becki_server.database.deadlocks import again_after_deadlock
from becki_server.language.models import Models
from becki_server.oauth.consents import disconnect
from becki_server.serving.listener import HOSTED_PORT
from becki_server.serving.owner import admit_owner
from becki_server.serving.storage import open_database


def migrate(settings: Settings, _: Namespace) -> None:
    with _accounts(settings):
        _say("The database is up to date.")


def download_models(settings: Settings, _: Namespace) -> None:
    configuration = Configuration.load(settings, "http://localhost", local=False)
    with closing(Models(settings.cache, multilingual=configuration.is_multilingual)) as models:
        models.start()
        if not models.wait():
            raise UnavailableError("The models are not ready.", models.problem or "Try again.")
    _say(f"The models are in {settings.cache}.")


def add_user(settings: Settings, options: Namespace) -> None:
    login = users.checked_email(options.email)
    wants_password = options.password_stdin or (
        sys.stdin.isatty() and not settings.get("supabase_url")
    )
    password_hash = _read_password(settings, options) if wants_password else None
    with _accounts(settings) as connection:
        user = users.add_user(connection, login)
        if password_hash:
            set_password(connection, user, password_hash)
    can_sign_in = password_hash or settings.get("supabase_url")
    _say(f"Added {login}." + ("" if can_sign_in else " To sign in they need `user password`."))


def reset_password(settings: Settings, options: Namespace) -> None:
    password_hash = _read_password(settings, options)
    with _accounts(settings) as connection:
        # The laptop's owner may want a password before the server has ever run.
        if options.email == OWNER and not users.find_user(connection, OWNER):
            users.add_user(connection, OWNER)
        user = users.get_user(connection, options.email)
        set_password(connection, user, password_hash)
        if options.revoke:
            disconnect(connection, user)
            for token in tokens.install_tokens(connection, user):
                tokens.revoke_token(connection, user, token.id)
    if options.revoke and user.login == OWNER:
        # This machine's own token went with the rest.
        with open_database(settings, is_guest=True) as database:
            admit_owner(database, settings.home)
    _say(f"The password of {user.login} is set, and their browsers are signed out.")


def invite_user(settings: Settings, options: Namespace) -> None:
    login = users.checked_email(options.email)
    server = settings.home.server
    running = server.read().get("url") if server.is_running() else None
    own_address = running or f"http://127.0.0.1:{settings.get('port') or HOSTED_PORT}"
    configuration = Configuration.load(settings, own_address, local=False)
    if configuration.sign_up == "closed":
        raise ConflictError(
            "Sign-up is closed.", "Set BECKI_SIGN_UP=invitation, or use `user add`."
        )
    with _accounts(settings) as connection:
        if users.find_user(connection, login):
            raise ConflictError(f"The user {login} already exists.", "They can sign in.")
        secret = invitations.invite(connection, login)
    _say(f"Send this link to {login}. It works once, within {invitations.LIFETIME.days} days.")
    print(f"{configuration.public_url}/sign-up?invitation={secret}")


def list_users(settings: Settings, _: Namespace) -> None:
    with _accounts(settings) as connection:
        for login in users.all_logins(connection):
            print(login)


@again_after_deadlock
def remove_user(settings: Settings, options: Namespace) -> None:
    if not options.yes:
        raise InvalidInputError(
            f"This would delete {options.email} and their own vaults for good.",
            "Add --yes to go ahead.",
        )
    with _accounts(settings) as connection:
        user = users.get_user(connection, options.email)
        try:
            members.delete_user(connection, user, options.successor or ())
        except ConflictError as error:
            raise ConflictError(
                error.cause, "Add --successor EMAIL, naming a member who will own it."
            ) from None
    _say(f"Deleted {options.email} and their own vaults.")


def create_token(settings: Settings, options: Namespace) -> None:
    scopes = [s for s in Scope if not options.scope or s in (Scope.READ, *options.scope)]
    with _accounts(settings) as connection:
        user = users.get_user(connection, options.email)
        own = tokens.in_person(connection, user).memberships
        limit = limit_to([named_vault(own, name) for name in options.vault or ()]) or None
        token = tokens.create_token(connection, user, options.name, scopes, limit)
    print(token)


def list_tokens(settings: Settings, options: Namespace) -> None:
    with _accounts(settings) as connection:
        for token in tokens.install_tokens(connection, users.get_user(connection, options.email)):
            name = "".join(filter(str.isprintable, token.name))
            print(token.id, f"{token.created_at:%Y-%m-%d}", ",".join(token.scopes), name, sep="\t")


def revoke_token(settings: Settings, options: Namespace) -> None:
    with _accounts(settings) as connection:
        tokens.revoke_token(connection, users.get_user(connection, options.email), options.id)
    _say("The token is revoked.")


@contextmanager
def _accounts(settings: Settings) -> Iterator[Connection]:
    with (
        open_database(settings, lambda step: _say(f"{step}…"), is_guest=True) as database,
        database.service() as connection,
    ):
        yield connection


def _read_password(settings: Settings, options: Namespace) -> str:
    """Its hash. A password is never an argument, which other users of the machine could see."""
    if settings.get("supabase_url"):
        raise ConflictError("Supabase keeps this server's passwords.", "Set it in its dashboard.")
    if options.password_stdin:
        return hash_password(decode_text(sys.stdin.buffer.read(16_384)).removesuffix("\n"))
    if not sys.stdin.isatty():
        raise InvalidInputError("There is no terminal to ask on.", "Use --password-stdin.")
    password = getpass.getpass("Password: ")
    if getpass.getpass("Again: ") != password:
        raise InvalidInputError("The two passwords differ.", "Try again.")
    return hash_password(password)


def _say(line: str) -> None:
    """Stdout is for what a script would want."""
    print(line, file=sys.stderr)
