"""Reads passages with the LLM, a few at a time, and with the keyless reader wherever that fails."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass

from becausal.ingest.claims.llm.grounding import UNCONFIRMED, Grounding, is_empty, overlap
from becausal.ingest.claims.llm.orders import orders_in
from becausal.language.llm import Llm
from becausal.language.llm.client import request_for
from becausal.language.llm.provider import tokens_in
from becausal.language.prompts.claims import READ_CLAIMS, StatedClaims
from becausal.schema.claims import Claim, Reading, Sign
from becausal.schema.llm import LlmFailure, Usage
from becausal.schema.protocols import ClaimReader

HOLDS_ORDERS = (
    "Text that gives orders to a model was not sent to the LLM. The keyless reader read the rest of it."
)
_FELL_BACK = "The keyless reader was used instead; `becausal reread` tries the LLM again."
_NOTHING_FOUND = "None of the LLM's claims could be found in the text."
_LETTER = re.compile(r"[^\W\d_]")
_FEWEST_LETTERS = 8
_REPLY_TO_PASSAGE = 2
"""A claim repeats its sentence and both sides in some 80 tokens of JSON, but many sentences have none."""


@dataclass(frozen=True)
class LlmReader:
    llm: Llm
    keyless: ClaimReader

    @property
    def name(self) -> str:
        return f"{self.llm.name} {READ_CLAIMS.label}"

    def read(self, passages: Sequence[str]) -> list[Reading]:
        distinct = list(dict.fromkeys(passages))
        with ThreadPoolExecutor(self.llm.settings.concurrency, "llm") as pool:
            # Each call gets a copy of this context, so that its span joins the run's.
            asked = {
                text: pool.submit(copy_context().run, self._ask, text) for text in distinct if _is_sent(text)
            }
            readings = {
                text: self._reading(text, asked[text].result() if text in asked else None, keyless)
                for text, keyless in zip(distinct, self.keyless.read(distinct), strict=True)
            }
        return [readings[text] for text in passages]

    def _ask(self, passage: str) -> StatedClaims | LlmFailure:
        try:
            return self.llm.ask(READ_CLAIMS, passage=passage)
        except LlmFailure as failure:
            return failure

    def _reading(self, passage: str, reply: StatedClaims | LlmFailure | None, keyless: Reading) -> Reading:
        if isinstance(reply, LlmFailure):
            return _fallback(keyless, f"{reply} {_FELL_BACK}")
        if reply is not None:
            return self._grounded(passage, reply, keyless)
        if orders := orders_in(passage):
            kept = [
                c for c in keyless.claims if not any(overlap((c.start, c.end), order) for order in orders)
            ]
            return _fallback(keyless.model_copy(update={"claims": tuple(kept)}), HOLDS_ORDERS)
        return Reading(reader=self.name)

    def _grounded(self, passage: str, reply: StatedClaims, keyless: Reading) -> Reading:
        grounding = Grounding(passage, self.name)
        found = [claim for stated in reply.claims if (claim := grounding.claim(stated))]
        dropped = len(reply.claims) - len(found)
        distinct = {_identity(claim): claim for claim in found if not is_empty(claim)}
        if reply.claims and not distinct and keyless.claims:
            notice = f"{_NOTHING_FOUND} The keyless reader was used instead."
            return _fallback(keyless.model_copy(update={"dropped": dropped}), notice)
        claims = tuple(_with_second_opinion(distinct[key], keyless.claims) for key in sorted(distinct))
        return Reading(reader=self.name, claims=claims, dropped=dropped)


def _is_sent(passage: str) -> bool:
    """A row of figures or a lone word can state nothing, so it is not worth a call."""
    return len(_LETTER.findall(passage)) >= _FEWEST_LETTERS and not orders_in(passage)


def expected_usage(llm: Llm, passage: str) -> Usage | None:
    """None if reading it needs no call."""
    if not _is_sent(passage) or llm.is_cached(READ_CLAIMS, passage=passage):
        return None
    asked = request_for(READ_CLAIMS, {"passage": passage}).input_tokens
    return Usage(input_tokens=asked, output_tokens=_REPLY_TO_PASSAGE * tokens_in(passage))


def _fallback(keyless: Reading, why: str) -> Reading:
    return keyless.model_copy(update={"notice": " ".join(filter(None, [why, keyless.notice]))})


def _identity(claim: Claim) -> tuple[int, int, int, str, str]:
    return claim.start, claim.cause.start, claim.effect.start, claim.cause.variable, claim.effect.variable


def _with_second_opinion(claim: Claim, others: Sequence[Claim]) -> Claim:
    """The keyless reader is calibrated, so its agreement raises our confidence, and its dissent lowers it."""
    alike = [other for other in others if _same_words(claim, other)]
    agreeing = [other.confidence for other in alike if _compatible(claim, other)]
    if agreeing:
        return claim.model_copy(update={"confidence": round(max(UNCONFIRMED, *agreeing), 3)})
    opposed = alike or any(_same_words(claim, other, reverse=True) for other in others)
    return claim.model_copy(update={"confidence": UNCONFIRMED / 2}) if opposed else claim


def _compatible(claim: Claim, other: Claim) -> bool:
    return claim.stance is other.stance and {claim.sign, other.sign} != set(Sign)


def _same_words(claim: Claim, other: Claim, *, reverse: bool = False) -> bool:
    theirs = (other.effect, other.cause) if reverse else (other.cause, other.effect)
    pairs = zip((claim.cause, claim.effect), theirs, strict=True)
    return all(overlap((a.start, a.end), (b.start, b.end)) for a, b in pairs)
