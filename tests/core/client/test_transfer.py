import pytest

from becki_core.client.transfer import carry_vault, save_export
from becki_core.model.errors import UnavailableError
from becki_core.model.kinds import SourceKind
from becki_server.operations.keeping import transfer
from tests.rig.exports import api_of, content, document, entry, export_of, fill, import_into
from tests.rig.fake_secrets import fake_secrets


def test_a_vault_is_carried_without_the_kinds_that_stay(alice, bob):
    fill(alice)
    progress = []
    with api_of(alice) as source, api_of(bob) as target:
        counts = carry_vault(source, target, {SourceKind.MEETING}, lambda *at: progress.append(at))
    assert (counts["projects"], counts["sources"]) == (2, 2)
    assert content(export_of(bob)) == content(export_of(alice, without="meeting"))
    assert progress[0][0] < progress[-1][0] == progress[-1][1]


@pytest.mark.parametrize("ends_cleanly", [True, False])
def test_a_download_that_is_cut_off_leaves_the_older_file(
    alice, tmp_path, monkeypatch, ends_cleanly
):
    def cut_off(*_):
        yield b'{"format": "becki-export", "version": 1, "entries": ['
        if not ends_cleanly:
            raise ConnectionError

    monkeypatch.setattr(transfer, "export_chunks", cut_off)
    path = tmp_path / "vault.json"
    path.write_text("older")
    with api_of(alice) as api, pytest.raises(UnavailableError):
        save_export(api, path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["older"]


def test_a_secret_in_a_file_never_reaches_the_server(alice, monkeypatch):
    said, secret = fake_secrets()["github"]
    received, screened = [], transfer._screened
    monkeypatch.setattr(transfer, "_screened", lambda *a: received.append(a[2]) or screened(*a))
    import_into(alice, document(entries=[entry("e_1", said, tags=[said])]))
    assert "CI clones with" in str(received)
    assert secret not in str(received)


def test_long_pages_travel_in_several_requests(cold_server):
    pages = [entry(f"e_{n}", f"Page {n}. " + "快 " * 90_000, kind="page") for n in range(13)]
    assert import_into(cold_server.new_user(), document(entries=pages))["entries"] == 13
