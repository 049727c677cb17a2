"""A repository's code and Markdown, as its default branch has them."""

import pytest

from becki_core.agent import projects
from tests.rig.machine import count, held, texts

CART = (
    "def add_item(cart, item):\n    cart.append(item)\n\n\ndef total(cart):\n    return sum(cart)\n"
)


@pytest.fixture
def machine(new_machine):
    return new_machine(send="code")


@pytest.fixture
def shop(machine, repository):
    repository.write("Start", {"cart.py": CART, "README.md": "# Shop\n\nIt sells tea."})
    machine.add(repository.path)
    return repository


def function(person, name):
    row = person.call("code", query=name)["results"][0]
    return row["row_id"], row["source"]["ref"]


def test_only_the_default_branchs_own_tracked_files_are_read(alice, machine, shop):
    others = ("vendor/x.py", "made/y.py")
    marks = {".gitattributes": "made/** linguist-generated\n", "big.py": "a = 1\n" * 2**20}
    shop.write("More", dict.fromkeys(others, CART) | marks)
    shop.git("switch", "-qc", "feat")
    shop.write("Try", {"try.py": CART, "try.md": "A try."})
    (shop.path / "untracked.py").write_text(CART)
    machine.sync()
    assert [path for path in texts(alice, "code") if path.endswith(".py")] == ["cart.py"]
    assert [(own["ref"], own["author"]) for own in held(alice, "note")] == [("README.md", "Dev")]
    assert [file["path"] for file in machine.described()[0]["skipped"]] == ["big.py"]
    assert all(row["kind"] != "code" for row in alice.call("context", query="add_item")["results"])


def test_only_changed_blobs_are_sent_and_functions_keep_their_rows(alice, machine, shop):
    row, _ = function(alice, "total")
    machine.sent.clear()
    shop.write("Shift", {"cart.py": f"import os\n\n\n{CART}"})
    machine.sync()
    assert "It sells tea" not in str(machine.sent)
    assert function(alice, "total") == (row, "cart.py:8-9")
    shop.git("mv", "cart.py", "basket.py")
    shop.write("Move", {"README.md": None})
    machine.sync()
    assert (function(alice, "total"), count(alice, "note")) == ((row, "basket.py:8-9"), 0)
    shop.git("reset", "-q", "--hard", "HEAD~2")
    machine.sync()
    assert (function(alice, "total")[1], count(alice, "note")) == ("cart.py:5-6", 1)


def test_a_clone_that_is_behind_leaves_the_files_alone(alice, machine, new_machine, shop, tmp_path):
    behind, other = shop.clone(tmp_path / "behind"), new_machine(send="code")
    shop.write("Replace", {"cart.py": None, "till.py": CART, "README.md": "It sells coffee."})
    machine.sync()
    expected = [texts(alice, kind) for kind in ("code", "note")]
    other.add(behind.path)
    assert [texts(alice, kind) for kind in ("code", "note")] == expected
    behind.git("pull", "-q")
    behind.write("Go on", {"README.md": "It sells cocoa."})
    for own in (other, machine):
        own.api.set_rule("path", "none/", on=True)
        own.sync()
    assert texts(alice, "note") == {"README.md": "It sells cocoa."}


def test_code_reaches_a_hosted_server_only_where_it_is_switched_on(alice, new_machine, repository):
    machine = new_machine()
    repository.write("Start", {"cart.py": CART})
    machine.add(repository.path)
    assert "add_item" not in str(machine.sent)
    for on in (True, False, True):
        projects.share_code(machine.api, "shop", on=on)
        machine.sync()
        assert count(alice, "code") == on


def test_a_repository_that_is_a_vault_has_its_notes_once(
    alice, machine, new_machine, shop, tmp_path
):
    (shop.path / ".obsidian").mkdir()
    (shop.path / "today.md").write_text("Not committed yet.")
    machine.sync()
    plain = shop.clone(tmp_path / "plain")
    plain.write("Go on", {"till.py": CART})
    new_machine().add(plain.path)
    assert sorted(own["ref"] for own in held(alice, "note")) == ["README.md", "today.md"]
