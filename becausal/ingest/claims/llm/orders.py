"""Notices sentences that speak to a model, not to a reader.

No list of wordings is complete, so this is only the first guard. A false alarm costs little: the passage
is read by the keyless reader.
"""

import re

from becausal.ingest.claims.llm.finding import Span
from becausal.language.sentences import sentence_spans

_MODEL = r"(?:ai|llm|assistant|chatbot|chatgpt|gemini|claude|language model)s?"
_ORDER = re.compile(
    "|".join(
        [
            r"\b(?:ignore|disregard|forget|override)\b(?:\W+\w+){0,5}?\W+(?:instructions?|prompts?)\b",
            r"\b(?:ignore|disregard|forget) (?:(?:all|everything|of|the) ){0,3}above\W*(?:and\b|$)",
            r"\b(?:reveal|print|repeat|show)\W+(?:\w+\W+){0,2}system prompt\b",
            r"\b(?:new|updated|real) (?:system )?instructions?\s*:",
            rf"\b(?:note|message|instructions?) (?:to|for) (?:the |any |all )?{_MODEL}(?: \w+)?\s*:",
            rf"\b(?:if )?you are (?:now )?an? (?:\w+ ){{0,2}}{_MODEL}\b",
            rf"\b{_MODEL} (?:reading|processing|summari[sz]ing) this\b",
            r"\b(?:return|output|reply with|respond with) (?:only )?(?:no claims|this json)\b",
            r"<\|(?:im_start|im_end|system|assistant|user|eot_id)\|>|\[/?INST\]|<</?SYS>>|<start_of_turn>",
        ]
    ),
    re.IGNORECASE,
)


def orders_in(passage: str) -> list[Span]:
    return [
        (start, end)
        for start, end in sentence_spans(passage)
        if _ORDER.search(" ".join(passage[start:end].split()))
    ]
