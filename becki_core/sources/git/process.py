"""Running git in one repository."""

import tempfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen
from typing import IO, Self

from becki_core.model.errors import InvalidInputError
from becki_core.sources.git.environment import SAFE_OPTIONS, git_environment
from becki_core.sources.repositories import git_complaint


class Git:
    """For one thread. Use it in a `with`, which ends the processes that it keeps for objects."""

    def __init__(self, folder: Path) -> None:
        if not (folder / ".git").exists():
            raise InvalidInputError(
                f"{folder} is gone.", "If it has moved, add it where it is now."
            )
        self._environment = git_environment()
        import git

        self.folder = folder
        # Not as its working folder: where that is missing, GitPython uses the process's own.
        self._git = git.Git()
        self._git.update_environment(**self._environment)
        self._git.set_persistent_git_options(C=str(folder), c=list(SAFE_OPTIONS))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._git.clear_cache()

    def run(self, *words: str, given: Iterable[str] = ()) -> bytes:
        """`given` are lines for its standard input, which has no limit as arguments have."""
        with self.stream(*words, given=given) as output:
            return output.read()

    def ask(self, *words: str) -> str | None:
        """Its answer, or None where it has none."""
        try:
            return self.run(*words).decode(errors="replace").strip()
        except InvalidInputError:
            return None

    def lines(self, *words: str, given: Iterable[str] = ()) -> Generator[str]:
        with self.stream(*words, given=given) as output:
            for line in output:
                yield line.decode(errors="replace").removesuffix("\n")

    @contextmanager
    def stream(self, *words: str, given: Iterable[str] | IO[bytes] = ()) -> Iterator[IO[bytes]]:
        """Read it to its end. `given` may be another stream."""
        with tempfile.TemporaryFile() as lines, tempfile.TemporaryFile() as errors:
            if not hasattr(given, "fileno"):
                lines.writelines(f"{line!s}\n".encode(errors="surrogateescape") for line in given)
                lines.seek(0)
            options = [word for option in SAFE_OPTIONS for word in ("-c", option)]
            with Popen(
                ["git", "-C", str(self.folder), *options, *words],
                stdin=given if hasattr(given, "fileno") else lines,  # type: ignore[arg-type]
                env=self._environment,
                stdout=PIPE,
                stderr=errors,
            ) as process:
                assert process.stdout
                try:
                    yield process.stdout
                except BaseException:
                    process.kill()
                    raise
            if process.returncode:
                errors.seek(0)
                raise self._unreadable(git_complaint(errors.read()))

    def size(self, name: str) -> int:
        with self._reading(name):
            return self._git.get_object_header(name)[2]

    def content(self, name: str) -> bytes:
        with self._reading(name):
            return self._git.get_object_data(name)[3]

    def is_ancestor(self, older: str, newer: str) -> bool:
        """Also of itself. False for a commit that this clone does not have."""
        return self.ask("merge-base", "--is-ancestor", "--end-of-options", older, newer) is not None

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, OSError):
            self._git.clear_cache()
            raise self._unreadable(f"it lacks the object {name[:10]}") from None

    def _unreadable(self, complaint: str) -> InvalidInputError:
        return InvalidInputError(
            f"git cannot read {self.folder}: {complaint}.",
            "Run `git fsck` there, and mend what it reports.",
        )
