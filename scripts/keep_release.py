"""Keeps a small sample of all that this release stores, which every later one must open.

Run it once, as a release is made.
"""

import os
import shutil
import time
from contextlib import closing
from datetime import date
from pathlib import Path

from becki_core.client.connection import Connection, destination_of
from becki_core.client.credentials import Login, save_login
from becki_core.client.offline import outbox_items
from becki_core.model.backups import daily_backups
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_core.model.version import VERSION
from becki_server.serving.backups import back_up_daily
from becki_server.serving.storage import open_database
from scripts.pin_release import RELEASES
from tests.rig.exports import DECIDED
from tests.rig.installation import Installation
from tests.rig.meetings import transcribed
from tests.rig.places import CACHE, reachable_folder
from tests.rig.skills import write_skill

PASSPHRASE = b"a sample and no secret"
QUEUED = "This was said while the server was away."
_CONFIG = 'theme = "light"\nkeep_audio_days = 30\nbackups_kept = 3\nspeech_language = "en"\n'
_RULES = """version: 1
rules:
  - id: one-http-client
    forbid_imports: [requests]
    except: [scripts/]
    why: We use httpx.
  - id: layers
    layers: [shop/web, shop/db]
    why: The database code runs without the web server.
"""
_MEETING = """WEBVTT

00:00:01.000 --> 00:00:05.000
<v Designer>I'll send the mock-ups by Friday.
"""
_OF_THE_HOME = ("config.toml", "state.db", "rules.json", "connected.json", "skills", "meetings")


def _use(becki: Installation) -> None:
    def remember(text: str, *options: str) -> str:
        return becki.json("remember", text, *options)["row_id"]

    shop = becki.repository("shop")
    shop.write(f"Move sessions\n\n{DECIDED}", {"db.py": "def connect():\n    return 1\n"})
    (notes := becki.user_home / "notes").mkdir()
    (notes / "Plans.md").write_text("# Plans\n\n- [ ] Call the bank #money\n", encoding="utf-8")
    becki.say("projects", "add", shop.path, notes)
    old, new = (remember(f"The timeout is {n} seconds.", "--kind", "decision") for n in (30, 60))
    becki.say("resolve", old, "--superseded-by", new, "--note", "Peers are slow.")
    task = remember("Send the prices, naïvely 快.", "--kind", "commitment", "--due", "2099-03-06")
    becki.say("update", task, "--content", "Send the final prices.", "--pin")
    remember("Write tersely.", "--kind", "preference")
    becki.say("forget", remember("A thought that is to be forgotten for good."))
    becki.say("page", "write", "Timeouts", "-", "--cite", new, stdin=b"A minute, for all calls.")
    becki.say("ignore", "add", "--pattern", "salary")
    (becki.user_home / "planning.vtt").write_text(_MEETING, encoding="utf-8")
    becki.say("import", "planning.vtt", "--date", "2026-03-02T10:15")
    becki.say("vaults", "create", "acme", "--sealed")
    becki.say("vaults", "route", "acme", "--match", "acme-*", "--yes")
    remember("Prices are in cents.", "--project", "acme-site", "--vault", "acme")
    becki.say("skills", "add", write_skill(becki.user_home / "deploy", "deploy"))
    becki.say("skills", "accept", "deploy", becki.json("skills", "show", "deploy")["digest"])
    (becki.user_home / ".codex").mkdir()
    becki.say("rules", "add")
    becki.say("review", "--scan")
    becki.say("status", "--wait")


def _leave_work_undone(settings: Settings) -> None:
    with closing(Connection(settings)) as connection:
        body = {"content": QUEUED}
        route, labels = "tools/becki_ingest", connection.labels()
        item = outbox_items.Item(destination_of(None), route, labels, time.time(), body)
    outbox_items.add(settings.home, item)
    folder = transcribed(settings.home, started_at="2026-03-03T09:00:00+00:00")
    for track in folder.tracks():
        folder.audio(track).unlink()


def keep(stored: Path) -> None:
    (stored / "home").mkdir(parents=True)
    (stored / "decisions.yaml").write_text(_RULES, encoding="utf-8")
    signed_in = Login("https://becki.example.com", ("code",), "sample")
    with reachable_folder() as folder, Installation(folder) as becki:
        becki.home.create()
        becki.home.config.write_text(_CONFIG, encoding="utf-8")
        _use(becki)
        for vault in ("personal", "acme"):
            becki.say("export", stored / f"export-{vault}.json", "--vault", vault)
        becki.say("backup", stored / "vaults.becki")
        becki.say("backup", stored / "encrypted.becki", "--passphrase-stdin", stdin=PASSPHRASE)
        becki.say("stop")
        settings = Settings(becki.home, {"cache": str(CACHE)})
        with open_database(settings) as database:
            back_up_daily(database, settings, date.min)
        shutil.copy(daily_backups(becki.home)[0], stored / "database.becki")
        _leave_work_undone(settings)
        for name in _OF_THE_HOME:
            copy = shutil.copytree if (becki.home.folder / name).is_dir() else shutil.copy
            copy(becki.home.folder / name, stored / "home" / name)
        save_login(other := Home(folder / "signed in"), signed_in)
        shutil.copy(other.login, stored)


if __name__ == "__main__":
    # The sample's token is to be in its file, and not in your keyring.
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
    keep(RELEASES / VERSION / "stored")
