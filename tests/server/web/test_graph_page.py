"""Who gets at the graph: its link, the page's token, and other sites."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy
from datetime import UTC, datetime, timedelta

import pytest
from structlog.testing import capture_logs

from becki_core.model.errors import ForbiddenError, UnauthorizedError
from becki_server.accounts.caller import Scope
from becki_server.serving.tidying import delete_expired
from tests.rig.oauth import Connector, signed_in

SESSION = "/api/v1/graph/session"


def new_code(person):
    page, _, code = person.post("graph/link")["url"].partition("#code=")
    assert page == f"{person.server.services.configuration.public_url}/graph"
    return code


def redeem(server, code, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return server.http.post(SESSION, json={"code": code}, headers=named)


def holding(person, token):
    other = copy(person)
    other.token, other.headers = token, {"Authorization": f"Bearer {token}"}
    return other


def page_of(person, code=None):
    return holding(person, redeem(person.server, code or new_code(person)).json()["token"])


def is_signed_in(page):
    return page.server.http.get("/api/v1/status", headers=page.headers).status_code == 200


def test_signed_out_no_route_answers_whatever_the_cookie(server, carol):
    cookie = {"Cookie": f"becki={signed_in(carol).cookie}"}
    routes = [
        (method, path)
        for path, methods in server.app.openapi()["paths"].items()
        for method in methods
        if path.startswith("/api/")
    ]
    assert ("post", "/api/v1/graph") in routes
    for method, path in routes:
        response = server.http.request(method, path, json={"code": "guess"}, headers=cookie)
        assert response.status_code == 401, path
    assert not is_signed_in(holding(carol, new_code(carol)))


def test_the_files_come_to_anyone_under_a_strict_policy(server):
    page = server.http.get("/graph")
    policy = page.headers["content-security-policy"]
    assert (page.status_code, page.headers["content-type"][:9]) == (200, "text/html")
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert page.headers["referrer-policy"] == "no-referrer"
    assert "set-cookie" not in page.headers
    assert server.http.get("/graph/assets/index.html").headers["content-security-policy"] == policy
    for path in ("..%2Fgraph_page.py", "%2e%2e/visit.py", "", "vendor", "a%00b", "x" * 5_000):
        assert server.http.get(f"/graph/assets/{path}").status_code == 404, path[:20]


def test_a_link_works_once_and_for_a_minute(server, alice):
    code, late = new_code(alice), new_code(alice)
    own = f"user_id = {alice.user.id}"
    assert not server.sql("select from page_codes where expires_at > now() + interval '60 s'")
    session = redeem(server, code).json()
    assert (session["user"], session["can_write"]) == (alice.user.login, True)
    assert datetime.fromisoformat(session["expires_at"]) < datetime.now(UTC) + timedelta(hours=12)
    assert redeem(server, code).status_code == 401

    server.sql(f"update page_codes set expires_at = now() where {own}")
    assert "Run `becki graph` again" in redeem(server, late).json()["error"]["next_step"]
    server.sql(f"update tokens set expires_at = now() where {own} and parent is not null")
    assert not is_signed_in(holding(alice, session["token"]))


def test_of_requests_at_once_to_two_replicas_one_gets_the_token(own_server):
    first = own_server(worker=False)
    replicas, person = [first, own_server(first.database_url, worker=False)], first.new_user()
    assert redeem(replicas[1], new_code(person)).is_success
    with ThreadPoolExecutor(6) as pool:
        for code in [new_code(person) for _ in range(5)]:
            answers = pool.map(redeem, replicas * 3, [code] * 6)
            assert sorted(own.status_code for own in answers) == [200] + [401] * 5

    new_code(person)
    first.sql("update page_codes set expires_at = now()")
    delete_expired(first.database)
    assert not first.sql("select from page_codes")


def test_a_page_has_no_more_rights_than_its_parent_and_never_admin(server, alice):
    page = page_of(alice)
    assert page.remember("Sessions live in Postgres.")
    for route, arguments in (("tokens/create", {"name": "more"}), ("graph/link", {})):
        with pytest.raises(ForbiddenError):
            page.post(route, **arguments)
    with pytest.raises(ForbiddenError):
        page.get("export")

    session = redeem(server, new_code(alice.with_scopes(Scope.READ))).json()
    assert session["can_write"] is False
    with pytest.raises(ForbiddenError):
        holding(alice, session["token"]).remember("Sessions live in Redis.")


def test_a_page_keeps_to_its_parents_vaults(server, alice):
    ((team,),) = server.sql("insert into vaults (name) values ('team') returning id")
    server.sql(f"insert into memberships values ({alice.user.id}, {team}, 'reader', 'team')")
    own = alice.remember("Sessions live in Postgres.")
    assert own in str(page_of(alice).post("graph"))
    server.sql(f"update tokens set vaults = '{{{team}}}' where user_id = {alice.user.id}")
    session = redeem(server, new_code(alice)).json()
    assert session["can_write"] is False
    assert holding(alice, session["token"]).post("graph")["nodes"] == []


def test_a_page_ends_with_its_parent_or_by_signing_out_and_is_in_no_list(server, alice):
    parent = alice.with_scopes(Scope.READ)
    listed = [own["id"] for own in alice.get("tokens")["tokens"]]
    page, leaving, unused = page_of(parent), page_of(parent), new_code(parent)
    assert [own["id"] for own in alice.get("tokens")["tokens"]] == listed

    assert server.http.delete(SESSION, headers=parent.headers).status_code == 403
    assert server.http.delete(SESSION, headers=leaving.headers).is_success
    assert [is_signed_in(own) for own in (parent, page, leaving)] == [True, True, False]
    alice.post("tokens/revoke", id=listed[0])
    assert not is_signed_in(page)
    assert redeem(server, unused).status_code == 401


def test_pages_do_not_pile_up(alice):
    pages = [page_of(alice) for _ in range(21)]
    assert [is_signed_in(pages[place]) for place in (0, 1, 20)] == [False, True, True]


def test_the_account_pages_button_signs_the_page_in_until_the_browser_signs_out(carol):
    browser = signed_in(carol)
    assert 'action="/account/graph"' in browser.get("/account").text
    path, _, code = browser.post("/account/graph").headers["location"].partition("#code=")
    page = page_of(carol, code)
    assert (path, is_signed_in(page)) == ("/graph", True)
    with pytest.raises(ForbiddenError):
        page.get("tokens")
    browser.post("/sign-out")
    with pytest.raises(UnauthorizedError):
        page.post("graph")


def test_a_connector_gets_no_link(server, carol):
    tokens = Connector.register(server.http).connect(signed_in(carol))
    with pytest.raises(ForbiddenError, match="Only an install token"):
        new_code(holding(carol, tokens["access_token"]))


def test_what_a_page_reads_is_no_agents_activity(alice):
    row = alice.remember("Sessions live in Postgres.")
    before = alice.get("activity")
    assert page_of(alice).row(row)
    assert alice.get("activity") == before
    alice.row(row)
    assert alice.get("activity") != before


def test_another_site_cannot_redeem_a_code_nor_use_it_up(server, alice):
    code, rebound = new_code(alice), f"other.example:{server.url.rpartition(':')[2]}"
    for headers in (
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://127.0.0.1:1", "Sec_Fetch_Site": "same-site"},
        {"Origin": "https://other.example", "Sec_Fetch_Site": "cross-site"},
        {"Host": rebound, "Origin": f"http://{rebound}"},
        {"Host": rebound, "Origin": f"http://{rebound}", "Sec_Fetch_Site": "same-origin"},
        {"Host": "[::1"},
    ):
        assert redeem(server, code, **headers).status_code == 403, headers
    assert redeem(server, code, Origin=server.url).is_success


def test_another_site_can_neither_read_nor_change_the_vault(server, alice):
    """All that it can send without leave is a plain form, and it is given leave for nothing."""
    site = {"Origin": "https://other.example"}
    same_name = {"Host": "other.example", "Origin": "http://other.example"}
    asking = site | {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    for path in ("/api/v1/graph", "/api/v1/graph/link", SESSION, "/api/v1/tools/becki_ingest"):
        plain = server.http.post(path, content='{"content": "Planted."}', headers=site)
        rebound = server.http.post(path, json={"content": "Planted."}, headers=same_name)
        assert {plain.status_code, rebound.status_code} <= {401, 403}
        for response in (plain, server.http.options(path, headers=asking)):
            assert "access-control-allow-origin" not in response.headers
    assert alice.listed() == []


def test_no_code_or_token_is_logged_or_stored(server, alice):
    with capture_logs() as logged:
        code, unused = new_code(alice), new_code(alice)
        token = page_of(alice, code).token
        refusals = [redeem(server, code).text, redeem(server, unused, Origin="null").text]
        server.http.get(f"/graph?code={unused}")
    kept = str([logged, refusals, server.sql("select t::text from tokens t")])
    kept += str(server.sql("select c::text from page_codes c")) + server.http.get("/metrics").text
    assert SESSION in str(logged)
    assert [secret for secret in (code, unused, token) if secret in kept] == []
