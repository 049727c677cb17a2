"""Switching to a hosted server, and back."""

import sys
from typing import Annotated

import typer
from rich.prompt import Prompt

from becki_core.client import credentials, switching
from becki_core.client.api import Json
from becki_core.client.browser import open_in_browser
from becki_core.client.credentials import Login
from becki_core.client.rules import known_rules
from becki_core.client.sign_in import public_address, sign_in_by_browser
from becki_core.model.settings import Settings
from becki_core.model.text import decode_text
from becki_tui.commands import options
from becki_tui.commands.options import report
from becki_tui.phrases import (
    ALWAYS_SENT,
    PRIVATE_NAMES,
    WHO_CAN_READ,
    describe_carrying,
    describe_memory,
    plural,
)
from becki_tui.printing.terminal import err, inert, one_line, out


def login(
    url: Annotated[
        str | None,
        typer.Argument(metavar="URL", help="Default: the server you are signed in to."),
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
        bool | None, typer.Option("--carry/--no-carry", help="Copy this machine's vaults up.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Use a hosted server, for every agent on this machine."""
    settings = Settings.load()
    earlier = switching.changeable_login(settings)
    can_ask = sys.stdin.isatty() and not as_json
    if url is None and earlier is None and can_ask:
        url = Prompt.ask("The server's address", console=err)
    address = credentials.server_address(url) if url else earlier and earlier.url
    if not address:
        raise typer.BadParameter("Give the server's address.")
    same = earlier if earlier and earlier.url == address else None
    sends = credentials.private_kinds(send or [], same.sends if same else ())
    new = Login(address, sends)
    if not (same or (carry and earlier is None)):
        _say_what_stays(settings, can_carry=earlier is None)
    _say_what_leaves(new)

    def carry_if_wanted() -> Json:
        is_offered = settings.home.token.exists() and (carry or (carry is None and not same))
        return _offer_to_carry(settings, carry, can_ask) if is_offered else {}

    if same and url is None and token is None and (send or carry is not None):
        reply = switching.set_sends(settings, sends, carry_if_wanted)
    else:
        new = new._replace(token=_get_token(address, token))
        reply = switching.sign_in(settings, new, carry_if_wanted)
    report(reply, as_json, _show_signed_in)


def logout(as_json: options.AsJson = False) -> None:
    """Go back to the vault on this machine."""
    settings = Settings.load()
    if switching.changeable_login(settings):
        _say_what_stays(settings, can_carry=False)
    report(switching.sign_out(settings), as_json, _show_signed_out)


def _say_what_stays(settings: Settings, *, can_carry: bool) -> None:
    if vaults := ", ".join(dict.fromkeys(own.vault for own in known_rules(settings.home).routes)):
        unless = "Unless you carry them up, these" if can_carry else "These"
        said = (
            f"{unless} vaults stay behind, with their routing rules and seals: {vaults}. Where no"
            " rule takes a watched project, it is read into the personal vault;"
            " `becki projects off` prevents that."
        )
        err.print(inert(said, "yellow"), end="\n\n")


def _say_what_leaves(new: Login) -> None:
    sent = "".join(f", {PRIVATE_NAMES[kind]}" for kind in new.sends)
    err.print(one_line(f"Once you are signed in, this goes to {new.url}:", "bold"))
    err.print(f"  {ALWAYS_SENT}{sent}.")
    if withheld := ", ".join(PRIVATE_NAMES[kind] for kind in new.withheld):
        err.print(f"This stays here until you switch it on with --send: {withheld}.")
    err.print(WHO_CAN_READ, end="\n\n")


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
    open_in_browser(page, patience=0)


def _offer_to_carry(settings: Settings, carry: bool | None, can_ask: bool) -> Json:
    if not (carry or can_ask):
        return {"can_carry": True}
    memory = switching.local_memory(settings)
    if not (memory["entries"] or memory["sources"] or carry):
        return {}
    err.print(one_line(f"This machine's vault holds {describe_memory(memory)}."))
    if not (carry or typer.confirm("Copy it to the server?", default=True, err=True)):
        return {"can_carry": True}
    with err.status("Copying"):
        return switching.carry_up(settings)


def _show_signed_in(reply: Json) -> None:
    place = "your keyring" if reply["in_keyring"] else "a file that only you can read"
    out.print(one_line(f"Signed in to {reply['url']} as {reply['user']}.", "bold green"))
    out.print(f"The token is in {place}. Agents that are running switch over by themselves.")
    if "carried" in reply:
        out.print(describe_carrying(reply), "The vault also stays here, for `becki logout`.")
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
