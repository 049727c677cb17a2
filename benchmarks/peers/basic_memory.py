"""basic-memory through its MCP server, with a note for each turn and its default, hybrid search."""

import subprocess
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

import psutil

from benchmarks.peers.endpoint import PASSAGE, QUERY
from benchmarks.peers.environments import python_with, variables
from benchmarks.peers.locomo import Turn
from benchmarks.peers.product import RESULTS, Model
from benchmarks.peers.stdio import McpServer

_VERSION = "0.24.1"


class BasicMemory:
    def __init__(self, folder: Path, model: Model) -> None:
        python = python_with("basic-memory", [f"basic-memory=={_VERSION}"])
        self._program, self._folder = python.with_name("basic-memory"), folder
        self._notes = folder / "notes"
        self._notes.mkdir()
        self._refs: dict[str, str | None] = {}
        self._numbers = count()
        embedding = {
            "PROVIDER": "openai",
            "MODEL": model.embedder.name,
            "API_BASE": model.url,
            "API_KEY": "none",
            "DIMENSIONS": str(model.dimensions),
            "QUERY_PREFIX": QUERY,
            "DOCUMENT_PREFIX": PASSAGE,
        }
        self._env = variables(folder) | {
            "BASIC_MEMORY_HOME": str(self._notes),
            "BASIC_MEMORY_NO_PROMOS": "1",
            "BASIC_MEMORY_AUTO_UPDATE": "false",
            "BASIC_MEMORY_SEMANTIC_SEARCH_ENABLED": "true",
            "FASTMCP_CHECK_FOR_UPDATES": "off",
            **{f"BASIC_MEMORY_SEMANTIC_EMBEDDING_{name}": own for name, own in embedding.items()},
        }

    @cached_property
    def _server(self) -> McpServer:
        return McpServer([self._program, "mcp"], self._env, self._folder)

    def load_turns(self, turns: Sequence[Turn]) -> None:
        self._load([(turn.in_full, turn.ref) for turn in turns])

    def load_entries(self, entries: Sequence[str]) -> None:
        self._load([(text, None) for text in entries])

    def _load(self, notes: Sequence[tuple[str, str | None]]) -> None:
        for text, ref in notes:
            title = self._new_title()
            self._refs[title] = ref
            front = f"---\ntitle: {title}\ntype: note\npermalink: {title}\n---\n"
            (self._notes / f"{title}.md").write_text(f"{front}\n{text}\n", encoding="utf-8")
        command = [self._program, "reindex"]
        done = subprocess.run(command, env=self._env, cwd=self._folder, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")

    def _new_title(self) -> str:
        """It is searched and embedded with the note, so it says as little as it can."""
        return f"n{next(self._numbers)}"

    def search(self, question: str) -> tuple[list[str | None], float]:
        reply, seconds = self._server.call(
            "search_notes", query=question, page_size=RESULTS, output_format="json"
        )
        return [self._refs.get(own["title"]) for own in reply["results"]], seconds

    def write(self, text: str) -> float:
        reply, seconds = self._server.call(
            "write_note", title=self._new_title(), content=text, directory="", output_format="json"
        )
        assert reply["action"] == "created", reply
        return seconds

    def facts(self) -> dict[str, object]:
        return {"version": _VERSION, "tool_list_characters": self._server.tool_list_characters()}

    def processes(self) -> list[psutil.Process]:
        return [self._server.process, *self._server.process.children(recursive=True)]

    def close(self) -> None:
        if "_server" in vars(self):
            self._server.close()
