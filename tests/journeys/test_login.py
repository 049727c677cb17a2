"""Moving between this machine's vault and a hosted one."""

import re
import stat
import subprocess
from contextlib import closing

import httpx2
import pytest

from becki_core.client.api import Api
from becki_core.client.connection import Connection
from becki_core.model.kinds import SourceKind
from becki_core.model.settings import Settings
from becki_core.model.sources import Passage, Source
from becki_server.serving.listener import bind
from tests.rig.installation import call
from tests.rig.laptop import mirrored_text
from tests.rig.oauth import MCP_HEADERS, PASSWORD, Browser, Connector, signed_in
from tests.rig.places import PROJECT
from tests.rig.server import commit
from tests.rig.waiting import eventually

KEYRING = {
    "PYTHON_KEYRING_BACKEND": "tests.rig.file_keyring.FileKeyring",
    "PYTHONPATH": str(PROJECT),
}


def contents(rows):
    return [row["content"] for row in rows]


@pytest.mark.anyio
async def test_signing_in_carries_the_vault_up_and_a_running_agent_follows(becki, server, alice):
    async with becki.agent() as agent:
        await call(agent, "becki_ingest", content="Said at home.")
        local = {"Authorization": f"Bearer {becki.home.token.read_text()}"}
        sources = [commit("A commit"), commit("What was said in the room", kind="meeting")]
        url = f"{becki.json('status')['server_url']}/api/v1/sources"
        httpx2.post(
            url, json={"project": "shop", "sources": sources}, headers=local
        ).raise_for_status()

        done = becki.run("login", f"{server.url}/mcp", "--token", "-", stdin=alice.token.encode())
        assert re.search(
            "goes to.*commits.*stays here.*meeting transcripts", done.stderr, re.DOTALL
        )
        assert "becki login --carry" in done.stdout
        assert alice.listed() == []
        assert "except 1 meeting" in " ".join(becki.say("login", "--carry").split())
        assert [source["kind"] for source in alice.call("read")["sources"]] == ["commit"]
        await call(agent, "becki_ingest", content="Said when hosted.")
        assert contents(alice.listed()) == ["Said when hosted.", "Said at home."]
        status = becki.json("status")
        assert (status["server_url"], status["hosted"]) == (server.url, True)
        assert (becki.home.agent.is_running(), becki.home.server.is_running()) == (True, False)
        eventually(lambda: "Said when hosted." in mirrored_text(becki.home))
        assert stat.S_IMODE(becki.home.login.stat().st_mode) == 0o600

        becki.say("login", "--send", "meetings", "--carry")
        assert len(alice.call("read")["sources"]) == 2
        becki.say("logout")
        assert "Said when hosted." not in mirrored_text(becki.home)
        assert b"Said when hosted." not in becki.home.state.read_bytes()
        assert contents((await call(agent, "becki_list"))["rows"]) == ["Said at home."]
    assert not becki.home.login.exists()
    assert len(alice.listed()) == 2


def test_a_browser_sign_in_goes_to_the_keyring_and_logout_revokes_it(becki, server, carol):
    becki.env |= KEYRING | {"BROWSER": "true"}
    command = [becki.scripts / "becki", "login", server.url]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=becki.env, text=True, **pipes) as login:
        page = next(line.strip() for line in login.stderr if "/oauth/authorize" in line)
        back = signed_in(carol).post(page, decision="allow").headers["location"]
        assert httpx2.get(back.replace("state=", "state=x")).status_code == 404
        assert "close this tab" in httpx2.get(back).text
        assert "your keyring" in login.communicate()[0]
    token = (becki.user_home / "keyring").read_text()
    assert token not in becki.home.login.read_text()
    assert carol.get("tokens")["tokens"][0]["scopes"] == ["read", "write", "admin"]
    becki.say("remember", "From the laptop.")
    becki.say("logout")
    assert [token["name"] for token in carol.get("tokens")["tokens"]] == ["test"]
    assert contents(carol.listed()) == ["From the laptop."]
    assert not (becki.user_home / "keyring").exists()


def test_a_failed_sign_in_changes_nothing(becki, server):
    for words, message in (
        ([server.url, "--token", "becki_it_wrong"], "unknown, expired or revoked"),
        ([server.url, "--token", "not a token"], "not an install token"),
        ([server.url, "--token", "x", "--send", "mail"], "Use code, conversations"),
        (["http://becki.example", "--token", "x"], "unencrypted"),
    ):
        done = becki.run("login", *words)
        assert (done.returncode, message in done.stderr) == (1, True)
    assert becki.run("login").returncode == 2
    assert "not signed in" in becki.say("logout")


@pytest.mark.parametrize(("send", "stored"), [("", 1), ("code, conversations", 3)])
def test_private_kinds_stay_on_the_machine_until_switched_on(becki, server, alice, send, stored):
    settings = Settings(becki.home, {"url": server.url, "token": alice.token, "send": send})
    kinds = [kind for kind in SourceKind if kind != SourceKind.NOTE]
    sources = [Source(kind, kind, alice.user.now(), [Passage("Text")]) for kind in kinds]
    with closing(Connection(settings)) as connection:
        assert Api(connection).store_sources("shop", sources) == stored


def test_a_laptop_behind_a_tunnel_serves_a_web_tool_and_its_own_agents(becki):
    with bind("127.0.0.1", 0) as free:
        port = free.getsockname()[1]
    becki.home.create()
    becki.home.config.write_text(f'public_url = "https://laptop.example"\nport = {port}')
    becki.say("remember", "Said at home.")
    with httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as tunnel:
        browser = Browser(tunnel)
        assert browser.sign_in("", PASSWORD).status_code == 400
        setting = ("user", "password", "me", "--password-stdin", "--revoke")
        becki.say(*setting, program="becki-server", stdin=f"{PASSWORD}\r\n".encode())
        assert browser.sign_in("", PASSWORD).status_code == 303
        tokens = Connector.register(tunnel).connect(browser, resource="https://laptop.example/mcp")
        headers = {"Authorization": f"Bearer {tokens['access_token']}", "Host": "laptop.example"}
        params = {"name": "becki_ingest", "arguments": {"content": "Said on the web."}}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        tunnel.post("/mcp", json=message, headers=MCP_HEADERS | headers)
    assert contents(becki.json("list")["rows"]) == ["Said on the web.", "Said at home."]


@pytest.mark.anyio
async def test_a_running_agent_follows_a_new_token_in_the_keyring(becki, server, alice, bob):
    becki.env |= KEYRING
    becki.say("login", server.url, "--token", alice.token)
    async with becki.agent() as agent:
        for person in (alice, bob):
            becki.say("login", server.url, "--token", person.token)
            await call(agent, "becki_ingest", content=person.user.login)
    assert all(contents(person.listed()) == [person.user.login] for person in (alice, bob))


def test_what_is_switched_on_stays_on_until_none(becki, server, alice):
    becki.say("login", server.url, "--token", alice.token, "--send", "code")
    sends = [
        becki.json("login", "--send", given)["sends"]
        for given in ("meetings, code", "conversations", "none")
    ]
    assert sends == [["code", "meeting"], ["code", "conversation", "meeting"], []]


def test_signing_in_to_this_homes_own_server_leaves_it_running(becki):
    url = becki.json("start")["server_url"]
    becki.say("login", url, "--token", becki.home.token.read_text())
    assert becki.json("remember", "Still here.")["status"] == "stored"


def test_logout_says_when_the_server_could_not_revoke_the_token(becki, own_server):
    server = own_server(worker=False)
    becki.say("login", server.url, "--token", server.new_user().token)
    server.sql("alter table oauth_clients rename to away")
    assert "revoke the token on its account page" in becki.say("logout")
