"""A real git repository to commit to."""

import os
import subprocess
from itertools import count


class Repository:
    def __init__(self, path, *, create=True):
        self.path = path
        self._changes = count()
        if create:
            path.mkdir(parents=True)
            self.git("init", "-q", "-b", "main")
            self.git("config", "user.name", "Dev")
            self.git("config", "user.email", "dev@example.com")

    def git(self, *words, stdin=None, **environment):
        done = subprocess.run(
            ["git", "-C", self.path, *words],
            input=stdin,
            env=os.environ | environment,
            capture_output=True,
            check=True,
        )
        return done.stdout.decode(errors="replace").strip()

    def write(self, message, files):
        """Commit these files. One whose text is None is deleted."""
        for name, text in files.items():
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink() if text is None else path.write_text(text, encoding="utf-8")
        self.git("add", "-A")
        self.git("commit", "-q", "-m", message)
        return self.git("rev-parse", "HEAD")

    def commit(self, message, *, date=None, author=None, file="notes.txt"):
        path = self.path / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{self.path} {next(self._changes)}", encoding="utf-8")
        self.git("add", "-A")
        dates = {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date} if date else {}
        by = [f"--author={author}"] if author else []
        self.git(
            "commit", "-q", "--allow-empty-message", "-F-", *by, stdin=message.encode(), **dates
        )
        return self.git("rev-parse", "HEAD")

    def import_commits(self, messages, first_time=1_700_000_000):
        """Many at once, and each message's bytes exactly as given."""
        stream = b""
        for number, message in enumerate(messages):
            who = f"committer Dev <dev@example.com> {first_time + number * 60} +0000\n".encode()
            stream += b"commit refs/heads/main\n%sdata %d\n%s\n" % (who, len(message), message)
        self.git("fast-import", "--quiet", stdin=stream)

    def clone(self, path, *options):
        self.git("clone", "-q", *options, self.path.as_uri(), path)
        copy = Repository(path, create=False)
        copy.git("config", "user.name", "Dev")
        copy.git("config", "user.email", "dev@example.com")
        return copy
