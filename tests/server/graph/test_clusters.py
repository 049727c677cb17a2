"""Which dead ends are one cluster, and what it is called."""

from itertools import combinations, pairwise

import pytest

from becki_server.graph.clusters import clusters_of

THUMBNAILS = (
    "Making video thumbnails with a cron job.",
    "Storing video thumbnails in the database.",
    "Video thumbnails as sprites on the phone.",
)
BACKUPS = ("Nightly backups from a cron job.", "Backups to tape.", "Mailing backups to ourselves.")


def alike(texts, weight):
    return [(*pair, weight) for pair in combinations(texts, 2)]


def found(pairs):
    texts = {text: text for pair in pairs for text in pair[:2]}
    return {own["label"]: set(own["ids"]) for own in clusters_of(pairs, texts)}


@pytest.mark.parametrize("weight", [0.55, 0.78])
def test_one_near_pair_neither_joins_two_subjects_nor_brings_a_stray_in(weight):
    bridges = [(THUMBNAILS[0], BACKUPS[0], weight), (THUMBNAILS[2], "Fonts on the phone.", weight)]
    pairs = [*alike(THUMBNAILS, 0.8), *alike(BACKUPS, 0.8), *bridges]
    assert found(pairs) == {"Video thumbnails": set(THUMBNAILS), "Backups": set(BACKUPS)}


def test_a_chain_ends_where_its_subject_does():
    words = ["apples", "bridges", "candles", "drums", "eagles", "forests", "gardens"]
    texts = [f"{one} and {other}" for one, other in pairwise(words)]
    assert {len(own) for own in found([(*pair, 0.7) for pair in pairwise(texts)]).values()} == {2}


def test_with_no_word_in_common_they_must_be_very_alike():
    texts = ("Signing in by text message.", "SMS login codes.")
    assert found(alike(texts, 0.6)) == {}
    assert found(alike(texts, 0.8)) == {"SMS login codes": set(texts)}


@pytest.mark.parametrize(
    ("label", "texts"),
    [
        ("Kafka", ["Kafka for mail.", "Hosting Kafka.", "Hosting logs in Kafka.", "Tiered Kafka."]),
        ("Sharding by tenant", ["Tenant data, with sharding.", "Tried sharding by tenant."]),
        ("Signing uploads", ["Signing large uploads.", "Signing uploads twice."]),
        ("Compression", ["Dropped gzip, compression hurt.", "Compression (gzip) failed."]),
        ("max_age", ['Revert "Raise max_age"', "Reverted a lower max_age."]),
        ("Кеш цен", ["Общий кеш цен устарел.", "Локальный кеш цен мал."]),
    ],
)
def test_a_label_is_words_that_most_have_and_one_has_together(label, texts):
    assert list(found(alike(texts, 0.7))) == [label]


@pytest.mark.parametrize(
    "text", ["缓存搜索结果失败了" * 12, "…", ".", "tried", "x" * 140, "it " * 40]
)
def test_any_text_gets_a_short_label_and_no_cluster_is_huge(text):
    labels = {str(number): text for number in range(60)}
    clusters = clusters_of([(*pair, 0.9) for pair in pairwise(labels)], labels)
    assert clusters
    assert all(len(own["ids"]) <= 25 and 0 < len(own["label"]) <= 40 for own in clusters)
