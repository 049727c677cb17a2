"""A vault with something in every table, and a request for it to every route."""

from becki_core.model.errors import BeckiError
from becki_server.accounts.caller import Scope
from becki_server.operations.catalogue import CONNECTOR_TOOLS, GET_ROUTES, POST_ROUTES, TOOLS
from tests.rig.exports import MOMENT, proposal
from tests.rig.oauth import mcp
from tests.rig.server import commit, file
from tests.rig.skills import packed

MEETING = "m_00000000000000a1"
SERVICE_TABLES = {
    "scrubs_due",
    "users",
    "vaults",
    "memberships",
    "routes",
    "moves",
    "tokens",
    "alembic_version",
    "counters",
    "embedding_models",
    "invitations",
    "vault_invitations",
    "browser_sessions",
    "page_codes",
    "oauth_clients",
    "oauth_consents",
    "oauth_refresh_tokens",
}
# Each route's scope. The export is streamed, and so is no operation.
SCOPES = (
    {f"tools/{tool.name}": tool.scope for tool in (*TOOLS, *CONNECTOR_TOOLS)}
    | {route.name: route.scope for route in (*GET_ROUTES, *POST_ROUTES)}
    | {"export": Scope.ADMIN}
)


def memory_tables(server):
    """All that are not known to be something else, so that a new table cannot be missed."""
    names = server.sql("select tablename from pg_tables where schemaname = 'becki'")
    return [n for (n,) in names if n not in SERVICE_TABLES and not n.startswith("procrastinate_")]


def fill(person):
    """Something in every table."""
    keyed = person.with_headers(Idempotency_Key="once")
    old = keyed.remember("Marker zq81 uses Redis.", project="secret-plan", tags=["zq81"])
    new = person.remember("Marker zq81 uses SQS.", project="secret-plan", related_to=[old])
    person.call("update", row_id=new, why="Marker zq81 is cheaper.")
    person.call("forget", row_ids=[person.remember("A passing thought about the weather.")])
    (source,) = person.send_commits("Add marker zq81", project="secret-plan")
    note = file("note", "plan.md", "Marker zq81 is planned.", folder="secret-plan")
    code = file("code", "zq81.py", "def zq81(): ...")
    person.post("sources", project="secret-plan", sources=[note, code])
    person.post("projects", name="secret-plan", folder="/home/zq81")
    person.post("files/head", project="secret-plan", kind="code", commit="a", committed_at=MOMENT)
    person.post("rules/set", kind="mapping", value="zq81/x", project="secret-plan")
    source_id = person.call("read")["sources"][0]["id"]
    spoken = file("meeting", MEETING, {"text": "Marker zq81 is late.", "speaker": "Ann"})
    person.post("sources", project="secret-plan", sources=[spoken])
    person.post("import", version=1, section="proposals", records=[proposal(old, new)])
    person.server.sql(
        "insert into recalls select vault, id, 1 from rows where public_id = :id", id=old
    )
    person.server.sql(
        "insert into page_findings select vault, id, 0, 'topic', 'zq81' from rows"
        " where public_id = :id",
        id=old,
    )
    person.call("write_page", title="Plan", content="Marker zq81.", project="secret-plan")
    person.server.sql("insert into llm_usage (vault) values (:vault)", vault=person.vault)
    person.server.sql(
        "insert into llm_readings select vault, id, now(), 0 from rows where public_id = :id",
        id=old,
    )
    person.server.sql("insert into kept_personal values (:vault, 0)", vault=person.vault)
    person.server.sql(
        "insert into placements select vault, id, vault, true from projects where vault = :vault"
        " on conflict do nothing",
        vault=person.vault,
    )
    person.post("import", version=1, section="merged_ids", records=[{"id": "e_1", "into": old}])
    person.post("skills/add", files=packed("zq81"))
    token = person.get("tokens")["tokens"][0]["id"]
    return {"row": old, "other": new, "source": source_id, "ref": source["ref"], "token": token}


def requests_for(known):
    """For each operation, calls that aim at the given memory, and whether they name it by id."""
    row, other, project = known["row"], known["other"], "secret-plan"
    tree = {"project": project, "kind": "code"}
    diff = "--- /dev/null\n+++ b/zq81.py\n@@ -0,0 +1 @@\n+import zq81\n"
    return {
        "tools/becki_context": [
            ({"query": "zq81"}, False),
            ({"query": "x", "project": project}, True),
        ],
        "tools/becki_ingest": [({"content": "Mine.", "related_to": [row]}, True)],
        "tools/becki_resolve": [
            ({"row_id": row}, True),
            ({"row_id": row, "superseded_by": other}, True),
        ],
        "tools/becki_update": [({"row_id": row, "content": "Changed."}, True)],
        "tools/becki_forget": [
            ({"row_ids": [row]}, True),
            ({"row_ids": [known["source"]]}, True),
            ({"query": "zq81"}, False),
        ],
        "tools/becki_why": [({"row_id": row}, True)],
        "tools/becki_read": [
            ({"source_id": known["source"]}, True),
            ({"page": "Plan"}, True),
            ({}, False),
        ],
        "tools/becki_write_page": [
            ({"title": "Mine", "content": "Mine.", "cites": [row]}, True),
            ({"title": "Plan", "content": "Mine.", "base_version": 1, "project": project}, True),
        ],
        "tools/becki_list": [({"status": "all"}, False), ({"project": project}, True)],
        "tools/becki_briefing": [({}, False), ({"project": project}, True)],
        "tools/becki_code": [
            ({"query": "zq81"}, False),
            ({"query": "x", "project": project}, True),
        ],
        "tools/becki_review_proposals": [({}, False), ({"project": project}, True)],
        "entries/list": [({"words": "zq8"}, False), ({"project": project, "ledger": True}, True)],
        "entries/count": [({}, False), ({"project": project}, True)],
        "projects/list": [({}, False)],
        "peek": [({"query": "zq81"}, False), ({"query": "x", "project": project}, True)],
        "graph": [
            ({"entities": True}, False),
            ({"around": row}, True),
            ({"project": project}, True),
        ],
        "graph/link": [({}, False)],
        "answer": [({"query": "zq81", "row_ids": [row]}, True)],
        "review/scan": [({}, False)],
        "repair": [({}, False)],
        "restore/begin": [({}, False)],
        "restore/end": [({}, False)],
        "changes/rows": [({}, False)],
        "tools/becki_guard": [({"diff": diff}, False), ({"diff": diff, "project": project}, True)],
        "reminders": [
            ({"paths": ["zq81.py"], "dependencies": ["zq81"], "cites": [row, other]}, False),
            ({"project": project}, True),
        ],
        "blame": [({"commits": [known["ref"]], "project": project}, True)],
        "files/list": [(tree, True)],
        "files/head": [(tree | {"commit": "b", "committed_at": MOMENT}, True)],
        "files/remove": [(tree | {"files": {"zq81.py": "1"}}, True)],
        "projects/purge": [({"project": project, "confirmed": True}, True)],
        "meetings/list": [({}, False), ({"id_prefix": "m_"}, False), ({"project": project}, True)],
        "meetings/read": [({"meeting_id": MEETING}, True)],
        "meetings/hints": [({}, False)],
        "meetings/label": [({"meeting_id": MEETING, "speaker": "Ann", "name": "Bo"}, True)],
        "meetings/move": [({"meeting_id": MEETING, "project": "another"}, True)],
        "meetings/rename": [({"meeting_id": MEETING, "title": "Mine"}, True)],
        "meetings/drop": [({"row_ids": [row]}, True)],
        "rules": [({}, False)],
        "rules/set": [({"kind": "path", "value": "mine/"}, False)],
        "tools/search": [({"query": "zq81"}, False)],
        "tools/fetch": [({"id": row}, True)],
        "tokens": [({}, False)],
        "tokens/create": [({"name": "mine"}, False)],
        "tokens/revoke": [({"id": known["token"]}, True)],
        "vaults": [({}, False)],
        "vaults/create": [({"name": "mine"}, False)],
        "vaults/update": [({"vault": project, "name": "ours"}, True)],
        "vaults/delete": [({"vault": project, "confirmed": True}, True)],
        "vaults/members": [({"vault": project}, True)],
        "vaults/invite": [({"vault": project}, True)],
        "vaults/uninvite": [({"vault": project, "id": "i_1"}, True)],
        "vaults/join": [({"link": project}, True)],
        "vaults/role": [({"vault": project, "user": "a@example.com", "role": "owner"}, True)],
        "vaults/remove": [({"vault": project, "user": "a@example.com"}, True)],
        "skills/list": [({}, False)],
        "skills/read": [({"name": "zq81"}, True)],
        "skills/add": [({"files": packed("mine")}, False)],
        "skills/remove": [({"name": "zq81"}, True)],
        "routes/add": [
            ({"vault": "personal", "kind": "pattern", "value": "*", "confirmed": True}, False),
            ({"vault": project, "kind": "pattern", "value": "*", "confirmed": True}, True),
        ],
        "routes/remove": [({"kind": "pattern", "value": "*"}, False)],
        "vaults/move": [({"row_ids": [row, MEETING], "vault": "personal"}, True)],
        "export": [({}, False), ({"project": project}, True)],
        "import": [
            ({"version": 1, "section": "links", "records": [{"row": row, "target": other}]}, False)
        ],
        "status": [({}, False)],
        "activity": [({}, False)],
        "changes": [({}, False)],
        "profile": [({"names": ["Intruder"]}, False)],
        "sources/unknown": [({"project": project, "kind": "commit", "refs": [known["ref"]]}, True)],
        "projects": [({"name": "another"}, False)],
        "sources": [({"project": "another", "sources": [commit("Mine", ref=known["ref"])]}, False)],
    }


def over_http(person, route, arguments):
    is_get = "get" in person.server.app.openapi()["paths"][f"/api/v1/{route}"]
    return (person.get if is_get else person.post)(route, **arguments)


def over_mcp(person, route, arguments):
    """Where the route is a tool that an install token is offered."""
    name = route.removeprefix("tools/")
    if name not in {tool.name for tool in TOOLS}:
        return over_http(person, route, arguments)
    reply = mcp(person.server.http, person.token, "tools/call", name=name, arguments=arguments)
    result = reply.json()["result"]
    if result["isError"]:
        code, _, cause = result["content"][0]["text"].partition(": ")
        raise BeckiError.from_json({"code": code, "cause": cause, "next_step": ""})
    return result


def snapshot(server, person, but=()):
    names = [name for name in memory_tables(server) if name not in but]
    tables = (f'select t::text from "{n}" t where vault = {person.vault}' for n in names)
    accounts = (
        f"select t::text from users t where id = {person.user.id}",
        f"select id from tokens where user_id = {person.user.id}",
    )
    return [sorted(server.sql(statement)) for statement in (*tables, *accounts)]
