"""Take the pictures of the app for the README and the docs, from a made-up project's vault.

Usage: python -m scripts.screenshots [FOLDER]
"""

import asyncio
import json
import os
import re
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from becki_server.database.embedded import EmbeddedPostgres
from tests.rig.app import using_app
from tests.rig.chromium import open_chromium
from tests.rig.installation import Installation, call
from tests.rig.places import CACHE, PROJECT, reachable_folder
from tests.rig.server import run_sql

HOME_SIZE, SIZE = (124, 34), (112, 22)
# The vault is a minute old, so its log of activity is given a past.
PAST = (
    "update becki.activity a set at = at - interval '47 minutes'"
    " * (select count(*) from becki.activity later where later.at > a.at)",
    "insert into becki.activity_days (vault, user_id, day, reads, writes)"
    " select vault, user_id, day - back, (5 + back * 7 % 11) * (back % 7 < 5)::int, back % 4"
    " from becki.activity_days, generate_series(1, 29) back on conflict do nothing",
)
# Days ago, and the message.
COMMITS = [
    (13, "Add the checkout page"),
    (
        12,
        "Move sessions to Postgres\n\nWe chose Postgres over Redis because it is one store fewer.",
    ),
    (12, "Expire sessions in a nightly job"),
    (10, "Retry failed webhooks with a growing pause"),
    (7, "Show the delivery date at checkout"),
    (6, "Speed up the orders page"),
    (6, "Index orders by customer"),
    (6, "Test refunds in two currencies"),
    (4, "Send receipts from a queue"),
    (2, "Log the payment provider's request id"),
    (0, "Fix the rounding of VAT on refunds"),
]
# Days ago, the agent, the kind, the words, and the reason or else the days until it is due.
ENTRIES = [
    (90, "codex", "decision", "Sessions live in Redis.", "It was already running for the cache."),
    (40, "claude-code", "decision", "Payment requests time out after 30 seconds.", None),
    (11, "claude-code", "decision", "Sessions live in Postgres.", "One store fewer to run."),
    (9, "claude-code", "preference", "Keep pull requests under 400 lines.", None),
    (8, "codex", "dead_end", "Caching prices at the edge.", "Old prices showed after a sale."),
    (8, "claude-code", "commitment", "Send the audit report to the bank.", -1),
    (5, "codex", "dead_end", "Polling the carrier for tracking.", "We hit its rate limit by noon."),
    (4, "claude-code", "open_loop", "Who owns the refund queue at weekends?", None),
    (3, "gemini-cli", "commitment", "Renew the wildcard certificate.", 2),
    (2, "codex", "decision", "Money is stored in whole cents.", "Floats drifted on refunds."),
    (1, "codex", "decision", "Payment requests now time out after 60 seconds.", None),
]
MEETING = [
    ("You", "Let's start with the launch. The checkout is done, but the app review is still open."),
    ("Design", "The small screens need another week."),
    ("You", "We decided to launch on the web first, because the app review takes too long."),
    ("Design", "Good. I will send the final mock-ups by Friday."),
    ("Support", "We still haven't decided how refunds work for gift cards."),
    ("You", "Right. I'll write the release notes tomorrow."),
    ("Support", "Thanks, that's all from me."),
]


def days_ago(days: float) -> datetime:
    return datetime.now(UTC) - timedelta(days=days, hours=1)


async def fill(becki: Installation) -> None:
    shop = becki.repository("shop")
    shop.git("config", "user.name", "Sam")
    for days, message in COMMITS:
        shop.commit(message, date=days_ago(days).isoformat(timespec="seconds"))
    becki.say("init", shop.path, "--json", cwd=shop.path)
    said = becki.folder / "shop.jsonl"
    with said.open("w", encoding="utf-8") as file:
        for place, (speaker, text) in enumerate(MEETING):
            time = (days_ago(0) + timedelta(seconds=14 * place)).isoformat()
            turn = {"source": "Launch planning", "source_kind": "meeting", "time": time}
            print(json.dumps(turn | {"speaker": speaker, "text": text}), file=file)
    becki.say("import", said)
    ids = []
    for days, name, kind, content, more in ENTRIES:
        fields = {"kind": kind, "content": content, "occurred_at": days_ago(days).isoformat()}
        if isinstance(more, int):
            fields["due"] = days_ago(-more).date().isoformat()
        elif more:
            fields["why"] = more
        async with becki.agent(name, shop.path) as agent:
            ids.append((await call(agent, "becki_ingest", **fields))["row_id"])
    becki.say("resolve", ids[0], "--superseded-by", ids[2])
    becki.say("review", "--scan")
    async with becki.agent("claude-code", shop.path) as agent:
        await call(agent, "becki_context", query="Can prices be cached at the edge?")
    for statement in PAST:
        run_sql(EmbeddedPostgres(becki.home.postgres, CACHE).start(), statement)


async def visit() -> dict[str, str]:
    pictures = {}
    async with using_app(HOME_SIZE) as user:

        async def take(name: str, *phrases: str) -> None:
            await user.sees(*phrases)
            await user.settle()
            pictures[name] = user.app.export_screenshot(title="becki")

        await take("home", "Send the audit report")
        await user.pilot.resize_terminal(*SIZE)
        await user.press("4")
        await take("review", "1 of")
        await user.press("6")
        await user.sees("to review")
        await user.press("enter")
        await take("meetings")
        await user.press("ctrl+k")
        await user.paste("Where do sessions live, and why?")
        await take("ask", "Sessions live in Redis")
    return pictures


async def draw(pictures: dict[str, str], folder: Path) -> None:
    """As PNG, since an SVG's box lines fall apart in a viewer that lacks its font."""
    async with open_chromium() as browser:
        page = await browser.new_page(viewport={"width": 1_530, "height": 900})
        for name, svg in pictures.items():
            local = re.sub(r"@font-face \{[^}]*\}", "", svg)
            await page.set_content(local.replace("Fira Code", "DejaVu Sans Mono"))
            await page.locator("svg").screenshot(path=folder / f"{name}.png", omit_background=True)


async def main() -> None:
    folder = Path(sys.argv[1]).absolute() if sys.argv[1:] else PROJECT / "docs" / "pictures"
    os.environ["BECKI_CACHE"] = str(CACHE)
    with reachable_folder() as own, Installation(own) as becki:
        os.environ.update(becki.env)
        await fill(becki)
        os.chdir(becki.user_home)
        await draw(await visit(), folder)


if __name__ == "__main__":
    asyncio.run(main())
