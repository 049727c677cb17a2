"""`becki page`, against a server that is already running."""

import json

from tests.rig.pages import read, write


def test_a_page_is_written_from_a_file_and_a_stale_write_prints_what_stands(becki, alice):
    becki.env |= {"BECKI_URL": alice.server.url, "BECKI_TOKEN": alice.token}
    text = "# Café\n\n\t[bold]" + "A long line. " * 200 + "End."
    (becki.user_home / "my page.md").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert "version 1" in becki.say("page", "write", "Café", "my page.md")
    assert becki.say("page", "show", "café") == f"{text}\n"

    write(alice, "Café", f"{text} More.", base_version=1)
    stale = ("page", "write", "Café", "-", "--base-version", "1")
    done = becki.run(*stale, stdin=b"Mine.")
    assert (done.returncode, done.stdout) == (1, f"{text} More.\n")
    assert "--base-version 2" in done.stderr
    error = json.loads(becki.run(*stale, "--json", stdin=b"Mine.").stdout)["error"]
    assert (error["code"], error["row"]) == ("CONFLICT", read(alice, "Café"))
