"""Writing pages: no way in loses text."""

import json

import anyio
import pytest
from mcp import Client
from mcp.client.oauth import BearerAuth

from becki_core.model.errors import (
    ConflictError,
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    SecretRefusedError,
    TooLargeError,
)
from tests.rig import teams
from tests.rig.exports import export_of, import_into
from tests.rig.installation import call
from tests.rig.pages import read, refused, versions, write
from tests.rig.server import ids

ROUNDS = 12


@pytest.mark.anyio
async def test_two_agents_writing_one_page_at_once_lose_no_text(server, becki, alice):
    """One is on HTTP and one on the proxy. Each round both start from the same version."""
    becki.env |= {"BECKI_URL": server.url, "BECKI_TOKEN": alice.token}
    # Longer than any text that a reply would cut short.
    opening = "Keep this line. " * 200 + "End."
    conflicts = []

    async def add(agent, page, line):
        while True:
            text = f"{page['content']}\n{line}"
            given = {"title": "Log", "content": text, "base_version": page.get("version")}
            result = await agent.call_tool("becki_write_page", given)
            if not result.is_error:
                return
            message, _, standing = result.content[0].text.partition("\n")
            conflicts.append(message)
            page = json.loads(standing)["row"]

    remote = Client(f"{server.url}/mcp", auth=BearerAuth(alice.token))
    async with remote as first, becki.agent("codex") as second:
        page = {"content": opening}
        for number in range(ROUNDS):
            async with anyio.create_task_group() as both:
                both.start_soon(add, first, page, f"first {number}")
                both.start_soon(add, second, page, f"second {number}")
            (page,) = (await call(second, "becki_read", page="log"))["rows"]
        # Whichever is the quicker, each face must be refused once.
        for agent, line in ((first, "first late"), (second, "second late")):
            await add(agent, {"content": "Stale.", "version": 1}, line)

    lines = [f"{who} {own}" for who in ("first", "second") for own in (*range(ROUNDS), "late")]
    page = read(alice, "Log")
    assert sorted(page["content"].split("\n")) == sorted([opening, *lines])
    assert page["version"] == len(lines)
    assert len(conflicts) == ROUNDS + 2
    assert all(own.startswith("CONFLICT: ") for own in conflicts)


def test_a_history_too_long_for_one_reply_comes_whole_in_several(alice):
    texts = [f"Text {own}. " + "x" * size for own, size in enumerate([9, 70_000, *[25_000] * 4])]
    for number, text in enumerate(texts):
        page = write(alice, "Log", text, base_version=number)
    parts = [alice.call("why", row_id=page["row_id"])]
    while version := parts[0].get("next_version"):
        parts.insert(0, alice.call("why", row_id=page["row_id"], version=version))
    assert [own["row"]["version"] for own in parts] == [2, 3, 6]
    assert [row["content"] for own in parts for row in (*own["history"], own["row"])] == texts

    write(alice, "Log", "x" * 40_000, base_version=len(texts))
    newer = write(alice, "Journal", "Anew.")
    alice.call("resolve", row_id=page["row_id"], superseded_by=newer["row_id"])
    assert versions(alice, newer)[0]["truncated"]


def test_an_ordinary_pages_history_comes_whole_and_so_does_any_version(alice):
    texts = [f"Text {number}." + " More." * 400 for number in range(1, 23)]
    for number, text in enumerate(texts):
        page = write(alice, "Log", text, base_version=number)
    newer = write(alice, "Journal", "Anew.")
    assert [own["content"] for own in versions(alice, page)] == texts
    assert "next_version" not in alice.call("why", row_id=page["row_id"])

    third = alice.call("why", row_id=page["row_id"], version=3)
    assert [own["content"] for own in (*third["history"], third["row"])] == texts[:3]
    assert (third["row"]["version"], third["row"]["status"]) == (3, "superseded")
    for unused in (0, 22):
        assert alice.call("why", row_id=page["row_id"], version=unused)["row"] == read(alice, "Log")
    for missing in (-1, 23, 2**70):
        with pytest.raises(NotFoundError, match="no such version"):
            alice.call("why", row_id=page["row_id"], version=missing)
    alice.call("resolve", row_id=page["row_id"], superseded_by=newer["row_id"])
    assert versions(alice, newer)[0]["content"] == texts[-1]


def test_a_title_names_one_page_in_a_project_and_needs_its_version(alice):
    page = write(alice, "Deploy  Notes", "One.", project="shop")
    assert (page["title"], page["version"]) == ("Deploy Notes", 1)
    for base_version in (None, 0, 2):
        given = {"project": "shop", "base_version": base_version}
        assert refused(write, alice, "deploy notes.md", "Two.", **given) == page
    assert write(alice, "DEPLOY NOTES", "One.", project="shop") == page
    assert write(alice, "Deploy Notes", "Two.", project="shop", base_version=1)["version"] == 2

    other = write(alice, "Deploy Notes", "Elsewhere.", project="site")
    assert read(teams.working_in(alice, "site"), "deploy notes") == other
    assert read(alice, "Deploy Notes", project="shop")["content"] == "Two."
    with pytest.raises(ConflictError, match="has the same title"):
        alice.call("update", row_id=other["row_id"], project="shop")
    with pytest.raises(NotFoundError, match="no live page"):
        write(alice, "Deploy Notes", "Three.", base_version=2)

    alice.call("resolve", row_id=page["row_id"])
    assert write(alice, "Deploy Notes", "Anew.", project="shop")["row_id"] != page["row_id"]
    with pytest.raises(ConflictError, match="has the same title"):
        alice.call("resolve", row_id=page["row_id"], reopen=True)


def test_a_page_of_no_project_is_read_and_rewritten_from_inside_one(alice):
    page, inside = write(alice, "Style", "One."), teams.working_in(alice, "shop")
    assert read(inside, "Style") == page
    assert write(inside, "Style", "Two.", base_version=1)["row_id"] == page["row_id"]


def test_a_retry_is_told_the_version_that_it_wrote_and_not_a_later_one(alice):
    row_id = write(alice, "Log", "One.")["row_id"]
    keyed, updating = (alice.with_headers(Idempotency_Key=own) for own in "ab")
    second = write(keyed, "Log", "Two.", base_version=1)
    third = updating.call("update", row_id=row_id, content="Three.", base_version=2)
    write(alice, "Log", "Four.", base_version=3)
    assert write(keyed, "Log", "Two.", base_version=1) == second
    assert updating.call("update", row_id=row_id, content="Three.", base_version=2) == third
    assert read(alice, "Log")["version"] == 4


def test_neither_a_correction_nor_a_new_entry_writes_over_a_page(alice):
    page = write(alice, "Log", "One.")
    row_id = page["row_id"]
    assert refused(alice.call, "update", row_id=row_id, content="Two.") == page
    assert refused(alice.remember, "# Log\nTwo.", "page") == page
    assert alice.call("ingest", content="One.", kind="page", title="log")["status"] == "duplicate"
    assert alice.call("update", row_id=row_id, pinned=True)["row"]["version"] == 1
    for own, kind in ((row_id, "fact"), (alice.remember("A fact."), "page")):
        with pytest.raises(InvalidInputError, match="cannot become"):
            alice.call("update", row_id=own, kind=kind)

    from_outbox = alice.with_headers(Becki_Queued_For="60")
    queued = from_outbox.remember("Written offline.", "page", title="Log")
    assert (alice.row(queued)["title"], read(alice, "Log")["content"]) == ("Log (2)", "One.")


def test_what_no_entry_may_hold_no_page_may(alice):
    alice.post("rules/set", kind="pattern", value="salary")
    pasted = json.dumps(alice.call("why", row_id=alice.remember("Use SQS.")))
    for title, content, failure in (
        ("Keys", "postgres://shop:vW3kq9ZpL2xT@db.internal/shop", SecretRefusedError),
        ("Pay", "Her salary is high.", ConflictError),
        ("Salary", "High.", ConflictError),
        ("Long", "x" * 200_001, TooLargeError),
        ("Echo", pasted, InvalidInputError),
        (" ", "Text.", InvalidInputError),
    ):
        with pytest.raises(failure):
            write(alice, title, content)
    assert alice.listed(kinds="page") == []
    reply = alice.call("write_page", title="Echo", content=f"Mine.\n{pasted}")
    assert (reply["row"]["content"], "own output" in reply["note"]) == ("Mine.", True)


def test_a_team_shares_a_page_and_each_version_keeps_its_author(server, alice, bob):
    reader = server.new_user()
    teams.new_vault(alice, "acme")
    teams.join(alice, "acme", bob)
    teams.join(alice, "acme", reader, "reader")
    mine = bob.remember("A thought of my own.")
    page = write(bob.with_headers(Becki_Agent="codex"), "Log", "One.", vault="acme")
    write(alice, "Log", "Two.", vault="acme", base_version=1)
    write(bob, "Log", "Three.", vault="acme", base_version=2)

    history = versions(reader, page)
    assert [own["origin"] for own in history] == [
        {"user": bob.user.login, "agent": "codex"},
        {"user": alice.user.login},
        {"user": bob.user.login},
    ]
    assert history[0]["occurred_at"] == page["occurred_at"]
    with pytest.raises(ForbiddenError):
        write(reader, "Log", "Four.", vault="acme", base_version=3)
    with pytest.raises(ForbiddenError, match="several people's"):
        bob.call("forget", row_ids=page["row_id"])
    with pytest.raises(ConflictError, match="in another vault"):
        write(bob, "Log", "Four.", vault="acme", base_version=3, cites=[mine])

    import_into(bob, export_of(alice, vault="acme"))
    (copy,) = bob.listed(kinds="page", vault="personal")
    exported = export_of(bob)["earlier_wordings"]
    assert [own["origin"]["user"] for own in exported] == [
        bob.user.login,
        f"{alice.user.login} (imported)",
    ]
    assert copy["version"] == 3


def test_a_sealed_page_is_neither_read_nor_given_back_outside(alice):
    page = write(alice, "Plan", "Marker qx17.", project="client")
    teams.new_vault(alice, "acme", sealed=True)
    alice.server.sql(
        "insert into routes values (:user, 'pattern', 'client', :vault)",
        user=alice.user.id,
        vault=teams.vault_number(alice, "acme"),
    )
    write(alice, "Outside", "See [[Plan]].")
    assert alice.call("why", row_id=read(alice, "Outside")["row_id"])["links"] == [
        {"title": "Plan"}
    ]
    with pytest.raises(NotFoundError):
        read(alice, "Plan")
    with pytest.raises(NotFoundError):
        write(alice, "Outside", "Two.", base_version=1, cites=page["row_id"])
    with pytest.raises((ConflictError, ForbiddenError, NotFoundError)) as refusal:
        write(alice, "Plan", "Mine.", project="client", vault="personal")
    assert refusal.value.row is None


def test_a_round_trip_keeps_versions_links_and_cites(alice, bob):
    old, new = alice.remember("Use Redis."), alice.remember("Use SQS.")
    page = write(alice.with_headers(Becki_Agent="codex"), "Queue", "Redis.", cites=[old])
    before = export_of(alice)
    write(alice, "Queue", "SQS. See [[Costs]].", base_version=1, cites=[new])
    costs = write(alice, "Costs", "Low.")

    import_into(bob, export_of(alice))
    import_into(bob, before)

    def told(person):
        history = versions(person, page)
        return [(own["content"], own["occurred_at"], own["origin"].get("agent")) for own in history]

    assert told(bob) == told(alice)
    assert read(bob, "Queue")["cites"] == [new]
    assert ids(bob.call("why", row_id=costs["row_id"])["backlinks"]) == [page["row_id"]]
    assert len(bob.listed(kinds="page")) == 2


def test_an_import_keeps_both_texts_of_one_title_or_of_one_id(alice, bob):
    write(alice, "Log", "Hers.")
    write(alice, "Same", "Alike.")
    write(alice, "Shared", "One.")
    write(bob, "Log", "His.")
    write(bob, "Same", "Alike.")
    import_into(bob, export_of(alice))
    write(alice, "Shared", "Her second.", base_version=1)
    write(bob, "Shared", "His second.", base_version=1)
    for _ in range(2):
        import_into(bob, export_of(alice))
    assert sorted((own["title"], own["content"]) for own in bob.listed()) == [
        ("Log", "His."),
        ("Log (2)", "Hers."),
        ("Same", "Alike."),
        ("Shared", "His second."),
        ("Shared (2)", "Her second."),
    ]


def test_a_project_moves_to_a_team_with_its_pages_beside_theirs(alice, bob):
    teams.new_vault(alice, "acme")
    teams.join(alice, "acme", bob)
    write(bob, "Log", "His.", project="shop", vault="acme")
    cited = alice.remember("Use SQS.", project="shop")
    page = write(alice, "Log", "One.", project="shop", cites=[cited])
    write(alice, "Log", "Two.", project="shop", base_version=1)
    rule = {"vault": "acme", "kind": "pattern", "value": "shop", "confirmed": True}
    teams.in_person(alice).post("routes/add", **rule)
    alice.settle()
    assert read(bob, "Log")["content"] == "His."
    assert read(bob, "Log (2)")["cites"] == [cited]
    assert [own["content"] for own in versions(bob, page)] == ["One.", "Two."]
