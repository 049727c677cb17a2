import threading
from datetime import UTC, datetime, timedelta

import pytest

from becki_core.client.api import Api
from becki_core.model.errors import UnavailableError
from tests.rig.server import file, ids

pytestmark = pytest.mark.anyio


def recalls(person):
    counts = person.server.sql("select count from recalls where vault = :own", own=person.vault)
    return [count for (count,) in counts]


async def ask(user, question):
    await user.press("ctrl+k")
    await user.paste(question)


async def test_a_row_is_found_and_shown_with_its_history(app, alice, snapshot):
    said = {"project": "shop", "occurred_at": str(datetime.now(UTC) - timedelta(days=2))}
    old = alice.remember("Sessions live in Redis.", **said)
    new = alice.with_headers(Becki_Agent="codex").remember(
        "Sessions live in Postgres.", why="One store fewer to run.", **said
    )
    alice.call("resolve", row_id=old, superseded_by=new)
    alice.remember("Invoices are sent on Mondays.", project="billing")
    async with app((160, 24)) as user:
        await user.settle()
        await user.press("3")
        await ask(user, "Where do sessions live?")
        await user.sees("✓ Found", "Timeline", "One store fewer to run.", "through codex")
        await user.settle()
        picture = await user.picture()
        assert picture.replace(alice.user.login, "#" * len(alice.user.login)) == snapshot

        await user.press("down", "s")
        await user.sees("Where do sessions live?s")
        await user.press("backspace", "ctrl+o", "b", "enter")
        await user.sees("billing ▾")
        await user.no_longer_sees("✓ Found")
        assert "Postgres" not in user.screen()

        await ask(user, "zzyzx qwfp")
        await user.sees("✗ Nothing", "Becki knows nothing about that.")
        assert "Where do" not in user.screen()
        await user.press("escape")
        assert user.app.current_mode == "memory"
        await user.press("2", "]")
        await user.until(lambda: user.app.current_mode == "memory")


async def test_a_quote_is_read_in_its_source_and_only_enter_counts_as_a_recall(app, alice):
    before = "\n\n".join(f"Step {number} of the move went well." for number in range(30))
    decided = "We decided to keep sessions in Postgres because Redis lost them on restart."
    alice.send_commits(f"Move the sessions\n\n{before}\n\n{decided}")
    alice.settle()
    (entry,) = alice.listed(kinds="decision")
    code = {"text": "def parse_invoice(text):\n    return text.split()", "title": "parse_invoice"}
    alice.post("sources", project="shop", sources=[file("code", "invoices.py", code)])
    async with app() as user:
        await user.settle()
        await ask(user, "Why do we keep sessions in Postgres?")
        await user.sees("✓ Found", "decision · shop")
        await user.settle()
        assert recalls(alice) == []
        await user.press("enter")
        await user.sees("Source  commit", "inferred for")
        await user.until(lambda: recalls(alice) == [1])
        await user.press("v")
        await user.sees("Step 29 of the move", "We decided to keep")
        await user.no_longer_sees("Step 3 of")
        await user.press("escape", "c")
        await user.until(lambda: "inferred" not in alice.row(entry["row_id"]))
        await user.settle()
        assert recalls(alice) == [1]

        await user.press("ctrl+l")
        await ask(user, "parse_invoice")
        await user.sees("§ parse_invoice")


async def test_one_search_at_a_time_and_only_the_last_is_shown(app, alice, monkeypatch):
    alice.remember("Sessions live in Postgres.")
    invoices = alice.remember("Invoices are sent on Mondays.")
    asked, let_go, peek = [], threading.Event(), Api.peek

    def held(api, **arguments):
        asked.append(arguments["query"])
        let_go.wait(60)
        if "away" in arguments["query"]:
            raise UnavailableError("The server did not answer.", "Try again.")
        return peek(api, **arguments)

    def write_answer(_api, _query, row_ids):
        return {"answer": {"text": "On [b]Mondays[/b].", "cites": row_ids[:1], "model": "tiny"}}

    status = Api.status
    monkeypatch.setattr(Api, "peek", held)
    monkeypatch.setattr(Api, "status", lambda api: status(api) | {"llm": {}})
    monkeypatch.setattr(Api, "write_answer", write_answer)
    async with app() as user:
        await user.settle()
        for question in ("sessions", "sessions live", "When are invoices sent?"):
            await ask(user, question)
            await user.sees(question, "Searching…")
            await user.until(lambda: asked and user.app.screen._timer is None)
        assert asked == ["sessions"]
        let_go.set()
        await user.sees("✓ Found")
        assert set(asked) == {"sessions", "When are invoices sent?"}
        assert ids(user.app.screen.query_one("RowList").items)[0] == invoices

        await user.press("ctrl+g")
        await user.sees("On [b]Mondays[/b].", "Written by the model tiny", "cited · decision")
        await ask(user, "Is it away?")
        await user.sees("The server did not answer.", "enter tries again", "Is it away?")
        assert "Mondays" not in user.screen()
