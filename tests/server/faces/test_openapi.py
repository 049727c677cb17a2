"""Schemathesis on every route: the OpenAPI document is true, and no input makes the server fail."""

import json
from copy import deepcopy

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from becki_core.model.exports import Section
from tests.rig import teams, tenancy
from tests.rig.exports import entry
from tests.rig.server import Server, new_database

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
OPEN = {"GET /health", "GET /ready", "GET /metrics", "POST /api/v1/graph/session"}
# Each takes something away, and so comes after the routes that need it.
LAST = [
    *("meetings/drop", "skills/remove", "files/remove", "vaults/move", "tools/becki_forget"),
    *(
        "projects/purge",
        "routes/add",
        "routes/remove",
        "vaults/remove",
        "vaults/delete",
        "rules/set",
    ),
]


@pytest.fixture(scope="module")
def server(postgres_url, models):
    """No input can make it call out: it has no LLM, resolves no host and runs no job."""
    with Server(new_database(postgres_url), models, worker=False) as server:
        yield server


@pytest.fixture(scope="module")
def document(server):
    return server.http.get("/openapi.json").json()


def export_schema(document):
    reply = document["paths"]["/api/v1/export"]["get"]["responses"]["200"]
    return reply["content"]["application/json"]["schema"]


def with_import_records(document):
    """The document describes them once, in the export."""
    document = deepcopy(document)
    lists = export_schema(document)["properties"]
    body = document["paths"]["/api/v1/import"]["post"]["requestBody"]["content"]["application/json"]
    batches = [{"section": {"const": own.value}, "records": lists[own]} for own in Section]
    typed = [
        {"type": "object", "properties": own, "required": [*own], "additionalProperties": False}
        for own in batches
    ]
    body["schema"] = {"anyOf": [body["schema"], *typed]}
    return document


@pytest.fixture(scope="module")
def operations(server, document):
    schema = schemathesis.openapi.from_dict(with_import_records(document))
    schema.config.update(base_url=server.url)
    schema.config.generation.update(with_security_parameters=False)
    found = [result.ok() for result in schema.get_all_operations()]
    return sorted(found, key=lambda own: LAST.index(route(own)) if route(own) in LAST else -1)


def route(operation):
    return operation.path.removeprefix("/api/v1/")


class Stage:
    """A user with something in every table and a team, and requests that they may make."""

    def __init__(self, server):
        self.server, self.person = server, server.new_user()
        post = self.person.post
        known, colleague = tenancy.fill(self.person), server.new_user()
        (turn,) = self.person.call("read", source_id=tenancy.MEETING)["rows"]
        item = entry("e_item", "Be on time.", passage=turn["row_id"], quote="late", inferred=True)
        post("import", version=1, records=[item])
        export = self.person.get("export")
        teams.new_vault(self.person, "team")
        teams.join(self.person, "team", colleague)
        teams.new_vault(colleague, "theirs")
        team, member = {"vault": "team"}, {"vault": "team", "user": colleague.user.login}
        rule = {"kind": "pattern", "value": "secret-*"}
        post("tokens/create", name="spare")
        (spare,) = (own for own in self.person.get("tokens")["tokens"] if own["name"] == "spare")
        self.examples = {
            name: [arguments for arguments, _ in own]
            for name, own in tenancy.requests_for(known | {"token": spare["id"]}).items()
        } | {
            "import": [{"version": 1, "section": own, "records": export[own]} for own in Section],
            "meetings/drop": [{"row_ids": [item["id"]]}],
            "vaults/update": [team | {"name": "team"}],
            "vaults/delete": [team, team | {"confirmed": True}],
            "vaults/members": [team],
            "vaults/invite": [team],
            "vaults/uninvite": [team | {"id": post("vaults/invite", **team)["id"]}],
            "vaults/join": [{"link": colleague.post("vaults/invite", vault="theirs")["url"]}],
            "vaults/role": [member | {"role": "reader"}],
            "vaults/remove": [member],
            "vaults/move": [team | {"row_ids": [tenancy.MEETING]}],
            "routes/add": [team | rule, team | rule | {"confirmed": True}],
            "routes/remove": [rule],
            "graph/session": [{"code": self.page_code()}],
        }

    def page_code(self):
        return self.person.post("graph/link")["url"].rpartition("=")[2]

    def examples_for(self, operation):
        return self.examples.get(route(operation), [{}])

    def try_out(self, case):
        """Through a client that knows only this server, and follows no redirect."""
        headers = {name: str(own).encode() for name, own in case.headers.items()}
        headers |= self.person.headers
        if case.operation.label == "DELETE /api/v1/graph/session":
            token = self.person.post("graph/session", code=self.page_code())["token"]
            headers["Authorization"] = f"Bearer {token}"
        body = json.dumps(case.body, default=str) if case.method == "POST" else None
        response = self.server.http.request(
            case.method, case.path, params=case.query, headers=headers, content=body
        )
        case.validate_response(response, checks=CHECKS)
        return response.status_code


def as_case(operation, arguments, headers=None):
    if operation.method == "post":
        return operation.Case(body=arguments, media_type="application/json", headers=headers)
    return operation.Case(query=arguments, headers=headers)


def mixed(draw, working, generated):
    """What works, with some of it replaced, in lists of records too."""
    match working, generated:
        case dict(), dict():
            taken = [name for name in generated if draw(st.booleans())]
            return working | {own: mixed(draw, working.get(own), generated[own]) for own in taken}
        case [dict(), *_], [dict(), *_]:
            return [mixed(draw, working[0], own) for own in generated]
    return generated


@st.composite
def half_right(draw, cases, examples):
    """Few requests that are wholly generated get past "not found"."""
    case = draw(cases)
    generated = case.body if isinstance(case.body, dict) else case.query
    alike = [own for own in examples if own.get("section") == generated.get("section")]
    example = draw(st.sampled_from(alike or examples))
    return as_case(case.operation, mixed(draw, example, dict(generated)), case.headers)


def fuzz(stage, operation, quota):
    cases = st.one_of(map(operation.as_strategy, schemathesis.GenerationMode))

    @settings(max_examples=quota, suppress_health_check=list(HealthCheck))
    @given(half_right(cases, stage.examples_for(operation)) | cases)
    def holds(case):
        stage.try_out(case)

    holds()


def test_every_route_gives_the_reply_that_it_describes(server, operations):
    stage, silent = Stage(server), []
    for operation in operations:
        cases = [as_case(operation, own) for own in stage.examples_for(operation)]
        if 200 not in [stage.try_out(case) for case in cases]:
            silent.append(operation.label)
    assert silent == []


def test_no_generated_request_fails_or_gets_another_reply(server, operations):
    stage, quota = Stage(server), settings().max_examples // 10
    for operation in operations:
        # So many requests would leave the next route little to work on.
        fuzz(Stage(server) if quota > 20 else stage, operation, quota)


def test_the_routes_that_work_without_a_token_are_those_that_say_so(server, document, operations):
    for operation in operations:
        case = as_case(operation, {})
        response = server.http.request(case.method, case.path)
        case.validate_response(response, checks=CHECKS)
        security = document["paths"][operation.path][operation.method]["security"]
        is_open = operation.label in OPEN
        assert (response.status_code != 401, not security or {} in security) == (is_open, is_open)


def test_the_document_is_valid_and_names_no_module(document):
    schemathesis.openapi.from_dict(document).validate()
    assert not [name for name in document["components"]["schemas"] if "__" in name]
    assert export_schema(document)["required"][3:] == list(Section)
