"""What the nightly pass says of pages."""

from tests.rig import teams
from tests.rig.pages import all_text_of, write
from tests.rig.server import ids
from tests.rig.waiting import eventually

DEPLOY = "Deploys run from the main branch each morning. A canary takes a tenth of the traffic."
INVOICES = (
    "Invoices are numbered without gaps.",
    "An invoice is never edited once it is sent.",
    "Invoices are sent as PDF on the first of the month.",
    "A refund makes a credit note against its invoice.",
    "Unpaid invoices get a reminder after ten days.",
)
# They share a word, and no subject.
UNRELATED = (
    "The logo is probably too dark.",
    "Tokens probably expire after an hour.",
    "The office probably moves in June.",
    "Sorting is probably done in memory.",
    "Emails probably need a footer.",
)


def scan(person):
    person.settle()
    person.post("review/scan")
    eventually(lambda: not person.get("status")["review"]["is_running"])
    return report(person)


def report(person, **arguments):
    return person.call("review_proposals", **arguments).get("pages", {})


def test_orphaned_and_duplicate_pages_are_reported_until_they_are_mended(alice):
    write(alice, "Home", "[[Deploys]], [[Shipping]], [[Release 1.2]] and [[Release 1.3]].")
    first = write(alice, "Deploys", DEPLOY)
    second = write(alice, "Shipping", f"{DEPLOY} That is all.")
    for number in ("1.2", "1.3"):
        write(alice, f"Release {number}", "Faster search, and a few mended faults in the export.")
    alone = write(alice, "Hiring", "Two interviews and a small task.")
    assert report(alice) == {}

    found = scan(alice)
    assert ids(found["orphaned"]) == [alone["row_id"]]
    assert [set(ids(own)) for own in found["duplicates"]] == [set(ids([first, second]))]

    write(alice, "Hiring", "Two interviews. See [[Home]].", base_version=1)
    alice.call("resolve", row_id=second["row_id"], superseded_by=first["row_id"])
    assert report(alice) == {}


def test_a_topic_is_reported_until_it_has_a_page_and_goes_with_its_entries(alice):
    entries = [alice.remember(own, project="shop") for own in INVOICES]
    tagged = [alice.remember(own, "fact", project="shop", tags=["quizzical"]) for own in UNRELATED]
    topics = {own["topic"].casefold().removesuffix("s"): own for own in scan(alice)["topics"]}
    assert topics.keys() == {"invoice", "quizzical"}
    assert (topics["invoice"]["entries"], topics["invoice"]["project"]) == (5, "shop")
    assert set(topics["invoice"]["row_ids"]) == set(entries)

    write(alice, "How an invoice is made", "Text.", project="shop")
    assert [own["topic"] for own in report(alice)["topics"]] == ["quizzical"]
    alice.call("forget", row_ids=tagged[0])
    assert report(alice) == {}
    alice.call("forget", row_ids=tagged[1:])
    assert "quizzical" not in all_text_of(alice)


def test_a_word_that_entries_merely_share_is_no_topic(alice):
    for text in UNRELATED:
        alice.remember(text, "fact")
    assert scan(alice) == {}


def test_the_report_keeps_to_its_side_of_a_seal(alice):
    teams.new_vault(alice, "acme", sealed=True)
    in_person = teams.in_person(alice)
    for text in INVOICES:
        in_person.remember(text, project="client", vault="acme")
        alice.remember(text, project="talks")
    assert {own.get("vault") for own in scan(in_person)["topics"]} == {"acme", None}
    assert [own["project"] for own in report(alice)["topics"]] == ["talks"]
    # What the personal vault keeps of a sealed project lies behind the seal too.
    alice.server.sql(
        "insert into routes values (:user, 'pattern', 'talks', :vault)",
        user=alice.user.id,
        vault=teams.vault_number(alice, "acme"),
    )
    assert report(alice) == {}
