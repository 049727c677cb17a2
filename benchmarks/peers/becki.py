"""Becki as an agent meets it: through `becki-mcp`, on default settings."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import psutil

from becki_core.model.kinds import Kind
from becki_core.model.projects import ProjectIdentity
from becki_core.model.version import VERSION
from becki_server.accounts.tokens import authenticate
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.database.transactions import Database, connect
from becki_server.vault.entries import Author, Entry, index_meaning, store_stated
from becki_server.vault.indexes import Embedded, parts_of
from becki_server.vault.ledger import writing
from becki_server.vault.projects import ensure_project
from benchmarks.peers.locomo import Turn
from benchmarks.peers.product import RESULTS, Model
from benchmarks.peers.stdio import McpServer
from tests.rig.installation import Installation
from tests.rig.places import CACHE
from tests.rig.server import run_sql

_PROJECT = "talk"
_ENTRIES_AT_ONCE = 100


class Becki:
    def __init__(self, folder: Path, model: Model) -> None:
        self._model = model
        self._becki = becki = Installation(folder)
        becki.env = {name: own for name, own in becki.env.items() if not name.startswith("BECKI_")}
        becki.env |= {"BECKI_HOME": str(becki.home.folder), "BECKI_CACHE": str(CACHE)}
        self._proxy = McpServer([becki.scripts / "becki-mcp"], becki.env, becki.user_home)

    def load_turns(self, turns: Sequence[Turn]) -> None:
        path = self._becki.folder / "turns.jsonl"
        path.write_text("".join(json.dumps(own._asdict()) + "\n" for own in turns), "utf-8")
        self._becki.json("import", path, "--project", _PROJECT)

    def load_entries(self, entries: Sequence[str]) -> None:
        self._model.embedder.embed_passages(entries)
        self._model.embedder.gists(entries)
        # With the server running, its jobs would start on the entries as they came.
        self._becki.json("start")
        self._becki.json("stop")
        url = EmbeddedPostgres(self._becki.home.postgres, CACHE).start()
        engine = connect(url)
        database = Database(engine)
        with database.service() as connection:
            caller = authenticate(connection, self._becki.home.token.read_text("utf-8").strip())
        author = Author(caller.user.id, caller.user.login, "benchmark")
        for first in range(0, len(entries), _ENTRIES_AT_ONCE):
            with writing(database, caller.memberships[0].vault) as write:
                project = ensure_project(write, ProjectIdentity(_PROJECT)).id
                for text in entries[first : first + _ENTRIES_AT_ONCE]:
                    entry = Entry(Kind.FACT, text, datetime.now(UTC))
                    row, _ = store_stated(write, entry, project, author)
                    index_meaning(write, row, self._embedded(text))
        engine.dispose()
        # As in a vault that grew over months: reviewed each night, and vacuumed.
        run_sql(url, "update becki.ledgers set reviewed = last_change")
        run_sql(url, "vacuum analyze")
        self._becki.json("status", "--wait")

    def _embedded(self, text: str) -> Embedded:
        embedder, parts = self._model.embedder, parts_of(text)
        texts = list(parts.values())
        vectors, gists = embedder.embed_passages(texts), embedder.gists(texts)
        return Embedded(embedder.name, list(parts), vectors, gists)

    def search(self, question: str) -> tuple[list[str | None], float]:
        # The peers' replies have no budget, so this one's must not cut the ten short.
        reply, seconds = self._proxy.call(
            "becki_context", query=question, project=_PROJECT, limit=RESULTS, max_tokens=8000
        )
        return [row.get("source", {}).get("ref") for row in reply["results"]], seconds

    def write(self, text: str) -> float:
        reply, seconds = self._proxy.call("becki_ingest", content=text, project=_PROJECT)
        assert reply["status"] == "stored", reply
        return seconds

    def facts(self) -> dict[str, object]:
        return {"version": VERSION, "tool_list_characters": self._proxy.tool_list_characters()}

    def processes(self) -> list[psutil.Process]:
        found = {self._proxy.process}
        for pid in self._becki.json("status")["pids"]:
            with suppress(psutil.NoSuchProcess):
                found |= {own := psutil.Process(pid), *own.children(recursive=True)}
        return list(found)

    def close(self) -> None:
        self._proxy.close()
        self._becki.run("stop")
