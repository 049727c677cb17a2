"""`becki token`, by which a script or an editor finds the server in use."""

import json
import subprocess

from becki_core.client.credentials import Login, save_login


def test_it_follows_the_local_server_and_a_login_and_starts_nothing(becki):
    assert becki.json("token") == {"server_url": None, "hosted": False}
    assert "becki start" in becki.run("token").stderr
    assert not becki.home.folder.exists()

    with becki.home.server.claim() as lock:
        becki.home.server.publish({"url": "http://127.0.0.1:1"})
        becki.home.token.write_text("local\n")
        assert becki.say("token") == "local\n"
        lock.release(force=True)
    # The record outlives its server, whose port may be another program's by now.
    assert "token" not in becki.json("token")

    save_login(becki.home, Login("https://becki.example", token="hosted"))
    command = [becki.home.python.read_text("utf-8"), "-P", "-m", "becki_tui", "token", "--json"]
    printed = subprocess.check_output(command, env=becki.env | {"PATH": ""})
    assert json.loads(printed) == {
        "server_url": "https://becki.example",
        "hosted": True,
        "token": "hosted",
    }
