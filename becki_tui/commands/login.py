"""Switching to a hosted server, and back."""

import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated
from urllib.parse import urlsplit

import typer
from rich.prompt import Confirm, Prompt

from becki_core.client import credentials
from becki_core.client.api import Api, Json
from becki_core.client.background import start_agent, stop_all
from becki_core.client.connection import Connection
from becki_core.client.credentials import Login
from becki_core.client.local_server import running_url
from becki_core.client.mirror_store import clear_mirror
from becki_core.client.outbox import catch_up, outbox_status
from becki_core.client.rules import refresh_rules
from becki_core.client.sign_in import give_back, public_address, sign_in_by_browser
from becki_core.client.transfer import carry_vault
from becki_core.model.errors import BeckiError, ConflictError, ForbiddenError
from becki_core.model.home import Home
from becki_core.model.login import is_loopback
from becki_core.model.settings import Settings
from becki_core.model.text import decode_text
from becki_tui.commands import options
from becki_tui.commands.options import report
from becki_tui.printing.rows import describe_memory
from becki_tui.printing.terminal import err, inert, one_line, out, plural

_PRIVATE = {"code": "code", "conversation": "conversations", "meeting": "meeting transcripts"}


def login(
    url: Annotated[
        str | None,
        typer.Argument(metavar="[URL]", help="Default: the server you are signed in to."),
    ] = None,
    token: Annotated[
        str | None, typer.Option(help="An install token in place of the browser; - asks for it.")
    ] = None,
    send: Annotated[
        list[str] | None,
        typer.Option(
            help="Also send: code, conversations or meetings; repeatable. `none` switches them off."
        ),
    ] = None,
    carry: Annotated[
        bool | None, typer.Option("--carry/--no-carry", help="Copy this machine's vault up.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Use a hosted server, for every agent on this machine."""
    settings = _settings_without_override()
    home, earlier = settings.home, credentials.saved_login(settings.home)
    can_ask = sys.stdin.isatty() and not as_json
    if url is None and earlier is None and can_ask:
        url = Prompt.ask("The server's address", console=err)
    address = credentials.server_address(url) if url else earlier and earlier.url
    if not address:
        raise typer.BadParameter("Give the server's address.")
    same = earlier if earlier and earlier.url == address else None
    sends = credentials.private_kinds(send or [], same.sends if same else ())
    new = Login(address, sends)
    _say_what_leaves(new)

    only_adjusts = same and url is None and token is None and (send or carry is not None)
    new = new._replace(
        token=credentials.token_of(home, same)
        if same and only_adjusts
        else _get_token(address, token)
    )
    hosted = _api(settings, new)
    reply: Json = {"url": address, "user": hosted.status()["memory"]["user"], "sends": list(sends)}
    if earlier and not only_adjusts:
        _give_back(settings, earlier, keep=new.token)
    reply["in_keyring"] = credentials.save_login(home, new)
    if not only_adjusts:
        _drop_copies(home)
    if home.token.exists() and (carry or (carry is None and not same)):
        reply |= _offer_to_carry(settings, hosted, new, carry, can_ask)
    if not _is_local_server_needed(settings, address):
        stop_all(home)
    with suppress(BeckiError):  # The agent asks again.
        if catch_up(hosted.connection):
            refresh_rules(hosted.connection, home)
    start_agent(settings)
    report(reply | _left_in_outbox(home), as_json, _show_signed_in)


def logout(as_json: options.AsJson = False) -> None:
    """Go back to the vault on this machine."""
    settings = _settings_without_override()
    signed_in = credentials.saved_login(settings.home)
    reply: Json = {"signed_out": signed_in and signed_in.url}
    if signed_in:
        _send_what_waits(settings, signed_in)
        reply["server_told"] = _give_back(settings, signed_in)
        credentials.delete_login(settings.home, signed_in)
        _drop_copies(settings.home)
        reply |= _left_in_outbox(settings.home)
    report(reply, as_json, _show_signed_out)


def _send_what_waits(settings: Settings, where: Login | None) -> None:
    with suppress(BeckiError):
        catch_up(_api(settings, where).connection)


def _drop_copies(home: Home) -> None:
    """They are of another server or user."""
    home.rules.unlink(missing_ok=True)
    clear_mirror(home)


def _left_in_outbox(home: Home) -> Json:
    elsewhere = outbox_status(home)["elsewhere"]
    return {"left_in_outbox": elsewhere} if elsewhere else {}


def _settings_without_override() -> Settings:
    settings = Settings.load()
    if settings.get("url"):
        raise ConflictError("BECKI_URL is set, and overrides any sign-in.", "Unset it first.")
    return settings


def _is_local_server_needed(settings: Settings, address: str) -> bool:
    """Web tools may reach it through a tunnel, or it may be the very one that was signed in to."""
    local, chosen = urlsplit(running_url(settings.home) or ""), urlsplit(address)
    is_chosen = is_loopback(chosen.hostname) and chosen.port == local.port
    return is_chosen or bool(settings.get("public_url"))


def _api(settings: Settings, where: Login | None) -> Api:
    connection = Connection(settings, where=lambda _: where)
    connection.waits_its_turn = True
    return Api(connection)


def _say_what_leaves(new: Login) -> None:
    sent = "".join(f", {_PRIVATE[kind]}" for kind in new.sends)
    err.print(one_line(f"Once you are signed in, this goes to {new.url}:", "bold"))
    err.print(
        "  what you and your agents store and ask, your name and address in git, and your projects'"
        f" names, remotes, notes and commits (message, author and file names){sent}."
    )
    if withheld := ", ".join(_PRIVATE[kind] for kind in new.withheld):
        err.print(f"This stays here until you switch it on with --send: {withheld}.")
    err.print("Secrets are screened out first. The server's operator can read the rest.\n")


def _get_token(address: str, given: str | None) -> str:
    if given is None:
        return sign_in_by_browser(address, _open_page)
    public_address(address)
    if given == "-" and sys.stdin.isatty():
        given = Prompt.ask("Install token", password=True, console=err)
    elif given == "-":
        given = decode_text(sys.stdin.buffer.read(4_096))
    return credentials.checked_token(given)


def _open_page(page: str) -> None:
    err.print("Sign in at this address. With no browser on this machine, use --token instead.")
    err.print(inert(page, "cyan"), end="\n\n", soft_wrap=True)
    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()


def _offer_to_carry(
    settings: Settings, hosted: Api, new: Login, carry: bool | None, can_ask: bool
) -> Json:
    if not (carry or can_ask):
        return {"can_carry": True}
    _send_what_waits(settings, None)
    local = _api(settings, None)
    memory = local.status()["memory"]
    if not (memory["entries"] or memory["sources"] or carry):
        return {}
    err.print(one_line(f"This machine's vault holds {describe_memory(memory)}."))
    if not (carry or Confirm.ask("Copy it to the server?", console=err, default=True)):
        return {"can_carry": True}
    try:
        with err.status("Copying"):
            return {"carried": carry_vault(local, hosted, new.withheld)}
    except ForbiddenError as error:
        error.next_step = (
            "You are signed in. To copy the vault, sign in with full access and --carry."
        )
        raise
    except BeckiError as error:
        error.next_step += " You are signed in; `becki login --carry` finishes the copy."
        raise


def _give_back(settings: Settings, old: Login, keep: str | None = None) -> bool:
    with suppress(BeckiError):
        if (token := credentials.token_of(settings.home, old)) != keep:
            give_back(old.url, token)
        return True
    return False


def _show_signed_in(reply: Json) -> None:
    place = "your keyring" if reply["in_keyring"] else "a file that only you can read"
    out.print(one_line(f"Signed in to {reply['url']} as {reply['user']}.", "bold green"))
    out.print(f"The token is in {place}. Agents that are running switch over by themselves.")
    if "carried" in reply:
        out.print("This machine's vault was copied up. It also stays here, for `becki logout`.")
    if reply.get("can_carry"):
        out.print("To copy this machine's vault up, run `becki login --carry`.")
    _show_outbox(reply)


def _show_outbox(reply: Json) -> None:
    if left := reply.get("left_in_outbox"):
        queued = f"Still queued for the earlier server: {plural(left, 'item')}."
        out.print(f"{queued} See `becki outbox`.", style="yellow")


def _show_signed_out(reply: Json) -> None:
    if not reply["signed_out"]:
        out.print("You were not signed in.")
        return
    out.print(one_line(f"Signed out of {reply['signed_out']}. What you stored there stays there."))
    out.print("Becki now uses the vault on this machine.")
    _show_outbox(reply)
    if not reply["server_told"]:
        out.print(
            "The server did not answer, so revoke the token on its account page.", style="yellow"
        )
