"""What a question asks of one document, once the words that cannot help to find it are gone."""

from typing import NamedTuple

from becausal.language.sentences import sentence_spans
from becausal.reasoning.retrieval.words import stems
from becausal.schema.documents import ParsedDocument

_ASIDE = 0.3
_POINTING = frozenset(stems("say says said state read show give tell open quote text content"))


class Question(NamedTuple):
    gist: str
    """The sentences that ask, without those that only say how to answer."""
    terms: dict[str, float]
    wording: list[str]

    @property
    def asks_something(self) -> bool:
        return not self.terms.keys() <= _POINTING


def read_question(text: str, document: ParsedDocument) -> Question:
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    gist = " ".join(sentence for sentence in sentences if "?" in sentence) or text
    terms = dict.fromkeys(stems(text), _ASIDE) | dict.fromkeys(stems(gist), 1.0)
    return Question(gist.strip(), terms, stems(text))
