"""A vault as a folder for Obsidian."""

import re
import unicodedata
from datetime import UTC, datetime

import pytest
from markdown_it import MarkdownIt

from becki_core.client.markdown.export import save_markdown
from becki_core.model.errors import InvalidInputError
from becki_core.sources.notes import read_note
from tests.rig.exports import DECIDED, api_of, deciding_commit, infer
from tests.rig.pages import write

ODD_TITLES = (
    *("CI/CD", "CI: CD", "../../up", "CON", "C# style", "?", "*", ".hidden", "Index", "notes.md"),
    *("Node.js", "Café ☕", "שלום", "ışık", "Isık", "快" * 200, "快" * 201, "a^b %% c"),
)


def export(person, folder, project=None):
    with api_of(person) as api:
        return save_markdown(api, folder, project)


def notes_in(folder):
    return {file: file.read_text("utf-8") for file in folder.rglob("*.md")}


def links_of(folder, text):
    """Each link's label and note, as Obsidian finds it: by its name in any case and any folder."""
    by_name = {file.stem.lower(): file for file in folder.rglob("*.md")}
    blocks = MarkdownIt().enable("table").parse(text.partition("\n---\n")[2])
    words = (own for block in blocks for own in block.children or () if own.type == "text")
    found = {}
    for inside in re.findall(r"\[\[(.+?)\]\]", " ".join(own.content for own in words)):
        target, _, alias = inside.partition("|")
        found[alias or target] = by_name.get(target.partition("#")[0].lower().removesuffix(".md"))
    return found


def test_every_title_gets_a_file_of_its_own_and_every_link_its_page(alice, tmp_path):
    for number, title in enumerate(ODD_TITLES):
        write(alice, title, f"Text {number}.", project="a/b")
    write(alice, "CI/CD", "Of another project.", project="A:B")
    listed = "\n".join(f"- [[{title}]]" for title in ODD_TITLES)
    table = "| a | b |\n|---|---|\n| [[ci/cd#Steps]] | [[con\\|device]] |"
    code = '```html\n<img src="a.png"> [[CI/CD]]\n```'
    more = "![[Node.js]] ![](https://a.example/b.png) [[Unwritten]]"
    write(alice, "Home", f"{listed}\n\n{table}\n\n{code}\n\n{more}", project="a/b")

    folder = tmp_path / "my vault"
    count, notes = export(alice, folder)["notes"], notes_in(folder)
    assert count == len(notes)
    assert [own.name for own in tmp_path.iterdir()] == ["my vault"]
    names = [unicodedata.normalize("NFD", file.name).upper() for file in notes]
    assert len(set(names)) == len(names)
    for part in (part for file in notes for part in file.relative_to(folder).parts):
        assert not re.search(r'[<>:"\\|?*#^\[\]]|^\.|[. ]$|^con\.', part, re.IGNORECASE)
        assert len(part.encode()) <= 120

    home = notes[folder / "a b/Pages/Home.md"]
    links = links_of(folder, home)
    wanted = {title: number for number, title in enumerate(ODD_TITLES)}
    for label, number in (wanted | {"ci/cd#Steps": 0, "device": 3}).items():
        assert notes[links[label]].endswith(f"Text {number}.\n")
    assert [label for label, file in links.items() if not file] == ["Unwritten"]
    assert code in home
    assert "![[Node.js]] !&#91;](" in home


def test_entries_lead_to_their_sources_and_successors_and_none_is_read_back(alice, tmp_path):
    inferred = infer(alice, deciding_commit())
    alice.send_commits("Bump the version")
    new = alice.remember("Sessions live in cookies. See [[Sessions?]].\n```", project="shop")
    alice.call("resolve", row_id=inferred, superseded_by=new)
    write(alice, "Sessions?", "In Postgres.", project="shop", cites=[inferred])
    alice.remember("Write tersely.", "preference")
    export(alice, tmp_path)
    notes = notes_in(tmp_path)

    reached, waiting = set(), [tmp_path / "Index.md"]
    while waiting:
        reached.add(file := waiting.pop())
        waiting += set(links_of(tmp_path, notes[file]).values()) - reached
    assert reached == set(notes)

    def linked(file):
        return set(links_of(tmp_path, notes[file]).values())

    page = tmp_path / "shop/Pages/Sessions.md"
    (old,), (newer,) = (tmp_path.rglob(f"*{own}.md") for own in (inferred, new))
    (source,) = tmp_path.glob("shop/Sources/*")
    assert (linked(page), linked(old), linked(newer)) == ({old}, {newer, source}, {old, page})
    assert "Out of date" in notes[page]
    assert DECIDED in notes[source]
    for file, text in notes.items():
        assert read_note(file.name, text, datetime.now(UTC)).passages == []


def test_another_export_replaces_only_what_becki_wrote_and_nobody_has_touched(alice, tmp_path):
    mine = {tmp_path / "Index.md": "My index.", tmp_path / "Mine.md": "My note."}
    for file, text in mine.items():
        file.write_text(text)
    for title in ("Mine", "Edited", "Rewritten"):
        write(alice, title, "One. [[Mine]]", project="shop")
    gone = alice.remember("A passing thought.", project="shop")
    export(alice, tmp_path)
    edited = tmp_path / "shop/Pages/Edited.md"
    mine[edited] = edited.read_text() + "My addition."
    edited.write_text(mine[edited])

    alice.call("forget", row_ids=gone)
    write(alice, "Rewritten", "Two. [[Mine]]", project="shop", base_version=1)
    assert export(alice, tmp_path)["removed"] == 1
    notes = notes_in(tmp_path)
    assert {file: notes[file] for file in mine} == mine
    assert "passing" not in str(notes)
    rewritten = notes[tmp_path / "shop/Pages/Rewritten.md"]
    assert "Two." in rewritten
    assert links_of(tmp_path, rewritten)["Mine"].parent.name == "Pages"

    export(alice, tmp_path)
    assert notes_in(tmp_path) == notes
    assert export(alice, tmp_path, "shop")["removed"] == 0
    assert (both := notes_in(tmp_path)).items() > notes.items()
    export(alice, tmp_path, "SHOP")
    with api_of(alice) as api:
        api.vault = "Personal"
        save_markdown(api, tmp_path)
    assert notes_in(tmp_path) == both
    for blocked, cause in (("Mine.md", "not a folder"), ("Mine.md/in", "cannot be written")):
        with pytest.raises(InvalidInputError, match=cause):
            export(alice, tmp_path / blocked)
