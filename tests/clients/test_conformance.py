"""The official MCP conformance scenarios that test something without its fixture tools."""

import json
from collections import Counter

import pytest

from tests.rig.node import NodeTool, free_port
from tests.rig.oauth import Connector
from tests.rig.token_relay import token_relay

pytestmark = pytest.mark.anyio

HANDSHAKE, MODERN = "2025-11-25", "2026-07-28"

# Checks that the suite fails though they do not apply, and the only reason they may give.
NEED_A_FIXTURE_TOOL = dict.fromkeys(
    (
        "sep-2575-server-rejects-undeclared-capability",
        "sep-2575-missing-capability-http-400",
        "sep-2575-http-server-no-independent-requests-on-stream",
        "sep-2575-server-no-log-without-loglevel",
    ),
    "Not testable: server does not list the diagnostic tool",
)


@pytest.fixture
def conformance(tmp_path):
    return NodeTool("conformance", tmp_path)


def checks_in(folder):
    return [
        check for file in folder.glob("**/checks.json") for check in json.loads(file.read_bytes())
    ]


@pytest.mark.parametrize(
    ("scenario", "version", "passes", "inapplicable"),
    [
        ("server-initialize", HANDSHAKE, 2, {}),
        ("ping", HANDSHAKE, 2, {}),
        ("tools-list", HANDSHAKE, 3, {}),
        ("tools-list", MODERN, 4, {}),
        ("prompts-list", HANDSHAKE, 2, {}),
        ("prompts-list", MODERN, 2, {}),
        ("resources-list", HANDSHAKE, 2, {}),
        ("sep-2164-resource-not-found", MODERN, 4, {}),
        ("dns-rebinding-protection", HANDSHAKE, 2, {}),
        ("dns-rebinding-protection", MODERN, 2, {}),
        ("http-header-validation", MODERN, 14, {}),
        ("caching", MODERN, 8, {}),
        ("server-stateless", MODERN, 21, NEED_A_FIXTURE_TOOL),
    ],
)
async def test_a_server_scenario(
    conformance, alice, tmp_path, scenario, version, passes, inapplicable
):
    async with token_relay(alice.server.url, alice.token) as url:
        status, output, errors = await conformance.run(
            *("server", "--url", f"{url}/mcp", "--scenario", scenario, "--spec-version", version),
            *("--timeout", 120_000, "--output-dir", tmp_path),
        )

    checks = checks_in(tmp_path)
    faults = {
        check["id"]: check.get("errorMessage")
        for check in checks
        if check["status"] in ("FAILURE", "WARNING")
    }
    assert faults.keys() == inapplicable.keys(), output + errors
    assert all(reason in faults[name] for name, reason in inapplicable.items()), faults
    assert Counter(check["status"] for check in checks)["SUCCESS"] == passes, output + errors
    assert status == (1 if inapplicable else 0)


async def test_the_authorization_scenarios(conformance, tab, carol, server, tmp_path):
    port = free_port()
    client = Connector.register(
        server.http, f"http://127.0.0.1:{port}/callback", token_endpoint_auth_method="none"
    )
    async with conformance.start(
        *("authorization", "--url", server.url, "--resource", f"{server.url}/mcp"),
        *("--client-id", client.client_id, "--port", port, "--output-dir", tmp_path),
    ) as suite:
        async for line in suite.stdout:
            if line.startswith(f"{server.url}/oauth/authorize?".encode()):
                await tab.consent(line.decode().strip(), carol)
        _, errors = await suite.communicate()

    assert {check["id"]: check["status"] for check in checks_in(tmp_path)} == {
        "authorization-server-metadata": "SUCCESS",
        "authorization-server-metadata-cimd": "SUCCESS",
        "authorization-code-grant": "SUCCESS",
    }
    assert suite.returncode == 0, errors
