"""What a page links to and rests on."""

import pytest

from becki_core.model.errors import NotFoundError
from tests.rig.exports import deciding_commit, export_of, import_into, infer
from tests.rig.pages import all_text_of, read, refused, versions, write
from tests.rig.server import ids


def why(person, page):
    return person.call("why", row_id=page["row_id"])


def ref(page):
    return {"title": page["title"], "row_id": page["row_id"]}


def test_links_are_followed_by_title_whichever_page_was_written_first(alice):
    text = "[[queue#Retries|jobs]], [[C# style]], [[Later]], ![[plan.png]], `[[Code]]`, [[Home]]"
    queue, style, code = (write(alice, own, "Text.") for own in ("Queue", "C# style", "Code"))
    home = write(alice, "Home", text)
    assert why(alice, home)["links"] == [ref(queue), ref(style), {"title": "Later"}]

    later = write(alice, "Later", "Text.")
    assert why(alice, home)["links"] == [ref(queue), ref(style), ref(later)]
    for page in (queue, style, later):
        assert why(alice, page)["backlinks"] == [ref(home)]
    assert "backlinks" not in why(alice, code)

    write(alice, "Home", "Only [[Later]].", base_version=1)
    assert "backlinks" not in why(alice, queue)
    alice.call("resolve", row_id=later["row_id"], superseded_by=code["row_id"])
    assert why(alice, code)["backlinks"] == [ref(home)]


def test_a_link_leads_to_its_own_projects_page_first(alice):
    theirs, ours = (write(alice, "Setup", own, project=own) for own in ("site", "shop"))
    home = write(alice, "Home", "[[Setup]]", project="shop")
    assert why(alice, home)["links"] == [ref(ours)]
    assert "backlinks" not in why(alice, theirs)


def test_cites_are_rows_of_the_vault_and_are_kept_unless_given(alice, bob):
    cited = [alice.remember(f"Decision {number}.") for number in range(22)]
    with pytest.raises(NotFoundError, match="no row"):
        write(alice, "Queue", "One.", cites=[bob.remember("His.")])
    page = write(alice, "Queue", "One.", cites=cited)
    write(alice, "Queue", "Two.", base_version=1)
    assert read(alice, "Queue")["cites"] == cited
    assert set(ids(why(alice, page)["related"])) == set(cited)
    assert refused(write, alice, "Queue", "Two.", base_version=1, cites=[])["cites"] == cited
    assert "cites" not in write(alice, "Queue", "Two.", base_version=2, cites=[])


def test_a_page_is_out_of_date_everywhere_while_a_cited_row_is_superseded(alice):
    old, new = alice.remember("Use Redis."), alice.remember("Use SQS.")
    page = write(alice, "Queue", "Jobs wait in a queue.", cites=[old])
    cursor = alice.post("changes/rows")["cursor"]

    def marks():
        nonlocal cursor
        feed = alice.post("changes/rows", cursor=cursor)
        cursor = feed["cursor"]
        found = alice.call("context", query="jobs queue")["results"]
        shown = [*feed["rows"], *found, *alice.listed(), read(alice, "Queue")]
        return [own.get("outdated_cites") for own in shown if own["row_id"] == page["row_id"]]

    alice.call("resolve", row_id=old, superseded_by=new)
    assert marks() == [[old]] * 4
    alice.call("resolve", row_id=old, reopen=True)
    assert marks() == [None] * 4
    alice.call("resolve", row_id=old, superseded_by=new)
    write(alice, "Queue", "Jobs wait in a queue, still.", base_version=1)
    assert marks() == [[old]] * 4
    write(alice, "Queue", "Jobs wait in a queue on SQS.", base_version=2, cites=[new])
    assert marks() == [None] * 4
    alice.call("resolve", row_id=new, superseded_by=alice.remember("Use Kafka."))
    assert marks() == [[new]] * 4
    alice.call("forget", row_ids=new)
    assert marks() == [None] * 4


def test_forgetting_a_page_takes_every_version(alice):
    page = write(alice, "Plan quizzical1", "First quizzical2, see [[quizzical3]].")
    write(alice, "Plan quizzical1", "Then quizzical4, see [[quizzical5]].", base_version=1)
    alice.call("forget", row_ids=page["row_id"])
    assert "quizzical" not in all_text_of(alice)


def test_forgetting_a_row_blanks_its_words_in_pages_that_cite_it_or_once_did(alice):
    said = alice.remember("The launch partner is Zorblat.", why="They pay most.")
    other = alice.remember("Launch in May.")
    quoted = "Recall: the launch\npartner is **[[Zorblat]]**. The rest stays."
    citing, former = (write(alice, own, quoted, cites=[said]) for own in ("Now", "Once"))
    write(alice, "Once", "Nothing of it.", base_version=1, cites=[other])
    before = export_of(alice)

    alice.call("forget", row_ids=said)
    import_into(alice, before)
    assert "zorblat" not in all_text_of(alice)
    for page in (citing, former):
        assert versions(alice, page)[0]["content"].endswith("The rest stays.")
    assert "[forgotten]" in refused(write, alice, "Now", quoted, base_version=1)["content"]


def test_a_page_that_cites_a_passage_loses_only_the_sentence_that_is_forgotten(alice):
    inferred = infer(alice, source := deciding_commit())
    (passage,) = alice.call("read", source_id=alice.row(inferred)["source"]["id"])["rows"]
    write(alice, "Sessions", source["passages"][0]["text"], cites=[passage["row_id"]])
    alice.call("forget", row_ids=inferred)
    left = read(alice, "Sessions")["content"]
    assert "Redis" not in left
    assert left.endswith("The tests are updated.")
