"""A backup's file, whatever it holds."""

import json
import random
import stat
import zipfile
from pathlib import Path

import pytest

from becki_core.backups.encryption import decrypt, encrypt
from becki_core.backups.restoring import opened
from becki_core.model import backups
from becki_core.model.backups import Holds, open_backup, writing_backup
from becki_core.model.errors import InvalidInputError, UnavailableError
from becki_core.model.home import Home

TEXT = b"Sessions live in Postgres."


def write(path, verify=lambda _: None, text=TEXT, **manifest):
    with writing_backup(path, Holds.DATABASE, verify) as draft, draft.add("part") as part:
        part.write(text)
        draft.manifest.update(manifest)
    return path


def test_it_is_a_private_zip(tmp_path):
    path = write(tmp_path / "my bäckup")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    with zipfile.ZipFile(path) as archive:
        assert archive.read("part") == TEXT
        assert json.loads(archive.read("backup.json"))["format"] == "becki-backup"


def test_any_changed_byte_and_any_cut_is_refused(tmp_path):
    whole = write(tmp_path / "whole").read_bytes()
    for place in range(len(whole)):
        flipped = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]
        for harmed in (flipped, whole[:place], whole[place + 1 :]):
            (path := tmp_path / "harmed").write_bytes(harmed)
            with pytest.raises(InvalidInputError, match="damaged"), open_backup(path):
                pass


def test_one_from_a_newer_becki_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(backups, "FORMAT_VERSION", 2)
        path = write(tmp_path / "backup")
    with pytest.raises(InvalidInputError, match="newer Becki"), open_backup(path):
        pass


def test_one_that_fails_its_check_leaves_the_older_file(tmp_path):
    def refuse(_):
        raise InvalidInputError("No.", "Try again.")

    before = write(path := tmp_path / "backup").read_bytes()
    with pytest.raises(InvalidInputError):
        write(path, refuse, more="fields")
    assert (path.read_bytes(), [*tmp_path.iterdir()]) == (before, [path])


def test_an_encrypted_one_opens_only_with_its_passphrase(tmp_path):
    home, path = Home(tmp_path / "home"), tmp_path / "encrypted"
    encrypt(write(tmp_path / "plain"), path, "caf\u00e9 au lait")
    with zipfile.ZipFile(path) as archive:
        assert archive.read("backup.age").startswith(b"age-encryption.org/v1")
    with pytest.raises(InvalidInputError, match="does not open"), opened(home, path, str):
        pass
    with opened(home, path, lambda: "cafe\u0301 au lait") as backup:
        assert [*backup.chunks("part")] == [TEXT]
    assert not [*home.backups.iterdir()]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a full device.")
def test_a_full_disk_is_not_blamed_on_the_backup(tmp_path):
    plain = write(tmp_path / "plain", text=random.Random(1).randbytes(200_000))
    encrypt(plain, path := tmp_path / "encrypted", "a passphrase")
    with open_backup(path) as backup, pytest.raises(UnavailableError, match="disk is full"):
        decrypt(backup, "a passphrase", Path("/dev/full"))


def test_one_that_could_unpack_without_bound_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as other:
        other.setattr(backups, "ZIP_DEFLATED", zipfile.ZIP_BZIP2)
        path = write(tmp_path / "backup")
    with pytest.raises(InvalidInputError, match="not packed"), open_backup(path):
        pass
