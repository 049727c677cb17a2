"""Entities: kept in step with the rows, listed by any of their names, and tying rows together."""

import pytest

from becki_server.vault.entities import Entity, EntityKind, companions, entities_of
from tests.rig.handoff import send_conversation
from tests.rig.server import ids


def entities(person, row_id):
    return {own["name"]: own["kind"] for own in person.call("why", row_id=row_id)["entities"]}


def related(person, row_id):
    return ids(person.call("why", row_id=row_id)["related"])


def test_companions_are_what_is_often_named_along(alice):
    for number in range(3):
        alice.remember(f"The billing service reads Kafka topic {number}, says Priya.")
        alice.remember(f"Priya booked room {number}.")
    alice.remember("The billing service once used Redis.")
    with alice.server.database.vault(alice.vault) as transaction:
        found = companions(transaction, [Entity.called("billing service", EntityKind.SERVICE)], 5)
        assert entities_of(transaction, [0]) == {}
    assert [entity.name for entity, _ in found] == ["Kafka", "Priya"]
    assert 1 >= found[0][1] > found[1][1] > 0


def test_a_row_is_about_its_people_and_paths_and_what_its_text_names(alice):
    row = alice.remember(
        "Ana moves middleware.py to FastAPI.", owner="Ana Silva", paths=["src/auth/middleware.py"]
    )
    assert entities(alice, row) == {
        "Ana Silva": "person",
        "src/auth/middleware.py": "file",
        "FastAPI": "library",
    }
    alice.send_commits("Tidy up", author="Zoë Quist", paths=["Makefile"])
    send_conversation(alice, "Codex", "Is Redis up?")
    found = [entities(alice, own) for own in ids(alice.listed(kinds="passage"))]
    assert found == [{"Zoë Quist": "person", "Makefile": "file"}, {"Redis": "service"}]


def test_a_list_finds_an_entity_by_any_of_its_names_and_nothing_like_it(alice):
    ana = alice.remember("Send the deck.", "commitment", owner="Ana Silva")
    file = alice.remember("Tokens are checked first.", paths=["src/auth/middleware.py"])
    billing = alice.remember("The billing service will keep PostgreSQL.")
    missed = alice.remember("Quillon is our host, and zoltan pays it.")
    bill = alice.remember("Ask Bill, José and Will.")
    japanese = alice.remember("請求はRedisを使う。")
    alice.remember("The shipping service calls billing, as analysed in old_middleware.py.")
    alice.send_commits("Tidy up", author="Zoë Quist")
    expected = {
        ana: ["ana", "ANA SILVA", "Silva"],
        file: ["middleware.py", "auth/Middleware.py", "./src/auth/middleware.py"],
        billing: ["the Billing Service", "billing-service", "postgres", "PostgreSQL"],
        missed: ["quillon", "Zoltan"],
        bill: ["bill", "jose", "Will"],
        japanese: ["redis", "請求"],
        None: ["Ana Costa", "api/middleware.py", "service billing", "the", "%", "(.*", "\\", "`"],
    }
    for row, names in expected.items():
        for name in names:
            assert ids(alice.listed(entity=name)) == ([row] if row else []), name
    assert len(alice.listed(kinds="passage", entity="quist")) == 1


def test_entities_follow_a_correction_and_go_without_trace(cold_server):
    person = cold_server.new_user()
    row = person.remember("We host on Quillonet.", owner="Ysolde Marsh")
    person.call("update", row_id=row, content="We host on Varnholm.", owner="Tariq")
    assert entities(person, row) == {"Varnholm": "name", "Tariq": "person"}
    assert cold_server.sql("select key from mentions order by key") == [("tariq",), ("varnholm",)]
    person.send_commits("Move to Varnholm", author="Ysolde Marsh")
    person.call("forget", row_ids=[row, person.call("read")["sources"][0]["id"]])
    assert cold_server.sql("select key from mentions") == []


def test_related_rows_are_linked_ones_and_then_those_that_share_rare_entities(alice):
    linked = alice.remember("Backups of Kafka run at night.")
    one = alice.remember("Kafka keeps a week of events.")
    both = alice.remember("The billing service lags behind Kafka.")
    ended = alice.remember("The billing service drops Kafka events.", "open_loop")
    replaced = alice.remember("The billing service polls Kafka.")
    alice.remember("The shipping service uses Redis.")
    row = alice.remember("The billing service listens to Kafka.", related_to=[linked])
    alice.remember("The billing service listens to Kafka", "fact")
    alice.call("resolve", row_id=ended)
    alice.call("resolve", row_id=replaced, superseded_by=row)
    assert related(alice, row) == [linked, both, one, ended]


def test_entities_that_mostly_go_together_relate_rows_that_share_none(alice):
    rows = [alice.remember(f"Priya tunes Kafka {number}.") for number in range(4)]
    by_companion = alice.remember("Priya is away in May.", "fact")
    assert related(alice, alice.remember("Upgrade Kafka."))[-1] == by_companion
    assert len(related(alice, rows[0])) == 5


@pytest.mark.parametrize(("others", "expected"), [(3, 3), (25, 0)])
def test_a_common_entity_or_another_projects_file_relates_nothing(alice, others, expected):
    alice.remember("Spell it out.", project="blog", paths=["README.md"])
    for number in range(others):
        alice.remember(f"Rule {number} of Python.", project="shop")
    row = alice.remember("Mention Python.", project="shop", paths=["README.md"])
    assert len(related(alice, row)) == expected
