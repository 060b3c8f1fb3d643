"""Critical errors as users see them."""

from typing import NamedTuple

from normlang.text.language import Tokenizer
from normlang.text.word_boundaries import find_word_boundary

MAX_QUOTE_LENGTH = 400
_CONTEXT_LENGTH = 80


class CriticalError(NamedTuple):
    kind: str
    """Such as `negation`, `figure` or `name`."""
    change: str
    """`dropped`, `inserted` or `wrong`."""
    said: str
    heard: str
    """The normalized words concerned, in the reference and in the hypothesis."""
    ref: str
    hyp: str
    """The utterance or turn as written; of a long one, the part around the error."""
    row: int
    id: str
    speaker: str | None
    start: float | None


def quote_text(text: str, error_range: tuple[int, int], segmenter: Tokenizer | None) -> str:
    """Return `text` if it is short, and else the part around `error_range`."""
    if len(text) <= MAX_QUOTE_LENGTH:
        return str(text)
    start, end = error_range
    end = min(end, start + MAX_QUOTE_LENGTH)
    start = find_word_boundary(text, start - _CONTEXT_LENGTH, -1, segmenter)
    end = find_word_boundary(text, end + _CONTEXT_LENGTH, 1, segmenter)
    prefix, suffix = "…" if start else "", "…" if end < len(text) else ""
    return prefix + text[start:end].strip() + suffix
