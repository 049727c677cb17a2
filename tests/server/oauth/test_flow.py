"""The authorization code flow, and all that must not work in it."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from becki_server.serving.tidying import delete_expired
from tests.rig.oauth import CALLBACK, PASSWORD, Browser, Connector, mcp, returned, signed_in, works


@pytest.fixture
def browser(carol):
    return signed_in(carol)


@pytest.fixture
def app(server):
    return Connector.register(server.http)


def error_of(response):
    return response.status_code, response.json()["error"]


def move_clock(server, app, minutes):
    """As if all that this client holds had been issued so long ago."""
    own = "select id from oauth_consents where client = :client"
    for statement in (
        "oauth_consents set created_at = created_at - {0} where client = :client",
        f"tokens set expires_at = expires_at - {{0}} where consent in ({own})",
        "oauth_refresh_tokens set expires_at = expires_at - {0}, rotated_at = rotated_at - {0}"
        f" where consent in ({own})",
    ):
        server.sql("update " + statement.format(f"interval '{minutes} min'"), client=app.client_id)


def test_a_client_finds_its_way_from_a_401(server):
    challenge = server.http.post("/mcp").headers["www-authenticate"]
    assert 'scope="read write"' in challenge
    resource = server.http.get(re.search('resource_metadata="(.*?)"', challenge)[1]).json()
    assert resource == server.http.get("/.well-known/oauth-protected-resource").json()
    assert (resource["resource"], resource["scopes_supported"]) == (
        f"{server.url}/mcp",
        ["read", "write"],
    )
    metadata = server.http.get("/.well-known/oauth-authorization-server").json()
    assert [metadata["issuer"]] == resource["authorization_servers"] == [server.url]
    assert metadata["code_challenge_methods_supported"] == ["S256"]
    assert "none" in metadata["token_endpoint_auth_methods_supported"]


def test_signing_in_leads_back_to_the_consent_and_on_to_the_same_vault(server, carol, app):
    browser, request = Browser(server.http), app.request(resource=f"{server.url}/mcp")
    back = returned(browser.get(request))["next"]
    assert browser.sign_in(carol.user.login, next=back).headers["location"] == request
    page = browser.get(request).text
    assert all(said in page for said in ("Web tool", "app.example", "Write:", carol.user.login))
    response = browser.post(request, decision="allow", write="on")
    answer = returned(response)
    assert response.headers["location"].startswith(f"{CALLBACK}?")
    assert (answer["state"], answer["iss"]) == ("a b&c", server.url)

    issued = app.redeem(answer["code"], resource=f"{server.url}/mcp/")
    tokens = issued.json()
    assert (tokens["scope"], tokens["expires_in"]) == ("read write", 3600)
    assert issued.headers["cache-control"] == "no-store"
    headers = {"Authorization": f"Bearer {tokens['access_token']}", "Becki-Agent": "someone else"}
    server.http.post("/api/v1/tools/becki_ingest", json={"content": "Use Redis."}, headers=headers)
    assert carol.listed()[0]["origin"] == {"user": carol.user.login, "agent": "Web tool"}
    held = [answer["code"], app.secret, tokens["access_token"], tokens["refresh_token"], PASSWORD]
    stored = server.dump()
    assert not any(secret in stored for secret in [*held, browser.cookie.partition("=")[2]])


def test_denying_tells_the_client(server, browser, app):
    answer = returned(browser.post(app.request(), decision="deny"))
    assert (answer["error"], answer["state"], answer["iss"]) == (
        "access_denied",
        "a b&c",
        server.url,
    )
    assert "code" not in answer


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_challenge": None, "code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
    ],
)
def test_a_bad_request_gets_no_code(server, browser, app, changes, error):
    request = app.request(**changes)
    for response in (browser.get(request), browser.post(request, decision="allow")):
        answer = returned(response)
        assert (answer["error"], answer["iss"], "code" in answer) == (error, server.url, False)


@pytest.mark.parametrize(
    "changes",
    [
        {"redirect_uri": "https://other.example/callback"},
        {"redirect_uri": f"{CALLBACK}/../more"},
        {"redirect_uri": f"{CALLBACK}?more"},
        {"redirect_uri": "https://app.example:8443/callback"},
        {"redirect_uri": "https://other.example/", "response_type": "token"},
        {"client_id": "unknown"},
        {"client_id": None},
    ],
)
def test_an_unregistered_redirect_is_never_followed(browser, app, changes):
    request = app.request(**changes)
    for response in (browser.get(request), browser.post(request, decision="allow")):
        assert (response.status_code, "location" in response.headers) == (400, False)


def test_a_code_needs_its_verifier_client_redirect_and_resource(server, browser, app):
    code, other = app.code(browser), Connector.register(server.http)
    other.verifier = app.verifier
    assert error_of(app.redeem(code, code_verifier="x" * 43)) == (400, "invalid_grant")
    assert error_of(app.redeem(code, code_verifier=None)) == (400, "invalid_request")
    assert error_of(app.redeem(code, redirect_uri=f"{CALLBACK}2")) == (400, "invalid_grant")
    assert error_of(app.redeem(code, resource="https://other.example")) == (400, "invalid_target")
    assert error_of(app.redeem([code, code])) == (400, "invalid_request")
    assert error_of(other.redeem(code)) == (400, "invalid_grant")
    for changes in (
        {"client_secret": "wrong"},
        {"client_secret": None},
        {"client_id": "unknown"},
        {"auth": ("a\0", "b")},
    ):
        assert error_of(app.redeem(code, **changes)) == (401, "invalid_client")
    assert app.redeem(
        code, client_id=None, client_secret=None, auth=(app.client_id, app.secret)
    ).is_success


def test_a_code_expires(server, browser, app):
    code = app.code(browser)
    move_clock(server, app, 6)
    assert error_of(app.redeem(code)) == (400, "invalid_grant")


def test_of_simultaneous_redemptions_one_succeeds_and_the_replay_revokes_it(server, browser, app):
    with ThreadPoolExecutor(4) as pool:
        responses = list(pool.map(app.redeem, [app.code(browser)] * 4))
    (tokens,) = (response.json() for response in responses if response.is_success)
    assert not works(server.http, tokens)
    assert error_of(app.refresh(tokens)) == (400, "invalid_grant")


def test_a_login_survives_parallel_late_and_restarted_refreshes(own_server):
    server = own_server()
    app = Connector.register(server.http, token_endpoint_auth_method="none")
    first = app.connect(signed_in(server.new_user(PASSWORD)))
    with ThreadPoolExecutor(5) as pool:
        issued = [response.json() for response in pool.map(app.refresh, [first] * 5)]
    issued.append(app.refresh(issued[0]).json())
    move_clock(server, app, 10)
    issued.append(app.refresh(first).json())
    app.http = own_server(server.database_url, public_url=server.url).http
    issued.append(app.refresh(first).json())
    assert len({tokens["refresh_token"] for tokens in issued}) == 8
    assert all(works(app.http, tokens) for tokens in issued)


def test_a_replay_after_the_grace_period_revokes_the_family_and_no_other(server, browser, app):
    first, separate = app.connect(browser), app.connect(browser)
    second = app.refresh(first).json()
    move_clock(server, app, 10)
    assert app.refresh(first).is_success
    move_clock(server, app, 6)
    assert error_of(app.refresh(first)) == error_of(app.refresh(second)) == (400, "invalid_grant")
    assert not works(server.http, second)
    assert works(server.http, separate)


def test_another_client_can_neither_use_nor_revoke_a_token(server, browser, app):
    tokens, other = app.connect(browser), Connector.register(server.http)
    assert error_of(other.refresh(tokens)) == (400, "invalid_grant")
    other.post("/oauth/revoke", token=tokens["refresh_token"])
    assert works(server.http, tokens)


def test_expired_revoked_and_foreign_tokens_get_401_with_the_way_back(own_server):
    server = own_server()
    app, browser = Connector.register(server.http), signed_in(server.new_user(PASSWORD))
    expired = app.connect(browser)
    move_clock(server, app, 61)
    by_access, by_refresh, foreign = (app.connect(browser) for _ in range(3))
    for token in (by_access["access_token"], by_refresh["refresh_token"], "unknown"):
        assert app.post("/oauth/revoke", token=token).status_code == 200
    elsewhere = own_server(server.database_url)
    for where, token in (
        *((server, tokens["access_token"]) for tokens in (expired, by_access, by_refresh)),
        (server, foreign["refresh_token"]),
        (elsewhere, foreign["access_token"]),
    ):
        response = mcp(where.http, token, "ping")
        assert response.status_code == 401
        assert re.match(
            'Bearer error="invalid_token", resource_metadata=', response.headers["www-authenticate"]
        )
    assert server.http.post(f"/mcp?access_token={foreign['access_token']}").status_code == 401
    assert works(server.http, app.refresh(expired).json())


@pytest.mark.parametrize("narrowing", [{"scope": "read offline_access"}, {"write": ""}])
def test_a_read_only_consent_cannot_write_or_grow(server, carol, browser, app, narrowing):
    tokens = app.refresh(
        app.connect(browser, **narrowing), scope="read write offline_access"
    ).json()
    assert tokens["scope"] == "read"
    assert mcp(server.http, tokens["access_token"], "tools/call", name="becki_list").is_success
    write = {"name": "becki_ingest", "arguments": {"content": "Use Redis."}}
    refused = mcp(server.http, tokens["access_token"], "tools/call", **write)
    assert refused.status_code == 403
    assert 'error="insufficient_scope"' in refused.headers["www-authenticate"]
    assert carol.listed() == []


def test_a_connector_can_never_make_a_token_or_export(server, browser, app):
    tokens = app.connect(browser, scope="read write admin")
    assert (
        tokens["scope"] == app.refresh(tokens, scope="admin write").json()["scope"] == "read write"
    )
    headers = {"Authorization": f"Bearer {tokens['access_token']}"}
    assert (
        server.http.post("/api/v1/tokens/create", json={"name": "x"}, headers=headers).status_code
        == 403
    )
    assert server.http.get("/api/v1/export", headers=headers).status_code == 403
    assert Browser(server.http).get("/account", **headers).status_code == 303
    # Nor by posing as `becki login`, whose code goes nowhere but to the user's own machine.
    assert (
        browser.post(Connector(server.http, "becki").request(), decision="allow").status_code == 400
    )


def test_consent_needs_its_own_form_refuses_framing_and_escapes_names(server, browser):
    app = Connector.register(server.http, client_name='<script>x</script>"\u202e\x1b')
    page = browser.get(app.request())
    assert "&lt;script&gt;x&lt;/script&gt;&#34;<" in page.text
    assert "<script>" not in page.text
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
    assert page.headers["x-frame-options"] == "DENY"
    for csrf in ("", "ü", Browser(server.http).csrf()):
        assert browser.post(app.request(), decision="allow", csrf=csrf).status_code == 403
    assert (
        browser.post(app.request(), {"Sec-Fetch-Site": "cross-site"}, decision="allow").status_code
        == 403
    )
    assert browser.get(f"{app.request()}&decision=allow").status_code == 200


def test_search_and_fetch_are_for_connectors_alone(server, carol, browser, app):
    old, new = (
        carol.remember("Use Redis for the queue."),
        carol.remember("Use SQS.", why="Cheaper."),
    )
    carol.call("resolve", row_id=old, superseded_by=new)
    token = app.connect(browser)["access_token"]

    def names(token):
        return {
            tool["name"] for tool in mcp(server.http, token, "tools/list").json()["result"]["tools"]
        }

    def call(name, **arguments):
        return mcp(server.http, token, "tools/call", name=name, arguments=arguments).json()[
            "result"
        ]

    assert names(token) - names(carol.token) == {"search", "fetch"}
    first, second = call("search", query="Redis queue")["structuredContent"]["results"]
    assert (first["id"], set(first), second["title"][-11:]) == (
        new,
        {"id", "title", "url"},
        "superseded)",
    )
    fetched = call("fetch", id=old)["structuredContent"]
    assert set(fetched) == {"id", "title", "text", "url", "metadata"}
    assert fetched["text"].endswith("replaced by: Use SQS.")
    assert "Cheaper." in browser.get(first["url"]).text


def test_what_has_lapsed_is_deleted_and_nothing_else(own_server):
    server = own_server()
    person = server.new_user(PASSWORD)
    live, lapsed, browser = (
        Connector.register(server.http),
        Connector.register(server.http),
        signed_in(person),
    )
    tokens, _ = live.connect(browser), lapsed.connect(browser)
    live.code(browser)
    move_clock(server, live, 120)
    move_clock(server, lapsed, 91 * 24 * 60)
    server.sql("update oauth_clients set saved_at = '2020-01-01'")
    delete_expired(server.database)
    assert server.sql("select id from oauth_clients order by id") == [("becki",), (live.client_id,)]
    assert len(server.sql("select from oauth_consents")) == 1
    assert live.refresh(tokens).is_success
    assert browser.is_signed_in()
    assert person.listed() == []
