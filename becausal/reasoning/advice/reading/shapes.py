"""The shapes in which questions are asked. Each pattern names a `cause`, an `effect`, or both."""

import re

from becausal.schema.advice import QuestionKind


def _patterns(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.I) for pattern in patterns]


AUX = r"(?:do|does|did|will|would|can|could|might|may|should|is|are|was|were|has|have|had)"
IF = (
    r"(?:what if|if|when(?:ever)?|suppos(?:e|ing)(?: that)?|assum(?:e|ing)(?: that)?|imagine(?: that)?|say"
    r"|given(?: that)?|once|now that|in (?:the )?(?:event|case|face|wake) (?:of|that)|in response to"
    r"|as a result of|because(?: of)?|after|following|amid)"
)
_CAUSE, _EFFECT = r"(?P<cause>.+)", r"(?P<effect>.+)"
_SHORT_CAUSE, _SHORT_EFFECT = r"(?P<cause>.+?)", r"(?P<effect>.+?)"
_CAUSES = r"(?:caus\w+|driv\w+|behind|lead\w* to|led to|explains?|trigger\w*|contribut\w+ to|responsible for)"
_AFFECTS = r"(?:affects?|influences?|determines?|moves|shapes|impacts?|matters? (?:most )?(?:for|to))"
_FACTORS = r"(?:causes?|drivers?|reasons?|determinants?|sources?|factors?)"
_IMPACT = r"(?:effects?|impacts?|influence|consequences?|implications?|results?|risks?)"
_OFTEN = r"(?:(?:usually|typically|most|often|mainly|commonly|really|tends? to|is|are|ha(?:s|ve) been|can) )*"
_AIMS = r"(?:raise|increase|improve|boost|grow|reduce|cut|lower|prevent|stop|help|bring)"
_WISE = (
    r"(?:(?:good|bad|right) (?:idea|time|move)|wise|worth(?: it|while)?|smart|safe|sensible|advisable|risky)"
)

BACKWARD = {
    QuestionKind.WHY: _patterns(
        rf"^(?:why|how come) {_EFFECT}",
        rf"^what (?:has |is |was )?(?:caused|drove|led to|explains|behind|triggered|made) {_EFFECT}",
    ),
    QuestionKind.HOW: _patterns(
        r"^(?:how|what) (?:can|could|do|should|might|would|must) (?:we|i|you|one|the \w+|firms|companies)"
        rf" (?:best )?(?:do to |change to )?(?!expect\b|see\b|do (?:if|when)\b){_EFFECT}",
        r"^(?:how to|ways (?:to|of)|(?:what|which) (?:\w+ ){0,4}(?:ways?|levers?|options?|take|done)"
        rf" (?:to|for|of)) {_EFFECT}",
        rf"^what (?:would|could|will|can|might) (?P<effect>{_AIMS} .+)",
        r"^how (?:can|could) (?P<effect>.+ be (?:raised|increased|improved|reduced|cut|lowered|prevented))$",
        r"^(?:we|i) (?:want|need) to (?P<effect>[^.]+)\. (?:how|what (?:should|can) (?:we|i) do)$",
    ),
    QuestionKind.WHAT_CAUSES: _patterns(
        r"^(?:(?:what|which) (?:is|are|were|was) |list |show (?:me )?|rank )?(?:the |our )?"
        rf"(?:[\w-]+ ){{0,3}}?{_FACTORS} (?:of|for|behind) (?P<effect>(?!.* (?:on|{AUX}) ).+)",
        rf"^(?:what|which) (?:{_FACTORS} |things |else )?{_OFTEN}(?:{_CAUSES}|{_AFFECTS}|makes) {_EFFECT}",
        r"^what (?P<effect>(?:raises|increases|boosts|reduces|lowers|hurts|helps|slows|holds back) .+)",
        rf"^what (?:does|do) {_EFFECT} depend on$",
        rf"^where (?:does|do) {_EFFECT} come from$",
    ),
}
_DETERMINER = r"(?:the|an?|our|their|its|another|this|that|these|those)"
DECISIONS = _patterns(
    r"^(?:(?:should|shall|ought|must) (?:we|i|the \w+|management)(?! (?:expect|anticipate|see)\b)"
    r"|can we afford|(?:do|would) you (?:recommend|advise|suggest)|(?:whether )?(?:we|i) should"
    rf"|(?:is|would) (?:it|now|this) (?:be )?(?:an? |the )?(?:{_WISE}|time)(?: for us)?"
    rf"|(?:does|would) it (?:make sense|pay)(?: for us)?)(?: to)? {_SHORT_CAUSE}(?: or not)?"
    rf"(?:,? (?:in order to|so as to|so that|if we want to|to(?= (?!{_DETERMINER} )\w+ \D)) {_EFFECT})?$",
    rf"^(?:is|would) {_CAUSE} (?:be )?(?:an? )?(?:{_WISE}|pay off)$",
)
VERDICT = re.compile(
    rf"(?:should (?:we|i)(?: do (?:it|that|so)| go ahead| proceed)?"
    rf"|(?:is (?:that|it|this) )?(?:an? )?{_WISE})",
    re.I,
)
FORWARD = _patterns(
    rf"^(?:{IF}|with|as|under|during|in(?= an? | times| periods)|were|should) {_SHORT_CAUSE}"
    rf"(?:[,;:]| —| -| then)+ (?:then )?(?P<effect>(?:what|how|which|where|whether|{AUX})\b.*)",
    rf"^{IF} (?P<cause>\S+ .+?) (?P<effect>(?:what|how|which way|will|would|do|does|should)\b(?! not\b).+)",
    rf"^{IF} (?P<cause>[^,]+), (?!and\b){_EFFECT}",
    rf"^what if {_CAUSE}",
    rf"^{_SHORT_EFFECT},? {IF} {_CAUSE}",
    rf"^{IF} {_CAUSE}",
    rf"^{_SHORT_CAUSE} ?(?:->|→|=>) ?{_EFFECT}",
    rf"\b{_IMPACT} (?:on|for) {_SHORT_EFFECT} (?:of|from) {_CAUSE}",
    rf"\b{_IMPACT} (?:of|from) {_CAUSE} (?:be )?(?:on|upon) {_EFFECT}",
    rf"\b{_IMPACT} (?:of|from) {_CAUSE} (?:for|to) {_EFFECT}",
    rf"\b{_IMPACT} {AUX} {_SHORT_CAUSE} ha(?:ve|d) (?:on|for) {_EFFECT}",
    rf"^{AUX} {_SHORT_CAUSE} ha(?:ve|d) (?:an?y? )?(?:\w+ )?{_IMPACT} on {_EFFECT}",
    rf"\b(?:relationship|link|relation|connection) between {_SHORT_CAUSE} and {_EFFECT}",
    rf"^what {AUX} {_SHORT_CAUSE} (?:do(?:ing|ne)? (?:to|for)|means? for|imply for) {_EFFECT}",
    rf"^how (?:sensitive|responsive|exposed|vulnerable) {AUX} {_SHORT_EFFECT} to {_CAUSE}",
    rf"^{_SHORT_EFFECT} (?:(?:respond|react|adjust)\w* to|depends? on|(?:benefit|suffer|gain)s? from"
    rf"|var(?:y|ies) with|(?:[a-z]+ed|hurt|hit|driven|held back) by(?! \W?\d)|due to) {_CAUSE}",
    rf"^{AUX} {_SHORT_CAUSE} (?:be )?(?:good|bad|better|worse|harmful|beneficial"
    rf"|a (?:\w+ )?(?:threat|risk|problem|boost|drag|headwind|tailwind)) (?:for|to|on) {_EFFECT}",
    rf"^{_EFFECT} by (?P<cause>[a-z]+ing .+)",
    rf"\bexpect {_EFFECT} (?:from|with|under|as) {_CAUSE}",
    rf"^(?P<effect>what (?:\w+ ){{0,3}}happens? to .+?"
    rf"|(?:how|which way) {AUX} .+ (?:change|move|fare|go|behave)"
    rf"|{AUX} .+ (?:rise|fall|drop|grow|change|up|down|suffer|improve|increase|decrease))"
    rf" (?:with|as|under|during|from|in(?= an? )) {_CAUSE}",
    rf"\b{_IMPACT} (?:of|from) {_CAUSE}",
)
OPENING = re.compile(
    rf"^(?:(?:how|what|to what extent|in what way|by how)(?: much| far| \w+ly)? )?{AUX} ", re.I
)
REFERS_BACK = re.compile(
    rf"^.*?\b(?:(?:that|this|it) (?:(?:do|mean|have) )?(?:to|for|on)|happens? to|{_IMPACT} (?:on|for)"
    r"|(?:what|how) about|expect (?:for|from|of)|become of|good for|bad for) ",
    re.I,
)
