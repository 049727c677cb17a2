"""The server's operations, as the commands and the agent call them."""

import shutil
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from datetime import datetime
from typing import Any, cast
from urllib.parse import urlencode

from becki_core.client.batching import in_requests
from becki_core.client.connection import PAST_SEALS, Connection
from becki_core.client.meeting_folders import delete_folders_of, unsent_folders
from becki_core.client.offline.outbox import catch_up, deliver, drain
from becki_core.client.rules import keep_rules, known_rules, refresh_rules, rules_from, with_rule
from becki_core.client.tools import call_tool, peek
from becki_core.model.activity import Activity
from becki_core.model.kinds import SourceKind
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rules import Rules
from becki_core.model.sources import Source
from becki_core.model.text import clean_text

Json = dict[str, Any]


class Api:
    def __init__(self, connection: Connection, vault: str | None = None) -> None:
        """Routes are called in `vault`, if the user has named one. A tool takes its own."""
        self.connection, self.vault = connection, vault
        self.home = connection.settings.home

    def tool(self, name: str, /, **arguments: object) -> Json:
        """Arguments that are None are left out."""
        return call_tool(self.connection, name, arguments)

    def status(self) -> Json:
        return dict(self.connection.send("GET", "/api/v1/status").body)

    def activity(self) -> Activity:
        return cast(Activity, self.connection.send("GET", "/api/v1/activity").body)

    def peek(self, **arguments: object) -> Json:
        """As `becki_context`, but no row counts as recalled."""
        return peek(self.connection, arguments)

    def browse(self, **arguments: object) -> Json:
        return self._post("entries/list", **arguments)

    def count_entries(self, **arguments: object) -> int:
        return int(self._post("entries/count", **arguments)["total"])

    def list_projects(self) -> list[str]:
        return list(self._post("projects/list")["projects"])

    def projects_by_vault(self) -> dict[str, list[str]]:
        """Without the personal one."""
        return dict(self._post("projects/list").get("vaults", {}))

    def write_answer(self, query: str, row_ids: list[str]) -> Json:
        """Empty unless the server has an LLM."""
        return self._post("answer", query=query, row_ids=row_ids)

    def describe_user(self, names: list[str], emails: list[str]) -> Json:
        return self._post("profile", names=names, emails=emails)

    @property
    def is_guest(self) -> bool:
        return bool((login := self.connection.login) and login.is_guest)

    def register_project(self, identity: ProjectIdentity, folder: str | None = None) -> str:
        """`folder` is as `routing_folder` gives it."""
        return str(self._capture("projects", **identity._asdict(), folder=folder)["project"])

    def place_project(self, identity: ProjectIdentity, folder: str | None) -> Json:
        """For one of the home's folders, which a guest's limited token must not draw to its vault.

        The reply has the `vault` that its memory goes to, unless that is the personal one.
        """
        only = self.is_guest or None
        return self._capture("projects", **identity._asdict(), folder=folder, routed_only=only)

    def find_project(self, name: str) -> str:
        """Its present name. Raises if there is none."""
        return str(self._post("projects", name=name, create=False)["project"])

    def restore(self, step: str, /, **arguments: object) -> Json:
        return self._post(f"restore/{step}", **arguments)

    def begin_review(self) -> None:
        self._post("review/scan")

    def link_to_graph(self) -> str:
        return str(self._post("graph/link")["url"])

    def ask_for_graph(self, vault: str | None = None) -> None:
        """Asking for any of it sets its job going."""
        self._post("graph", limit=1, vault=vault)

    def blame(self, commits: list[str], path: str) -> Json:
        return self._post("blame", commits=commits, paths=[path])

    def unknown_refs(
        self, project: str, kind: SourceKind, refs: list[str], merged: bool = False
    ) -> list[str]:
        body = self._placed({"project": project, "kind": kind, "refs": refs, "merged": merged})
        return list(
            self.connection.send("POST", "/api/v1/sources/unknown", body, extra=PAST_SEALS).body[
                "refs"
            ]
        )

    def may_send(self, kind: SourceKind, project: str) -> bool:
        """A hosted server gets no kind that the user has not allowed."""
        login = self.connection.login
        if login is None or kind not in login.withheld:
            return True
        return kind == SourceKind.CODE and project in self.known_rules().code

    def store_sources(
        self, project: str, screened: Iterable[Source], *, may_queue: bool = False
    ) -> int:
        """Returns how many were new. Queue only what could not be read again from the start."""
        allowed = {kind for kind in SourceKind if self.may_send(kind, project)}
        stored = 0
        for request in in_requests(source for source in screened if source.kind in allowed):
            sources = [asdict(source, dict_factory=_without_empty) for source in request]
            reply = self._write("sources", {"project": project, "sources": sources}, may_queue)
            stored += reply["stored"] if reply else 0
            if reply and reply.get("ignored"):
                self.refresh_rules()
        return stored

    def list_files(self, project: str, kind: SourceKind) -> Json:
        return self._capture("files/list", project=project, kind=kind)

    def move_head(self, project: str, kind: SourceKind, commit: str, at: datetime) -> None:
        self._capture("files/head", project=project, kind=kind, commit=commit, committed_at=str(at))

    def remove_files(
        self, project: str, kind: SourceKind, digests: dict[str, str], folder: str | None = None
    ) -> None:
        body = {"project": project, "kind": kind, "folder": folder, "files": digests}
        self._write("files/remove", body, may_queue=folder is not None)

    def purge(self, project: str, *, confirmed: bool, only: str | None = None) -> Json:
        """What the project held."""
        meetings = self._meeting_sources(project) if confirmed and not only else set()
        first = reply = self._post(
            "projects/purge", project=project, confirmed=confirmed, only=only
        )
        while reply["more"]:
            reply = self._post("projects/purge", project=project, confirmed=True, only=only)
        self.refresh_rules()
        delete_folders_of(self.home, meetings)
        contents = first["contents"]
        for folder in [] if only else unsent_folders(self.home, first["project"]):
            contents[SourceKind.MEETING.value] = contents.get(SourceKind.MEETING, 0) + 1
            if confirmed:
                shutil.rmtree(folder, ignore_errors=True)
        return {"project": first["project"], "contents": contents}

    def meetings(self, action: str, /, **arguments: object) -> Json:
        return self._post(f"meetings/{action}", **arguments)

    def find_meeting(self, meeting_id: str) -> Json | None:
        """Its summary, if the vault has it."""
        listed = self._capture("meetings/list", id_prefix=meeting_id)["meetings"]
        return next((own for own in listed if own["meeting_id"] == meeting_id), None)

    def list_tokens(self) -> list[Json]:
        return list(self.connection.send("GET", "/api/v1/tokens").body["tokens"])

    def create_token(self, name: str, scopes: list[str], vaults: list[str] | None = None) -> str:
        return str(self._post("tokens/create", name=name, scopes=scopes, vaults=vaults)["token"])

    def revoke_token(self, token_id: str) -> None:
        self._post("tokens/revoke", id=token_id)

    def list_vaults(self) -> list[Json]:
        return list(self.connection.send("GET", "/api/v1/vaults").body["vaults"])

    def vaults(self, action: str, /, **arguments: object) -> Json:
        return self._post(f"vaults/{action}", **arguments)

    def join_vault(self, link: str, name: str | None) -> Json:
        """The link is a secret, which the screen would refuse."""
        body = self.connection.prepare({"name": name or ""}) | {"link": clean_text(link)}
        return dict(self.connection.send("POST", "/api/v1/vaults/join", body).body)

    def routes(self, action: str, /, **arguments: object) -> Json:
        return self._post(f"routes/{action}", **arguments)

    def rules_of(self, vault: str) -> Rules:
        """Those of another vault than the personal one, of which this machine keeps no copy."""
        query = urlencode(self.connection.prepare({"vault": vault}))
        return rules_from(self.connection.send("GET", f"/api/v1/rules?{query}").body)

    def set_rule_of(self, vault: str, kind: str, value: str, *, on: bool) -> Rules:
        field = "project" if kind == "project" else "value"
        return rules_from(self._post("rules/set", vault=vault, kind=kind, on=on, **{field: value}))

    def known_rules(self) -> Rules:
        return known_rules(self.home)

    def refresh_rules(self) -> Rules:
        """Not while a change to them may still be queued."""
        is_current = catch_up(self.connection)
        return refresh_rules(self.connection, self.home) if is_current else self.known_rules()

    def set_rule(self, kind: str, value: str = "", project: str = "", *, on: bool) -> Rules:
        """It holds on this machine at once, even if the server learns of it later."""
        body = self.connection.prepare({"kind": kind, "value": value, "project": project, "on": on})
        expected = with_rule(self.known_rules(), kind, value, project, on=on)
        reply = deliver(self.connection, "rules/set", body)
        return keep_rules(self.home, rules_from(reply) if reply else expected)

    def _meeting_sources(self, project: str) -> set[str]:
        page = self.meetings("list", project=project)
        found = page["meetings"]
        while cursor := page.get("next_cursor"):
            page = self.meetings("list", project=project, cursor=cursor)
            found += page["meetings"]
        return {own["source_id"] for own in found}

    def _write(self, route: str, body: Json, may_queue: bool) -> Json | None:
        body = self._placed(body)
        if may_queue:
            return deliver(self.connection, route, body)
        # What was queued before it may be an earlier version of the same thing.
        drain(self.connection)
        return dict(self.connection.send("POST", f"/api/v1/{route}", body, extra=PAST_SEALS).body)

    def _capture(self, route: str, /, **arguments: object) -> Json:
        """For Becki's own reading of folders and meetings, which no seal is to hold up."""
        return self._post(route, PAST_SEALS, **arguments)

    def _post(
        self, route: str, extra: Mapping[str, str] | None = None, /, **arguments: object
    ) -> Json:
        given = self.connection.prepare({k: v for k, v in arguments.items() if v is not None})
        return dict(
            self.connection.send("POST", f"/api/v1/{route}", self._placed(given), extra=extra).body
        )

    def _placed(self, body: Json) -> Json:
        return self.connection.prepare({"vault": self.vault}) | body if self.vault else body


def _without_empty(fields: list[tuple[str, Any]]) -> Json:
    return {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in fields
        if value not in (None, []) or name == "passages"
    }
