from tests.rig.server import ids


def test_a_replacement_in_other_words_is_hinted_and_an_unrelated_entry_is_not(alice):
    old = alice.remember("Photos are backed up to an external hard drive.")
    for other in (
        "The tutor comes on Fridays.",
        "Quotes are valid for a month.",
        "Use tabs in Go.",
    ):
        alice.remember(other)
    reply = alice.call(
        "ingest", content="All pictures sync to cloud storage, and the disk is sold."
    )
    assert ids(reply["may_replace"]) == [old]
    assert "may_replace" not in alice.call("ingest", content="The fence is painted on Sundays.")
