"""Words in a normal form: lower case, singular and spelt the American way."""

import re
import unicodedata
from functools import lru_cache

# "C++", "C#", "R&D", "1.21" and "$5" are whole words: names that differ there are different things.
_WORD = re.compile(r"[$€£]?[^\W_]+(?:(?:&|(?<=\d)[.,](?=\d))[^\W_]+)*[+#%]*|,")
_DOTTED = re.compile(r"\b(?:[a-z]\.){2,}|\bu\.[sk]\b")
_POSSESSIVE = re.compile(r"['’]s\b")
_ACCENTS = re.compile(r"[\u0300-\u036f]")

_SPELLINGS = [
    (re.compile(pattern), spelt)
    for pattern, spelt in (
        (r"(lab|col|behavi|fav|neighb|harb|hon|rum|flav|endeav|vap|od|arm|tum|hum)our", r"\1or"),
        (r"(\w{2}(?:al|an|ar|or|il|im|it|at|on|om|rn|ic|er))is(e|ed|er|ing|ation)$", r"\1iz\2"),
        (r"^(advert|surpr|exerc|prom|comprom|enterpr)iz", r"\1is"),
        (r"(anal|paral)ys(e|ed|ing)$", r"\1yz\2"),
        (r"(cent|met|lit|fib|theat)re$", r"\1er"),
        (r"(defen|licen|offen)ce$", r"\1se"),
        (r"(trave|cance|mode|labe|fue|signa)ll(ed|ing|er)$", r"\1l\2"),
        (r"^(fulfil|enrol|instal)(ment)?$", r"\1l\2"),
        (r"(catal|dial|anal)ogue$", r"\1og"),
    )
]
_RESPELT = {
    "programme": "program",
    "cheque": "check",
    "tyre": "tire",
    "aluminium": "aluminum",
    "ageing": "aging",
    "grey": "gray",
    "jewellery": "jewelry",
    "sulphur": "sulfur",
    "mould": "mold",
    "judgement": "judgment",
    "tonne": "ton",
    "adviser": "advisor",
    "paediatric": "pediatric",
}
_IRREGULAR = {
    "children": "child",
    "men": "man",
    "women": "woman",
    "crises": "crisis",
    "analyses": "analysis",
    "diagnoses": "diagnosis",
    "indices": "index",
    "criteria": "criterion",
    "shelves": "shelf",
    "lives": "life",
    "calves": "calf",
    "menus": "menu",
    "cpus": "cpu",
    "gpus": "gpu",
    "skus": "sku",
    "ads": "ad",
    "ips": "ip",
    "vms": "vm",
    "gases": "gas",
    "biases": "bias",
    "aliases": "alias",
}
# Not plurals, or plurals whose singular means something else.
_WHOLE = re.compile(
    r"(.*(ss|us|sis|nomics|istics)|news|series|species|means|goods|futures|securities|customs|arms|premises"
    r"|odds|bias|alias|canvas|chaos|lens|texas|kansas|redis|kubernetes|saas|diabetes|politics|electronics)"
)
_PLURALS = [
    (re.compile(pattern), singular)
    for pattern, singular in (
        (r"^(cook|mov|calor|zomb|t|l|p)ies$", r"\1ie"),
        (r"ies$", "y"),
        (r"(cache|niche|ache(?<=dache)|tranche)s$", r"\1"),
        (r"(ss|sh|ch|x|zz|\bbus|bonus|virus|status|campus|surplus|ato|cargo|embargo)es$", r"\1"),
        (r"s$", ""),
    )
]


def words(text: str) -> list[str]:
    """Commas are kept as words, because they part the items of a list."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    plain = _DOTTED.sub(lambda dotted: dotted[0].replace(".", ""), _POSSESSIVE.sub("", plain))
    return _WORD.findall(plain.replace(" & ", " and "))


@lru_cache(maxsize=50_000)
def normal(word: str) -> str:
    word = singular(word)
    for pattern, spelt in _SPELLINGS:
        word = pattern.sub(spelt, word)
    return _RESPELT.get(word, word)


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) <= 3 or not word.isalpha() or _WHOLE.fullmatch(word):
        return word
    for pattern, ending in _PLURALS:
        if pattern.search(word):
            return pattern.sub(ending, word)
    return word
