"""Whether input past a limit is refused at once, with the limit in the message, and in little room.

Usage: python -m benchmarks.limits [WORD...]

Linux only. Commands and the proxy run under a cap on memory and CPU time. The server holds the
models, so it is capped at what it has when idle plus the same allowance. Each WORD chooses the
cases that have it in their names.
"""

import http.client
import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from tests.rig import bombs
from tests.rig.bombs import MIB, TURN, WORD_BODY, nested, zipped
from tests.rig.installation import Installation
from tests.rig.places import CACHE, reachable_folder
from tests.rig.waiting import eventually

MOST_BYTES = 512 * MIB
MOST_SECONDS = 5
GIB = 1024 * MIB
DEEP = 200_000
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "limits"}}


class Outcome(NamedTuple):
    said: str
    seconds: float


class Case(NamedTuple):
    name: str
    # What the reply must hold.
    expected: str
    run: Callable[[], Outcome]


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def words(characters: int) -> str:
    return "a van " * (characters // 6) + "x" * (characters % 6 + 1)


def rpc(method: str, params: str) -> bytes:
    return f'{{"jsonrpc": "2.0", "id": 1, "method": "{method}", "params": {params}}}\n'.encode()


def tool_call(tool: str, arguments: str) -> bytes:
    return rpc("tools/call", f'{{"name": "{tool}", "arguments": {arguments}}}')


class Bench:
    def __init__(self, becki: Installation) -> None:
        self.becki = becki
        self.folder = becki.repository("work").path
        self.address = urlsplit(becki.json("status", "--wait")["server_url"]).netloc
        # What the server loads on first use is not charged to a case.
        first = becki.repository("first")
        first.write("Use vans", {"vans.md": "We decided to use vans, because they are cheap."})
        becki.say("projects", "add", first.path)
        self.server = psutil.Process(becki.server_pid())
        room = self.server.memory_info().data + MOST_BYTES
        self.server.rlimit(psutil.RLIMIT_DATA, (room, room))

    def file(self, name: str, content: str | bytes, size: int = 0) -> Path:
        """With a `size`, the rest of it is a hole that takes no disk."""
        path = self.becki.user_home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.truncate(path, size or path.stat().st_size)
        return path

    def command(
        self, *given: object, stdin: Iterable[bytes] = (), program: str = "becki"
    ) -> Outcome:
        with tempfile.TemporaryFile() as output:
            child = subprocess.Popen(
                [self.becki.scripts / program, *map(str, given)],
                env=self.becki.env | {"COLUMNS": "1000"},
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                preexec_fn=cap,
            )
            with suppress(BrokenPipeError), child.stdin as pipe:
                pipe.writelines(stdin)
                if program == "becki-mcp":
                    # It drops calls that are under way soon after its input ends.
                    pipe.write(b"\n")
                    pipe.flush()
                    eventually(lambda: os.pread(output.fileno(), MIB, 0).count(b"\n") > 1)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            said = output.read().decode()
        is_orderly = child.returncode in (0, 1) and "Traceback" not in said
        said = said if is_orderly else f"crashed with {child.returncode}: {said[-80:]}"
        return Outcome(said, usage.ru_utime + usage.ru_stime)

    def proxy(self, lines: Iterable[bytes]) -> Outcome:
        hello = rpc("initialize", json.dumps(HELLO))
        outcome = self.command(stdin=[hello, *lines], program="becki-mcp")
        return outcome._replace(said=outcome.said.partition("\n")[2] or outcome.said)

    def post(self, path: str, body: bytes | Iterable[bytes]) -> Outcome:
        """An iterable goes in chunks, with no length declared."""
        token = self.becki.home.token.read_text(encoding="utf-8").strip()
        headers = {
            "Authorization": f"Bearer {token}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
        }
        with closing(http.client.HTTPConnection(self.address, timeout=60)) as connection:
            with suppress(ConnectionError):
                connection.request("POST", path, body, headers)
            return Outcome(connection.getresponse().read().decode(), 0)

    def importing(self, content: str | bytes, size: int = 0) -> Outcome:
        return self.command("import", self.file("given", content, size))

    def with_file(self, path: Path, content: str, *given: object, size: int = 0) -> Outcome:
        try:
            self.file(str(path), content, size)
            return self.command(*given)
        finally:
            (self.becki.user_home / path).unlink()

    def watching(self, name: str, files: dict[str, str]) -> Outcome:
        repository = self.becki.repository(name)
        repository.write("Add files", files)
        try:
            return self.command("projects", "add", repository.path, "--json")
        finally:
            self.becki.say("projects", "remove", name)

    def measure(self, case: Case) -> bool:
        before = sum(self.server.cpu_times()[:2])
        said, seconds = case.run()
        on_server = sum(self.server.cpu_times()[:2]) - before
        is_met = case.expected in said and max(seconds, on_server) < MOST_SECONDS
        verdict = "" if is_met else f"MISSED: {said[:400]}"
        print(f"{case.name:46} {seconds:4.1f} s, server {on_server:4.1f} s  {verdict}", flush=True)
        return is_met


def tool_cases(bench: Bench) -> Iterator[Case]:
    def faces(name: str, expected: str, tool: str, arguments: str) -> Iterator[Case]:
        call, route = tool_call(tool, arguments), f"/api/v1/tools/{tool}"
        yield Case(f"{name}, REST", expected, partial(bench.post, route, arguments.encode()))
        yield Case(f"{name}, MCP", expected, partial(bench.post, "/mcp", call))
        yield Case(f"{name}, proxy", expected, partial(bench.proxy, [call]))

    for name, limit, tool, field, command in (
        ("entry", 32_000, "becki_ingest", "content", ["remember", "-"]),
        ("page", 200_000, "becki_write_page", "content", ["page", "write", "Vans", "-"]),
        ("query", 8_000, "becki_context", "query", None),
    ):
        for size, text in (("just over", words(limit)), ("of 3 MiB", words(3 * MIB))):
            arguments = {field: text} | ({"title": "Vans"} if name == "page" else {})
            yield from faces(f"{name} {size}", f"{limit:,}", tool, json.dumps(arguments))
            # No system takes an argument of megabytes.
            given = command or ["ask", text[:100_000]]
            run = partial(bench.command, *given, stdin=[text.encode()])
            yield Case(f"{name} {size}, command", f"{limit:,}", run)
    for size in (4, 30):
        body = json.dumps({"content": words(size * MIB)})
        yield from faces(f"body of {size} MiB", "4 MiB", "becki_ingest", body)
    for depth in (100, 700):
        body = f'{{"content": "A van.", "tags": {nested(depth)}}}'
        yield from faces(f"JSON {depth} deep", "nested too deeply", "becki_ingest", body)
    yield from faces(f"JSON {DEEP:,} deep", "JSON", "becki_ingest", nested(DEEP))
    endless = partial(repeat, b"a" * MIB, 1024)
    for path in ("/api/v1/tools/becki_ingest", "/api/v1/import", "/mcp"):
        yield Case(f"1 GiB in chunks, {path}", "4 MiB", partial(bench.post, path, endless()))
    yield Case("1 GiB line, proxy", "4 MiB", partial(bench.proxy, endless()))
    yield Case(
        "1 GiB line, command", "limit", partial(bench.command, "remember", "-", stdin=endless())
    )


def import_cases(bench: Bench) -> Iterator[Case]:
    export = '{"format": "becki-export", "version": 1, "entries": ['
    for name, expected, opening, size in (
        ("turns of over 4 GiB", "4 GiB", TURN, 4 * GIB + 1),
        ("export of over 4 GiB", "4 GiB", export, 4 * GIB + 1),
        ("turns with a 3 GiB line", "128 MiB", TURN, 3 * GIB),
        ("chats with a 3 GiB hole", "damaged", '[{"chat_messages": "' + "a" * 5_000, 3 * GIB),
        (
            "captions of 3 GiB",
            "8 MiB",
            "WEBVTT\n\n" + "00:01.000 --> 00:02.000\nHi\n\n" * 3_000,
            3 * GIB,
        ),
    ):
        yield Case(f"import: {name}", expected, partial(bench.importing, opening, size))
    blank = TURN + b"\n" * (200 * MIB)
    for name, expected, make in (
        ("export with an endless record", "4 MiB", lambda: f'{export}"{"a" * 50 * MIB}'),
        ("chats with an endless record", "128 MiB", lambda: '[{"mapping": "' + "a" * 300 * MIB),
        ("deep export", "too deeply", lambda: f'{export}{{"tags": {nested(DEEP)}'),
        ("deep chats", "damaged", lambda: '[{"mapping": ' + nested(DEEP)),
        ("deep turn", "Line 2", lambda: TURN + nested(DEEP).encode()),
        ("zip of over 4 GiB", "4 GiB", lambda: zipped("a", TURN, declared=5 * GIB)),
        ("zip bomb", "250 times", lambda: zipped("a", blank)),
        ("zip bomb that hides its size", "damaged", lambda: zipped("a", blank, declared=99)),
        ("bzip2 bomb in a zip", "unusual", lambda: zipped("a", blank, zipfile.ZIP_BZIP2, 99)),
        ("zstd bomb", "250 times", lambda: bombs.zstandard(10_000)),
        ("zstd bomb in a zip", "250 times", lambda: zipped("a", bombs.zstandard(10_000))),
        ("docx bomb", "250 times", lambda: zipped(WORD_BODY, "<d>" + "<p/>" * 15 * MIB)),
        ("deep docx", "damaged", lambda: zipped(WORD_BODY, "<p>" * DEEP)),
        ("docx of entities", "damaged", lambda: zipped(WORD_BODY, bombs.xml_entities())),
    ):
        yield Case(f"import: {name}", expected, lambda make=make: bench.importing(make()))


def file_cases(bench: Bench) -> Iterator[Case]:
    large = "# A van\n" * (5 * MIB // 8 + 1)
    for name in ("large.md", "large.py"):
        yield Case(f"{name} of over 5 MiB", "5 MiB", partial(bench.watching, name, {name: large}))
    deep = {
        "deep.md": "> " * 2_000 + "\n" + "- " * 2_000 + "Vans",
        "properties.md": f"---\ntags: {nested(20_000)}\n{bombs.yaml_aliases()}---\nVans",
        "deep.py": "".join(" " * n + "def van():\n" for n in range(400)),
        "deep.ts": nested(5_000, "van(() => {\n", "});\n"),
        "Deep.java": nested(5_000, "class Van {\n", "}\n"),
    }
    for name, text in deep.items():
        read = '"notes": 1' if name.endswith(".md") else '"code_files": 1'
        yield Case(f"{name} is read", read, partial(bench.watching, name, {name: text}))

    long_key = "a." * DEEP + "a = 1"
    config, status = bench.becki.home.config, ["status"]
    codex, for_codex = Path(".codex/config.toml"), ["clients", "install", "codex"]
    goose, for_goose = Path(".config/goose/config.yaml"), ["clients", "install", "goose"]
    cursor, for_cursor = Path(".cursor/mcp.json"), ["clients", "install", "cursor"]
    rules = bench.folder / "decisions.yaml"
    guard = ["guard", "--rules", rules]
    skill, for_skill = bench.folder / "load/SKILL.md", ["skills", "add", "load"]
    for name, expected, path, text, command in (
        ("deep config", "too deeply", config, f"a = {nested(DEEP)}", status),
        ("config with an endless key", "too deeply", config, long_key, status),
        ("a tool's deep JSON", "too deeply", cursor, f'{{"a": {nested(DEEP)}}}', for_cursor),
        ("a tool's deep TOML", "too deeply", codex, f"a = {nested(DEEP)}", for_codex),
        ("a tool's endless key", "too deeply", codex, long_key, for_codex),
        ("a tool's deep YAML", "too deeply", goose, f"a: {nested(DEEP)}", for_goose),
        ("a tool's YAML aliases", "100,000", goose, bombs.yaml_aliases(), for_goose),
        ("a tool's YAML merges", "100,000", goose, bombs.yaml_merges(), for_goose),
        ("deep rules", "too deeply", rules, nested(40_000), guard),
        ("rules of aliases", "Aliases", rules, bombs.yaml_aliases(), guard),
        ("deep skill", "not YAML", skill, f"---\na: {nested(7_000)}\n---\n", for_skill),
        ("skill of aliases", "no `name`", skill, f"---\n{bombs.yaml_merges()}---\n", for_skill),
    ):
        yield Case(name, expected, partial(bench.with_file, path, text, *command))
    for name, expected, path, command in (
        ("config", "1 MiB", config, status),
        ("a tool's settings", "64 MiB", cursor, for_cursor),
        ("rules", "100,000", rules, guard),
        ("skill", "2 MiB", skill, for_skill),
        ("page file", "4 MiB", bench.folder / "page.md", ["page", "write", "Vans", "page.md"]),
    ):
        run = partial(bench.with_file, path, words(MIB), *command, size=3 * GIB)
        yield Case(f"{name} of 3 GiB", expected, run)


def main() -> int:
    os.environ["BECKI_CACHE"] = str(CACHE)
    with reachable_folder() as folder, Installation(folder) as becki:
        bench = Bench(becki)
        met = [
            bench.measure(case)
            for cases in (tool_cases, import_cases, file_cases)
            for case in cases(bench)
            if any(word in case.name for word in sys.argv[1:] or [""])
        ]
        is_well = becki.json("remember", "The vans still run.")["status"] == "stored"
        is_well &= becki.server_pid() == bench.server.pid
    print(f"{sum(met)} of {len(met)} met; the same server {'goes on' if is_well else 'FAILED'}")
    return int(not (all(met) and is_well))


if __name__ == "__main__":
    sys.exit(main())
