"""The vault follows a folder of notes."""

import os
import shutil
import unicodedata

import pytest

from becki_core.agent import projects
from tests.rig.machine import count, held, texts
from tests.rig.server import ids

PLAN = (
    "# Plan\n\nWe open in May. #launch\n\n## Tasks\n\n- [ ] Call the bank\n- [ ] Order the sign\n"
)


class Notes:
    def __init__(self, path):
        self.path = path
        (path / ".obsidian").mkdir(parents=True, exist_ok=True)

    def write(self, name, text, age=0):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        os.utime(file, (file.stat().st_mtime - age,) * 2)


@pytest.fixture
def notes(tmp_path, machine):
    notes = Notes(tmp_path / "my notes")
    notes.write("plan.md", PLAN)
    machine.add(tmp_path)
    return notes


def tasks(person):
    return {row["content"]: row for row in person.listed(kinds="open_loop", status="all")}


def record(number, title, status):
    return (
        f"# {number}. {title}\n\nDate: 2024-0{number}-01\n\n## Status\n\n{status}\n\n## Context\n\n"
        f"Jobs are lost whenever the host restarts.\n\n## Decision\n\nWe will {title.lower()}.\n"
    )


def test_sections_are_found_by_words_and_tags_and_tasks_are_the_users(alice, notes):
    (row,) = alice.call("context", query="When do we open?", tags=["launch"])["results"]
    assert (row["source"]["ref"], row["project"]) == ("plan.md#Plan", "my notes")
    sections = {own["title"]: own["rows"] for own in alice.call("briefing")["sections"]}
    assert {row["content"] for row in sections["Open"]} == {"Call the bank", "Order the sign"}


def test_an_edit_keeps_what_stayed_and_a_tick_resolves(alice, machine, notes, server):
    before, (source,) = tasks(alice), held(alice, "note")
    edited = PLAN.replace("[ ] Call", "[x] Call").replace("Order the sign", "Paint the door")
    notes.write("plan.md", edited)
    machine.sync()
    now = tasks(alice)
    assert {text: row["status"] for text, row in now.items()} == {
        "Call the bank": "resolved",
        "Paint the door": "open",
    }
    assert now["Call the bank"]["row_id"] == before["Call the bank"]["row_id"]
    assert ids(held(alice, "note")[0]["rows"]) == ids(source["rows"])
    assert alice.call("context", query="sign")["status"] != "found"
    alice.call("resolve", row_id=now["Paint the door"]["row_id"])
    notes.write("plan.md", edited.replace("[x]", "[ ]"))
    machine.sync()
    assert [row["content"] for row in alice.listed()] == ["Call the bank"]


def test_a_rename_keeps_ids_and_a_deletion_keeps_only_what_the_user_confirmed(
    alice, machine, notes
):
    before = tasks(alice)
    (notes.path / "plan.md").rename(notes.path / "opening.md")
    machine.sync()
    call = tasks(alice)["Call the bank"]
    assert (call["row_id"], call["paths"]) == (before["Call the bank"]["row_id"], ["opening.md"])
    assert call["source"]["ref"] == "opening.md#Tasks"
    alice.call("update", row_id=call["row_id"], confirmed=True)
    (notes.path / "opening.md").unlink()
    machine.sync()
    assert (count(alice, "note"), list(tasks(alice))) == (0, ["Call the bank"])
    notes.write("opening.md", PLAN)
    machine.sync()
    assert count(alice, "note") == 1


def test_any_encoding_or_broken_front_matter_gives_what_the_clean_note_gives(
    alice, machine, tmp_path
):
    clean = "---\ntitle: 'Café: plan'\ntags: [menu]\ndate: 2024-03-01\n---\nCrêpes.\n- [ ] Bake\n"
    forms = [
        clean,
        clean.encode("utf-16"),
        clean.encode("utf-16-le"),
        clean.encode("utf-8-sig"),
        clean.replace("\n", "\r\n"),
        clean.replace("'", ""),
    ]
    for number, form in enumerate(forms):
        name = unicodedata.normalize("NFD" if number % 2 else "NFC", "café.md")
        Notes(tmp_path / f"v{number}").write(name, form)
    machine.add(tmp_path)
    shown = ("title", "content", "tags", "occurred_at")
    read = [(own["ref"], *map(own["rows"][0].get, shown)) for own in held(alice, "note")]
    assert read == [read[0]] * len(forms)
    assert (read[0][0], read[0][3], len(alice.listed())) == ("café.md", ["menu"], len(forms))


def test_one_unreadable_file_or_repository_is_reported_and_stops_nothing(
    alice, machine, notes, repository
):
    repository.commit("Start")
    (repository.path / ".git/HEAD").write_text("nonsense")
    notes.write("huge.md", "a" * (5 * 2**20 + 1))
    (notes.path / "loop.md").symlink_to("loop.md")
    notes.write("fine.md", "Fine.")
    machine.sync()
    mine, shop = machine.described()
    assert {file["path"] for file in mine["skipped"]} == {"huge.md", "loop.md"}
    assert "git cannot read" in shop["problem"]
    assert sorted(texts(alice, "note")) == ["fine.md", "plan.md"]
    notes.write("huge.md", "Short now.")
    (notes.path / "loop.md").unlink()
    machine.sync()
    assert "skipped" not in machine.described()[0]


def test_a_note_larger_than_a_request_is_stored_and_edited(alice, machine, notes):
    body = "".join(f"## Part {number}\n\n{'Größe über alles. ' * 150}\n\n" for number in range(200))
    for marker in ("zq81", "zq82"):
        notes.write("long.md", f"{body}marker {marker}")
        machine.sync()
    assert alice.call("context", query="zq82")["results"][0]["content"].endswith("zq82")
    assert not any("zq81" in text for text in texts(alice, "note").values())
    projects.purge(machine.api, "my notes", confirmed=True)


def test_links_lead_both_ways_whichever_note_came_first(alice, machine, notes):
    notes.write("table.md", "| [[notes/foo\\|Foo]] |\n|---|\n")
    machine.sync()
    notes.write("notes/foo.md", "The target.")
    notes.write("other/foo.md", "A namesake.")
    machine.sync()
    rows = {own["ref"]: own["rows"][0]["row_id"] for own in held(alice, "note")}
    related = {ref: ids(alice.call("why", row_id=row)["related"]) for ref, row in rows.items()}
    assert related["table.md"] == [rows["notes/foo.md"]]
    assert (related["notes/foo.md"], related["other/foo.md"]) == ([rows["table.md"]], [])


def test_decision_records_replace_one_another(alice, machine, notes):
    notes.write(
        "adr/0001-redis.md", record(1, "Queue jobs in Redis", "Superseded by [2](0002-sqs.md)")
    )
    machine.sync()
    notes.write("adr/0002-sqs.md", record(2, "Queue jobs in SQS", "Accepted"))
    machine.sync()
    newer, older = alice.listed(kinds="decision", status="all")
    assert (older["status"], older["superseded_by"]) == ("superseded", newer["row_id"])
    assert (newer["occurred_at"][:10], newer["why"]) == (
        "2024-02-01",
        "Jobs are lost whenever the host restarts.",
    )
    assert alice.ask("Redis queue")[0] == newer["row_id"]
    notes.write("adr/0001-redis.md", record(1, "Queue jobs in Redis", "Accepted"))
    machine.sync()
    assert alice.row(older["row_id"])["status"] == "current"


@pytest.mark.parametrize("what", ["task", "section", "note"])
def test_what_is_forgotten_outlasts_a_sync_a_tick_and_a_rename(alice, machine, notes, server, what):
    text = "Intro.\n\n## On zq83\n\n- [ ] Ask #zq83 📅 2031-01-01\n"
    notes.write("a.md", text.replace(" zq83", " it") if what == "task" else text)
    machine.sync()
    (source,) = (own for own in held(alice, "note") if own["ref"] == "a.md")
    (task,) = (row for row in alice.listed() if "zq83" in row["content"])
    named = {"task": task["row_id"], "section": source["rows"][1]["row_id"], "note": source["id"]}
    alice.call("forget", row_ids=named[what])
    steps = (
        lambda: notes.write(
            "a.md", (notes.path / "a.md").read_text().replace("[ ]", "[x]") + "\nMore."
        ),
        lambda: (notes.path / "a.md").rename(notes.path / "b.md") if what != "note" else None,
    )
    for step in (lambda: None, *steps):
        step()
        machine.sync()
        assert "zq83" not in server.dump()


def test_a_subfolder_moves_to_another_project_and_back(alice, machine, notes):
    notes.write("clients/acme/call.md", "- [ ] Send the offer")
    machine.sync()
    task = tasks(alice)["Send the offer"]["row_id"]
    for project, expected in (("acme", "acme"), (None, "my notes")):
        projects.map_notes(machine.api, notes.path / "clients/acme", project)
        machine.sync()
        assert (alice.row(task)["project"], count(alice, "note")) == (expected, 2)


def test_a_folder_that_is_away_or_renamed_keeps_its_notes(alice, machine, notes, tmp_path_factory):
    away = notes.path.rename(tmp_path_factory.mktemp("away") / "x")
    machine.sync()
    assert "cannot be read" in machine.described()[0]["problem"]
    away.rename(notes.path.with_name("journal"))
    machine.sync()
    assert [(own["project"], "problem" in own) for own in machine.described()] == [
        ("my notes", False)
    ]
    assert count(alice, "note") == 1


def test_two_machines_neither_double_nor_undo(alice, machine, new_machine, notes, tmp_path_factory):
    notes.write("old.md", "To be deleted.")
    notes.write("log.md", "Monday.")
    machine.sync()
    theirs = Notes(shutil.copytree(notes.path, tmp_path_factory.mktemp("other") / "my notes"))
    notes.write("plan.md", PLAN.replace("May", "June"))
    notes.write("diary.md", "One.\n\nTwo.")
    (notes.path / "old.md").unlink()
    machine.sync()
    expected = texts(alice, "note")
    # As a copy leaves them: old words, with a new time.
    for name, text in (("plan.md", PLAN), ("old.md", "To be deleted."), ("diary.md", "One.")):
        theirs.write(name, text)
    other = new_machine()
    other.add(theirs.path)
    assert texts(alice, "note") == expected
    (theirs.path / "plan.md").unlink()
    theirs.write("log.md", "Monday. Tuesday.")
    for own in (other, machine, other):
        own.api.set_rule("path", "none/", on=True)
        own.sync()
    assert texts(alice, "note") == expected | {"log.md": "Monday. Tuesday."}
    notes.write("plan.md", PLAN)
    machine.sync()
    assert "in May" in texts(alice, "note")["plan.md"]


@pytest.mark.parametrize("pattern", ["bank", ".*"])
def test_a_new_pattern_leaves_what_is_stored_as_it_is(alice, machine, notes, pattern):
    alice.call("resolve", row_id=tasks(alice)["Call the bank"]["row_id"])
    before = tasks(alice)
    for on in (True, False):
        machine.api.set_rule("pattern", pattern, on=on)
        machine.sync()
        assert tasks(alice) == before


def test_a_pattern_keeps_out_one_task_and_not_its_list(alice, machine, notes):
    machine.api.set_rule("pattern", "salary", on=True)
    notes.write("plan.md", f"{PLAN}- [ ] Ask about the salary\n- [ ] Buy paint\n")
    machine.sync()
    assert sorted(tasks(alice)) == ["Buy paint", "Call the bank", "Order the sign"]


def test_a_task_has_the_owner_and_the_date_that_it_names(alice, machine, notes):
    notes.write("2026-03-02.md", "- [ ] Bob will pay by Friday\n- [ ] @sam: sweep by 2027-01-10\n")
    machine.sync()
    found = {row["owner"]: row["due"] for row in alice.listed() if "owner" in row}
    assert found == {"Bob": "2026-03-06", "sam": "2027-01-10"}
