import numpy as np
import pytest

from becki_core.model.errors import InvalidInputError
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_server.configuration import Configuration
from becki_server.extraction.digest import Digester
from becki_server.language.catalogue import MULTILINGUAL_MODEL
from becki_server.language.models import Models
from becki_server.language.scale import SAMPLES, Scale
from becki_server.language.vocabulary import load_vocabulary
from tests.rig.places import CACHE
from tests.rig.server import Person, Server, new_database

ANSWERS = {
    "Refunds above 500 euros need a manager's approval.": "Wer genehmigt große Rückerstattungen?",
    "Passwords must have at least twelve characters.": "パスワードの最低の長さは",
    "Die Sicherungskopien laufen jede Nacht um drei Uhr.": "When do the backups run?",
    "請求書は毎月の最終日に顧客へ送られます。": "When are invoices sent to customers?",
}
DECIDED = "We decided to use Postgres instead of Redis, because it is one store fewer to run."


@pytest.fixture(scope="module")
def multilingual(models):
    own = Models(CACHE, multilingual=True)
    own.reranker = models.reranker
    own.start()
    assert own.wait(), own.problem
    return own


def digest(person):
    models = person.server.services.models
    digester = Digester(person.server.database, models)
    digester.catch_up(models.embedder.name)
    while person.get("status")["work"]["pending"]:
        digester.take_turn(person.vault)
    assert person.server.sql("select distinct model from vectors") == [(models.embedder.name,)]


def test_the_setting_needs_no_address_and_other_names_do(tmp_path):
    def load(**values):
        return Configuration.load(Settings(Home(tmp_path), values), "http://localhost", local=True)

    assert load(embedding_model="Multilingual").is_multilingual
    assert not load().is_multilingual
    assert not load(
        embedding_model="multilingual", embedding_url="http://localhost"
    ).is_multilingual
    with pytest.raises(InvalidInputError, match='can be "multilingual"'):
        load(embedding_model="german")


def test_its_tokens_are_those_of_the_models_own_tokenizer(multilingual):
    encode, start, separator = load_vocabulary(MULTILINGUAL_MODEL.folder(CACHE))
    assert [start, *encode("Hello world! \U00013000"), separator] == [0, 35378, 8999, 38, 6, 3, 2]


def test_its_products_are_as_it_says(multilingual):
    embedder = multilingual.embedder
    questions = np.array([embedder.embed_query(text) for text in ANSWERS.values()])
    products = questions @ embedder.embed_passages(list(ANSWERS)).T
    assert list(products.argmax(axis=1)) == [0, 1, 2, 3]
    assert products.diagonal().mean() == pytest.approx(embedder.close, abs=0.06)
    assert products[~np.eye(4, dtype=bool)].mean() == pytest.approx(embedder.unrelated, abs=0.03)
    assert np.isfinite(embedder.embed_passages(["", "\ud800 🙂", "語" * 5_000])).all()


def test_a_model_is_known_to_be_multilingual_by_its_vectors(multilingual, models):
    for embedder in (multilingual.embedder, models.embedder):
        scale = Scale.fit(embedder.embed_passages(SAMPLES))
        assert scale.is_multilingual == embedder.is_multilingual


def test_switching_embeds_again_and_the_heads_still_read(postgres_url, multilingual, models):
    url = new_database(postgres_url)
    with Server(url, models, worker=False) as server:
        person = server.new_user()
        row = person.remember("Releases go out on Tuesdays.", kind="fact")
    for chosen in (multilingual, models):
        with Server(url, chosen, worker=False) as server:
            person = Person(server, person.user)
            if chosen is multilingual:
                person.send_commits(DECIDED)
            digest(person)
            assert [own["inferred"] for own in person.listed(kinds="decision")] == [True]
            assert person.ask("On which weekday do we deploy?")[0] == row


def test_a_question_finds_its_answer_in_another_language(postgres_url, multilingual):
    with Server(new_database(postgres_url), multilingual, worker=False) as server:
        person = server.new_user()
        rows = [person.remember(text, kind="fact") for text in ANSWERS]
        assert [person.ask(question)[:1] for question in ANSWERS.values()] == [[r] for r in rows]
        assert person.call("context", query="Wie groß ist eine Giraffe?")["status"] != "found"
