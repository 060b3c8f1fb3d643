"""Runs a language's `MentionFinder` once on each distinct candidate span.

A candidate span is a trigger word with the adjacent words that the finder needs as context.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate

from normlang.entities.model import FIGURE, NEGATION, Entity
from normlang.text.language import ELSEWHERE, MentionFinder
from normlang.text.phrases import build_searcher
from normlang.text.vocabulary import BREAK, Memo, Table, Vocabulary, build_class_pattern
from normlang.text.word_parts import build_part_test

MAX_CACHE_SIZE = 100_000
# One break ends a row and the other starts the next. A span may include either, but not both.
_ROW_SEPARATOR = BREAK * 2

type _WordTest = Callable[[str], bool]
type _TriggerScanner = Callable[[str], Iterator[re.Match[str]]]
"""Yields a match at the index of each trigger word in a string of codes."""


class SpanCache:
    """If `is_segmented`, a token may contain a word of `finder`, or be only a part of one."""

    def __init__(self, finder: MentionFinder, vocabulary: Vocabulary, is_segmented: bool) -> None:
        self._finder, self._vocabulary = finder, vocabulary
        self._scan_triggers: _TriggerScanner
        words_before = finder.trigger_words | finder.before
        all_words = words_before | finder.after
        self._may_precede: _WordTest = words_before.__contains__
        self._may_follow: _WordTest = all_words.__contains__
        if is_segmented:
            is_trigger = _build_trigger_test(finder.trigger_words)
            flags = Table(vocabulary, lambda token: "1" if is_trigger(token) else "0")
            self._scan_triggers = lambda codes: re.finditer("1", flags(codes))
            is_part = build_part_test(all_words)
            self._may_precede = self._may_follow = cache(
                lambda token: is_trigger(token) or is_part(token)
            )
        else:
            trigger_codes = vocabulary.encode(sorted(finder.trigger_words))
            self._scan_triggers = re.compile(build_class_pattern(trigger_codes)).finditer
        self._extends_left = Memo[str, bool](lambda pair: self._check_link(pair, 0))
        self._extends_right = Memo[str, bool](lambda pair: self._check_link(pair, 1))
        self._entities_by_span = Memo(self._parse_span)

    def find_mentions(self, rows: Sequence[str]) -> dict[int, list[Entity]]:
        """Return the mentions of each row of token codes that has a trigger word."""
        codes = _ROW_SEPARATOR + _ROW_SEPARATOR.join(rows) + _ROW_SEPARATOR
        gap = len(_ROW_SEPARATOR)
        row_starts = list(accumulate([len(row) + gap for row in rows], initial=gap))
        # This loop runs for every trigger word. `Entity(...)` and unpacking would be slower.
        extends_left, extends_right = self._extends_left, self._extends_right
        entities_by_span, create_tuple = self._entities_by_span, tuple.__new__
        mentions: dict[int, list[Entity]] = {}
        end = row_start = row_end = 0
        for start in map(re.Match.start, self._scan_triggers(codes)):
            if start < end:
                continue
            if start >= row_end:
                row = bisect_right(row_starts, start) - 1
                row_start, row_end = row_starts[row], row_starts[row + 1]
                row_mentions = mentions[row] = []
            end = start + 1
            while extends_left[codes[start - 1 : start + 1]]:
                start -= 1
            while extends_right[codes[end - 1 : end + 1]]:
                end += 1
            offset = start - row_start
            for first, last, fields in entities_by_span[codes[start:end]]:
                row_mentions.append(create_tuple(Entity, (offset + first, offset + last) + fields))  # noqa: RUF005
        return mentions

    def limit_size(self) -> None:
        for memo in (self._extends_left, self._extends_right, self._entities_by_span):
            if len(memo) > MAX_CACHE_SIZE:
                memo.clear()

    def _check_link(self, pair: str, new_index: int) -> bool:
        """Return True if a span that has one code of `pair` extends to the one at `new_index`."""
        first, second = words = self._vocabulary.decode(pair)
        if pair[new_index] == BREAK:
            is_context = pair != _ROW_SEPARATOR
        else:
            is_context_word = self._may_follow if new_index else self._may_precede
            is_context = is_context_word(words[new_index])
        return is_context and self._finder.are_linked(first, second)

    def _parse_span(self, span: str) -> list[tuple[int, int, tuple[object, ...]]]:
        """Return the range in `span` and the other fields of each of its entities."""
        words = self._vocabulary.decode(span.strip(BREAK))
        if not span.endswith(BREAK):
            words.append(ELSEWHERE)
        if span.startswith(BREAK):
            entities = parse_words(self._finder, words, first_index=1)
        else:
            entities = parse_words(self._finder, [ELSEWHERE, *words], first_index=-1)
        return [(entity.start, entity.end, entity[2:]) for entity in entities]


def parse_words(finder: MentionFinder, words: Sequence[str], first_index: int = 0) -> list[Entity]:
    """Return the mentions in `words` as entities. The first word has the index `first_index`."""
    text = " ".join(words)
    entities = []
    position, start = 0, first_index
    for mention in finder.find(text):
        start += text.count(" ", position, mention.start)
        position = mention.start
        end = start + text.count(" ", position, mention.end) + 1
        category = NEGATION if mention.kind == NEGATION else FIGURE
        keys, written_keys = (mention.key,), (mention.written_key or mention.key,)
        fields = keys, written_keys, mention.is_ambiguous, "", mention.second_key
        entities.append(Entity(start, end, category, mention.kind, *fields))
    return entities


def _build_trigger_test(trigger_words: frozenset[str]) -> _WordTest:
    """Return a test for a token that contains a trigger word, or is most of one: วัน จันทร์."""
    find_triggers = build_searcher(trigger_words)
    long_parts = {
        word[start:end]
        for word in trigger_words
        for start in range(len(word))
        for end in range(start + len(word) // 2 + 1, len(word) + 1)
    }
    return lambda token: token in long_parts or any(find_triggers(token))
