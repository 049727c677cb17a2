"""Vaults to move, and the client's own way of moving them."""

import json
import tempfile
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from becki_core.client.api import Api
from becki_core.client.connection import Connection
from becki_core.client.transfer import send_export
from becki_core.model.settings import Settings
from becki_core.sources.exports import read_export
from tests.rig.server import commit, file
from tests.rig.skills import packed

DECIDED = "We decided to use Postgres instead of Redis, because it is one store fewer to run."
MOMENT = "2026-03-02T10:15:00Z"


@contextmanager
def api_of(person):
    with patch.dict("os.environ", BECKI_URL=person.server.url, BECKI_TOKEN=person.token):
        settings = Settings.load()
    with closing(Connection(settings)) as connection:
        yield Api(connection)


def export_of(person, **query):
    return person.get("export", **query)


def import_into(person, document, **options):
    with tempfile.TemporaryDirectory() as folder, api_of(person) as api:
        path = Path(folder, "vault.json")
        path.write_text(json.dumps(document))
        return send_export(api, read_export(path), **options)


def content(document):
    """All that must be the same after a move. The rows become the importer's."""
    copy = json.loads(json.dumps(document))
    del copy["exported_at"]
    for row in (*copy["passages"], *copy["entries"]):
        del row["origin"]["user"]
    return copy


def document(**sections):
    return {"format": "becki-export", "version": 1, **sections}


def entry(row_id, text, **fields):
    times = {"occurred_at": MOMENT, "stored_at": MOMENT}
    return {"id": row_id, "kind": "fact", "status": "current", "content": text, **times, **fields}


def proposal(older, newer, **fields):
    own = {"id": f"r_{older[2:]}{newer[2:]}", "older": older, "newer": newer, "likelihood": 900}
    said = {"type": "supersede", "status": "pending", "reason": "They differ."}
    return own | said | {"created_at": MOMENT} | fields


def deciding_commit():
    return commit(f"Move sessions\n\n{DECIDED}\n\nThe tests are updated.", paths=["db.py"])


def infer(person, source, project="shop"):
    """The id of the decision that is inferred from a deciding commit."""
    person.post("sources", project=project, sources=[source])
    person.settle()
    rows = person.listed(kinds="decision", project=project)
    (row,) = (row for row in rows if row.get("source", {}).get("ref") == source["ref"])
    return row["row_id"]


def fill(person):
    """Something in every section, and in every field."""
    agent = person.with_headers(Becki_Agent="claude-code")
    person.post("projects", name="shop", remote="example.com/acme/shop", root="3b18e5")
    chain = [agent.remember(f"The timeout is {n}0 seconds.", project="shop") for n in (1, 2, 3)]
    for old, new in pairwise(chain):
        person.call("resolve", row_id=old, superseded_by=new, note="Peers are slow.")
    task = agent.remember(
        "Send the mock-ups, naïvely 快.",
        "commitment",
        title="Mock-ups",
        why="They were promised.",
        owner="Ana",
        due="2031-03-06",
        paths=["b.py", "a.py"],
        tags=["ui", "design"],
        related_to=chain[:2],
        project="site",
    )
    person.call("update", row_id=task, content="Send the final mock-ups.", pinned=True)
    person.remember("Write tersely.", "preference", vault="personal")
    person.remember("Look at the logs.", "message", to="cursor")
    person.remember("Long gone.", "scratch", expires_at="2020-01-01")
    inferred = infer(person, deciding_commit())
    person.call("update", row_id=inferred, kind="insight")
    person.call("resolve", row_id=inferred, superseded_by=chain[2])
    person.send_commits("Half of the minutes.", kind="meeting", complete=False)
    person.server.sql(
        "insert into source_aliases select vault, project, kind, 'amended', id from sources"
        " where vault = :vault and kind = 'commit'",
        vault=person.vault,
    )
    section = {"text": "- [ ] Call #bank", "ref": "a.md#A", "title": "A", "speaker": "Ana"}
    lists = {"tags": ["bank"], "links": ["b"]}
    note = file("note", "a.md", section | lists, folder="notes", names=["a"], branch="draft")
    person.post("sources", project="shop", sources=[note])
    person.post("rules/set", kind="pattern", value="salary")
    person.post("rules/set", kind="mapping", value="notes/site", project="site")
    person.post("skills/add", files=packed("deploy"), source="example.com/acme/skills")
    decided = proposal(task, chain[2], type="resolve", status="rejected", decided_at=MOMENT)
    import_into(person, document(proposals=[decided]))
    said_again = "A thought that was forgotten and then stated again."
    person.call("forget", row_ids=person.remember(said_again))
    person.remember(said_again)
    import_into(person, document(entries=[entry("e_twin", "Write tersely.", kind="preference")]))
    person.settle()
    return {"chain": chain, "task": task, "inferred": inferred}
