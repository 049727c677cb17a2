"""Signing in as the VS Code extension does, which leaves its one redirect unsaid."""

import pytest

from tests.rig.oauth import Connector, returned, signed_in, works


@pytest.mark.parametrize(
    "redirect",
    [
        "vscode://becki.becki/sign-in?windowId=2",
        "https://code.example/callback?vscode-reqid=1&vscode-authority=becki.becki",
    ],
)
def test_the_browser_goes_back_to_the_window_that_asked(server, carol, redirect):
    editor = Connector.register(server.http, redirect, token_endpoint_auth_method="none")
    allowed = signed_in(carol).post(editor.request(redirect_uri=None), decision="allow")
    assert allowed.headers["location"].startswith(f"{redirect}&")
    assert works(server.http, editor.redeem(returned(allowed)["code"], redirect_uri=None).json())
