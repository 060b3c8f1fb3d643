"""Extracts the text around a span, without splitting a word or a grapheme."""

from normlang.report.display import ELLIPSIS
from normlang.report.document import Excerpt
from normlang.text.language import Tokenizer
from normlang.text.word_boundaries import find_grapheme_boundary, find_word_boundary

MAX_MARKED_LENGTH = 120
_MIN_OMITTED_LENGTH = 6
"""A shorter start or end of the text is shown instead of an ellipsis."""


def extract_excerpt(
    text: str, span: tuple[int, int], context_size: int, segmenter: Tokenizer | None = None
) -> Excerpt:
    """Return `span` of `text` with `context_size` characters on each side, in whole words.

    `segmenter` finds the words of a script without spaces. A span that starts or ends inside such
    a word is extended to the whole word. An empty span between words shows where some are missing.

    >>> extract_excerpt("Vâng, chúng ta không nên ký hợp đồng.", (15, 20), 6)
    Excerpt(before='…chúng ta ', marked='không', after=' nên ký…')
    """
    start, end = span
    if segmenter:
        start = find_word_boundary(text, start, -1, segmenter)
        end = find_word_boundary(text, end, 1, segmenter)
    start, end = find_grapheme_boundary(text, start, -1), find_grapheme_boundary(text, end, 1)
    marked = text[start:end]
    if len(marked) > MAX_MARKED_LENGTH:
        marked_end = find_word_boundary(text, start + MAX_MARKED_LENGTH, -1, segmenter)
        marked = text[start:marked_end].rstrip() + ELLIPSIS
    context_start = find_word_boundary(text, start - context_size, -1, segmenter)
    context_end = find_word_boundary(text, end + context_size, 1, segmenter)
    if context_start < _MIN_OMITTED_LENGTH:
        context_start = 0
    if len(text) - context_end < _MIN_OMITTED_LENGTH:
        context_end = len(text)
    before, after = text[context_start:start].lstrip(), text[end:context_end].rstrip()
    if text[:context_start].strip():
        before = ELLIPSIS + before
    if text[context_end:].strip():
        after += ELLIPSIS
    return Excerpt(before, marked, after)
