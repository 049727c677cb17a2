"""Backing up a large vault and restoring it over itself, through the commands.

Usage: python -m benchmarks.backups [--size 100000]

A restore is timed until its rows are found by their words. Embedding them again is not waited for.
"""

import argparse
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path

from becki_core.model.backups import daily_backups
from becki_core.model.settings import Settings
from becki_server.accounts.tokens import authenticate
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.language.models import Models
from becki_server.serving.backups import back_up_daily
from benchmarks.search_scale import fill, read_sentences
from tests.rig.installation import Installation
from tests.rig.own_postgres import log_only_warnings
from tests.rig.places import CACHE, reachable_folder
from tests.rig.server import Person, Server

ENTRIES = "select count(*), md5(string_agg(public_id || content, '' order by public_id)) from rows"
# Made up by chance. In a real vault only one of them can be current.
TWINS = """update rows set status = 'expired' where id in (select id from rows except
    select min(id) from rows group by project, regexp_replace(lower(content), '\\W', '', 'g'))"""


def timed(becki: Installation, step: str, *words: str | Path) -> None:
    began = time.perf_counter()
    # Not `becki.say`, which gives up sooner.
    command = [becki.scripts / "becki", *words]
    subprocess.run(command, env=becki.env, check=True, stdout=subprocess.DEVNULL)
    print(f"{step}: {time.perf_counter() - began:.0f} s", flush=True)


def beside(becki: Installation, models: Models) -> Server:
    """A second server on the installation's database."""
    return Server(EmbeddedPostgres(becki.home.postgres, CACHE).start(), models, worker=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000)
    size = parser.parse_args().size
    log_only_warnings()
    models = Models(CACHE)
    models.start()
    assert models.wait(), models.problem
    with reachable_folder() as folder, Installation(folder) as becki:
        becki.env["BECKI_BACKUPS_KEPT"] = "0"
        becki.say("start")
        with beside(becki, models) as server:
            with server.database.service() as connection:
                owner = authenticate(connection, becki.home.token.read_text().strip()).user
            person = Person(server, owner)
            fill(person, read_sentences(person), size)
            server.sql(TWINS)
            before, began = server.sql(ENTRIES), time.perf_counter()
            settings = Settings(becki.home, {"cache": str(CACHE)})
            back_up_daily(server.database, settings, datetime.now(UTC).date())
            print(f"The daily backup: {time.perf_counter() - began:.0f} s", flush=True)
        timed(becki, "becki backup", "backup", own := folder / "own.becki")
        for name, path in (("own", own), ("daily", daily_backups(becki.home)[0])):
            step = f"Restoring the {name} one, of {path.stat().st_size / 1e6:.0f} MB"
            timed(becki, step, "restore", path, "--yes", "--background")
            with beside(becki, models) as server:
                assert server.sql(ENTRIES) == before


if __name__ == "__main__":
    main()
