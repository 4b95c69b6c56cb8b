"""Reads a free-text reply: which questions it answers, with yes or no, and whether it implies a choice."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from becausal.language.llm import Llm
from becausal.language.nli import Nli
from becausal.language.prompts.replies import READ_REPLY
from becausal.language.sentences import sentence_spans
from becausal.reasoning.engagements.matching import nearness
from becausal.schema.engagements import Hypothesis, ValidationQuestion
from becausal.schema.protocols import Embedder

_ON_TOPIC = 0.45
_NAMES_IT = 0.5
_CLEAR_LEAD = 0.05
_SURE = 0.7
_YES = re.compile(
    r"(?:yes|yeah|yep|correct|absolutely|definitely|certainly|of course)\s*(?:[,.;:!—–-]|$)", re.I
)
_NO = re.compile(
    r"(?:no|nope|not really|not at all|not yet|unfortunately not|afraid not)\s*(?:[,.;:!—–-]|$)", re.I
)
_UNSURE = re.compile(
    r"\b(?:not (?:sure|certain)|unsure|no idea|do(?:n't| not) know|maybe|perhaps"
    r"|(?:to|i'll|will) (?:check|find out))\b",
    re.I,
)
_WANTS = re.compile(
    r"\b(?:let's|let us|go(?:ing)? (?:ahead )?with|start(?:ing)? with|begin with|prefer|choose"
    r"|vote for|opt for|(?:i|we)(?:'d| would) (?:like|rather)|(?:i|we) want"
    r"|we(?:'ll| will| should) (?:do|try|take|use|start|adopt))\b",
    re.I,
)
_TURNS_DOWN = re.compile(
    r"\b(?:not|never|no|against|avoid|skip|drop|forget|hold off|postpone|defer)\b|n't\b", re.I
)
_CLAUSES = re.compile(
    r"[;—–]| - |, (?:but|so|and)\b|\bbut\b|\b(?:rather than|instead of|over)\b|(?=, not\b)", re.I
)
_APPROACHES = {
    "phased": re.compile(
        r"\b(?:see how it goes|one (?:step|thing|change) at a time|step by step|in (?:phases|stages)|phased"
        r"|start small|pilot (?:it )?first|gradually)\b",
        re.I,
    ),
    "all at once": re.compile(r"\b(?:(?:all|everything) at once|in one go|big bang)\b", re.I),
}


@dataclass
class Heard:
    engine: str
    answers: dict[str, tuple[str, bool | None]] = field(default_factory=dict)
    """By the question's name: the words that answer it, and whether they mean yes."""
    choice: str | None = None


def by_local_models(
    text: str,
    questions: Sequence[ValidationQuestion],
    hypotheses: Sequence[Hypothesis],
    embedder: Embedder,
    nli: Nli,
    *,
    addressed: bool,
) -> Heard:
    """`addressed` says that the reply is to the one question given."""
    sentences = _sentences(text)
    choices = {each: name for each in sentences if (name := _chosen(each, hypotheses, embedder))}
    said: dict[str, list[str]] = defaultdict(list)
    for each in sentences:
        is_plan = each in choices or (approach_in(each) and _WANTS.search(_plain(each)))
        if not is_plan and (name := questions[0].name if addressed else _topic(each, questions, embedder)):
            said[name].append(each)
    answered = [question for question in questions if question.name in said]
    answers = {q.name: (" ".join(said[q.name]), _means_yes(said[q.name], q, nli)) for q in answered}
    named = set(choices.values())
    return Heard(nli.name, answers, named.pop() if len(named) == 1 else None)


def by_llm(
    text: str, questions: Sequence[ValidationQuestion], hypotheses: Sequence[Hypothesis], llm: Llm
) -> Heard:
    """Whatever does not quote the reply is dropped."""
    stated = llm.ask(
        READ_REPLY,
        questions=[{"name": each.name, "text": each.text} for each in questions],
        options=[{"name": each.name, "title": each.title} for each in hypotheses],
        reply=text,
    )

    def is_quoted(words: str | None) -> bool:
        return bool(words and words.strip() and " ".join(words.split()) in " ".join(text.split()))

    asked = {question.name for question in questions}
    answers = {
        a.question: (a.quote.strip(), a.yes)
        for a in stated.answers
        if a.question in asked and is_quoted(a.quote)
    }
    is_choice = stated.choice in {each.name for each in hypotheses} and is_quoted(stated.choice_quote)
    return Heard(llm.name, answers, stated.choice if is_choice else None)


def approach_in(text: str) -> str | None:
    """How the writer likes to bring in a change, if they say."""
    clauses = (clause for each in _sentences(text) for clause in _CLAUSES.split(_plain(each)))
    affirmed = [clause for clause in clauses if not _TURNS_DOWN.search(clause)]
    found = [name for name, cue in _APPROACHES.items() if any(map(cue.search, affirmed))]
    return found[0] if len(found) == 1 else None


def _sentences(text: str) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text)]


def _plain(text: str) -> str:
    return text.replace("’", "'")


def _chosen(sentence: str, hypotheses: Sequence[Hypothesis], embedder: Embedder) -> str | None:
    for clause in _CLAUSES.split(_plain(sentence)):
        wish = _WANTS.search(clause)
        if wish and not _TURNS_DOWN.search(clause):
            wanted = clause[wish.end() :].strip()
            scores = {
                each.name: max(nearness(embedder, wanted, words) for words in (each.title, each.name))
                for each in hypotheses
            }
            if wanted and (name := _clearly_nearest(scores, _NAMES_IT)):
                return name
    return None


def _topic(sentence: str, questions: Sequence[ValidationQuestion], embedder: Embedder) -> str | None:
    scores = {
        each.name: max(
            nearness(embedder, sentence, words) for words in (each.text, each.statement or each.text)
        )
        for each in questions
    }
    return _clearly_nearest(scores, _ON_TOPIC)


def _clearly_nearest(scores: dict[str, float], least: float) -> str | None:
    best, second, *_ = [*sorted(scores.values(), reverse=True), 0.0, 0.0]
    return max(scores, key=scores.__getitem__) if best >= max(least, second + _CLEAR_LEAD) else None


def _means_yes(sentences: Sequence[str], question: ValidationQuestion, nli: Nli) -> bool | None:
    """An opening yes or no, and what the words entail, must not disagree."""
    words = _plain(" ".join(sentences))
    if _UNSURE.search(words):
        return None
    [inferred] = nli.infer([(words, question.statement or question.text)])
    signs = {
        True: _YES.match(words) or inferred.entailment >= _SURE,
        False: _NO.match(words) or inferred.contradiction >= _SURE,
    }
    is_bare = any(cue.fullmatch(words) for cue in (_YES, _NO))
    if is_bare:
        return bool(_YES.match(words))
    found = [meaning for meaning, shown in signs.items() if shown]
    return found[0] if len(found) == 1 else None
