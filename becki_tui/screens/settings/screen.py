"""The page of settings, and what its keys do."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from becki_core.agent.ignoring import set_ignored, set_paused
from becki_core.agent.service import install_service, supervisor_of, uninstall_service
from becki_core.client import switching
from becki_core.client.api import Api, Json
from becki_core.client.offline import outbox, outbox_items
from becki_core.connect.own_settings import save_setting
from becki_core.model.errors import BeckiError, ConflictError
from becki_tui.app.pulse import Health
from becki_tui.phrases import PRIVATE_NAMES, WHO_CAN_READ
from becki_tui.screens.board import Board, Sections, done, item_key, part_of
from becki_tui.screens.settings import account, models, storing, tokens
from becki_tui.screens.settings.doctor import DOCTOR, DoctorReport
from becki_tui.screens.settings.saving import SAVING, BackupForm, ExportForm
from becki_tui.screens.settings.survey import survey
from becki_tui.widgets.dialogs import Confirm
from becki_tui.widgets.shown_once import ShownOnce
from becki_tui.widgets.text import line

_COPY_NOW = "Copy it now. It is never shown again."


class SettingsScreen(Board):
    CSS_PATH = "settings.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        item_key("o", "sign_out", "Sign out", "Go back to the vault on this machine"),
        item_key("space", "send", "On/off", "Send these to the server, or keep them here"),
        item_key("space", "pause", "On/off", "Pause storing, or resume it"),
        item_key("space", "service", "On/off", "Start the agent at each login, or not"),
        item_key("space", "detect", "On/off", "Offer to record calls, or not"),
        item_key("space", "theme", "Switch", "Switch the theme"),
        item_key("a", "ignore", "Add", "Add an ignore rule"),
        item_key("d", "unignore", "Remove", "Remove this ignore rule"),
        item_key("a", "make_token", "Make", "Make an install token"),
        item_key("d", "revoke", "Revoke", "Revoke this token"),
        item_key("e", "edit", "Change", "Change this setting"),
        item_key("r", "retry", "Retry", "Send it now, to the server in use"),
        item_key("d", "drop", "Drop", "Delete it without sending it"),
        Binding("s", "sign_in", "Sign in", tooltip="Sign in to a hosted server"),
        Binding("p", "pause", "Pause", tooltip="Pause or resume storing"),
        Binding("b", "back_up", "Back up", tooltip="Back up your vaults to a file"),
        Binding("x", "export", "Export", tooltip="Export the vault to a file"),
        Binding("c", "doctor", "Doctor", tooltip="Check every part of Becki"),
        Binding("v", "app.go('vaults')", show=False, tooltip="Vaults for teams and clients"),
    ]

    def __init__(self, name: str) -> None:
        super().__init__(name=name)
        self._survey: Json = {}
        self._tokens: list[Json] | BeckiError | None = None
        self._was_unwell = False

    def on_mount(self) -> None:
        self.watch(self.app, "health", self._follow_health, init=False)
        self.watch(self.app, "theme", self.redraw, init=False)

    def on_screen_resume(self) -> None:
        if self.app.health.problem and not self._was_unwell:
            self._list.go_to(account.SERVER)

    def on_screen_suspend(self) -> None:
        # Coming back from one of its own windows is no reason to move the cursor.
        self._was_unwell = bool(self.app.health.problem) and self.app.current_mode == self.name

    def reload(self) -> None:
        def take_tokens(found: list[Json] | BeckiError) -> None:
            self._tokens = found
            self.redraw()

        self._look_here()
        # A request would start a server that `becki stop` has stopped.
        if not self.app.health.problem:
            self.app.read(self, Api.list_tokens, take_tokens, take_tokens, group="tokens")
            self.app.read(self, Api.refresh_rules, self._look_here, bool, group="rules")

    def sections(self) -> Sections:
        if not self._survey:
            return {}
        health, part = self.app.health, partial(part_of, self._survey)
        queued = sum(health.outbox.values())
        return {
            "Account": [
                *account.account_items(self._survey["login"], health),
                account.vaults_item(self.app.vaults),
            ],
            "Storing": [
                *part("rules", lambda rules: [storing.pause_item(rules)]),
                storing.service_item(self._survey["service"]),
            ],
            f"Outbox ({queued:,})" if queued else "Outbox": part("outbox", storing.outbox_items),
            "Ignore rules": part("rules", storing.ignore_items),
            "Install tokens": tokens.token_items(health.problem or self._tokens),
            "Models": models.model_items(health, self.app.settings),
            "Meetings": part("settings", models.meeting_items),
            "More": [models.theme_item(is_dark=self.app.current_theme.dark), *SAVING, DOCTOR],
        }

    def action_sign_in(self) -> None:
        from becki_tui.widgets.sign_in import SignInDialog

        def signed_in(reply: Json | None) -> None:
            if reply:
                self._tokens = None
                self.app.say(account.tell_signed_in(reply).plain)

        self.app.push_screen(SignInDialog(), signed_in)

    def action_sign_out(self) -> None:
        def sign_out(_: Api) -> Json:
            reply = switching.sign_out(self.app.settings)
            self.app.call_later(self.app.begin)
            return reply

        detail = "What you stored there stays there. Becki then uses the vault on this machine."
        self.change(sign_out, account.tell_signed_out, Confirm("Sign out?", detail, "Sign out"))

    def action_send(self) -> None:
        kind, login = self.item.key, self._survey["login"]
        name, is_on = PRIVATE_NAMES[kind], kind not in login.sends

        def switch(api: Api) -> None:
            now = set(own.sends) if (own := api.connection.login) else set()
            switching.set_sends(self.app.settings, now | {kind} if is_on else now - {kind})

        said = "Sent from now on." if is_on else "No more is sent. What is there stays."
        detail = f"From now on this machine sends {name} to {login.url}. {WHO_CAN_READ}"
        question = Confirm(f"Send {name}?", detail, "Send", is_grave=False)
        self.change(switch, lambda _: done(said), question if is_on else None)

    def action_pause(self) -> None:
        def switch(api: Api) -> Json:
            return set_paused(api, on=not api.known_rules().paused)

        self.change(switch, storing.tell_pause, key=storing.PAUSE)

    def action_service(self) -> None:
        was_on = self.item.facts["installed"]

        def switch(api: Api) -> None:
            if was_on:
                uninstall_service(supervisor_of(api.home))
            else:
                install_service(supervisor_of(api.home), self.app.settings)

        said = "Removed. ctrl+r starts the agent for now." if was_on else "Installed and started."
        self.change(switch, lambda _: done(said))

    def action_ignore(self) -> None:
        self.app.push_screen(storing.IgnoreForm())

    def action_unignore(self) -> None:
        kind, value = self.item.facts["kind"], self.item.facts["value"]
        detail = line(value, "bold") + "\n\nWhat it kept out of your folders is then read."
        self.remove_item(
            Confirm("Remove this rule?", detail, "Remove"),
            lambda api: set_ignored(api, kind, value, on=False),
            "The rule is removed.",
        )

    def action_make_token(self) -> None:
        def show(token: str | None) -> None:
            if token:
                self.app.push_screen(ShownOnce("Your new token", _COPY_NOW, token))

        self.app.push_screen(tokens.TokenForm(self.app.vaults), show)

    def action_revoke(self) -> None:
        token, every = dict(self.item.facts), self._tokens if isinstance(self._tokens, list) else []
        question = tokens.revoking(token, every, is_hosted=bool(self._survey["login"]))
        self.remove_item(
            question, lambda api: api.revoke_token(token["id"]), "The token is revoked."
        )

    def action_edit(self) -> None:
        self.app.push_screen(models.setting_prompt(self.item.key, self.item.facts["value"]))

    def action_detect(self) -> None:
        save = partial(save_setting, self.app.settings, self.item.key, self.item.facts["other"])
        self.change(lambda _: save(), lambda _: done("Saved."))

    def action_theme(self) -> None:
        self.app.action_switch_theme()

    def action_retry(self) -> None:
        ids = [self.item.facts["id"]]

        def retry(api: Api) -> None:
            outbox.unpark(api.connection, ids, here=True)
            outbox.drain(api.connection)
            if any(own.id in ids for own in outbox_items.all_items(api.home)):
                raise ConflictError("It was refused again.", "Mend the cause, or drop it.")

        self.app.write(retry, lambda _: self.app.say("It is sent."), in_order=False)

    def action_drop(self) -> None:
        ids = [self.item.facts["id"]]
        detail = line(self.item.name, "bold") + "\n\nIt is deleted, and never reaches the vault."
        question = Confirm("Drop this?", detail, "Drop")
        self.remove_item(question, lambda api: outbox_items.remove(api.home, ids), "It is dropped.")

    def action_back_up(self) -> None:
        self.app.push_screen(BackupForm())

    def action_export(self) -> None:
        self.app.push_screen(ExportForm())

    def action_doctor(self) -> None:
        self.app.push_screen(DoctorReport())

    def _look_here(self, _: object = None) -> None:
        def take(found: Json) -> None:
            self._survey = found
            self.redraw()

        self.app.read(self, survey, take)

    def _follow_health(self, before: Health, now: Health) -> None:
        self.redraw()
        if (before.outbox, before.is_paused) != (now.outbox, now.is_paused):
            self._look_here()
