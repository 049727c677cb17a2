"""Whether the embedded database is being backed up, and whether a restore was left unfinished."""

from contextlib import suppress

from becki_core.client.credentials import current_login
from becki_core.connect.machine import Machine
from becki_core.doctor.finding import Finding
from becki_core.model.backups import daily_backups, number_kept, open_backup, problem_note
from becki_core.model.errors import BeckiError
from becki_core.model.settings import Settings
from becki_core.model.unfinished import unfinished_restore

_NAME = "backups"


def check_backups(machine: Machine) -> list[Finding]:
    settings = machine.settings
    is_embedded = not (settings.get("database_url") or current_login(settings))
    if problem := unfinished_restore(settings.home):
        return [Finding.of(_NAME, problem)]
    return [_check_daily(settings)] if is_embedded else []


def _check_daily(settings: Settings) -> Finding:
    try:
        if not number_kept(settings):
            return Finding(_NAME, "skipped", "They are switched off.")
        with suppress(OSError):
            problem = problem_note(settings.home).read_text(encoding="utf-8", errors="replace")
            fix = "Becki tries again every half hour. `becki backup` can write to another disk."
            return Finding(_NAME, "warning", f"The daily backup failed: {problem}", fix)
        for newest in daily_backups(settings.home)[:1]:
            with open_backup(newest):
                return Finding(_NAME, "ok", f"The newest, {newest}, is whole.")
    except BeckiError as error:
        return Finding(_NAME, "warning", error.cause, error.next_step)
    return Finding(_NAME, "ok", "None yet. One is made on each day that the vault changes.")
