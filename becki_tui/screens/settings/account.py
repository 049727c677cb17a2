"""Where memory is kept, who is signed in, and what may be sent there."""

from collections.abc import Iterator

from textual.content import Content

from becki_core.client.api import Json
from becki_core.client.credentials import PRIVATE_KINDS, Login
from becki_core.model.errors import BeckiError
from becki_core.model.version import VERSION
from becki_tui.app.pages import VAULTS
from becki_tui.app.pulse import Health
from becki_tui.phrases import ALWAYS_SENT, PRIVATE_NAMES, WHO_CAN_READ, describe_carrying, plural
from becki_tui.screens.board import FAULT, NO_MARK, Item, done, fact, paragraphs
from becki_tui.widgets.text import MUTED, failure, text
from becki_tui.widgets.tick import tick

SERVER = "server"
# By whether the server is hosted, and whether it refuses the token.
_WAYS_ON = {
    (True, True): "Enter signs in again. o goes back to the vault on this machine.",
    (True, False): "ctrl+r tries again. Enter signs in to another, and o signs out.",
    (False, True): "`becki stop`, then ctrl+r, makes a new one. Enter signs in to a hosted server.",
    (False, False): "ctrl+r starts it. Enter signs in to a hosted server.",
}


def account_items(login: Login | BeckiError | None, health: Health) -> Iterator[Item]:
    if isinstance(login, BeckiError):
        yield Item(SERVER, FAULT, "Server", text("not known", "$error"), [failure(login)])
        return
    yield _server(login, health)
    for kind in PRIVATE_KINDS if login else ():
        is_on, name = bool(login and kind in login.sends), PRIVATE_NAMES[kind]
        state = text("sent", "$success") if is_on else text("kept here", MUTED)
        details = [
            text(f"Whether this machine sends {name} to the server."),
            text(f"Always sent: {ALWAYS_SENT}. {WHO_CAN_READ}", MUTED),
        ]
        yield Item(kind, tick(is_on), name.capitalize(), state, details, ["send"])


def vaults_item(names: list[str]) -> Item:
    details = [
        text("A vault keeps a team's or a client's memory apart from your own."),
        fact("Yours", ", ".join(names)) if names else None,
        text("Enter makes, joins and manages them.", MUTED),
    ]
    state = text(plural(len(names), "vault") if names else "personal only", MUTED)
    return Item(VAULTS, NO_MARK, "Vaults…", state, details, [], f"app.go('{VAULTS}')")


def tell_signed_in(reply: Json) -> Content:
    carried = f" {describe_carrying(reply)}" if "carried" in reply else ""
    return paragraphs([done(f"Signed in as {reply['user']}.{carried}"), _left_behind(reply)])


def tell_signed_out(reply: Json) -> Content:
    untold = "The server did not answer, so revoke the token on its account page."
    warning = None if reply.get("server_told", True) else text(untold, "$warning")
    return paragraphs([done("Signed out."), warning, _left_behind(reply)])


def _server(login: Login | None, health: Health) -> Item:
    place = login.url if login else "this machine"
    actions = ["sign_in"] + ["sign_out"] * bool(login)
    if problem := health.problem:
        is_refused = problem.http_status == 401
        state = text("token refused" if is_refused else "server away", "$error")
        way = _WAYS_ON[bool(login), is_refused]
        details: list[Content | None] = [failure(problem), text(way), fact("Server", place)]
        return Item(SERVER, FAULT, "Sign in", state, details, actions, "sign_in")
    hosting = "Sign in to a hosted server to share the vault with web tools and other machines."
    details = [fact("Memory is kept " + ("at" if login else "on"), place)]
    if status := health.status:
        here = f"; this app is {VERSION}" * (status["version"] != VERSION)
        details += [
            fact("Signed in as", status["user"]) if login else None,
            fact("Version", status["version"] + here),
        ]
    details.append(None if login else text(hosting, MUTED))
    name = login.url.split("://")[-1] if login else "Local server"
    state = text(("signed in" if login else "running") * bool(status), "$success")
    return Item(SERVER, NO_MARK, name, state, details, actions, "sign_in")


def _left_behind(reply: Json) -> Content | None:
    left = reply.get("left_in_outbox", 0)
    said = f"The outbox still holds {plural(left, 'item')} for the earlier server."
    return text(said, "$warning") if left else None
