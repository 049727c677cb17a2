"""Taking Becki out of everything that she has been put into, a part at a time."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from becki_core.agent.folders import all_roots
from becki_core.agent.guarded import guarded_checkouts
from becki_core.agent.service import supervisor_of, uninstall_service
from becki_core.client.background import running_pids, stop_all
from becki_core.client.credentials import current_login
from becki_core.client.offline.outbox import outbox_status
from becki_core.client.rules import known_rules
from becki_core.connect.catalogue import Json
from becki_core.connect.clients import uninstall_clients
from becki_core.connect.commit_hook import uninstall_hook
from becki_core.connect.editing.files import refusal
from becki_core.connect.editing.journal import Journal
from becki_core.connect.machine import Machine
from becki_core.connect.rules import remove_rules
from becki_core.connect.skills import uninstall_skills
from becki_core.model.errors import BeckiError, UnavailableError
from becki_core.model.installation import THIS
from becki_core.uninstall.purging import own_paths, purge_home


class Removal:
    """One run, or the preview of one. A part that fails is noted, and the rest go on."""

    def __init__(self, machine: Machine, *, purge: bool, dry_run: bool) -> None:
        self._machine, self._home = machine, machine.home
        self._purge, self._dry_run = purge, dry_run
        self._vault = self._home.database.resolve()
        self._removed: list[Json] = []
        self._kept: list[Json] = []
        self._problems: list[Json] = []

    def run(self) -> Json:
        with suppress(BeckiError):
            if login := current_login(self._machine.settings):
                self._keep("hosted_vault", login.url)
        parts: dict[str, Callable[[], None]] = {
            # First, or it would start the agent again.
            "service": self._service,
            "clients": self._clients,
            "rules": self._rules,
            "skills": self._skills,
            "guard": self._guard,
            "processes": self._processes,
        }
        for name, remove in (parts | {"home": self._own_files} if self._purge else parts).items():
            with self._attempt(name):
                remove()
        return {
            "done": not (self._dry_run and self._removed),
            "removed": self._removed,
            "problems": self._problems,
            "kept": [*self._what_stays(), *self._kept],
            "remove_program": _removal_command(),
        }

    def _service(self) -> None:
        try:
            supervisor = supervisor_of(self._home)
        except UnavailableError:  # This platform has none.
            return
        if supervisor.file.exists():
            if not self._dry_run:
                uninstall_service(supervisor)
            self._note("service", supervisor.file)

    def _clients(self) -> None:
        found = uninstall_clients(self._machine, dry_run=True)
        # Only where there is work, as that makes a home for its backups.
        for client in found and uninstall_clients(self._machine, dry_run=self._dry_run):
            for file in dict.fromkeys(change["file"] for change in client["changes"]):
                self._note("clients", file, client["title"])
            self._note_problem("clients", client)

    def _rules(self) -> None:
        for named in (None, *sorted(Journal(self._home).rules_files)):
            found = remove_rules(self._machine, file=named, dry_run=True)["files"]
            for file in (
                found and remove_rules(self._machine, file=named, dry_run=self._dry_run)["files"]
            ):
                if file["changed"]:
                    self._note("rules", file["file"])
                self._note_problem("rules", file)

    def _skills(self) -> None:
        found = uninstall_skills(self._machine, dry_run=True)["folders"]
        if not self._dry_run and any(folder["changed"] for folder in found):
            found = uninstall_skills(self._machine)["folders"]
        for folder in found:
            if folder["changed"]:
                self._note("skills", folder["folder"], ", ".join(folder["changed"]))
            for name in folder["kept"]:
                self._keep("edited_skill", Path(folder["folder"], name))
            self._note_problem("skills", folder)

    def _guard(self) -> None:
        for checkout in guarded_checkouts(self._home):
            with self._attempt("guard"):
                if not self._dry_run:
                    uninstall_hook(checkout, also_shared=True)
                self._note("guard", checkout.top)

    def _processes(self) -> None:
        is_recording = self._home.recorder.is_running()
        if (running_pids if self._dry_run else stop_all)(self._home):
            self._note("processes", self._home.folder, "a recording among them" * is_recording)

    def _own_files(self) -> None:
        if not own_paths(self._home):
            return
        # Each refuses a newer release's file, and the rest of such a home is not known either.
        for read in (Journal, known_rules, all_roots):
            with suppress(UnavailableError):
                read(self._home)
        unsent = 0
        with suppress(BeckiError):
            unsent = sum(outbox_status(self._home).values())
        if not self._dry_run:
            # Without it, the next run would not find all that this one had to leave.
            purge_home(self._home, keep=[Journal(self._home).file] if self._problems else [])
        detail = "the local vault, its backups, recordings, settings and sign-in"
        lost = f"; and writes that no server has yet: {unsent:,}" if unsent else ""
        self._note("home", self._home.folder, detail + lost)

    def _what_stays(self) -> Iterator[Json]:
        home, settings = self._home, self._machine.settings
        places = {"cache": settings.cache}
        if not (self._dry_run and any(own["part"] == "home" for own in self._removed)):
            places = {"vault": self._vault, "backups": home.backups, "home": home.folder} | places
        return ({"what": what, "path": str(own)} for what, own in places.items() if own.exists())

    def _note(self, part: str, path: Path | str, detail: str = "") -> None:
        about = {"detail": detail} if detail else {}
        self._removed.append({"part": part, "path": str(path), **about})

    def _keep(self, what: str, path: Path | str) -> None:
        self._kept.append({"what": what, "path": str(path)})

    def _note_problem(self, part: str, result: Json) -> None:
        if "problem" in result:
            self._problems.append({"part": part, **result["problem"]})

    @contextmanager
    def _attempt(self, part: str) -> Iterator[None]:
        try:
            yield
        except (BeckiError, OSError) as error:
            if isinstance(error, OSError):
                error = refusal(Path(error.filename or self._home.folder), error)
            self._note_problem(part, {"problem": error.to_json()})


def _removal_command() -> str:
    prefix = Path(sys.prefix)
    if (prefix / "uv-receipt.toml").exists():
        return "uv tool uninstall becki"
    if (prefix / "pipx_metadata.json").exists():
        return "pipx uninstall becki"
    python = shlex.quote(sys.executable)
    with suppress(OSError, ValueError):
        if Path(THIS.record).with_name("INSTALLER").read_bytes().strip() == b"uv":
            return f"uv pip uninstall --python {python} becki"
    return f"{python} -m pip uninstall becki"
