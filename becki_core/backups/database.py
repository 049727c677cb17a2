"""Restoring a backup of the embedded database, which the server's program does while stopped."""

import json
import subprocess
import sys

from becki_core.client.api import Json
from becki_core.client.background import command_for, stop_all, wake_agent
from becki_core.client.credentials import current_login
from becki_core.model.backups import Backup
from becki_core.model.errors import BeckiError, ConflictError, UnavailableError
from becki_core.model.settings import Settings
from becki_core.model.unfinished import unfinished_note

# An agent's call may start the server again, between the stop and the restore.
_ATTEMPTS = 3


def require_embedded(settings: Settings) -> None:
    if settings.get("database_url") or current_login(settings):
        raise ConflictError(
            "This is a backup of a machine's own database, and Becki now uses another.",
            "Run `becki logout`, or unset BECKI_URL and BECKI_DATABASE_URL, and restore again.",
        )


def restore_database(settings: Settings, backup: Backup) -> Json:
    command = command_for(sys.executable, "becki_server", "restore-database")
    for _ in range(_ATTEMPTS):
        stop_all(settings.home)
        done = subprocess.run([*command, "--", backup.path], stdout=subprocess.PIPE, check=False)
        try:
            reply: Json = json.loads(done.stdout)
        except ValueError:
            raise UnavailableError("The restore was cut short.", "Run it again.") from None
        if not reply.get("is_running"):
            break
    if "error" in reply:
        raise BeckiError.from_json(reply["error"])
    unfinished_note(settings.home).unlink(missing_ok=True)
    wake_agent(settings)
    return reply
