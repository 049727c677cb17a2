"""Entities: kept in step with the rows, listed by any of their names, and tying rows together."""

from becki_server.vault.entities import companions, entities_of, named_in


def known(person, question):
    with person.server.database.vault(person.vault) as transaction:
        return named_in(transaction, question)


def test_a_question_names_known_entities_in_any_case(alice):
    alice.remember("The billing service runs on PostgreSQL.", owner="Ana Silva")
    alice.remember("Ana Costa rewrote it in Go.", paths=["src/auth/middleware.py"])

    def names(question):
        return sorted(entity.name for entity in known(alice, question))

    assert names("does the Billing Service need postgres?") == ["Postgres", "billing service"]
    assert names("what is ana's plan") == ["Ana Costa", "Ana Silva"]
    assert names("what did ana silva say") == ["Ana Silva"]
    assert names("who changed middleware.py?") == ["src/auth/middleware.py"]
    assert names("where did the shipping service go") == []
    assert names("why did we pick Go") == ["Go"]


def test_companions_are_what_is_often_named_along(alice):
    for number in range(3):
        alice.remember(f"The billing service reads Kafka topic {number}, says Priya.")
        alice.remember(f"Priya booked room {number}.")
    alice.remember("The billing service once used Redis.")
    with alice.server.database.vault(alice.vault) as transaction:
        found = companions(transaction, named_in(transaction, "billing service"), 5)
        assert entities_of(transaction, [0]) == {}
    assert [entity.name for entity, _ in found] == ["Kafka", "Priya"]
    assert 1 >= found[0][1] > found[1][1] > 0
