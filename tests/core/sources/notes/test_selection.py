import pytest

from becki_core.sources.notes import is_note, template_folders


@pytest.mark.parametrize(
    "path",
    [
        "README.md",
        "Daily/2026-03-04.MD",
        "site/page.mdx",
        "Café/plan.markdown",
        ".adr/0001-use-queues.md",
        "docs/adr/0012-use-a-template.md",
        "Licence costs.md",
        "Vendors/Acme.md",
    ],
)
def test_a_note(path):
    assert is_note(path)


@pytest.mark.parametrize(
    "path",
    [
        "notes.txt",
        "._plan.md",
        ".trash/old.md",
        "a/.obsidian/plugins/x/README.md",
        "web/node_modules/x/README.md",
        "vendor/x/README.md",
        "99 - Templates/Daily.md",
        "_templates/Daily.md",
        "docs/adr/0000-template.md",
        "docs/adr/adr-template-minimal.md",
        "docs/PULL_REQUEST_TEMPLATE.md",
        "Sketch.excalidraw.md",
        "LICENSE-MIT.md",
        "CODE_OF_CONDUCT.md",
    ],
)
def test_no_note(path):
    assert not is_note(path)


def write(vault, name, content):
    file = vault / ".obsidian" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def test_template_folders_come_from_both_plugins(tmp_path):
    assert template_folders(tmp_path) == []
    write(tmp_path, "templates.json", '{"folder": "/Mode\u0300les/"}'.encode("utf-8-sig"))
    write(tmp_path, "plugins/templater-obsidian/data.json", b'{"templates_folder": "meta/forms"}')
    assert template_folders(tmp_path) == ["Modèles", "meta/forms"]


@pytest.mark.parametrize(
    "settings", [b"{", b"[]", b'{"folder": 3}', b'{"folder": "/"}', b'{"folder": "../x"}']
)
def test_broken_settings_name_no_folder(tmp_path, settings):
    write(tmp_path, "templates.json", settings)
    assert template_folders(tmp_path) == []
