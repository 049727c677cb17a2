"""The time and peak memory of `becki import` on ChatGPT exports of growing size.

Usage: python benchmarks/conversation_import.py [MEGABYTES...]

Each conversation is about 100 kB: six turns, amid search results and reasoning that are dropped.
"""

import json
import os
import random
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

BECKI = Path(sysconfig.get_path("scripts"), "becki")
WORDS = [f"{a}{b}{c}" for a in "bdfgklmnprst" for b in "aeiou" for c in ("l", "nd", "st", "ve")]
EXCHANGES = 3


def prose(chance: random.Random, words: int) -> str:
    return " ".join(chance.choices(WORDS, k=words)).capitalize() + "."


def conversation(number: int, chance: random.Random, bulk: str) -> dict[str, object]:
    messages = []
    for _ in range(EXCHANGES):
        messages += [
            ("user", {"content_type": "text", "parts": [prose(chance, 20)]}),
            ("assistant", {"content_type": "thoughts", "thoughts": [{"content": bulk}]}),
            *[("tool", {"content_type": "tether_quote", "text": bulk})] * 9,
            ("assistant", {"content_type": "text", "parts": [prose(chance, 80)]}),
        ]
    began = 1_700_000_000 + number * 600
    mapping = {
        f"n{place}": {
            "parent": f"n{place - 1}",
            "message": {"author": {"role": role}, "create_time": began + place, "content": content},
        }
        for place, (role, content) in enumerate(messages)
    }
    last = f"n{len(messages) - 1}"
    return {"id": f"c{number}", "title": prose(chance, 4), "mapping": mapping, "current_node": last}


def write_export(path: Path, megabytes: int) -> None:
    chance = random.Random(0)
    bulk = prose(chance, 650)
    with path.open("w", encoding="utf-8") as file:
        for number in range(megabytes * 10):
            file.write(("," if number else "[") + json.dumps(conversation(number, chance, bulk)))
        file.write("]")


def measure(megabytes: int, folder: Path) -> str:
    # As root, Postgres runs under a user of its own, who must get through.
    folder.chmod(0o711)
    export, environment = folder / "export.json", os.environ | {"BECKI_HOME": str(folder / "home")}
    write_export(export, megabytes)
    subprocess.run([BECKI, "start"], env=environment, check=True, capture_output=True)
    try:
        began, command = time.perf_counter(), [BECKI, "import", export, "--background", "--json"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as importing:
            reply = json.loads(importing.stdout.read() if importing.stdout else "")
            peak = os.wait4(importing.pid, 0)[2].ru_maxrss * (
                1 if sys.platform == "darwin" else 1024
            )
        seconds = time.perf_counter() - began
    finally:
        subprocess.run([BECKI, "stop"], env=environment, check=True, capture_output=True)
    size, turns = export.stat().st_size / 1e6, reply["turns"]
    return f"{size:.0f} MB, {turns:,} turns: {seconds:.0f} s, peak {peak / 1e6:.0f} MB"


if __name__ == "__main__":
    for given in sys.argv[1:] or ("50", "500"):
        with tempfile.TemporaryDirectory() as temporary:
            print(measure(int(given), Path(temporary)), flush=True)
