"""The page of connections, and what its keys do."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from becki_core.agent.conversations import transcripts
from becki_core.client.api import Api, Json
from becki_core.client.background import start_agent
from becki_core.connect.clients import install_clients, uninstall_clients, without_hooks
from becki_core.connect.own_skills.offers import Offer, accept_offer, install_all
from becki_core.connect.rules import add_rules, remove_rules
from becki_core.connect.skills import uninstall_skills
from becki_core.model.errors import BeckiError
from becki_tui.screens.board import Board, Sections, done, item_key, part_of
from becki_tui.screens.connections import own_skills, teaching
from becki_tui.screens.connections.authorization import Authorization
from becki_tui.screens.connections.capture import FOLLOWING, capture_items
from becki_tui.screens.connections.survey import machine_of, survey
from becki_tui.screens.connections.teaching import tell_rules, tell_skills
from becki_tui.screens.connections.tools import other_tools, tell_change, tool_item
from becki_tui.widgets.dialogs import Confirm, Prompt


class ConnectionsScreen(Board):
    BINDINGS: ClassVar[list[BindingType]] = [
        item_key("space", "connect", "Connect", "Add Becki to this tool's settings"),
        item_key("space", "update", "Update", "Bring this tool's entry up to date"),
        item_key("space", "disconnect", "Disconnect", "Take Becki out of this tool's settings"),
        item_key("d", "remove_client", "Disconnect", "Take Becki out of this tool's settings"),
        item_key("h", "hook", "Hook on/off", "Switch the hook that gives it the briefing"),
        item_key("space", "install_skills", "Install", "Write the missing and outdated skills"),
        item_key("o", "overwrite", "Overwrite", "Replace the skills that you edited"),
        item_key("d", "uninstall_skills", "Uninstall", "Remove the skills, but for edited ones"),
        item_key("space", "read_skill", "Read and accept", "Read the skill, and install it"),
        item_key("space", "update_skills", "Take out", "Remove the skills that are not offered"),
        item_key("space", "add_rules", "Add", "Put Becki's rules in this file"),
        item_key("d", "remove_rules", "Remove", "Take Becki's blocks out of this file"),
        item_key("space", "authorize", "Read and give", "Read the authorization, and give it"),
        item_key("d", "withdraw", "Withdraw", "Take the authorization out of every file"),
        item_key("space", "follow", "Follow", "Store this tool's conversations"),
        item_key("space", "unfollow", "Stop", "Store no more of this tool's conversations"),
        item_key("e", "keep", "Change", "Change how long followed turns are kept"),
        item_key("c", "copy", "Copy", "Copy it to the clipboard"),
    ]

    def __init__(self, name: str) -> None:
        super().__init__(name=name)
        self._survey: Json = {}
        self._own_skills: Json = {}

    def reload(self) -> None:
        def take(found: Json) -> None:
            self._survey = found
            self.redraw()

        def take_skills(found: Json) -> None:
            self._own_skills = found
            self.redraw()

        self.app.read(self, survey, take)
        # Apart, as only this waits for the server.
        self.app.read(self, own_skills.look_at_own_skills, take_skills, group="skills")

    def sections(self) -> Sections:
        if not self._survey:
            return {}
        clients = self._survey["clients"]
        clients = [] if isinstance(clients, BeckiError) else clients
        absent = [own for own in clients if own["state"] == "not_found"]
        part = partial(part_of, self._survey)
        found = part("clients", lambda _: (tool_item(c) for c in clients if c not in absent))
        return {
            "AI tools": [*found, *part("others", other_tools)],
            "Skills": part("skills", teaching.skill_items),
            "Your own skills": own_skills.own_skill_items(self._own_skills),
            "Rules": part("rules", lambda files: teaching.rule_items(files, clients)),
            "Conversation capture": part("capture", capture_items),
            "Not found on this machine": map(tool_item, absent),
        }

    def action_connect(self) -> None:
        self._install("Connected.")

    def action_update(self) -> None:
        self._install("Updated.")

    def action_hook(self) -> None:
        is_on = not self.item.facts["hook"]
        self._install(f"Its hook is {'on' if is_on else 'off'}.", is_on)

    def action_disconnect(self, question: Confirm | None = None) -> None:
        names = [self.item.facts["name"]]
        tell = partial(tell_change, "Disconnected.")
        self.change(lambda api: uninstall_clients(machine_of(api), names), tell, question)

    def action_remove_client(self) -> None:
        detail = f"Becki is taken out of the settings of {self.item.name}. Your memory stays."
        self.action_disconnect(Confirm("Disconnect it?", detail, "Disconnect"))

    def action_install_skills(self) -> None:
        self.change(install_all, partial(tell_skills, "written"))

    def action_update_skills(self) -> None:
        self.action_install_skills()

    def action_read_skill(self) -> None:
        listed, key = dict(self.item.facts), self.item.key

        def ask(fetched: tuple[Offer, Content]) -> None:
            def install(api: Api) -> Json:
                accept_offer(api, fetched[0])
                return install_all(api)

            question = own_skills.acceptance(*fetched)
            if self.is_active:
                self.change(install, partial(tell_skills, "written"), question, key)

        self.app.read(self, lambda api: own_skills.fetch_to_read(api, listed), ask, group="offer")

    def action_overwrite(self) -> None:
        edited = "\n".join(teaching.edited_skills(self._survey["skills"]))
        detail = f"{edited}\n\nWhat you wrote goes to `backups` in Becki's home."
        self.change(
            partial(install_all, force=True),
            partial(tell_skills, "written"),
            Confirm("Overwrite what you edited?", detail, "Overwrite"),
        )

    def action_uninstall_skills(self) -> None:
        detail = "Becki's copies go from every folder. Those that you edited stay."
        self.change(
            lambda api: uninstall_skills(machine_of(api)),
            partial(tell_skills, "removed"),
            Confirm("Uninstall the skills?", detail, "Uninstall"),
        )

    def action_add_rules(self) -> None:
        names = self.item.facts["clients"]
        self.change(lambda api: add_rules(machine_of(api), names), partial(tell_rules, "Added."))

    def action_remove_rules(self) -> None:
        file = self.item.facts
        blocks = "Becki's rules" + " and your standing authorization" * file["authorized"]
        detail = f"{blocks} go from {self.item.name}. The rest of it stays."
        self.change(
            lambda api: remove_rules(machine_of(api), file["clients"]),
            partial(tell_rules, "Removed."),
            Confirm("Remove the rules?", detail, "Remove"),
        )

    def action_authorize(self) -> None:
        files = [own for own in self._survey["rules"] if not own["authorized"]]

        def write(api: Api) -> Json:
            machine, results = machine_of(api), []
            for file in files:
                is_short = file["rules"] == "short"
                reply = add_rules(machine, file["clients"], short=is_short, authorize=True)
                results += reply["files"]
            return {"files": results}

        self.change(write, partial(tell_rules, "Written."), Authorization(files))

    def action_withdraw(self) -> None:
        self.change(
            lambda api: remove_rules(machine_of(api), only_authorization=True),
            partial(tell_rules, "Withdrawn."),
            Confirm("Withdraw it?", "It goes from every rules file. The rules stay.", "Withdraw"),
        )

    def action_follow(self) -> None:
        tools = [self.item.facts["tool"]]

        def follow(api: Api) -> None:
            transcripts.switch_on(api.connection.settings, tools)
            start_agent(api.connection.settings)

        question = Confirm(f"Follow {self.item.name}?", FOLLOWING, "Follow", is_grave=False)
        self.change(follow, lambda _: done("It is followed."), question)

    def action_unfollow(self) -> None:
        tools = [self.item.facts["tool"]]
        said = done("Stopped. What is stored stays for its time.")
        self.change(lambda api: transcripts.switch_off(api.home, tools), lambda _: said)

    def action_keep(self) -> None:
        def keep(api: Api, days: str) -> object:
            return api.set_rule("keep", str(transcripts.days_to_keep(days)), on=True)

        hint = "A number of days, or `forever`. Followed turns that are older are deleted."
        days = str(self.item.facts["days"])
        self.app.push_screen(Prompt("Keep turns for", keep, hint=hint, value=days))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.item.facts["copy"])
        self.show_outcome(done("Copied."))

    def _install(self, said: str, hook: bool | None = None) -> None:
        """A remote entry stays one, and a hook that was declined stays off."""
        name, is_remote = self.item.facts["name"], "url" in self.item.facts

        def install(api: Api) -> list[Json]:
            machine = machine_of(api)
            hooks = name not in without_hooks(machine) if hook is None else hook
            return install_clients(machine, [name], remote=is_remote, hooks=hooks)

        self.change(install, partial(tell_change, said))
