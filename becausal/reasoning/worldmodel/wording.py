"""What a variable's name alone suggests. All of it is a proposal, which a reviewer can overrule."""

import re

from becausal.ingest.variables.words import normal, words
from becausal.schema.claims import Movement
from becausal.schema.worldmodel import Measurement, VariableType


def _lexicon(text: str) -> frozenset[str]:
    return frozenset(map(normal, text.split()))


_VAGUE = _lexicon("""
    a an the this that these those it its they their them he she we our you your which who what some other
    such several many most more any all both each one various certain general overall current recent new
    of and or in to for , activity condition factor issue thing situation circumstance environment impact
    effect result reason cause change trend development level pressure problem challenge difficulty
    increase decrease decline rise fall drop gain improvement slowdown weakness strength softness uptick
    lack number amount part area way case time year month week quarter period pace sector industry segment
    firm company business contact people report respondent event action effort move use work
    region regional local national limitation constraint aspect element item matter survey further additional
""")
_MEASURES = _lexicon("""
    price pricing cost rate demand supply sales growth volume value spending expense order production output
    market service product capacity availability shortage loss margin income revenue fee share size limit
    usage concern policy program project plan expectation outlook risk performance quality payment traffic
    delay competition inventory shipment spend expenditure outlay
""")
_UNSEEN = _lexicon("""
    confidence uncertainty sentiment morale trust optimism pessimism fear concern worry perception
    reputation goodwill mood anxiety expectation outlook culture motivation appetite willingness caution
""")
_WANTED = _lexicon("""
    revenue profit profitability margin sales retention growth income earnings productivity uptime
    availability reliability satisfaction conversion renewal signup quality throughput loyalty adoption
    engagement efficiency safety nps arr mrr bookings yield morale
""")
_UNWANTED = _lexicon("""
    cost churn outage downtime incident error failure latency delay complaint defect waste loss injury
    accident attrition cancellation refund fraud backlog expense debt emission delinquency shortage breach
""")
_JOINING = _lexicon("a an the our of and in to for from by on ,")
_STEM = 7


def _head_words(name: str) -> list[str]:
    """The words that say what it is: "cost" in "cost of sales", "churn" in "churn rate"."""
    head = re.split(r"\s(?:of|for|in|from|to|per|among|on)\s", name, maxsplit=1)[0]
    return [word for word in map(normal, words(head)) if word not in ("rate", "level", "score", "count")]


def is_vague(name: str) -> bool:
    """Nothing in it says what is meant, as with "conditions" or "these factors"."""
    return all(normal(word) in _VAGUE for word in words(name))


def is_bare_measure(name: str) -> bool:
    """It says what is measured and not of what, as with "demand": two texts may mean different things."""
    return all(normal(word) in _VAGUE or normal(word) in _MEASURES for word in words(name))


def plainer(phrase: str) -> str | None:
    """Without a clause or a proper name: "fees" of "fees tenants pay", "steel" of "UK steel"."""
    head = re.sub(
        r"(?<=s) (?:(?:that |which )?(?:we|they|(?:our )?\w+s) \w+|\w+ed (?:by|from|to) .+)$", "", phrase
    )
    plain = re.sub(r"\b(?:[A-Z]\.?){2,3} (?=[a-z])|(?<=[a-z] )[A-Z]\w+ (?=[a-z])", "", head)
    return plain if plain != phrase and not is_bare_measure(plain) else None


def supplies(context: str, narrow: str, broad: str) -> bool:
    """Whether a text says what the broad name leaves out: "retailers" makes its "sales" retail sales."""
    missing = set(map(normal, words(narrow))) - set(map(normal, words(broad))) - _JOINING
    said = [normal(word) for word in words(context)]
    return all(any(word.startswith(wanted[:_STEM]) for word in said) for wanted in missing)


def desirable(name: str) -> Movement | None:
    """Which way an organisation usually wants this to move, where that goes without saying."""
    *before, last = _head_words(name) or [""]
    if last in _UNWANTED or (last == "growth" and _UNWANTED.intersection(before)):
        return Movement.DOWN
    return Movement.UP if last in _WANTED else None


def measurement_of(name: str) -> Measurement:
    return Measurement.LATENT if _UNSEEN.intersection(_head_words(name)[-1:]) else Measurement.OBSERVABLE


def type_of(description: str) -> VariableType:
    """From a variable's name, or the sentence that defines it."""
    for pattern, kind in (
        (r"\bwhether\b|\byes or no\b", VariableType.BINARY),
        (r"\b(share|percent(age)?|ratio|rate|divided)\b", VariableType.CONTINUOUS),
        (r"\b(number of|count|headcount)\b", VariableType.DISCRETE),
        (r"\b(type|kind|category|tier|region)$|\bone of\b", VariableType.CATEGORICAL),
    ):
        if re.search(pattern, description, re.IGNORECASE):
            return kind
    return VariableType.CONTINUOUS
