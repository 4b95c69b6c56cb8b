"""How found claims are matched with labelled ones."""

import re
from collections.abc import Sequence

from becausal.schema.claims import Claim
from training.corpora import Row, Sentence
from training.targets import LINKING, SIDES


def stems(text: str) -> set[str]:
    return {word.rstrip("s")[:6] for word in re.findall(r"\w+", text.lower()) if word not in LINKING}


def overlap(ours: str, theirs: str) -> float:
    """The Dice coefficient of two phrases' word stems."""
    left, right = stems(ours), stems(theirs)
    return len(left & right) / ((len(left) + len(right)) / 2 or 1)


def matched(sentence: Sentence, found: Sequence[Sequence[str]]) -> list[Row | None]:
    """The labelled link for each found pair of cause and effect texts. None is used twice."""
    unused, answers = list(sentence.relations), []
    for texts in found:
        answer = next((relation for relation in unused if _fits(sentence, texts, relation)), None)
        if answer:
            unused.remove(answer)
        answers.append(answer)
    return answers


def _fits(sentence: Sentence, texts: Sequence[str], relation: Row) -> bool:
    labelled = (sentence.text[relation[side]["start"] : relation[side]["end"]] for side in SIDES)
    sides = zip(texts, labelled, strict=True)
    if sentence.is_business:
        return all(overlap(ours, theirs) >= 0.5 for ours, theirs in sides)
    return all(len(stems(ours) & stems(theirs)) > len(stems(ours)) / 2 for ours, theirs in sides)


def named_alike(claim: Claim, relation: Row) -> bool:
    """Signs can be compared only between like names."""
    return all(overlap(getattr(claim, side).variable, relation[f"{side}_variable"]) > 0.5 for side in SIDES)
