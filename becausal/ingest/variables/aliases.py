"""Acronyms and glossary terms also count inside longer names: "NPS growth" is "net promoter score growth"."""

import re
from collections.abc import Mapping


class Aliases:
    def __init__(self, acronyms: Mapping[str, str], glossary: Mapping[str, str]) -> None:
        """Both map an alias to what it stands for. Where they disagree, the glossary wins."""
        ruled = {alias.casefold() for alias in glossary}
        both = {short: long for short, long in acronyms.items() if short.casefold() not in ruled} | dict(
            glossary
        )
        self._meant = {alias.casefold(): meant for alias, meant in sorted(both.items())}
        self._alias = _any_of(list(both))
        self._shortened = {meant.casefold(): alias for alias, meant in sorted(both.items())}
        self._long = _any_of([meant.lower() for meant in both.values()])

    def spelt_out(self, name: str) -> str:
        if name.casefold() in self._meant:
            return self._meant[name.casefold()]
        return self._alias.sub(lambda found: self._meant.get(found[1].casefold(), found[0]), name)

    def shortened(self, name: str) -> str:
        return self._long.sub(lambda found: self._shortened.get(found[1].casefold(), found[0]), name)


def _any_of(phrases: list[str]) -> re.Pattern[str]:
    """Capitals must match, so that "CAR (capital adequacy ratio)" leaves "car sales" alone."""
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    choices = (re.escape(said) if said.isupper() else f"(?i:{re.escape(said)})" for said in longest_first)
    return re.compile(rf"(?<!\w)({'|'.join(choices) or '(?!)'})s?(?![\w+#])")
