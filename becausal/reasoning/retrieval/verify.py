"""Whether the documents support or contradict a statement: search, choose sentences, then infer."""

from collections.abc import Sequence
from typing import NamedTuple

from becausal.language.nli import Nli, load_nli
from becausal.language.reranker import Reranker, load_reranker
from becausal.language.sentences import sentence_spans
from becausal.reasoning.retrieval.search import search
from becausal.reasoning.retrieval.verdicts import OFF_TOPIC, Judgement, judge, overall, questions
from becausal.runtime.telemetry import span
from becausal.schema.access import Caller, Role
from becausal.schema.errors import InvalidInput
from becausal.schema.evidence import Evidence
from becausal.schema.retrieval import Filters, Finding, Route, SearchRequest, Verdict, Verification
from becausal.workspace import Workspace

LONGEST_STATEMENT = 1000
SENTENCES_TOGETHER = 3

_PASSAGES = 8


class _Excerpt(NamedTuple):
    """The sentences of one stretch of text that bear most on the statement, in reading order."""

    sentences: list[Evidence]
    closest: str
    relevance: float
    whole: str

    @property
    def premise(self) -> str:
        """The title often names the subject that the sentences leave out."""
        title = self.sentences[0].title or ""
        return " ".join([title, *(sentence.quote for sentence in self.sentences if sentence.quote != title)])


def verify(ws: Workspace, caller: Caller, statement: str, filters: Filters | None = None) -> Verification:
    caller.require(Role.READER)
    if len(statement) > LONGEST_STATEMENT:
        raise InvalidInput(
            f"A statement may have {LONGEST_STATEMENT:,} characters; verify its parts one by one."
        )
    filters = filters or Filters()
    reranker, nli = load_reranker(ws.settings.retrieval.reranker), load_nli(ws.settings.retrieval.nli)
    with span("verify") as step:
        request = SearchRequest(text=statement, top=_PASSAGES, filters=filters, route=Route.BROAD)
        passages = search(ws, caller, request).evidence
        excerpts = [_excerpt(reranker, statement, stretch) for stretch in _stretches(passages)]
        judged = [(each, _judged(nli, statement, each)) for each in excerpts if each.relevance > OFF_TOPIC]
        sided = [(each, judgement) for each, judgement in judged if judgement.stance is not Verdict.NEUTRAL]
        # Where NLI is clear about some, the rest would only bury them, or contest them on little.
        clear = [(each, judgement) for each, judgement in sided if judgement.is_clear]
        findings = [
            Finding(evidence=sentence, stance=stance, strength=strength)
            for excerpt, (stance, strength, _) in clear or sided
            for sentence in _deciding(nli, statement, excerpt.sentences, stance)
        ]
        verdict = overall(finding.stance for finding in findings)
        step.note(verdict=verdict.value, passages=len(passages))
    return Verification(
        verdict=verdict,
        findings=sorted(findings, key=lambda finding: -finding.strength),
        passages_read=len(passages),
        engine=f"{reranker.name}, {nli.name}",
    )


def _stretches(passages: Sequence[Evidence]) -> list[list[Evidence]]:
    """The sentences of each run of passages that follow one another under one heading."""
    stretches: list[list[Evidence]] = []
    before: Evidence | None = None
    for passage in sorted(passages, key=lambda passage: (passage.version_id, passage.start)):
        if not (before and _follows(before, passage)):
            stretches.append([])
        stretches[-1] += [passage.part(*sentence) for sentence in sentence_spans(passage.quote)]
        before = passage
    return [stretch for stretch in stretches if stretch]


def _follows(before: Evidence, after: Evidence) -> bool:
    same_place = all(getattr(before, key) == getattr(after, key) for key in ("version_id", "section", "page"))
    return same_place and after.start - before.end <= 2


def _excerpt(reranker: Reranker, statement: str, sentences: list[Evidence]) -> _Excerpt:
    texts = [*(sentence.quote for sentence in sentences), sentences[0].title or ""]
    *scores, of_title = reranker.score(statement, texts)
    best = sorted(range(len(scores)), key=lambda position: -scores[position])[:SENTENCES_TOGETHER]
    return _Excerpt(
        [sentences[position] for position in sorted(best)],
        texts[best[0]],
        max(*scores, of_title),
        " ".join(texts),
    )


def _judged(nli: Nli, statement: str, excerpt: _Excerpt) -> Judgement:
    inferences = nli.infer(questions(statement, excerpt.premise, excerpt.closest))
    return judge(statement, excerpt.whole, inferences, excerpt.relevance)


def _deciding(nli: Nli, statement: str, sentences: list[Evidence], stance: Verdict) -> list[Evidence]:
    """Those that settle it alone. If none does, they do so together."""
    alone = nli.infer([(sentence.quote, statement) for sentence in sentences]) if len(sentences) > 1 else []
    chances = [each.entailment if stance is Verdict.SUPPORTS else each.contradiction for each in alone]
    return [
        sentence for sentence, chance in zip(sentences, chances, strict=False) if chance > 0.5
    ] or sentences
