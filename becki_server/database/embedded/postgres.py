"""Brings the embedded Postgres from any state to serving, or to stopped."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from becki_core.model.errors import UnavailableError
from becki_core.model.home import OUTSIDE, UNDERSTUDY
from becki_core.model.processes import postgres_process
from becki_server.database.embedded import data_folder
from becki_server.database.embedded.account import Account
from becki_server.database.embedded.cluster import Cluster
from becki_server.database.embedded.placement import PORT, Placement, make_folder
from becki_server.database.embedded.programs import Programs


class EmbeddedPostgres:
    """One installation's Postgres. It outlives this process, and any process may adopt it."""

    def __init__(
        self, folder: Path, cache: Path, report: Callable[[str], None] = lambda _: None
    ) -> None:
        self._folder = folder.resolve()
        self._cache = cache
        self._downloads = (cache / "postgres").resolve()
        self._report = report

    def start(self) -> str:
        """Return the database's URL, once it serves. Cheap when it already does.

        Raises UnavailableError, after which a later call may succeed.
        """
        if os.name != "posix":
            raise UnavailableError(
                "The embedded Postgres runs only on macOS and Linux.",
                "Set BECKI_DATABASE_URL to a Postgres that has pgvector.",
            )
        account = Account.for_postgres()
        with self._explaining_system_errors("started"):
            make_folder(self._folder, account)
            with self._lock():
                placement = Placement.choose(self._folder, account)
                cluster = Cluster(placement)
                cluster.trim_log()
                cluster.wait_while_starting()
                if not (cluster.is_serving() and cluster.has_its_programs()):
                    programs = self._prepare(placement)
                    self._report("Starting Postgres")
                    cluster.stop()
                    cluster.launch(programs)
        address = f"host={placement.socket.parent}&port={PORT}"
        return f"postgresql+psycopg://{data_folder.SUPERUSER}@/postgres?{address}"

    def keep_up(self) -> None:
        """As `start`, for a caller that asks all day: while all is well, it takes no lock."""
        with suppress(OSError):
            if placement := Placement.find(self._folder, Account.for_postgres()):
                cluster = Cluster(placement)
                if cluster.is_serving() and cluster.has_its_programs():
                    cluster.trim_log()
                    return
        self.start()

    def stop(self) -> None:
        """End open sessions, shut down cleanly and wait. Does nothing when not running."""
        with self._explaining_system_errors("stopped"):
            if not self._folder.is_dir():
                return
            with self._lock():
                if placement := Placement.find(self._folder, Account.for_postgres()):
                    Cluster(placement).stop()
                    placement.remove_socket_folder()

    def client(self, name: str) -> list[str]:
        """The command for one of Postgres's own programs, of the build that is running."""
        placement = Placement.find(self._folder, Account.for_postgres())
        if not (placement and (postmaster := postgres_process(self._folder))):
            raise UnavailableError("Postgres is not running.", "Try again.")
        program = Path(postmaster.cmdline()[0]).with_name(name)
        address = f"--host={placement.socket.parent}", f"--port={PORT}"
        return [str(program), *address, f"--username={data_folder.SUPERUSER}"]

    def has_data(self) -> bool:
        return (self._folder / "data").exists()

    @contextmanager
    def understudy(self) -> Iterator["EmbeddedPostgres"]:
        """A new, running Postgres beside this one. It is deleted afterwards."""
        other = EmbeddedPostgres(self._folder / UNDERSTUDY, self._cache, self._report)
        self.delete_understudy()
        try:
            other.start()
            yield other
        finally:
            self.delete_understudy()

    def delete_understudy(self) -> None:
        """A restore that is killed leaves it running, with a copy of all that the backup held."""
        folder = self._folder / UNDERSTUDY
        EmbeddedPostgres(folder, self._cache).stop()
        if placement := Placement.find(folder, Account.for_postgres()):
            shutil.rmtree(OUTSIDE / placement.id, ignore_errors=True)
        shutil.rmtree(folder, ignore_errors=True)

    def take_data_of(self, other: "EmbeddedPostgres") -> Path | None:
        """Stops both. Returns where this one's data, if it had any, has been put aside."""
        self.stop()
        other.stop()
        link, aside = self._folder / "data", None
        with self._explaining_system_errors("replaced"), self._lock():
            if not link.exists():
                link.unlink(missing_ok=True)
            placement = Placement.choose(self._folder, Account.for_postgres())
            # An operator's command may have started it again meanwhile.
            Cluster(placement).stop()
            arrived = placement.data.with_name(f"unfinished-{os.getpid()}")
            shutil.move((other._folder / "data").resolve(), arrived)
            if placement.data.exists():
                name = f"replaced-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
                aside = placement.data.rename(placement.data.with_name(name))
            arrived.rename(placement.data)
            placement.link_data()
        return aside

    def _prepare(self, placement: Placement) -> Programs:
        if placement.data.exists():
            data_folder.check_version(placement.data)
        programs = Programs.inside(placement.programs_folder(self._downloads))
        if not programs.are_installed():
            self._report("Downloading Postgres (about 40 MB, once)")
            programs.install(self._downloads)
        if not placement.data.exists():
            self._report("Creating the database")
            data_folder.create(placement.data, programs, placement.account)
        placement.link_data()
        return programs

    def _lock(self) -> FileLock:
        return FileLock(self._folder / "lock", mode=0o600)

    @contextmanager
    def _explaining_system_errors(self, action: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            place = f": {error.filename}" if error.filename else ""
            raise UnavailableError(
                f"Postgres could not be {action} ({error.strerror or error}{place}).",
                f"Check that {self._folder} and {self._downloads} can be written to and have"
                " free space, or set BECKI_HOME and BECKI_CACHE to folders that do.",
            ) from error
