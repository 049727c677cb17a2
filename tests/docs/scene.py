"""A user's machine, with all that the manual's examples take for granted."""

import io
import json
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import threading
import zipfile
from contextlib import ExitStack
from pathlib import Path

import httpx2

from becki_core.client.background import stop_all
from becki_core.client.connection import Connection
from becki_core.client.credentials import PRIVATE_KINDS, Login, save_login
from becki_core.model.home import Home
from becki_tui.main import main
from tests.rig import teams, transcripts
from tests.rig.exports import proposal
from tests.rig.meetings import meeting_source
from tests.rig.oauth import PASSWORD, signed_in
from tests.rig.repository import Repository
from tests.rig.skills import write_skill

_REMOTE = "git@git.example:acme/shop.git"
_SESSIONS = (
    "import time\n"
    + "\n" * 38
    + (
        "def delete_expired_sessions(database):\n"
        '    """Run each night."""\n'
        '    database.execute("delete from sessions where expires < %s", [time.time()])\n'
    )
)
# What the user types when a command that starts so asks. The others run without a terminal.
_ANSWERS = {
    "becki init": "y\ny\n",
    "becki login": "y\n",
    "becki meeting review": "keep\ndrop\nquit\n",
    "becki page edit": "\n",
    "becki uninstall": "y\n",
    "becki vaults route": "y\n",
}
# What an earlier command printed, for the user to copy.
_PRINTED = {"LINK": r"http://\S+", "DIGEST": r"becki skills accept \S+ (\w+)"}


class _Stream(io.TextIOWrapper):
    def __init__(self, text="", *, is_terminal=False):
        super().__init__(io.BytesIO(text.encode()), "utf-8", write_through=True)
        self.isatty = lambda: is_terminal


class Scene(ExitStack):
    """The user is in the repository `shop`, and is signed in to `server`."""

    def __init__(self, server, folder, monkeypatch):
        super().__init__()
        self._server, self._folder, self._patch = server, folder, monkeypatch
        self._values = {"https://becki.example.com": server.url}

        # So that no AI tool of this machine is found, and no line installs anything.
        programs = folder / "bin"
        programs.mkdir()
        for name in ("git", "cat", "openssl"):
            if found := shutil.which(name):
                (programs / name).symlink_to(found)
        (programs / "becki").symlink_to(Path(sysconfig.get_path("scripts"), "becki"))
        (programs / "editor").write_text('#!/bin/sh\necho "Retries wait a minute." >> "$1"\n')
        (programs / "editor").chmod(0o755)
        monkeypatch.setenv("PATH", str(programs))
        monkeypatch.setenv("VISUAL", "editor")
        monkeypatch.setattr("becki_tui.commands.login.open_in_browser", self._consent)
        monkeypatch.setattr("becki_core.client.graph_page.open_in_browser", lambda _: False)
        # A command leaves its connection to the end of its process.
        monkeypatch.setattr(Connection, "_release", lambda _, link: link.connection.close())

        self._shop = Repository(folder / "user/code/shop")
        self._shop.git("remote", "add", "origin", _REMOTE)
        message = "Keep sessions in Postgres\n\nWe chose it over Redis, to run one store fewer."
        self._shop.write(message, {"src/sessions.py": _SESSIONS})
        self._sit_down("user", self._shop)

    def _sit_down(self, name, repository):
        self._user = self._server.new_user(PASSWORD)
        self._patch.setenv("HOME", str(self._folder / name))
        self._patch.chdir(repository.path)
        (self._folder / name / ".codex").mkdir()
        home = Home.locate()
        # Each command does its own reading, so no agent need start. None may stop this process.
        self.callback(home.agent.claim().release)
        home.agent.publish({"pid": None})
        self.callback(stop_all, home)
        save_login(home, Login(self._server.url, tuple(PRIVATE_KINDS), self._user.token))

    def _consent(self, page, patience):
        def allow():
            back = signed_in(self._user).post(page, decision="allow").headers["location"]
            httpx2.get(back, trust_env=False)

        browser = threading.Thread(target=allow)
        browser.start()
        self.callback(browser.join)

    def add_notes(self):
        notes = Path.home() / "Notes"
        notes.mkdir()
        (notes / "Queue.md").write_text("# Queue\n\nJobs are queued in Postgres.\n")

    def add_meeting(self):
        self._user.post("sources", project="meetings", sources=[meeting_source()])

    def add_decision(self):
        decision = self._user.remember("Jobs are queued in Postgres.", project="shop")
        self._values["e_7k2m9x4q1f6za"] = decision
        Path("queue.md").write_text("Jobs are rows of the table `jobs`.\n")

    def add_proposal(self):
        rows = [self._user.remember(f"The timeout is {own} seconds.") for own in (30, 60)]
        record = proposal(*rows)
        self._user.post("import", version=1, section="proposals", records=[record])
        self._values["ID"] = record["id"]

    def add_conversations(self):
        with zipfile.ZipFile("chatgpt-export.zip", "w") as export:
            chat = transcripts.chatgpt("Queues", "Which queue shall we use?", "Postgres will do.")
            export.writestr("conversations.json", json.dumps([chat]))
        turn = transcripts.claude("u1", "Let us keep the invoices in Postgres.")
        transcripts.write(Path.home() / ".claude/projects/shop/A.jsonl", turn)
        transcripts.write(Path("standup.jsonl"), {"source": "standup", "text": "All is well."})

    def add_skills(self):
        teams.new_vault(self._user, "acme")
        write_skill(Path("deploy"), "deploy")
        published = Repository(self._folder / "skills")
        write_skill(published.path / "review", "review")
        published.commit("Add a skill")
        self._values["https://example.com/acme/skills.git"] = published.path.as_uri()

    def change_to_colleague(self):
        clone = self._shop.clone(self._folder / "colleague/shop")
        clone.git("remote", "set-url", "origin", _REMOTE)
        self._sit_down("colleague", clone)

    def run(self, line):
        """What it printed. Fails unless it exits with 0."""
        line = self._filled(line)
        assert "https://" not in line, f"{line} would leave this machine."
        words = shlex.split(line, comments=True)
        if words[:1] == ["becki"] and not {">", "<", "|", "&&"} & set(words):
            status, printed = self._run_here(words)
        else:
            done = subprocess.run(["/bin/sh", "-ec", line], capture_output=True, text=True)
            status, printed = done.returncode, done.stdout + done.stderr
        assert not status, f"{line}\n{printed}"
        for name, pattern in _PRINTED.items():
            if found := re.search(pattern, printed):
                self._values[name] = found[found.lastindex or 0]
        return printed

    def _filled(self, line):
        for name, value in self._values.items():
            line = re.sub(rf"\b{re.escape(name)}\b", value, line)
        return line

    def _run_here(self, words):
        """In this process, as starting another takes a second."""
        line = " ".join(words)
        answers = next((own for start, own in _ANSWERS.items() if line.startswith(start)), "")
        words = [str(Path(own).expanduser()) if own[0] == "~" else own for own in words]
        is_piped = line.endswith("--token -")
        is_terminal = bool(answers) and not is_piped
        typed = _Stream(self._user.token if is_piped else answers, is_terminal=is_terminal)
        screen = _Stream(is_terminal=is_terminal)
        status = 0
        with self._patch.context() as patch, typed, screen:
            streams = {"stdin": typed, "stdout": screen, "stderr": screen}
            for name, value in {"argv": words, **streams}.items():
                patch.setattr(sys, name, value)
            try:
                main()
            except SystemExit as end:
                status = end.code
            return status, screen.buffer.getvalue().decode()
