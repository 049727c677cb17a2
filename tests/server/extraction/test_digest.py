import pytest

from becki_server.extraction.digest import Digester
from tests.rig.server import ids
from tests.rig.waiting import eventually

DECIDED = "We decided to use Postgres instead of Redis, because it is one store fewer to run."


class Watched:
    """The real embedder, with something happening in the middle of its work."""

    def __init__(self, embedder, happen, name=None):
        self.name = name or embedder.name
        self.embed_query = embedder.embed_query
        self.unrelated, self.close = embedder.unrelated, embedder.close
        self.is_multilingual = embedder.is_multilingual
        self._embedder, self._happen = embedder, happen

    def embed_passages(self, texts):
        self._happen(texts)
        return self._embedder.embed_passages(texts)


@pytest.fixture
def rig(cold_server):
    person = cold_server.new_user()

    def take_turn(embedder):
        cold_server.services.models.embedder = embedder
        Digester(cold_server.database, cold_server.services.models).take_turn(person.vault)
        return person.get("status")["work"]

    return person, take_turn


def test_each_kind_is_found_and_routine_commits_give_nothing(alice):
    alice.send_commits(
        f"Move sessions\n\n{DECIDED}",
        "Drop the cache\n\nTried caching the index in memory, but it ran out of RAM,"
        " so we gave up on it.",
        "Add a flag\n\nI will remove the old flag by Friday.",
        "Add retries\n\nTODO: the retry path is still untested.",
        *("wip", "fix typo", "bump deps", "Maybe we could try Kafka"),
    )
    alice.settle()
    owners = {row["kind"]: row.get("owner") for row in alice.listed()}
    assert owners == {"decision": None, "dead_end": None, "commitment": "Dev", "open_loop": "Dev"}
    assert alice.call("list")["total"] == 4


def test_a_row_that_fails_holds_up_no_other(rig, models):
    def choke(texts):
        if "poison" in texts[0]:
            raise ValueError

    person, take_turn = rig
    person.send_commits("A poison pill", DECIDED)
    for _ in range(3):
        work = take_turn(Watched(models.embedder, choke))
    assert (work["pending"], work["failed"]) == (0, 1)
    assert len(person.listed()) == len(person.ask("poison", limit=1)) == 1


def test_what_is_forgotten_while_the_model_runs_stays_forgotten(cold_server, rig, models):
    person, take_turn = rig
    person.send_commits(DECIDED)
    unforgotten = [person.call("read")["sources"][0]["id"]]

    def forget(_):
        if unforgotten:
            person.call("forget", row_ids=unforgotten.pop())

    take_turn(Watched(models.embedder, forget))
    assert cold_server.sql("select from rows") == cold_server.sql("select from vectors") == []


def test_reading_again_keeps_what_the_user_did(cold_server, rig, models):
    person, take_turn = rig
    person.send_commits(DECIDED)
    take_turn(models.embedder)
    (entry,) = ids(person.listed())
    person.call("update", row_id=entry, content="Sessions are in Postgres.", kind="fact")
    cold_server.sql("delete from vectors")
    Digester(cold_server.database, models).catch_up(models.embedder.name)
    assert take_turn(models.embedder)["pending"] == 0
    assert ids(person.listed(status="all")) == [entry]


def test_another_model_embeds_everything_again(cold_server, rig, models):
    person, take_turn = rig
    row = person.remember("Releases go out on Tuesdays.")
    take_turn(models.embedder)
    other = Watched(models.embedder, lambda _: None, name="another")
    Digester(cold_server.database, models).catch_up(other.name)
    take_turn(other)
    cold_server.services.models.reranker = models.reranker
    assert cold_server.sql("select model from vectors") == [("another",)]
    assert person.ask("On which weekday do we deploy?") == [row]


def test_a_vault_has_one_waiting_job_with_nothing_but_its_id(cold_server):
    person = cold_server.new_user()
    for number in range(3):
        person.remember(f"Row {number}.")
    assert cold_server.sql("select args from procrastinate_jobs") == [({"vault": person.vault},)]


def test_a_dead_workers_job_is_taken_over(server, alice):
    server.sql(
        """with dead as (
            insert into procrastinate_workers (last_heartbeat) values (now() - interval '2 min')
            returning id)
        insert into procrastinate_jobs (queue_name, task_name, lock, args, status, worker_id)
        select 'default', 'digest', :lock, cast(:arguments as jsonb), 'doing', id from dead""",
        lock=f"digest:{alice.vault}",
        arguments=f'{{"vault": {alice.vault}}}',
    )
    alice.send_commits(DECIDED)
    assert len(eventually(alice.listed)) == 1
