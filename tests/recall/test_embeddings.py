"""Recall with vectors, from a stand-in model that knows three topics."""

import gc
from collections import Counter

import pytest

from aether import Aether
from aether.errors import AetherError, AetherValidationError
from aether.mind.recall import RankedRecall
from aether.mind.recall.vectors import BATCH_TEXTS

TOPICS = (("murder", "killing", "stabbed"), ("rain", "weather"), ("tea", "drink"))


class Topics:
    def __init__(self) -> None:
        self.batches: list[list[str]] = []
        self.down_after: int | None = None

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        if len(self.batches) == self.down_after:
            raise ConnectionError("the model is down")
        self.batches.append(texts)
        return [self.embed_query(text) for text in texts]

    def embed_query(self, text: str) -> list[float]:
        return [float(sum(word in text for word in topic)) for topic in TOPICS]

    def times_embedded(self) -> Counter[str]:
        return Counter(text for batch in self.batches for text in batch)


def mind_with(*texts: str, **options: object):
    character = Aether(**options).create_world("Manor").create_character("Mara")
    for text in texts:
        character.remember(text)
    return character


def recalled(character, question: str) -> list[str]:
    return [memory.summary for memory in character.recall(question)]


def test_meaning_finds_what_words_cannot_and_nothing_unrelated() -> None:
    texts = ("It began to rain.", "Edith was stabbed.", "We had tea.")
    assert recalled(mind_with(*texts), "the killing") == []
    assert recalled(mind_with(*texts, embeddings=Topics()), "the killing") == ["Edith was stabbed."]


def test_words_still_find_what_the_model_does_not_know() -> None:
    assert recalled(mind_with("A brass key.", "We had tea.", embeddings=Topics()), "key") == ["A brass key."]


def test_meaning_orders_memories_that_share_the_same_words() -> None:
    mara = mind_with("Edith was stabbed.", "Edith had tea.", embeddings=Topics())
    assert recalled(mara, "the killing of Edith") == ["Edith was stabbed.", "Edith had tea."]


@pytest.mark.parametrize(("needed", "found"), [(0.7, 1), (0.8, 0)])
def test_the_similarity_that_counts_as_related_can_be_set(needed: float, found: int) -> None:
    mara = mind_with("We had tea in the rain.", recall=RankedRecall(Topics(), min_similarity=needed))
    assert len(mara.recall("a drink")) == found


def test_each_distinct_text_is_embedded_once_in_batches_when_first_needed() -> None:
    model = Topics()
    world = Aether(embeddings=model).create_world("Manor")
    minds = [world.create_character(name) for name in ("Mara", "Arthur")]
    texts = [f"We had tea {number}." for number in range(BATCH_TEXTS + 1)]
    for mind in minds:
        for text in texts * 2:
            mind.remember(text)
    assert model.batches == []

    assert all(mind.recall("a drink") for mind in minds)
    assert model.times_embedded() == Counter(texts)
    assert len(model.batches) == 2


def test_another_characters_memory_is_not_found_through_the_shared_vectors() -> None:
    world = Aether(embeddings=Topics()).create_world("Manor")
    mara, arthur = world.create_character("Mara"), world.create_character("Arthur")
    arthur.remember("Edith was stabbed.")
    mara.remember("We had tea.")
    assert recalled(arthur, "the killing") == ["Edith was stabbed."]
    assert recalled(mara, "the killing") == []


def test_a_failure_is_explained_and_loses_nothing() -> None:
    model = Topics()
    texts = [*(f"We had tea {number}." for number in range(BATCH_TEXTS)), "Edith was stabbed."]
    mara = mind_with(*texts, embeddings=model)
    model.down_after = 1
    with pytest.raises(AetherError, match=r"the model is down.*No memory was lost"):
        mara.recall("the killing")

    model.down_after = None
    assert recalled(mara, "the killing") == ["Edith was stabbed."]
    assert model.times_embedded() == Counter(texts)


@pytest.mark.parametrize("reply", [[], [[]], [[float("nan"), 0, 0]], [[1.0, 0.0]], [["a", "b", "c"]], None])
def test_a_malformed_reply_is_refused(reply: object, monkeypatch: pytest.MonkeyPatch) -> None:
    model = Topics()
    mara = mind_with("We had tea.", embeddings=model)
    monkeypatch.setattr(model, "embed_documents", lambda texts: reply)
    with pytest.raises(AetherError, match=r"the embeddings \(Topics\)"):
        mara.recall("a drink")


def test_something_that_cannot_embed_is_refused_at_once() -> None:
    with pytest.raises(AetherValidationError, match="embed_documents"):
        RankedRecall("all-MiniLM-L6-v2")


def test_forgetting_cached_text_leaves_no_trace_of_a_question_and_recall_still_works() -> None:
    def lingers() -> bool:
        held = (each for holder in gc.get_objects() for each in gc.get_referents(holder))
        return any(type(each) is str and each.startswith("drink zyzzy") and each.endswith("va") for each in held)

    strategy = RankedRecall(Topics())
    mara = mind_with("We had tea.", recall=strategy)
    mara.recall("".join(["drink zyzzy", "va"]))
    assert lingers()
    strategy.forget_cached_text()
    assert not lingers()
    assert recalled(mara, "a drink") == ["We had tea."]
