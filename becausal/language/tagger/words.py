"""A sentence as the network takes it: words, each with its offsets and its pieces in the vocabulary."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from becausal.language.tagger.markup import without_markup

WEIGHTS = Path(__file__).parent / "weights"
ARTICLES = frozenset({"the", "a", "an"})
LINKING = frozenset(
    {"of", "for", "in", "on", "to", "and", "or", "with", "from", "by", "at", "about", "over", "between"}
    | {"among", "into", "per", "across", "around", "regarding", "surrounding"}
)
_OPENING, _CLOSING = 101, 102
# A hash or a host name is dozens of pieces, and its first few say as much as all of them.
_MOST_PIECES = 4


class Word(NamedTuple):
    """Punctuation marks are words too."""

    text: str
    start: int
    end: int
    pieces: tuple[int, ...]


@cache
def _tokenizer() -> Tokenizer:
    tokenizer = Tokenizer(models.WordPiece.from_file(str(WEIGHTS / "vocabulary.txt"), unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer


def split_words(text: str, offset: int = 0) -> list[Word]:
    """The words of `text`, which stands at `offset` in some longer text."""
    encoding = _tokenizer().encode(without_markup(text))
    words = []
    for _, group in groupby(
        zip(encoding.word_ids, encoding.ids, encoding.offsets, strict=True), lambda p: p[0]
    ):
        _, pieces, offsets = zip(*group, strict=True)
        start, end = offsets[0][0], offsets[-1][1]
        words.append(Word(text[start:end], offset + start, offset + end, pieces[:_MOST_PIECES]))
    return words


def piece_ids(words: Sequence[Word]) -> list[int]:
    return [_OPENING, *(piece for word in words for piece in word.pieces), _CLOSING]


def first_pieces(words: Sequence[Word]) -> list[int]:
    """Where each word begins in `piece_ids`."""
    return list(accumulate((len(word.pieces) for word in words[:-1]), initial=1))
