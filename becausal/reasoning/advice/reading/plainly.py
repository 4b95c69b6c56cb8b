"""Rewrites a sentence without its courtesies and idioms, so that the rest of the reading meets few forms."""

import re

_FIND = r"to (?:find|get|hire|come by|source|obtain)"
_RAISE = r"(?:rise|increase|grow|raise|help|improve|boost|expand|widen|strengthen|speed up)s?"
_LOWER = (
    r"(?:fall|drop|decline|decrease|shrink|lower|reduce|hurt|worsen|cut|contract|narrow|weaken"
    r"|slow(?: down)?)s?"
)
_COURTESIES = (
    (r"[“”\"]|\([^()]*\)", ""),
    (r"’", "'"),
    (r"^(?:(?:so|ok|okay|hi|hello|please|and|but|also|now|then|(?:quick )?question)[,:]? )+(?!that)", ""),
    (r"^(?:(?:can|could|would) you )?(?:please )?(?:tell me|explain|let me know)(?: whether| if)? ", ""),
    (r"^(?:i|we)(?: wonder|'m wondering|'d like to know| (?:want|need) to know)(?: whether| if)? ", ""),
    (r"^(?:do you think|is it (?:true|likely|the case) that|is there (?:any )?evidence that) ", ""),
    (r"^do(?:es)? (?:the|our) \w+ (?:say|suggest|show)(?: that)? ", ""),
    (r"(?:^|,? )(?:according to|based on|judging by|going by) (?:the|our|these) [\w ]+?(?:, |$)", ""),
    (r"^(?:historically|in general|generally|typically|in practice|all else (?:being )?equal), ", ""),
    (r"^as an? [\w -]+, |^let's (?=say|suppose|assume|imagine)", ""),
)
_CONTRACTIONS = (
    (r"\bwhat's\b", "what is"),
    (r"^(should|would|does|do|is|are|could)n't\b", r"\1"),
    (r"^won't\b", "will"),
    (r"\b(?:can't|cannot) (?:find|get|hire|source)(?: enough)? ", "face a shortage of "),
    (r"\bwon't\b|n't\b|(?<=can)not\b", " not"),
    (r"'(?:re|ll|ve|d|m)\b", ""),
)
_EITHER_WAY = (
    (r" or \w+ (?:it|them)(?: up| down| back)?$", ""),
    (r"\b(?:(?:go|move|head)\w* )?(?:up or (?:go )?down|down or up)\b", "change"),
    (rf"\b(?:{_RAISE} or {_LOWER}|{_LOWER} or {_RAISE})\b", "change"),
    (r"\b(?:more or (?:less|fewer)|higher or lower|stronger or weaker|faster or slower)\b", ""),
    (r"\b(?:good or bad|better or worse)\b", "good"),
)
_IDIOMS = (
    (r"\b(?:worry|be (?:worried|concerned|nervous|hopeful)) (?:about|for|that)\b", "expect"),
    (r"\b(?:brace|prepare|plan|budget) for\b(?=.* (?:if|when) )", "expect"),
    (r"\b(?:do about|deal with|cope with|make up for) ", "tackle "),
    (r"\b(?:(?:more|less) than|at least|up to|as much as|over|about|around|nearly) (?=[$€£]?\d)", ""),
    (r"\bfare(?=$| if | when | as )", "change"),
    (r"\b(good|bad) news\b", r"\1"),
    (r"\b(?:struggl\w+|difficulty|trouble) (?:to find|finding|to hire|hiring) ", "face a shortage of "),
    (r"\b(?:easier|harder) to (?:fill (?:\w+ )?(?:positions|jobs|openings|roles)|hire$)", "hiring"),
    (rf"\b(?:harder|hard|(?:more )?difficult|tougher) {_FIND}\b", "scarce"),
    (rf"\b(?:easier|easy) {_FIND}\b", "plentiful"),
    (r"\bput(?:s|ting)? (upward|downward) pressure on\b", r"push \1"),
    (r"\bput(?:s|ting)? pressure on\b", "affect"),
    (r"\b(?:grow|feel)s? (?=more|less)", "become "),
    (r"\b(?:comes?|coming|came) on(?:line| stream)\b", "arrives"),
    (r"\b(?:come|be|is|are) at the (?:expense|cost) of\b", "hurt"),
    (r"^(?:is|are|was|were) (.+) (?:behind|to blame for|responsible for|the cause of) ", r"do \1 cause "),
    (
        r"\b(customers|clients|subscribers|members|users|accounts|people)( to)? (?:cancel|unsubscribe)"
        r"(?=$|,| (?:if|when|after)\b)",
        r"\1\2 leave",
    ),
    (r"\bwet(?= ?$| ?,)", "wetter"),
    (r"\bdry(?= ?$| ?,)", "drier"),
    (r"\b(cold|warm|mild|harsh)(?= ?$| ?,)", r"\1er"),
    (r"\b(?:take|takes|taking) a hit\b", "suffer"),
    (r"\b(?:shuts?|is shut|were shut|shutting) down\b(?! (?:the|our|a)\b)", "shutdown happens"),
    (r"\b(?:an? )?(?:glut|oversupply|surplus|flood|influx) of\b", "more supply of"),
    (
        r"\b(more|fewer) (\w+)(?: (?:are|come|go|get|were))? (?:on(?:to)? the market|(?:\w+ )?for sale)",
        r"\1 supply of \2",
    ),
    (
        r"(?<=s) (?:that )?(\w+s|we) (?:receive|pay|get|charge|face|earn|fetch)"
        r"(?=$|,| (?:if|when|rise|fall|go|change)\b)",
        r" for \1",
    ),
)
_REWRITES = [
    (re.compile(pattern, re.I), plain)
    for pattern, plain in (*_COURTESIES, *_CONTRACTIONS, *_EITHER_WAY, *_IDIOMS)
]


def plainly(sentence: str) -> str:
    sentence = sentence.strip()
    for pattern, plain in _REWRITES:
        sentence = " ".join(pattern.sub(plain, sentence).split())
    first = sentence.partition(" ")[0]
    return sentence[0].lower() + sentence[1:] if first[1:].islower() else sentence
