"""Install tokens: the list, making one, and showing it once."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from becki_core.client.api import Json
from becki_core.model.errors import BeckiError, ForbiddenError
from becki_tui.phrases import ago, day
from becki_tui.screens.board import NO_MARK, Item, fact, paragraphs
from becki_tui.widgets.dialogs import Confirm, Dialog
from becki_tui.widgets.text import MUTED, failure, line, text
from becki_tui.widgets.tick import Tick

# The server notes a token's use once an hour.
_USE_KNOWN_WITHIN = timedelta(minutes=65)
_NEEDS_ADMIN = (
    "This machine's token was made without `admin`, which tokens, rules and export need."
    " Use the server's account page, or sign in with a token that has it."
)
_MAY_BE_OWN = "It may be this machine's own. Becki then stops working here until "


def token_items(tokens: list[Json] | BeckiError | None) -> Iterator[Item]:
    """None while they are being asked for."""
    if not isinstance(tokens, list):
        if isinstance(tokens, ForbiddenError):
            word, why = "need admin", text(_NEEDS_ADMIN)
        else:
            word, why = ("not known", failure(tokens)) if tokens else ("…", text("Asking…", MUTED))
        yield Item("tokens", NO_MARK, "Tokens", text(word, MUTED), [why])
        return
    for token in tokens:
        details = [
            fact("Scopes", ", ".join(token["scopes"])),
            fact("Only for", ", ".join(token["vaults"]) or "no vault")
            if "vaults" in token
            else None,
            fact("Made", day(token["created_at"])),
            fact(
                "Last used, to the hour", ago(token["used_at"]) if "used_at" in token else "never"
            ),
        ]
        state = text(token["scopes"][-1] + " · limited" * ("vaults" in token), MUTED)
        actions = ["make_token", "revoke"]
        yield Item(token["id"], NO_MARK, token["name"], state, details, actions, "", token)
    details = [text("An install token lets another machine or a script use your vault.")]
    plus = text(" + ", "$primary")
    yield Item("tokens", plus, "Make a token", Content(), details, ["make_token"], "make_token")


def revoking(token: Json, tokens: list[Json], *, is_hosted: bool) -> Confirm:
    way = "you sign in again." if is_hosted else "`becki stop` and `becki start` have made another."
    detail = [
        text("The token ") + line(token["name"], "bold") + " stops working at once, everywhere.",
        text(_MAY_BE_OWN + way, "$warning") if may_be_own(token, tokens) else None,
    ]
    return Confirm("Revoke this token?", paragraphs(detail), "Revoke")


def may_be_own(token: Json, tokens: list[Json]) -> bool:
    """The one that listed them has `admin`, and was used as lately as any."""
    uses = {own["id"]: datetime.fromisoformat(own["used_at"]) for own in tokens if "used_at" in own}
    if token["id"] not in uses or "admin" not in token["scopes"]:
        return False
    return max(uses.values()) - uses[token["id"]] < _USE_KNOWN_WITHIN


class TokenForm(Dialog[str]):
    """Gives the token."""

    def __init__(self, vaults: list[str]) -> None:
        super().__init__("Make an install token", "Make it")
        self._purpose = Input(placeholder="Where it will be used, such as Work laptop")
        self._scopes = {
            "write": Tick("write: store, change and forget", True),
            "admin": Tick("admin: also tokens, rules, export and import", True),
        }
        self._vaults = {name: Tick(line(name)) for name in vaults}

    def compose_fields(self) -> ComposeResult:
        yield self._purpose
        yield Static("Every token can read. This one can also:", classes="label apart")
        yield from self._scopes.values()
        if self._vaults:
            yield Static("It reaches every vault, or only these:", classes="label apart")
            yield from self._vaults.values()

    def action_accept(self) -> None:
        scopes = ["read", *(scope for scope, tick in self._scopes.items() if tick.value)]
        only = [name for name, tick in self._vaults.items() if tick.value] or None
        if name := self._purpose.value.strip():
            self.save(lambda api: api.create_token(name, scopes, only), "Making it")
        else:
            self.remark(text("Give it a name first.", "$warning"))
