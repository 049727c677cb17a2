"""The project `shop`, on its way between vaults."""

from tests.rig import teams

REMOTE = "git.example.com/acme/shop"
MEETING = "m_00000000000000b2"
TASKS = "- [ ] Renew the certificate\n- [ ] Rotate the signing keys\n- [ ] Write the runbook"


def begin(person, vault="acme", **more):
    rule = {"vault": vault, "kind": "remote", "value": REMOTE, "confirmed": True}
    return person.post("routes/add", **rule | more)


def share(person, vault="acme"):
    return teams.route(person, vault, "remote", REMOTE)


def say(person, content, **arguments):
    return person.remember(content, project="shop", **arguments)


def send(person, *sources, **arguments):
    return person.post("sources", project="shop", sources=list(sources), **arguments)


def held(person, vault):
    return {row["row_id"]: row for row in person.listed(vault=vault, status="all", limit=200)}


def texts(person, vault):
    """Of its passages."""
    own = "select content from rows where vault = :vault and position is not null order by content"
    return [text for (text,) in person.server.sql(own, vault=teams.vault_number(person, vault))]


def tasks(person, vault):
    return {row["content"].split()[0]: row for row in held(person, vault).values()}


def source_of(person, kind):
    return next(own["id"] for own in person.call("read")["sources"] if own["kind"] == kind)
