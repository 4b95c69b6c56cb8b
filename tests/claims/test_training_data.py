import json
import random

import pytest

from training import corpora
from training.drills import drill
from training.targets import example_of

SCORED = "Several growers said that the long drought had sharply reduced their yields this year."


def write(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.mark.parametrize(
    "leak",
    [
        SCORED,
        SCORED.upper().replace(".", " ."),
        f"Agriculture {SCORED} Prices were flat and nothing else of any note had changed since spring.",
        "the long drought had sharply reduced their yields",
        SCORED.replace("had sharply", "had not"),
    ],
)
def test_no_scoring_sentence_or_near_copy_enters_training(leak, tmp_path, monkeypatch):
    def row(text):
        return {"id": "notes-1", "doc_id": "notes", "corpus": "notes", "text": text, "relations": []}

    for name in corpora.SCORING_FILES:
        write(tmp_path / name, row(SCORED))
    for name in ("causal-news-corpus/train.jsonl", "because/examples.jsonl", "business-claims/train.jsonl"):
        write(tmp_path / name, row(leak))
    write(tmp_path / "labels/more.jsonl", row(leak), row("Rents rose."))
    monkeypatch.setattr(corpora, "LABELS", tmp_path / "labels")
    assert [sentence.text for sentence in corpora.load_sentences(tmp_path)] == ["Rents rose."]


def test_every_drill_marks_the_words_of_its_variables():
    random.seed(0)
    examples = [example_of(drill(["rents", "profits", "wages", "exports"])) for _ in range(200)]
    assert sum(len(example.links) for example in examples) > 150
    for example in examples:
        for link, relation in zip(example.links, example.sentence.relations, strict=True):
            names = [example.words[at].text.lower() for name in link.names for at in name]
            assert names == [relation["cause_variable"], relation["effect_variable"]]
