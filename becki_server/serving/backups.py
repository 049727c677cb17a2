"""Backups of the embedded database: each day and before a migration; and restoring one."""

import hashlib
import shlex
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import chain
from pathlib import Path

import structlog

from becki_core.model import backups
from becki_core.model.backups import DAILY, SUFFIX, Backup, Holds, automatic_folder, open_backup
from becki_core.model.errors import BeckiError, UnavailableError
from becki_core.model.home import Home, write_private
from becki_core.model.settings import Settings
from becki_core.model.unfinished import unfinished_note
from becki_core.model.whole_files import DRAFT_PREFIX
from becki_server.accounts.users import all_vaults
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.database.embedded.dumps import is_whole_dump, load_dump, write_dump
from becki_server.database.migrate import migrate
from becki_server.database.schema import SCHEMA
from becki_server.database.transactions import Database, connect
from becki_server.serving.rounds import repeat
from becki_server.vault.indexes import digest_unembedded
from becki_server.vault.ledger import latest_cursor, writing
from becki_server.vault.rules import load_rules
from becki_server.vault.skills import latest_versions

_PART = "database.sql"
# Most of the bytes, and the server makes them again by itself. No other table may refer to these.
WITHOUT_ROWS = ("*vectors", "graph_*")
# So that no copy of a vault trusts its cursor.
_NEW_EPOCHS = f"\nupdate {SCHEMA}.ledgers set epoch = left(gen_random_uuid()::text, 8);\n".encode()
_FIRST_SECONDS, _ROUND_SECONDS = 120, 1_800
_DAY_SECONDS = 86_400
_KEPT_DAYS = {f"before-*{SUFFIX}": 30, f"{DRAFT_PREFIX}*": 1}
# What a daily backup leaves free, so that it is never what fills the disk.
_SPARE_BYTES = 500 * 1024**2

log = structlog.get_logger()


async def keep_backed_up(database: Database, settings: Settings) -> None:
    """Until cancelled. A failure is noted for the doctor, and tried again."""
    note = backups.problem_note(settings.home)

    def back_up() -> None:
        try:
            back_up_daily(database, settings, date.today())  # noqa: DTZ011
        except Exception as error:
            with suppress(OSError):
                cause = error.cause if isinstance(error, BeckiError) else type(error).__name__
                write_private(note, cause)
            raise
        note.unlink(missing_ok=True)

    await repeat("backup", back_up, first=_FIRST_SECONDS, every=_ROUND_SECONDS)


def back_up_daily(database: Database, settings: Settings, day: date) -> None:
    """Only if a vault has changed, so that idle days push no older backup out."""
    home, kept = settings.home, backups.number_kept(settings)
    _delete_expired(home.backups)
    today, earlier = home.backups / f"{DAILY}{day}{SUFFIX}", backups.daily_backups(home)
    if not kept or today in earlier:
        return
    state = _state_of(database)
    if state is None or (earlier and state == _state_in(earlier[0])):
        return
    size = earlier[0].stat().st_size if earlier else 0
    if shutil.disk_usage(automatic_folder(home)).free < size + _SPARE_BYTES:
        raise UnavailableError("The disk is too full for a backup.", "Free some space.")
    _back_up(settings, today, state)
    # By name, but never today's: the clock may have been wrong.
    for old in earlier[kept - 1 :]:
        old.unlink()
    log.info("backup.made")


def back_up_before_upgrade(settings: Settings, report: Callable[[str], None], schema: str) -> None:
    if backups.number_kept(settings):
        report("Backing up the database before its upgrade")
        try:
            name = f"before-upgrade-from-{schema}{SUFFIX}"
            _back_up(settings, automatic_folder(settings.home) / name)
        except (BeckiError, OSError) as error:
            cause = error.cause if isinstance(error, BeckiError) else f"{error.strerror or error}."
            raise UnavailableError(
                f"The database was not upgraded, as it could not be backed up first. {cause}",
                "Free some space and try again, or go without a backup: BECKI_BACKUPS_KEPT=0.",
            ) from None


def require_not_lost(home: Home) -> None:
    """An empty database in its place would look healthy, wipe the mirror and push backups out."""
    if not backups.is_database_lost(home) or unfinished_note(home).exists():
        return
    daily = backups.daily_backups(home)
    newest = shlex.quote(str(daily[0])) if daily else "FILE"
    in_the_way = [home.backups] * bool(daily) + [home.had_database] * home.had_database.exists()
    raise UnavailableError(
        f"The database in {home.postgres} is gone.",
        f"Put it back, or run `becki restore {newest}`. To start with an empty memory, move"
        f" {' and '.join(map(str, in_the_way))} away.",
    )


def restore_database(settings: Settings, path: Path) -> Path | None:
    """The present database is replaced only by one that has loaded and migrated.

    The caller holds the server's lock. Returns where what was replaced is kept.
    """
    postgres = _postgres(settings)
    with open_backup(path) as backup, postgres.understudy() as restored:
        load_dump(restored, chain(backup.chunks(_PART), [_NEW_EPOCHS, b"analyze;\n"]))
        engine = connect(restored.start())
        try:
            migrate(engine)
            _queue_embedding(Database(engine))
        finally:
            engine.dispose()
        saved = _save_present(settings)
        aside = postgres.take_data_of(restored)
    if aside and saved:
        shutil.rmtree(aside)
    return saved or aside


def _queue_embedding(database: Database) -> None:
    """The server would come to it only after saying that it has no work left."""
    with database.service() as connection:
        vaults = all_vaults(connection)
    for vault in vaults:
        with writing(database, vault) as write:
            digest_unembedded(write)


def _save_present(settings: Settings) -> Path | None:
    """None if there is none, or it is too damaged."""
    if (postgres := _postgres(settings)).has_data():
        with suppress(BeckiError):
            postgres.start()
            _back_up(settings, saved := backups.before_restore(settings.home))
            return saved
    return None


def _back_up(settings: Settings, path: Path, state: str | None = None) -> None:
    def verify(backup: Backup) -> None:
        if not is_whole_dump(backup.chunks(_PART)):
            raise UnavailableError("The dump of the database was cut short.", "Try again.")

    with backups.writing_backup(path, Holds.DATABASE, verify) as draft, draft.add(_PART) as part:
        draft.manifest["state"] = state
        write_dump(_postgres(settings), part, (f"{SCHEMA}.{own}" for own in WITHOUT_ROWS))


def _postgres(settings: Settings) -> EmbeddedPostgres:
    return EmbeddedPostgres(settings.home.postgres, settings.cache)


def _state_of(database: Database) -> str | None:
    """It differs after any change to a vault. None while there is nothing to lose."""
    with database.service() as connection:
        vaults = sorted(all_vaults(connection))
    states, is_used = [], False
    for vault in vaults:
        with database.vault(vault) as transaction:
            # The change feed tells of neither skills nor rules.
            cursor, rules = latest_cursor(transaction), load_rules(transaction).stamp
            skills = [own.digest for own in latest_versions(transaction)]
        states += [cursor, rules, *skills]
        is_used = is_used or bool(skills) or not cursor.endswith(".0")
    return hashlib.sha256(" ".join(states).encode()).hexdigest() if is_used else None


def _state_in(path: Path) -> object:
    with suppress(BeckiError), open_backup(path) as backup:
        return backup.manifest.get("state")
    return None


def _delete_expired(folder: Path) -> None:
    for pattern, days in _KEPT_DAYS.items():
        for path in folder.glob(pattern):
            if time.time() - path.stat().st_mtime > days * _DAY_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
