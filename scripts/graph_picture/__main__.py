"""Take NeuraVault's picture for the README and the docs, from the made-up vault beside this file.

Usage: python -m scripts.graph_picture [FILE]
"""

import asyncio
import io
import random
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import av
from PIL import Image

from becki_server.accounts.users import add_user
from tests.rig.chromium import open_chromium
from tests.rig.neuravault import Viewer, connected
from tests.rig.own_postgres import own_server
from tests.rig.places import PROJECT
from tests.rig.server import Person

SIZE = {"width": 1_480, "height": 890}
BEGINNING = datetime(2025, 1, 6, 12, tzinfo=UTC)
KINDS = {
    "d": "decision",
    "x": "dead_end",
    "c": "commitment",
    "o": "open_loop",
    "f": "fact",
    "i": "insight",
    "p": "preference",
}


def fill(person: Person) -> None:
    chance = random.Random(1)
    _, *projects = Path(__file__).with_name("vault.txt").read_text("utf-8").split("\n# ")
    for place, text in enumerate(projects):
        project, _, subjects = text.partition("\n")
        agent = person.with_headers(Becki_Agent=("claude-code", "codex")[place % 2])
        for subject in subjects.strip().split("\n\n"):
            days, before = chance.uniform(60 * place, 420), ""
            for line in subject.splitlines():
                days += chance.uniform(2, 40)
                time = BEGINNING + timedelta(days=days)
                before = remember(agent, line, before, project=project, occurred_at=str(time))


def remember(person: Person, line: str, before: str, **fields: str) -> str:
    marks, _, words = line.partition(" ")
    content, _, why = words.partition(" | ")
    related = [before] if "~" in marks else []
    row_id = person.remember(content, KINDS[marks[0]], why=why, related_to=related, **fields)
    if "<" in marks:
        person.call("resolve", row_id=before, superseded_by=row_id)
    if "!" in marks:
        person.call("resolve", row_id=row_id)
    if "*" in marks:
        person.call("update", row_id=row_id, pinned=True)
    return row_id


async def photograph(person: Person) -> bytes:
    async with open_chromium(webgl=True) as browser:
        viewer = await Viewer.open(browser, person.server.url, viewport=SIZE)
        await viewer.enter(person)
        await viewer.sees("entries")
        await viewer.still()
        return await viewer.page.screenshot()


def rounded(shade: int) -> int:
    """Finely in the dark, where the eye sees the steps of the haze."""
    step = 2 if shade < 32 else 4 if shade < 72 else 8 if shade < 120 else 16
    return min(255, round(shade / step) * step)


def compact(png: bytes) -> bytes:
    """With few shades a PNG packs best unfiltered, which Pillow cannot write."""
    picture = Image.open(io.BytesIO(png)).convert("RGB").point(rounded)
    encoder = av.CodecContext.create("png", "w")
    encoder.width, encoder.height, encoder.pix_fmt = *picture.size, "rgb24"
    encoder.options = {"pred": "none", "compression_level": "9"}
    (packet,) = encoder.encode(av.VideoFrame.from_image(picture)) + encoder.encode()
    return bytes(packet)


def main() -> None:
    file = Path(sys.argv[1]) if sys.argv[1:] else PROJECT / "docs" / "pictures" / "neuravault.png"
    with own_server() as server:
        with server.database.service() as connection:
            user = add_user(connection, "you@example.com")
        person = Person(server, user)
        fill(person)
        connected(person)
        picture = asyncio.run(photograph(person))
    file.write_bytes(compact(picture))


if __name__ == "__main__":
    main()
