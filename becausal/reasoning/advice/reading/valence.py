"""Which way a thing moves when it gets worse, tighter or cheaper: that depends on the thing."""

from becausal.ingest.variables.meaning import senses
from becausal.ingest.variables.words import normal, words
from becausal.reasoning.advice.reading.lexicon import Trend, listed
from becausal.reasoning.worldmodel.wording import desirable
from becausal.schema.claims import Movement

_TROUBLES = listed("""
    pandemic epidemic virus coronavirus covid outbreak infection disease flu flood flooding storm hurricane
    wildfire fire smoke heat heatwave tension war dispute conflict crisis tariff tax bottleneck constraint
    backlog burnout overload crime fraud scarcity pressure volatility downturn strike threat fear concern
    traffic_jam wait queue lag bug
""")
_RULES = listed("""
    standard regulation restriction rule control limit requirement lockdown sanction policy criterion ban
    underwriting quota tariff cap curfew embargo mandate order freeze shutdown enforcement law term security
""")
_STOCKS = listed("supply credit inventory capacity budget availability liquidity financing funding lending")
_PRICES = listed("price cost rate fee wage rent fare premium tariff tax expense")
_BOUGHT_ON_CREDIT = listed("borrowing credit financing loan labor shipping freight transportation input")


def settled(phrase: str, trend: Trend) -> tuple[list[str], Movement | None]:
    """The names of the quantity that moves, the likeliest first, and which way it goes."""
    if trend in (Trend.DEARER, Trend.CHEAPER):
        return _price_of(phrase), _up_if(trend is Trend.DEARER)
    if trend in (Trend.SCARCER, Trend.AMPLER):
        stock = [phrase] if _holds(phrase, _STOCKS) else [f"supply of {phrase}", phrase]
        return stock, _up_if(trend is Trend.AMPLER)
    if trend in (Trend.BETTER, Trend.WORSE):
        return [phrase], _up_if((trend is Trend.WORSE) == is_trouble(phrase))
    if trend in (Trend.TIGHTER, Trend.LOOSER):
        return _tightened(phrase, trend is Trend.TIGHTER)
    if trend is Trend.LIFTED:
        return [phrase], _up_if(not _holds(phrase, _RULES))
    return [phrase], {Trend.UP: Movement.UP, Trend.DOWN: Movement.DOWN}.get(trend)


def is_trouble(phrase: str) -> bool:
    """More of it is worse."""
    plain, worse = senses(phrase), senses(f"worse {phrase}")
    by_thesaurus = bool(plain and worse) and plain[0].opposite == worse[0].opposite
    return by_thesaurus or desirable(phrase) is Movement.DOWN or _holds(phrase, _TROUBLES)


def _tightened(phrase: str, tighter: bool) -> tuple[list[str], Movement]:
    if _holds(phrase, listed("market")):
        return [f"{phrase} tightness", f"tight {phrase}"], _up_if(tighter)
    if _holds(phrase, _RULES):
        return [phrase], _up_if(tighter)
    if tighter:
        return [phrase], _up_if(is_trouble(phrase))
    # What eases is less, unless it was in short supply.
    return [phrase], _up_if(_holds(phrase, _STOCKS) and not is_trouble(phrase))


def _price_of(phrase: str) -> list[str]:
    if _holds(phrase, _PRICES):
        return [phrase]
    thing = " ".join(map(normal, words(phrase)))
    names = [f"{thing} prices", f"{thing} costs", f"{thing} rates"]
    return [names[1], names[0], names[2]] if _holds(phrase, _BOUGHT_ON_CREDIT) else names


def _holds(phrase: str, heads: frozenset[str]) -> bool:
    """Its head, the last word before any preposition, is one of these."""
    said = [word for word in words(phrase) if not word.isdigit()]
    end = next(
        (at for at, word in enumerate(said) if word in ("of", "for", "on", "in", "with", "at")), len(said)
    )
    return end > 0 and normal(said[end - 1]) in heads


def _up_if(rises: bool) -> Movement:
    return Movement.UP if rises else Movement.DOWN
