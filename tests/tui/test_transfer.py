"""`becki export` and `becki import`, against a server that is already running."""

import stat

from tests.rig.exports import content, export_of, fill


def sign_in(becki, person):
    becki.env |= {"BECKI_URL": person.server.url, "BECKI_TOKEN": person.token}


def test_a_vault_moves_to_another_user(becki, alice, bob):
    fill(alice)
    sign_in(becki, alice)
    assert "3 sources and 2 projects" in becki.say("export", "my vault")
    assert stat.S_IMODE((becki.user_home / "my vault").stat().st_mode) == 0o600
    assert becki.json("export", "site.json", "--project", "site")["entries"] == 1

    sign_in(becki, bob)
    assert becki.json("import", "my vault")["sources"] == 3
    assert bob.get("status")["work"]["pending"] == 0
    assert "Nothing new" in becki.say("import", "my vault", "site.json", "--background")
    assert content(export_of(bob)) == content(export_of(alice))


def test_a_bad_path_is_explained_and_stops_no_other(becki, alice, bob):
    alice.remember("Sessions live in Postgres.")
    sign_in(becki, alice)
    becki.say("export", "good.json")
    for path, cause in ((".", "not a file"), ("nowhere/vault.json", "cannot be written")):
        assert cause in becki.run("export", path).stderr

    sign_in(becki, bob)
    (becki.user_home / "cut.json").write_bytes((becki.user_home / "good.json").read_bytes()[:-9])
    (becki.user_home / "photo.png").write_bytes(b"\x89PNG\r\n")
    done = becki.run("import", "cut.json", "photo.png", "missing.json", "good.json", "--background")
    assert done.returncode == 1
    for cause in ("cut short", "no format that Becki can import", "cannot be read"):
        assert cause in " ".join(done.stderr.split())
    assert "Imported 1 entry" in done.stdout
    assert len(bob.listed()) == 1
