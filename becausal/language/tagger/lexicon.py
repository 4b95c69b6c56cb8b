"""Words of direction and doubt. The network sees each word's kind, and learns when context overrules it.

Encoders place "rose" beside "fell", so without this list signs are learnt slowly. Words may be added to a
kind without training again.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum


class Kind(IntEnum):
    OTHER = 0
    RISE = 1
    FALL = 2
    HINDRANCE = 3
    LACK = 4
    NEGATION = 5
    HEDGE = 6
    FORECAST = 7
    INFLUENCE = 8


_INFLECTED = {
    Kind.RISE: """accelerate add advance aid amplify benefit bolster boost broaden buoy climb double elevate
        encourage enhance escalate exacerbate expand extend fuel gain grow heighten hike improve increase
        inflate intensify jump lengthen lift raise rally rebound recover rise soar spike spur stimulate
        strengthen support surge swell triple widen""",
    Kind.FALL: """collapse compress cool cut decelerate decline decrease deplete depreciate deteriorate
        diminish dip downgrade drop dwindle ease ebb fade fall falter halve lessen lower minimise minimize
        moderate narrow plummet plunge recede reduce retreat sag shed shorten shrink sink slacken slash slide
        slip slow slump soften stall subside taper trim tumble wane weaken worsen abate curtail tighten pare
        contract loosen relax sour stagnate evaporate vanish disappear dissipate downsize""",
    Kind.HINDRANCE: """alleviate avert avoid block break cancel choke constrain crimp cripple curb damage
        damp dampen defer degrade delay dent depress destroy deter disable discourage disrupt drag drain eat
        eliminate erode exhaust halt hamper harm hinder hurt impair impede inhibit interrupt kill limit
        mitigate mute offset pause pinch postpone prevent remove restrain restrict sap slam squeeze stifle
        stop strain stunt stymie suppress suspend temper threaten throttle undercut undermine weigh delete
        relieve hit suffer struggle rein retire absorb idle ban forgo sideline dissuade outweigh counteract
        jeopardize jeopardise ruin wipe shutter withdraw abandon discontinue decommission revoke expire
        starve""",
    Kind.LACK: "fail lack lose miss shortage shortfall deficit absence loss failure closure cancellation",
    Kind.HEDGE: "appear believe seem suggest suspect think",
    Kind.FORECAST: "anticipate expect fear forecast foresee hope plan predict project worry",
    Kind.INFLUENCE: "affect alter change depend determine effect fluctuate impact influence shape shift vary",
}
_PLAIN = {
    Kind.RISE: """up high higher highest more greater larger bigger longer faster quicker strong stronger
        robust solid better good healthy favorable favourable positive positively upward upwards rose risen
        grew grown growth strength pickup uptick upturn improvement improvements expansion acceleration
        recovery additional extra ample abundant record steep brisk firmer wider""",
    Kind.FALL: """down low lowest less fewer smaller shorter slower weak weaker weakest soft softer poor
        poorer worse bad thin thinner lean leaner tight tighter cheap cheaper sluggish subdued tepid
        lackluster lacklustre disappointing unfavorable unfavourable downward downwards fell fallen shrank
        shrunk sank slid reduction reductions slowdown slowdowns downturn pullback cutback cutbacks
        contraction erosion deterioration deceleration moderation depreciation compression weakness softness
        slowness falloff narrower below cooler lighter dropoff pessimistic gloomy dim minimal slim sparse
        anemic""",
    Kind.HINDRANCE: """negative negatively adverse adversely headwind headwinds back ate broke broken toll
        barrier barriers obstacle obstacles impediment constraint constraints disruption disruptions removal
        suspension detrimental difficult harder difficulty difficulties off freeze froze frozen closed
        closing shut ending ended reluctant reluctance hesitant unwilling pressured withdrew withdrawal""",
    Kind.LACK: """lost scarce scarcity dearth insufficient inadequate unavailable unavailability unable
        inability absent few tightness""",
    Kind.NEGATION: "no not never neither nor none nothing without cannot t little hardly barely",
    Kind.HEDGE: """may might could possibly perhaps probably likely apparently potentially potential possible
        presumably thought maybe unclear""",
    Kind.FORECAST: "will would should ll going future",
}


def _forms(lemma: str) -> Iterator[str]:
    """Every regular spelling; the ones that are not English never occur, so they do no harm."""
    yield from (lemma, f"{lemma}s", f"{lemma}es")
    for stem in (lemma.removesuffix("e"), lemma + lemma[-1]):
        yield from (f"{stem}ed", f"{stem}ing")
    if lemma.endswith("y"):
        yield from (f"{lemma[:-1]}ies", f"{lemma[:-1]}ied")


_KINDS = {form: kind for kind, words in _INFLECTED.items() for word in words.split() for form in _forms(word)}
_KINDS |= {word: kind for kind, words in _PLAIN.items() for word in words.split()}
# As verbs these have a direction, but in business writing these forms are nearly always something else.
_KINDS |= dict.fromkeys(("contract", "contracts", "moderate", "project", "projects", "fuel"), Kind.OTHER)

LOWERING = frozenset({Kind.FALL, Kind.HINDRANCE, Kind.LACK, Kind.NEGATION})


_PARTICLES = frozenset({"back", "down", "off", "lower", "below"})
_SEASONAL = frozenset({"the", "this", "last", "next", "and", "in", "early", "late"})


def kind_of(word: str) -> Kind:
    return _KINDS.get(word.lower(), Kind.OTHER)


def kinds_of(words: Sequence[str]) -> list[Kind]:
    """Kinds in context. One fall said twice ("fell back", "low and declining") must not cancel itself."""
    plain = ["", "", *(word.lower() for word in words), ""]
    return [_in_context(*plain[at : at + 4]) for at in range(len(words))]


def _in_context(earlier: str, before: str, word: str, after: str) -> Kind:
    kind, falls = kind_of(word), (Kind.FALL, Kind.HINDRANCE)
    repeats = (word in _PARTICLES and kind_of(before) in falls) or (
        before in ("and", "or") and kind in falls and kind_of(earlier) is kind
    )
    is_season = word == "fall" and before in _SEASONAL and after not in ("in", "of")
    if repeats or is_season:
        return Kind.OTHER
    is_idiom = (before, word) == ("on", "hold") or (word == "away" and after != "from")
    return Kind.HINDRANCE if is_idiom and kind_of(before) not in falls else kind
