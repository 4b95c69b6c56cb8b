"""Hides Markdown, HTML and addresses from the tagger, leaving every other character at its offset."""

import re

_MARKUP = re.compile(
    r"""
      \]\([^()\s]{0,500}(?:\s"[^"\n]{0,100}")?\)    # a link's target
    | \]\[[\w -]{0,40}\]                            # or its reference
    | \[\^?\d{1,3}\]                                # a footnote
    | </?[A-Za-z][^<>\n]{0,300}>
    | \bhttps?://[^\s<>()]*[^\s<>().,;:]
    | &(?:[a-z]{2,6}|\#\d{1,5});
    | !?\[ | \] | [*`\ud800-\udfff] | ~~
    | (?<!\w)_++ | (?<!_)_++(?!\w)
    | (?<=\n)[ \t]{0,8}>
    """,
    re.VERBOSE,
)


def without_markup(text: str) -> str:
    return _MARKUP.sub(lambda markup: " " * len(markup[0]), text)
