"""The words by which a question says that something moves."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from becausal.ingest.variables.words import normal


class Trend(Enum):
    """The first two say the way. What the others mean depends on the thing that moves."""

    UP = auto()
    DOWN = auto()
    BETTER = auto()
    WORSE = auto()
    TIGHTER = auto()
    LOOSER = auto()
    DEARER = auto()
    CHEAPER = auto()
    SCARCER = auto()
    AMPLER = auto()
    LIFTED = auto()
    UNSTATED = auto()


def listed(text: str) -> frozenset[str]:
    """An underscore joins the words of a phrase."""
    return frozenset(text.split())


def _table(rows: dict[Trend, str]) -> dict[str, Trend]:
    return {word: trend for trend, words in rows.items() for word in listed(words)}


VERBS = _table(
    {
        Trend.UP: """accelerate add appreciate balloon bolster boom boost broaden climb deepen double enlarge
            escalate expand extend gain grow heighten hike impose increase inflate intensify introduce jump
            lengthen maximize maximise mount multiply quadruple raise rally rebound reimpose rise rocket
            skyrocket soar spike spur stimulate strengthen surge swell triple widen uptick upturn
            pickup upswing pick_up ramp_up step_up scale_up speed_up heat_up take_off pile_up build_up
            roll_out bring_in break_out flare_up bump_up beef_up encourage revive rekindle
            ratchet_up tick_up shoot_up firm_up proliferate flourish thrive amplify elevate enhance magnify
            reinstate resume gather_pace""",
        Trend.DOWN: """abate abolish axe collapse compress cool crater curb curtail cut dampen
            decelerate decline decrease deplete depreciate depress deter devalue diminish dip disappear
            discontinue discourage downsize downturn drop dwindle eliminate end erode evaporate expire fade
            fall falter freeze halt halve lessen lose minimize minimise narrow pause plummet plunge prevent
            pullback cutback recede reduce reduction remove removal repeal rescind retreat sag scrap shorten
            shrink sink slash slide slip slow slowdown slump soften squeeze stall stop subside suspend tank
            taper trim tumble vanish wane weaken withdraw contraction rollback avoid cut_back cut_back_on
            cut_down_on pull_back pull_back_on scale_back roll_back hold_back pare_back dial_back dry_up
            let_up rein_in go_away phase_out wind_down get_rid_of do_away_with run_out run_out_of put_off
            hold_off_on weigh_on eat_into hold_down die_down clear_up
            resolve settle lapse ebb wither stagnate sputter fizzle dissipate plateau level_off cool_off
            alleviate relieve mitigate suppress restrain constrain hamper hinder impede crimp dent stifle
            choke tail_off peter_out waive abandon destroy wipe_out deflate""",
        Trend.BETTER: "improve improvement recover help brighten fix",
        Trend.WORSE: "worsen deteriorate deterioration hurt harm suffer sour aggravate exacerbate undermine",
        Trend.TIGHTER: "tighten toughen stiffen restrict",
        Trend.LOOSER: "ease loosen relax slacken",
        Trend.LIFTED: "lift",
        Trend.UNSTATED: """affect alter behave change happen impact influence move occur persist react
            respond shift vary arrive continue linger adjust hit strike drag_on rage_on go_on carry_on
            hold_up play_out take_hold take_effect kick_in pass_on enact announce implement
            evolve appear materialize recur approve follow""",
    }
)
DOUBTFUL_VERBS = _table(
    {
        Trend.UP: "spread launch open reopen offer adopt return",
        Trend.DOWN: "contract crash limit delay postpone ban cap close cancel moderate defer",
    }
)
"""As often nouns, so they count only where nothing else says the way."""
ADJECTIVES = _table(
    {
        Trend.UP: """higher high more greater bigger larger longer faster stronger strong robust elevated
            extra additional steeper wider heavier fiercer stiffer deeper
            frequent generous stricter tougher""",
        Trend.DOWN: """lower low less fewer smaller shorter slower weaker weak softer soft sluggish thinner
            leaner lighter narrower rarer laxer no without""",
        Trend.BETTER: "better good healthier beneficial",
        Trend.WORSE: "worse poorer poor harmful",
        Trend.TIGHTER: "tighter tight",
        Trend.LOOSER: "looser",
        Trend.DEARER: "expensive costlier costly pricier pricey dearer cost_more",
        Trend.CHEAPER: "cheaper cheap inexpensive cost_less",
        Trend.SCARCER: "scarce scarcer hard_to_find run_short in_short_supply",
        Trend.AMPLER: "plentiful abundant easy_to_find available",
    }
)
PARTICLES = _table({Trend.UP: "up upward upwards", Trend.DOWN: "down downward downwards"})
QUALITIES = {
    "wetter": "wet",
    "drier": "dry",
    "colder": "cold",
    "cooler": "cold",
    "warmer": "warm",
    "hotter": "hot",
    "rainier": "wet",
    "harsher": "harsh",
    "milder": "mild",
}
"""A colder winter is not more winter, so the quality stays in the name."""
INTENSIFIERS = listed("""
    new big large sharp sudden major small modest steep sustained prolonged severe serious persistent intense
    fierce heavy surprise unexpected widespread ongoing continued fresh broad lasting significant
""")
MULTIPLES = {"double": 100.0, "triple": 200.0, "quadruple": 300.0, "halve": 50.0}

ACTIVITIES = {
    "advertise": ("advertising",),
    "automate": ("automation",),
    "borrow": ("borrowing", "loan demand"),
    "build": ("construction",),
    "buy": ("sales", "demand", "purchases"),
    "charge": ("prices",),
    "complain": ("complaints",),
    "deploy": ("deployments",),
    "discount": ("discounts",),
    "drill": ("drilling", "drilling activity"),
    "earn": ("earnings", "income"),
    "export": ("exports",),
    "hire": ("hiring", "staffing", "headcount", "employment"),
    "import": ("imports",),
    "invest": ("investment", "capital spending"),
    "lay_off": ("layoffs",),
    "leave": ("churn", "turnover"),
    "lend": ("lending",),
    "pay": ("wages",),
    "produce": ("production",),
    "quit": ("turnover", "churn"),
    "refinance": ("refinancing",),
    "renew": ("renewals", "retention"),
    "retain": ("retention",),
    "sell": ("sales",),
    "spend": ("spending",),
    "travel": ("travel", "tourism"),
    "upgrade": ("upgrades",),
}
"""Verbs, and the quantities that count them."""
STATES = {
    "cautious": "caution",
    "affordable": "affordability",
    "competitive": "competitiveness",
    "confident": "confidence",
    "efficient": "efficiency",
    "optimistic": "optimism",
    "pessimistic": "pessimism",
    "productive": "productivity",
    "profitable": "profitability",
    "reliable": "reliability",
    "satisfied": "satisfaction",
    "uncertain": "uncertainty",
    "volatile": "volatility",
}
ACTIVITIES |= {state: (quantity,) for state, quantity in STATES.items()}

AUXILIARIES = listed("""
    am is are was were be been being do does did will would shall should can could may might must has have had
""")
FILLERS = AUXILIARIES | listed("""
    a an the our my your their its his her this that these those it we i you they us them there some any much
    what which how why who where whether then so also too even still already just really very quite rather
    likely unlikely probably possibly actually usually typically generally normally often ever again further
    suddenly sharply significantly substantially slightly steeply quickly rapidly slowly
    badly overall now soon later
    get gets got getting gotten become becomes became becoming turn turns turned turning go goes went going
    gone come comes came coming start starts started starting begin begins began keep keeps kept keeping stay
    stays stayed remain remains remained tend tends tended seem seems look looks expect expects expected see
    sees saw seen seeing face faces faced facing make makes made making push pushes pushed pushing
    drive drives drove driving bring brings brought bringing send sends sent put puts putting pull pulls head
    headed heading take takes took give gives gave giving decide decides decided try tries tried want wants
    need needs needed consider considering thinking planning plan_to about_to way_to which_way what_way
    what_direction which_direction as_a_result in_turn in_response a_lot a_bit a_little on_balance in_general
    on_average as_well at_all across_the_board all_else_equal than otherwise please back off out away
    around roughly approximately another by as and or but if when because such lately recently
    abroad overseas nationwide worldwide elsewhere here ahead anymore altogether passed able
    toward towards into than_usual than_normal than_expected than_before unusually increasingly instead
""")
LINKS = listed("of for on in to from at among across with within per about over during")
TAKE_TO = listed("""
    payments subsidies aid access exports sales loans lending shipments support assistance barriers exposure
    visits deliveries disruptions damage transfers relief
""")
"""Nouns after which "to" names a receiver. After others it begins a verb."""
NEGATIONS = listed("not never flat steady unchanged")

PEOPLE = frozenset(map(normal, listed("people company firm business employer management team organization")))
"""Doers who add nothing to the name of what they move."""
_DOERS = PEOPLE | listed(
    "bank government fed restaurant hotel airline household client store hospital school"
)
RIVALS = frozenset(map(normal, listed("competitor rival competition supplier vendor")))
"""Their prices are never ours."""

_NOT_ADVERBS = ("pply", "mbly", "mily", "poly", "maly", "thly", "ekly", "urly", "erly", "arly", "ndly")
_NOUNS = listed("resumes shifts tanks slides endings mounts")
_IRREGULAR = {
    form: lemma
    for lemma, forms in {
        "rise": "rose risen",
        "fall": "fell fallen",
        "grow": "grew grown",
        "shrink": "shrank shrunk",
        "sink": "sank sunk",
        "slide": "slid",
        "lose": "lost",
        "freeze": "froze frozen",
        "withdraw": "withdrew withdrawn",
        "strike": "struck",
        "spend": "spent",
        "buy": "bought",
        "sell": "sold",
        "build": "built",
        "pay": "paid",
        "lend": "lent",
        "leave": "left",
        "lay": "laid",
        "lead": "led",
        "mean": "meant",
        "go": "went gone",
        "take": "took taken",
        "hold": "held",
        "run": "ran",
        "break": "broke broken",
        "bring": "brought",
        "drive": "drove driven",
        "make": "made",
        "eat": "ate",
        "get": "got",
    }.items()
    for form in forms.split()
}


def lemmas(word: str) -> Iterator[str]:
    """What the word may be a form of. Guesses that are not English are in no list, so they do no harm."""
    first, joint, rest = word.lower().partition("_")
    stems = [first, _IRREGULAR.get(first, first)]
    for ending in ("s", "es", "ed", "ing"):
        stem = first.removesuffix(ending)
        if stem != first and len(stem) > 1:
            stems += (
                [stem] if ending == "s" else [stem + "e", stem, stem[:-1] if stem[-1] == stem[-2] else stem]
            )
            stems += [stem[:-1] + "y"] if stem.endswith("i") else []
    return (stem + joint + rest for stem in dict.fromkeys(stems))


def lemma_in(word: str, table: frozenset[str] | dict[str, Trend] | dict[str, tuple[str, ...]]) -> str | None:
    return next((lemma for lemma in lemmas(word) if lemma in table), None)


def is_doer(name: str) -> bool:
    """It acts, and is not itself a quantity: "banks", "our suppliers"."""
    last = name.lower().rpartition(" ")[2]
    return normal(last) in _DOERS or (last.endswith(("ers", "ors")) and last not in ("orders", "errors"))


def is_filler(word: str) -> bool:
    adverb = word.endswith("ly") and len(word) > 6 and not word.endswith(_NOT_ADVERBS)
    return word in FILLERS or (adverb and word not in ADJECTIVES)


@lru_cache(maxsize=10_000)
def verb_trend(word: str) -> Trend | None:
    if word.lower() in ("lowers", "lowered", "lowering"):
        return Trend.DOWN
    if word.lower() in _NOUNS:
        return None
    return VERBS.get(lemma_in(word, VERBS) or "")
