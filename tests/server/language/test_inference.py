import weakref

import pytest

from becki_server.language.catalogue import PARAPHRASE_MODEL
from becki_server.language.encoder import Encoder
from becki_server.language.inference import Inference
from becki_server.language.on_demand import OnDemand
from becki_server.language.paraphrase import Paraphrase
from tests.rig.waiting import eventually


@pytest.fixture(scope="module")
def inference(models):
    return Inference(models)


def test_it_tells_contradiction_from_entailment_and_from_neither(inference):
    premise = "The red door is locked at night."
    against = inference.read(premise, "The red door is never locked.")
    follows = inference.read(premise, "A door is locked.")
    neither = inference.read(premise, "The door was painted by the caretaker's son.")
    assert against.contradiction > 2 > -2 > against.entailment
    assert follows.entailment > 2 > -2 > follows.contradiction
    assert max(neither.contradiction, neither.entailment) < 0


@pytest.mark.parametrize("text", ["", "word " * 5_000, "\ud800 日本語 🙂"], ids=range(3))
def test_any_text_can_be_read(inference, text):
    assert -20 < inference.read(text, text).contradiction < 20


def test_paraphrases_lie_near_and_other_texts_far(models):
    paraphrase = Paraphrase(models)
    assert paraphrase.cosine("The shop shuts at six.", "Our store closes at 6 pm.") > 0.5
    assert paraphrase.cosine("The shop shuts at six.", "Use tabs in Makefiles.") < 0.2


def test_an_idle_model_is_let_go_and_comes_back(models):
    on_demand = OnDemand(models, PARAPHRASE_MODEL, Encoder, idle_seconds=0.05)
    first = weakref.ref(on_demand.get())
    eventually(lambda: first() is None)
    assert on_demand.get().tokens("hello", 5)
