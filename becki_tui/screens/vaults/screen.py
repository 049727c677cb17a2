"""The page of vaults, and what its keys do."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from becki_core.agent import vaults
from becki_core.agent.ignoring import set_ignored
from becki_core.client.api import Api, Json
from becki_core.model.errors import BeckiError
from becki_tui.phrases import (
    SEAL_MEANS,
    UNROUTING_MEANS,
    describe_deletion,
    describe_invitation,
    describe_leaving,
)
from becki_tui.screens.board import Board, Sections, done, item_key, paragraphs, unreadable
from becki_tui.screens.settings.saving import ExportForm
from becki_tui.screens.settings.storing import IgnoreForm
from becki_tui.screens.vaults.forms import RouteForm, VaultForm
from becki_tui.screens.vaults.items import ADDING, key_of, survey, vault_items
from becki_tui.widgets.choice import Choice
from becki_tui.widgets.dialogs import Confirm, Prompt
from becki_tui.widgets.moving import offer_route
from becki_tui.widgets.shown_once import ShownOnce
from becki_tui.widgets.text import line, text

_ROLES = {role: f"{role}: {may}" for role, may in vaults.ROLES.items()}


def _quiet_key(key: str, action: str, meaning: str) -> Binding:
    return Binding(key, f"with_item('{action}')", show=False, tooltip=meaning)


class VaultsScreen(Board):
    BINDINGS: ClassVar[list[BindingType]] = [
        item_key("r", "route", "Route", "Send projects' memory to this vault"),
        item_key("i", "invite", "Invite", "Make a link by which one person can join"),
        item_key("e", "rename", "Rename", "Call this vault by another name"),
        item_key("e", "role", "Role", "Give this member another role"),
        item_key("s", "seal", "Seal", "Seal this vault"),
        item_key("s", "unseal", "Unseal", "Unseal this vault"),
        item_key("d", "unroute", "Remove", "Remove this routing rule"),
        item_key("d", "unignore", "Remove", "Remove this ignore rule"),
        item_key("d", "remove", "Remove", "Remove this member"),
        item_key("d", "uninvite", "Withdraw", "Withdraw this invitation"),
        _quiet_key("I", "ignore", "Add an ignore rule for all its members"),
        _quiet_key("x", "export", "Export this vault to a file"),
        _quiet_key("L", "leave", "Leave this vault"),
        _quiet_key("D", "delete", "Delete this vault, after a preview"),
        Binding("a", "create", "New", tooltip="Make a vault"),
        Binding("J", "join", "Join", tooltip="Join a vault by its link"),
        Binding("escape", "back", "Back", tooltip="Back to the list, then to Settings"),
    ]

    def __init__(self, name: str) -> None:
        super().__init__(name=name)
        self._vaults: list[Json] | BeckiError | None = None
        self._awaited: str | None = None

    def reload(self) -> None:
        # A request would start a server that `becki stop` has stopped.
        if problem := self.app.health.problem:
            self._take(problem)
        else:
            self.app.read(self, survey, self._take, self._take)

    def sections(self) -> Sections:
        if isinstance(self._vaults, BeckiError):
            return {"Vaults": [unreadable("vaults", self._vaults)]}
        each = {f"Vault {own['name']}": vault_items(own) for own in self._vaults or ()}
        return each | {"More": ADDING} if each else {}

    async def action_back(self) -> None:
        if self._list.has_focus:
            await self.app.go("settings")
        else:
            self._list.focus()

    def action_create(self) -> None:
        self.app.push_screen(VaultForm(), partial(self._go_to, "is made; r routes projects to it"))

    def action_join(self) -> None:
        prompt = Prompt("Join a vault", vaults.join, hint="Paste the link.", verb="Join")
        self.app.push_screen(prompt, partial(self._go_to, "is joined; r routes projects to it"))

    def action_rename(self) -> None:
        def rename(api: Api, name: str) -> Json:
            return vaults.change(api, "update", vault=old, name=name)

        old, hint = self._vault_name, "Its other members keep their own names for it."
        prompt = Prompt("Rename this vault", rename, hint=hint, value=old)
        self.app.push_screen(prompt, partial(self._go_to, "is its name now"))

    def action_seal(self, sealed: bool = True) -> None:
        means = SEAL_MEANS if sealed else "Its members' agents then read it from anywhere."
        verb = "Seal" if sealed else "Unseal"
        question = Confirm(f"{verb} this vault?", means, verb, is_grave=not sealed)
        self.change(self._doing("update", sealed=sealed), lambda _: done(f"{verb}ed."), question)

    def action_unseal(self) -> None:
        self.action_seal(sealed=False)

    def action_route(self) -> None:
        self.app.push_screen(RouteForm(self._vault_name), partial(offer_route, self.app))

    def action_unroute(self) -> None:
        kind, value = self.item.facts["kind"], self.item.facts["value"]
        detail = paragraphs([line(value, "bold"), text(UNROUTING_MEANS)])
        self.remove_item(
            Confirm("Remove this rule?", detail, "Remove"),
            lambda api: vaults.unroute(api, kind, value),
            "The rule is removed.",
        )

    def action_ignore(self) -> None:
        self.app.push_screen(IgnoreForm(self._vault_name))

    def action_unignore(self) -> None:
        name, kind, value = self._vault_name, self.item.facts["kind"], self.item.facts["value"]
        self.remove_item(
            Confirm("Remove this rule?", line(value, "bold"), "Remove"),
            lambda api: set_ignored(api, kind, value, name, on=False),
            "The rule is removed.",
        )

    def action_invite(self) -> None:
        name = self._vault_name

        def show(made: Json) -> None:
            self.app.push_screen(ShownOnce("Invitation", describe_invitation(made), made["url"]))

        def invite(role: str | None) -> None:
            if role:
                self.app.write(lambda api: api.vaults("invite", vault=name, role=role), show)

        self.app.push_screen(Choice("Invite as", _ROLES, "writer"), invite)

    def action_uninvite(self) -> None:
        self.remove_item(
            Confirm("Withdraw this invitation?", "Its link stops working at once.", "Withdraw"),
            self._doing("uninvite", id=self.item.facts["id"]),
            "It is withdrawn.",
        )

    def action_role(self) -> None:
        name, item = self._vault_name, self.item

        def give(role: str | None) -> None:
            if role and role != item.facts["role"]:
                given = {"vault": name, "user": item.facts["user"], "role": role}
                work = partial(_change, action="role", given=given)
                self.change(work, lambda _: done("Saved."), key=item.key)

        self.app.push_screen(Choice("Role", _ROLES, item.facts["role"]), give)

    def action_remove(self) -> None:
        user = self.item.facts["user"]
        detail = f"{user} loses {self._vault_name} at once. What they stored stays in it."
        question = Confirm("Remove this member?", detail, "Remove")
        self.remove_item(question, self._doing("remove", user=user), f"{user} is removed.")

    def action_leave(self) -> None:
        name = self._vault_name
        question = Confirm(f"Leave {name}?", describe_leaving(self.item.facts["vault"]), "Leave")
        self.remove_item(question, lambda api: vaults.leave(api, name), f"You have left {name}.")

    def action_export(self) -> None:
        self.app.push_screen(ExportForm(self._vault_name))

    def action_delete(self) -> None:
        name, delete = self._vault_name, self._doing("delete", confirmed=True)

        def ask(preview: Json) -> None:
            said = [*describe_deletion(preview), "It is deleted for good, for every member."]
            question = Confirm("Delete this vault?", paragraphs(map(text, said)), "Delete for good")
            if self.is_active:
                self.remove_item(question, delete, f"{name} is deleted.")

        self.app.read(self, lambda api: api.vaults("delete", vault=name), ask, group="delete")

    @property
    def _vault_name(self) -> str:
        return str(self.item.facts["vault"]["name"])

    def _doing(self, action: str, **arguments: object) -> Callable[[Api], Json]:
        """To the vault in hand now, wherever the cursor is by then."""
        return partial(_change, action=action, given={"vault": self._vault_name, **arguments})

    def _go_to(self, news: str, reply: Json | None) -> None:
        if reply:
            self._awaited = key_of(reply["vault"])
            self.app.say(f"{reply['vault']} {news}.")

    def _take(self, found: list[Json] | BeckiError) -> None:
        self._vaults = found
        self.redraw()
        if any(own.key == self._awaited for own in self._list.items):
            self._list.go_to(self._awaited)
            self._awaited = None


def _change(api: Api, action: str, given: Json) -> Json:
    return vaults.change(api, action, **given)
