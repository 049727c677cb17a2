"""Every route, for each role, for a removed member, and on either side of a seal."""

from contextlib import suppress

import pytest

from becki_core.model.errors import BeckiError, ForbiddenError, NotFoundError
from becki_server.accounts.caller import Scope
from becki_server.accounts.tokens import create_token
from becki_server.mcp.resources import RESOURCES
from becki_server.operations.catalogue import CONNECTOR_TOOLS, GET_ROUTES, POST_ROUTES, TOOLS
from tests.rig import teams
from tests.rig.oauth import MCP_HEADERS
from tests.rig.server import Person, file
from tests.rig.tenancy import (
    MEETING,
    SCOPES,
    fill,
    over_http,
    requests_for,
    snapshot,
)

VAULT = "zq81-client"
TAKES_VAULT = (
    {
        f"tools/{own.name}"
        for own in (*TOOLS, *CONNECTOR_TOOLS)
        if "vault" in own.arguments.model_fields
    }
    | {own.name for own in (*GET_ROUTES, *POST_ROUTES) if "vault" in own.arguments.model_fields}
    | {"export"}
)
# What anybody's reading leaves behind.
TRACES = ("activity", "activity_days", "recalls")
# The personal vault lists the projects that the user works in, whichever vault takes their memory.
REGISTRY = (
    "projects",
    "project_aliases",
    "project_folders",
    "placements",
    "changes",
    "ledgers",
    "graph_states",
)
# Each is like something that `fill` stores, and has none of its words of note.
ALIKE = [
    ("tools/becki_ingest", {"content": "Marker uses Kafka.", "kind": "decision"}),
    ("tools/becki_ingest", {"content": "Marker uses SQS.", "kind": "dead_end"}),
    ("tools/becki_context", {"query": "What do you know about me?"}),
    ("tools/becki_context", {"query": "What happened this week?"}),
    ("tools/becki_context", {"query": "Which marker is late?", "paths": ["plan.md"]}),
    ("tools/becki_list", {"project": "no such project"}),
    ("tools/becki_list", {"vault": "no such vault"}),
]


class Naming(Person):
    """Names one vault wherever a route takes one."""

    def __init__(self, person, name, headers=None):
        super().__init__(
            person.server, person.user, headers={"Becki-Seals": "open", **(headers or {})}
        )
        self.name, self.vault = name, teams.vault_number(person, name)

    def with_headers(self, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return Naming(self, self.name, named)

    def post(self, route, /, **body):
        return super().post(route, **self._named(route) | body)

    def get(self, route, /, **query):
        return super().get(route, **self._named(route) | query)

    def _named(self, route):
        return {"vault": self.name} if route in TAKES_VAULT else {}


def filled_vault(owner, *, sealed=False):
    teams.new_vault(owner, VAULT)
    there = Naming(owner, VAULT)
    known = at_rest(there, fill(there))
    there.post("vaults/update", sealed=sealed)
    return there, known


def at_rest(person, known):
    person.settle()
    person.graph()
    return known


def requests(known):
    return [
        (route, arguments) for route, own in requests_for(known).items() for arguments, _ in own
    ]


def by_name(known):
    return [
        (route, own | {"vault": VAULT}) for route, own in requests(known) if route in TAKES_VAULT
    ]


def told(person, route, arguments):
    """The reply or the refusal, less what the caller has said."""
    try:
        text = str(over_http(person, route, arguments))
    except BeckiError as error:
        if error.http_status >= 500:
            raise
        text = str(error)
    for value in arguments.values():
        for own in value if isinstance(value, list) else [value]:
            text = text.replace(own, "") if isinstance(own, str) and len(own) > 3 else text
    return text


def over_mcp(person, method, **params):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return person.server.http.post("/mcp", json=message, headers=MCP_HEADERS | person.headers).text


def all_that_is_told(person, known):
    reads = [own for own in requests(known) if SCOPES[own[0]] == Scope.READ]
    writes = [own for own in requests(known) if SCOPES[own[0]] != Scope.READ]
    for uri in (own.uri for own in RESOURCES):
        yield uri, over_mcp(person, "resources/read", uri=str(uri))
    yield "continue", over_mcp(person, "prompts/get", name="continue")
    yield "tools/call", over_mcp(person, "tools/call", name="becki_briefing", arguments={})
    for route, arguments in (*reads, *ALIKE, *by_name(known), *writes):
        yield (route, arguments), told(person, route, arguments)


def assert_finds_nothing(person, owner, known, *, may_change=()):
    before = memory(owner, may_change)
    marks = ("zq81", "secret-plan", known["row"], known["other"], known["source"])
    leaks = [
        (request, text)
        for request, text in all_that_is_told(person, known)
        if any(mark in text for mark in marks)
    ]
    assert leaks == []
    assert memory(owner, may_change) == before


def memory(owner, but):
    """Less the user and their tokens."""
    return snapshot(owner.server, owner, but)[:-2]


def test_every_member_reads_all(server, alice):
    _, known = filled_vault(alice)
    for role in ("owner", "writer", "reader"):
        member = server.new_user()
        teams.join(alice, VAULT, member, role)
        for route, arguments in by_name(known):
            if SCOPES[route] == Scope.READ:
                over_http(member, route, arguments)
        assert member.row(known["row"])["origin"]["user"] == alice.user.login
        assert known["other"] in member.ask("Which queue does marker zq81 use?")
        assert known["other"] in over_mcp(member, "resources/read", uri="becki://briefing")


def refused(person, known, *, but=()):
    """The routes that turn the person away when they name the vault."""
    found = set()
    for route, arguments in by_name(known):
        try:
            if route not in but:
                with suppress(NotFoundError):
                    over_http(person, route, arguments)
        except ForbiddenError:
            found.add(route)
    return found


def needing(*scopes):
    """Less those that change only the member's own name for the vault, or their rules."""
    own = {"vaults/update", "vaults/members", "routes/add"}
    return {route for route in TAKES_VAULT if SCOPES[route] in scopes} - own


def test_a_reader_changes_nothing(server, alice, bob):
    there, known = filled_vault(alice)
    teams.join(alice, VAULT, bob, "reader")
    before = snapshot(server, there, but=TRACES)
    assert refused(bob, known, but=["vaults/update"]) >= needing(Scope.WRITE, Scope.ADMIN)
    for route, arguments in requests(known):
        told(bob, route, arguments)
    assert snapshot(server, there, but=TRACES) == before


def test_a_writer_manages_nothing_and_deletes_nothing_of_anothers(alice, bob):
    there, known = filled_vault(alice)
    teams.join(alice, VAULT, bob)
    managing = needing(Scope.ADMIN) - {"skills/add", "skills/remove"}
    assert refused(bob, known, but=["vaults/update"]) >= managing
    for route, arguments in requests(known):
        told(bob, route, arguments)
    assert there.row(known["row"])["content"] == "Marker zq81 uses Redis."
    assert {known["ref"], MEETING} <= {source["ref"] for source in there.call("read")["sources"]}


def test_a_second_owner_may_do_all_but_reword(alice, bob):
    _, known = filled_vault(alice)
    teams.join(alice, VAULT, bob, "owner")
    assert refused(bob, known, but=["vaults/update", "vaults/delete"]) == {"tools/becki_update"}
    assert bob.post("vaults/delete", vault=VAULT, confirmed=True)["deleted"]


def test_not_even_an_owner_reaches_a_colleagues_personal_vault(alice, bob):
    known = at_rest(alice, fill(alice))
    teams.new_vault(bob, "ours")
    teams.join(bob, "ours", alice)
    assert_finds_nothing(bob, alice, known)


def test_a_removed_member_finds_nothing(alice, bob):
    there, known = filled_vault(alice)
    teams.join(alice, VAULT, bob, "owner")
    assert known["other"] in bob.ask("Which queue does the marker use?")
    teams.remove(alice, VAULT, bob)
    assert_finds_nothing(bob, there, known)


def test_a_token_for_other_vaults_finds_nothing(server, alice):
    there, known = filled_vault(alice)
    limited = teams.in_person(alice)
    with server.database.service() as connection:
        token = create_token(connection, alice.user, "limited", tuple(Scope), [alice.vault])
    limited.headers["Authorization"] = f"Bearer {token}"
    assert_finds_nothing(limited, there, known)


def test_an_agent_outside_a_seal_finds_nothing(alice):
    there, known = filled_vault(alice, sealed=True)
    teams.route(alice, VAULT, "pattern", "secret-plan")
    talk = file("conversation", "talk", "Marker zq81 is late again.")
    there.post("sources", project="secret-plan", sources=[talk], vault="personal")
    at_rest(there, known)
    assert_finds_nothing(alice, there, known)


@pytest.mark.parametrize("holder", ["personal", "open", "sealed"])
def test_an_agent_inside_a_seal_finds_nothing_of_any_other_vault(alice, holder):
    if holder == "personal":
        there, known = alice, at_rest(alice, fill(alice))
    else:
        there, known = filled_vault(alice, sealed=holder == "sealed")
    teams.new_vault(alice, "globex", sealed=True)
    teams.route(alice, "globex", "folder", "/clients/globex")
    inside = teams.working_in(alice, "app", folder="/clients/globex/app")
    inside.remember("Prices are stored in cents.")
    # A scan from inside also begins the personal vault's pass, which may end at any moment.
    may_change = (*REGISTRY, "page_findings") if holder == "personal" else ()
    assert_finds_nothing(inside, there, known, may_change=may_change)


def test_a_meeting_is_changed_only_by_whose_it_is_or_an_owner(team, server):
    owner, writer = team
    other = server.new_user()
    teams.join(owner, "acme", other)

    def transcript(text):
        said = {"text": text, "speaker": "Ann"}
        return {"sources": [file("meeting", MEETING, said, digest=None)], "project": "shop"}

    writer.post("sources", vault="acme", **transcript("We ship on Friday."))
    changes = {
        "meetings/rename": {"meeting_id": MEETING, "title": "Launch"},
        "meetings/label": {"meeting_id": MEETING, "turns": [1], "name": "Bo"},
        "sources": transcript("We never ship."),
        "meetings/move": {"meeting_id": MEETING, "project": "blog"},
    }
    before = other.post("meetings/read", meeting_id=MEETING)["turns"]
    for route, given in changes.items():
        with pytest.raises(ForbiddenError, match=writer.user.login):
            other.post(route, vault="acme", **given)
    with pytest.raises(ForbiddenError):
        other.call("forget", row_ids=[MEETING])
    assert other.post("meetings/read", meeting_id=MEETING)["turns"] == before
    for route, given in changes.items():
        writer.post(route, vault="acme", **given)
    assert owner.post("meetings/rename", meeting_id=MEETING, title="Delay")["title"] == "Delay"
