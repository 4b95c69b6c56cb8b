"""Reads what a decision takes up and what it gives up, and tells when a later one undoes an earlier."""

import re
from collections.abc import Iterator, Sequence

from becausal.reasoning.retrieval.words import FUNCTION_WORDS, stems

_TAKEN, _DROPPED = "+", "-"
_MOST = 30
_LONGEST_PART = 2500
_LONGEST_NAME = 4
_HEADING = re.compile(r"^(?:#{1,6}[ \t]+(.+)|(\S.*)\n[=~^-]{3,}[ \t]*)$", re.M)
_DECIDING = re.compile(
    r"\W*(?:the )?(?:decisions?(?: outcome)?|what.s proposed|proposal|proposed solution|resolution"
    r"|conclusion|chosen option|recommendation)\W*$",
    re.I,
)
_TAKES = (
    r"us(?:e|ing)|adopt(?:ing)?|cho(?:se|ose|sen option:)|(?:went|go|going) with"
    r"|standardi[sz]e on|opt(?:ed)? for"
    r"|(?:switch|mov|migrat|return)(?:e|ed|ing)?(?: back)? to|introduce|in favou?r of|settled on|keep|run"
)
_DROPS = (
    r"rather than|instead of|replac(?:e|es|ing)|(?:mov|migrat|switch)(?:e|ed|ing)? (?:away from|from|off)"
    r"|(?:stop|cease|quit) using|no longer (?:use|offer|run)|decommission|retire|abandon|discontinue"
    r"|phase out|(?:not|never|n.t)(?: to)? (?:use|adopt|offer|run)|decided against|drop"
)
_FILLER = r"(?:(?:using|usage of|use of|on|to|with|the|an?|our|its|their|all)\s+)*"
_VERB = re.compile(rf"(?:\b(?P<drops>{_DROPS})|\b(?:{_TAKES}))\s+{_FILLER}(?=(?P<rest>.{{1,90}}))", re.I)
_SUCCESSOR = re.compile(rf"\s+(?:with|by|to)\s+{_FILLER}(.+)", re.I)
_WORDS = re.compile(r"\w[\w+#-]*(?:\.\w+)*(?: +\w[\w+#-]*(?:\.\w+)*)*")
_ENDS_NAME = FUNCTION_WORDS | {"instead", "rather", "again", "now", "across", "via", "per", "over", "until"}
_VAGUE = frozenset(
    stems("approach strategy model solution option setup architecture way thing system service")
)
_HEDGE = re.compile(
    r"\b(?:if|may|might|could|would|(?<!after )consider(?:ed|ing)?|evaluat\w+|whether|previously)\b|\?", re.I
)
_OPPOSITES = [
    (frozenset(stems(one)), frozenset(stems(other)))
    for one, other in (
        ("one single shared", "multi multiple several separate dedicated"),
        ("public", "private"),
        ("central centralised centralized", "decentralised decentralized distributed federated"),
        ("manual", "automatic automated"),
        ("synchronous sync", "asynchronous async"),
        ("internal", "external outsourced"),
        ("mandatory compulsory", "optional voluntary"),
        ("free", "paid"),
        ("fixed flat", "variable dynamic"),
        ("monthly", "annual yearly"),
    )
]


def read(title: str, rationale: str, passed_over: Sequence[str] = ()) -> list[str]:
    """Names, each led by `+` if it is taken up or `-` if it is given up."""
    text = re.sub(r"\]\([^)\s]*\)|[*_`\[\"“”]", "", f"{title}\n{_deciding(rationale)}")
    sentences = [each for each in re.split(r"(?<=[.!?])\s+|\n", text) if not _HEDGE.search(each)]
    found = [stance for sentence in sentences for stance in _stances(sentence)]
    found += [_DROPPED + name for option in passed_over if (name := _chosen_by(option))]
    dropped = [stance[1:] for stance in found if stance[0] == _DROPPED]
    taken = [stance[1:] for stance in found if stance[0] == _TAKEN]
    # What it both uses and gives up is only partly given up.
    torn = {name for one in taken for other in dropped if _same(one, other) for name in (one, other)}
    return [stance for stance in dict.fromkeys(found) if stance[1:] not in torn][:_MOST]


def reversal(earlier: Sequence[str], later: Sequence[str]) -> str | None:
    """Why the later seems to undo the earlier, if it does."""
    for old in earlier:
        for new in later:
            was, now = old[1:], new[1:]
            if (old[0], new[0]) == (_DROPPED, _TAKEN) and _same(was, now):
                return f"The earlier passed over “{was}”; the later takes up “{now}”."
            if (old[0], new[0]) == (_TAKEN, _DROPPED) and _same(was, now):
                return f"The earlier took up “{was}”; the later gives up “{now}”."
            if old[0] == new[0] == _TAKEN and _opposed(was, now):
                return f"The earlier chose “{was}”; the later chooses “{now}”."
    return None


def _deciding(rationale: str) -> str:
    """The section that says what was decided. The background tells of much that was not."""
    headings = list(_HEADING.finditer(rationale))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        if _DECIDING.match(heading[1] or heading[2]):
            return _unwrapped(rationale[heading.end() : following and following.start()][:_LONGEST_PART])
    return "" if len(headings) > 1 else _unwrapped(rationale[:_LONGEST_PART])


def _unwrapped(text: str) -> str:
    return re.sub(r"(?<=[\w,])\n(?=\w)", " ", text)


def _stances(sentence: str) -> Iterator[str]:
    for verb in _VERB.finditer(sentence):
        if not (name := _name(verb["rest"])):
            continue
        yield (_DROPPED if verb["drops"] else _TAKEN) + name
        replacing = (verb["drops"] or "").lower().startswith(("replac", "mov", "migrat", "switch"))
        successor = _SUCCESSOR.match(verb["rest"], len(name)) if replacing else None
        if successor and (taken := _name(successor[1])):
            yield _TAKEN + taken


def _chosen_by(option: str) -> str | None:
    taken = (stance[1:] for stance in _stances(option) if stance[0] == _TAKEN)
    return next(taken, None) or (_name(option) if len(option.split()) <= _LONGEST_NAME else None)


def _name(text: str) -> str | None:
    """The noun phrase that opens a text."""
    words: list[str] = []
    for word in match[0].split() if (match := _WORDS.match(text)) else ():
        if word.lower() in _ENDS_NAME or (words and word.endswith("ly") and word.islower()):
            break
        words.append(word)
    name = " ".join(words)
    return name if len(words) <= _LONGEST_NAME and _telling(name) else None


def _telling(name: str) -> list[str]:
    return [stem for stem in stems(name) if stem not in _VAGUE]


def _same(one: str, other: str) -> bool:
    """A maker's name may go before a product's. A "managed database" is not any "database", though."""
    short, long = sorted((one, other), key=lambda name: len(_telling(name)))
    few, many = _telling(short), _telling(long)
    is_proper = not short.islower()
    return few == many or (is_proper and few[-1] == many[-1] and set(few) <= set(many))


def _opposed(one: str, other: str) -> bool:
    first, second = _telling(one), _telling(other)
    return first[-1] == second[-1] and any(
        (these.intersection(first[:-1]) and those.intersection(second[:-1]))
        or (those.intersection(first[:-1]) and these.intersection(second[:-1]))
        for these, those in _OPPOSITES
    )
