import pytest

from becki_core.model.errors import BeckiError, InvalidInputError, UnauthorizedError
from tests.rig.server import commit


@pytest.mark.parametrize("authorization", [None, "Bearer", "Bearer becki_it_wrong", "Basic abc"])
def test_every_route_needs_a_token_even_on_loopback(server, authorization):
    paths = server.app.openapi()["paths"]
    routes = [(method, path) for path in paths if "/api/" in path for method in paths[path]]
    # This one takes a link's code, and gives a token for it.
    routes.remove(("post", "/api/v1/graph/session"))
    headers = {"Authorization": authorization} if authorization else {}
    for method, path in [*routes, ("post", "/mcp"), ("get", "/mcp")]:
        response = server.http.request(method, path, headers=headers)
        assert (response.status_code, response.json()["error"]["code"]) == (401, "UNAUTHORIZED")


def test_only_a_tokens_hash_is_stored_and_it_can_expire(server, alice):
    assert alice.token not in server.dump()
    server.sql(f"update tokens set expires_at = now() where user_id = {alice.user.id}")
    with pytest.raises(UnauthorizedError):
        alice.listed()


def test_health_and_the_openapi_document_are_open(server):
    assert server.http.get("/health").json()["status"] == "ok"
    assert server.http.head("/health").is_success
    assert server.http.get("/ready").json() == {"status": "ready", "models": "ready"}
    ingest = server.http.get("/openapi.json").json()["paths"]["/api/v1/tools/becki_ingest"]["post"]
    assert ingest["requestBody"]["content"]["application/json"]["schema"]["required"] == ["content"]


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b"\xff\xfe\xfd", b"[" * 100_000, b'{"limit": 1e999}'], ids=len
)
def test_a_broken_body_is_explained(server, alice, body):
    response = server.http.post("/api/v1/tools/becki_list", content=body, headers=alice.headers)
    assert (response.status_code, response.json()["error"]["code"]) == (400, "INVALID_INPUT")


def test_a_body_of_unstated_length_is_held_to_the_limit(server, alice):
    chunks = (b" " * 2**20 for _ in range(5))
    assert server.http.post("/mcp", content=chunks, headers=alice.headers).status_code == 413


def test_an_unknown_route_answers_in_the_same_shape(server):
    assert server.http.post("/api/v1/tools/becki_guess").json()["error"]["code"] == "NOT_FOUND"


@pytest.mark.parametrize(
    "fields", [{"ref": ""}, {"kind": "tweet"}, {"first_position": -1}, {"occurred_at": "x"}]
)
def test_a_bad_source_is_refused(alice, fields):
    with pytest.raises(InvalidInputError):
        alice.post("sources", project="shop", sources=[commit("Fine", **fields)])


def test_a_fault_is_logged_without_the_text(cold_server, caplog):
    caplog.set_level("INFO", "becki_server")
    person = cold_server.new_user()
    cold_server.sql("alter table rows add constraint fault check (content = '')")
    with pytest.raises(BeckiError, match="INTERNAL: Becki failed in becki_ingest") as failure:
        person.remember("A private thought.")
    logged = caplog.text
    assert "operation.failed" in logged
    assert "private" not in logged + str(failure.value)
