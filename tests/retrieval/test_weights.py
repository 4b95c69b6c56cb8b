from becausal.language import weights
from becausal.language.reranker import Reranker
from becausal.schema.retrieval import DEFAULT_RERANKER
from tests.support import eventually


def test_an_idle_model_is_unloaded_and_comes_back_the_same(monkeypatch):
    monkeypatch.setattr(weights, "IDLE_SECONDS", 0.2)
    reranker = Reranker(DEFAULT_RERANKER)
    first = reranker.score("freight", ["Shipping got dearer."])

    eventually(lambda: reranker._weights._model is None)

    assert reranker.score("freight", ["Shipping got dearer."]) == first
