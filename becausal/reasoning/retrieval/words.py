"""The words of a text, as keyword search compares them."""

import math
import re
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import Stemmer
from numpy.typing import NDArray

Scores = NDArray[np.float64]

# English function words, and those that only make a sentence a question.
FUNCTION_WORDS = frozenset(
    """a about after all also am among an and any are as at be because been before being between both but by
    can could did do does each for from had has have he her here his how i if in into is it its many may me
    might more most much must my no nor not of off on only or other our please s shall she should so some such
    t than that the their them then there these they this those to was we were what when where whether which
    while who whom whose why will with within would you your""".split()  # noqa: SIM905
)
_MOST_KEYWORDS = 100
_LONGEST_KEYWORD = 100
_RUN = re.compile(r"[^\W\d_]+|\d+")
# As Lucene's tokenizer has them: "3.2", "1,000" and "example.com" are each one word.
_KEYWORD = re.compile(r"\w+(?:(?:\.|(?<=\d),(?=\d)|['’])\w+)*")
_STEMMER, _STEMMING = Stemmer.Stemmer("english"), threading.Lock()


def lucene_query(text: str) -> str:
    """Only words reach Lucene, in lower case, so nothing that a user types is ever its syntax."""
    words = [word for word in _KEYWORD.findall(text.lower()) if len(word) <= _LONGEST_KEYWORD]
    telling = [word for word in words if word not in FUNCTION_WORDS] or words
    return " ".join(list(dict.fromkeys(telling))[:_MOST_KEYWORDS])


def stems(text: str) -> list[str]:
    """Letters and digits part, so that "FY2022" meets "fiscal 2022"."""
    return [_stem(word) for word in _RUN.findall(text.lower()) if word not in FUNCTION_WORDS]


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    with _STEMMING:
        return str(_STEMMER.stemWord(word))


def rarity(holding: int, among: int) -> float:
    return math.log(1 + (among - holding + 0.5) / (holding + 0.5))


def bm25(terms: Iterable[str], texts: Sequence[Counter[str]]) -> Scores:
    """Rarity is judged among these texts alone: a word rare in a library may fill one book."""
    lengths = np.array([text.total() for text in texts], dtype=float)
    saturation = 1.2 * (0.25 + 0.75 * lengths / max(1.0, lengths.mean()))
    scores = np.zeros(len(texts))
    for term in sorted(terms):
        counts = np.array([text.get(term, 0) for text in texts], dtype=float)
        scores += rarity(int(np.count_nonzero(counts)), len(texts)) * counts / (counts + saturation)
    return scores
