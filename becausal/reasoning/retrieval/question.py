"""What a question asks of one document, once the words that cannot help to find it are gone."""

import re
from typing import NamedTuple

from becausal.language.sentences import sentence_spans
from becausal.reasoning.retrieval.words import stems
from becausal.schema.documents import ParsedDocument

_POINTING = frozenset(stems("say said state read show give tell open quote text content"))
_PROPER_NAME = re.compile(r"\b(?:\d*[A-Z][A-Za-z]*(?:['’]s?)?(?!\w) ?){1,5}")
_FIGURES = re.compile(r"\d\b|[%$€£]|\bhow (?:much|many)\b", re.I)
_WANTS_PROSE = re.compile(r"\b(?:why|who|wh(?:at|ich) (?:\w+ )?(?:caus|dr[io]ve|led|explain)\w*)\b", re.I)
_POSSESSIVE = re.compile(r"['’]s?$")


class Question(NamedTuple):
    gist: str
    """The sentences that ask, without those that only say how to answer."""
    wording: list[str]
    """The stems of the whole text, but for the document's own name."""

    @property
    def wants_figures(self) -> bool:
        """It asks for an amount, or about a period, and not for a reason or a name."""
        return bool(_FIGURES.search(self.gist)) and not _WANTS_PROSE.search(self.gist)

    @property
    def asks_something(self) -> bool:
        return not set(self.wording) <= _POINTING


def read_question(text: str, document: ParsedDocument) -> Question:
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    gist = " ".join(sentence for sentence in sentences if "?" in sentence) or text
    return Question(gist.strip(), stems(_without_name(text, document)) or stems(text))


def _without_name(text: str, document: ParsedDocument) -> str:
    """Inside a firm's own report, its name points only at the cover and the signatures."""
    names = set(
        re.findall(
            r"[^\W_]+", f"{document.name.rpartition('.')[0] or document.name} {document.title}".lower()
        )
    )

    def kept(match: re.Match[str]) -> str:
        words = match[0].split()
        bare = [_POSSESSIVE.sub("", word).lower() for word in words]
        # A file's name often runs the words together.
        runs = (range(a, b) for a in range(len(bare)) for b in range(a + 1, len(bare) + 1))
        naming = {i for run in runs if "".join(bare[i] for i in run) in names for i in run}
        return "".join(f"{word} " for i, word in enumerate(words) if i not in naming) if naming else match[0]

    return _PROPER_NAME.sub(kept, text)
