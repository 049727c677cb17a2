"""Whatever is done to two vaults, in whatever order, they agree with a simple model."""

from itertools import count

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from becki_core.model.errors import BeckiError
from becki_core.model.exports import Section
from tests.rig.exports import content, export_of, proposal
from tests.rig.server import ids
from tests.rig.vault_model import (
    LIVE,
    ConflictError,
    Entry,
    Proposal,
    Vault,
    first_status,
    folded,
)

# Few of each, so that entries collide. No two texts share a word.
WORDS = ("quokka", "zeppelin", "marimba", "obsidian")
words = st.sampled_from(WORDS)
texts = st.builds(str.format, st.sampled_from(["{0} {0}s.", "{0}  {0}S."]), words)
kinds = st.sampled_from(["decision", "commitment"])
projects = st.sampled_from(["shop", "site"])
# An index into whatever there is, from the latest back.
picks = st.integers(0, 7)
with_entries = precondition(lambda machine: machine.own.model.entries)


def pick(among, index):
    return list(among)[~(index % len(among))]


def send(person, export):
    for section in filter(export.get, Section):
        person.post("import", version=1, section=section, records=export[section])


class Twinned:
    """A real vault beside its model, and what was last seen of it."""

    def __init__(self, server):
        self.person, self.model = server.new_user(), Vault()
        self.rows, self.cursor, self.writes = {}, "", []


class Lifecycle(RuleBasedStateMachine):
    def __init__(self, server):
        super().__init__()
        self.server, self.numbers, self.exports = server, count(), []
        self.own, self.other = Twinned(server), Twinned(server)

    def write(self, in_model, tool, **arguments):
        """Both take it, or both refuse it."""
        keyed = self.own.person.headers | {"Idempotency-Key": str(next(self.numbers))}

        def post():
            route = f"/api/v1/tools/becki_{tool}"
            return self.server.http.post(route, json=arguments, headers=keyed).json()

        reply = post()
        try:
            in_model(reply)
        except ConflictError:
            assert reply.get("error", {}).get("code") == "CONFLICT", reply
        else:
            assert "error" not in reply
            self.own.writes.append(post)

    def entry(self, index):
        return pick(self.own.model.entries, index)

    @initialize(first=st.lists(st.tuples(kinds, projects, texts), min_size=3, max_size=4))
    def begin(self, first):
        for kind, project, text in first:
            self.ingest(kind, project, text)
        if len(self.own.model.live()) > 1:
            self.propose("supersede", 1, 0)
        self.export()

    @rule(kind=kinds, project=projects, text=texts)
    def ingest(self, kind, project, text):
        model, entry = self.own.model, Entry(kind, project, text, first_status(kind))

        def in_model(reply):
            if twin := model.twin(entry):
                assert (reply["status"], reply["row_id"]) == ("duplicate", twin)
            else:
                assert reply["status"] == "stored"
                assert reply["row_id"] not in (*model.entries, *model.forgotten_ids)
                model.entries[reply["row_id"]] = entry

        self.write(in_model, "ingest", content=text, kind=kind, project=project)

    @with_entries
    @rule(row=picks, by=st.none() | picks)
    def resolve(self, row, by):
        given = {"row_id": self.entry(row), "superseded_by": None if by is None else self.entry(by)}
        self.write(lambda _: self.own.model.resolve(**given), "resolve", **given)

    @with_entries
    @rule(row=picks)
    def reopen(self, row):
        row_id = self.entry(row)
        self.write(lambda _: self.own.model.reopen(row_id), "resolve", row_id=row_id, reopen=True)

    @with_entries
    @rule(row=picks, change=st.sampled_from(["content", "kind", "project"]), data=st.data())
    def update(self, row, change, data):
        value = data.draw({"content": texts, "kind": kinds, "project": projects}[change])
        given = {"row_id": self.entry(row), change: value}
        self.write(lambda _: self.own.model.update(**given), "update", **given)

    @with_entries
    @rule(row=picks)
    def forget(self, row):
        row_id = self.entry(row)
        self.write(lambda _: self.own.model.forget(row_id), "forget", row_ids=[row_id])

    @precondition(lambda machine: len(machine.own.model.live()) > 1)
    @rule(type=st.sampled_from(["supersede", "resolve", "merge"]), older=picks, newer=picks)
    def propose(self, type, older, newer):
        """By an import, so that it does not depend on what the judges think."""
        live = self.own.model.live()
        older = pick(live, older)
        newer = pick([own for own in live if own != older], newer)
        record = proposal(older, newer, type=type, id=f"r_{next(self.numbers)}")
        send(self.own.person, {"proposals": [record]})
        self.own.model.propose(record["id"], Proposal(type, older, newer))

    @precondition(lambda machine: machine.own.model.proposals)
    @rule(
        which=picks,
        actions=st.lists(st.sampled_from(["approve", "undo", "reject"]), min_size=1, max_size=3),
    )
    def decide(self, which, actions):
        for action in actions:
            given = {"proposal_id": pick(self.own.model.proposals, which), "action": action}
            self.write(
                lambda _, given=given: self.own.model.decide(**given), "review_proposals", **given
            )

    @rule()
    def retry(self):
        """However much has happened since, a write that is sent again changes nothing."""
        cursor = self.own.person.get("changes", cursor=self.own.cursor)["cursor"]
        while self.own.writes:
            assert self.own.writes.pop()().get("error", {}).get("code") in (None, "NOT_FOUND")
        assert self.own.person.get("changes", cursor=cursor)["changes"] == []

    @rule()
    def export(self):
        self.exports.append((export_of(self.own.person), self.own.model.export()))

    @rule(which=picks)
    def import_an_export(self, which):
        export, modelled = pick(self.exports, which)
        send(self.own.person, export)
        self.own.model.take_in(modelled)

    @rule(is_fresh=st.booleans())
    def export_and_go_to_another_vault(self, is_fresh):
        self.export()
        self.own, self.other = Twinned(self.server) if is_fresh else self.other, self.own
        self.import_an_export(0)
        if is_fresh:
            assert content(export_of(self.own.person)) == content(self.exports[-1][0])

    @invariant()
    def the_list_and_the_feed_tell_all(self):
        own = self.own
        rows = {row["row_id"]: row for row in own.person.listed(status="all", limit=200)}
        assert {i: shown(row) for i, row in rows.items()} == {
            i: own.model.shown(i) for i in own.model.entries
        }
        page = own.person.get("changes", cursor=own.cursor)
        last = {change["id"]: change["action"] for change in page["changes"]}
        assert {i for i in rows | own.rows if rows.get(i) != own.rows.get(i)} <= last.keys()
        assert all(last[i] == "forgotten" for i in own.rows.keys() - rows.keys())
        assert all(last.get(i) != "forgotten" for i in rows)
        own.rows, own.cursor = rows, page["cursor"]
        assert_sound(rows, own.model.forgotten_ids)

    @rule(word=words)
    def read(self, word):
        person, model = self.own.person, self.own.model
        assert set(ids(person.listed(limit=200))) == set(model.live())
        pending = person.call("review_proposals", limit=200)["proposals"]
        assert {own["proposal_id"] for own in pending} == set(model.pending())
        saying = [i for i, entry in model.entries.items() if word in entry.content]
        found = person.ask(word, limit=50, max_tokens=8_000)
        # Results do not repeat each other, and what stands today comes with what it replaced.
        assert set(found) <= {i for own in saying for i in model.chain(own)}
        assert bool(found) == bool(saying)
        for row_id in saying:
            assert shown(person.row(row_id)) == model.shown(row_id)
        for row_id in model.forgotten_ids:
            with pytest.raises(BeckiError, match="NOT_FOUND"):
                person.row(row_id)

    def teardown(self):
        """The export has each proposal's status, each earlier wording, and no forgotten word."""
        self.retry()
        export, model = export_of(self.own.person), self.own.model
        assert {own["id"]: own["status"] for own in export["proposals"]} == {
            i: own.status for i, own in model.proposals.items()
        }
        held = " ".join(
            text for own in model.entries.values() for text in (own.content, *own.wordings)
        )
        assert [word for word in WORDS if word in str(export)] == [w for w in WORDS if w in held]


def shown(row):
    fields = ("kind", "project", "content", "status", "superseded_by")
    return (*map(row.get, fields), set(row.get("replaces", [])), "disputed_by" in row)


def assert_sound(rows, forgotten):
    """What must hold even if the model is wrong too."""
    live = [row for row in rows.values() if row["status"] in LIVE]
    assert len({(row["kind"], row["project"], folded(row["content"])) for row in live}) == len(live)
    assert not forgotten & rows.keys()
    for row in rows.values():
        chain = [row["row_id"]]
        while newer := rows[chain[-1]].get("superseded_by"):
            assert rows[chain[-1]]["status"] == "superseded"
            assert newer not in chain
            chain.append(newer)


def test_vaults_agree_with_the_model(cold_server):
    """With no worker, so that no nightly pass adds proposals of its own."""
    run_state_machine_as_test(
        lambda: Lifecycle(cold_server),
        settings=settings(
            max_examples=settings().max_examples // 10,
            stateful_step_count=30,
            suppress_health_check=list(HealthCheck),
        ),
    )
