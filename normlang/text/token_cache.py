"""Rewrites each distinct token once, with the same result as rewriting whole rows.

A token that a rule reads together with its neighbours is rewritten in a context window: the
token and the neighbours that the rule declares. Windows are cached too. A listed phrase is
rare, so its row is left to the caller.

A batch is processed as two strings with one character for each token: `raw_codes` identifies
the token as written, and `symbols` holds its result.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from normlang.packed import join_blocks
from normlang.text.edits import ANY_WORD, Span
from normlang.text.encoded import EncodedBatch, EncodedText
from normlang.text.encoder import Encoder
from normlang.text.phrase_index import PhraseIndex
from normlang.text.phrases import WORD
from normlang.text.source_map import SourceMap
from normlang.text.vocabulary import BREAK, PADDING, PENDING, UNKNOWN, Memo, Vocabulary

MAX_CONTEXT_TOKENS = 8
_PENDING, _UNKNOWN = re.compile(PENDING), re.compile(UNKNOWN)
_END_OF_ROW = "\ud800"  # An unpaired surrogate, which no decoded text contains.


class _Context(NamedTuple):
    """The raw codes that a window includes on either side of its token."""

    before: Memo[str, bool] | None
    after: Memo[str, bool] | None
    lookbehind: int
    """The number of arbitrary tokens that the window includes before those of `before`."""
    lookahead: int
    """The number of arbitrary tokens that the window includes after those of `after`."""


class _Records(dict[str, str]):
    """Maps a token to its raw code followed by its symbol, so that one lookup gives both."""

    def __init__(self, raw_vocabulary: Vocabulary) -> None:
        super().__init__({_END_OF_ROW: BREAK + BREAK})
        self._raw_codes = raw_vocabulary.codes

    def __missing__(self, token: str) -> str:
        return self.setdefault(token, self._raw_codes[token] + UNKNOWN)


class TokenCache:
    """The symbol of a token is `PADDING` if it is deleted, and `PENDING` if it needs a window."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        rules = encoder.rewriter.rules
        self._keyed_rules = [rule for rule in rules if rule.key]
        self._raw_vocabulary = Vocabulary()
        self._records = _Records(self._raw_vocabulary)
        self._composed_codes: dict[int, str] = {}
        """The raw code of the NFC form of each token that is not in NFC."""
        self._token_words: dict[str, Collection[str]] = {BREAK: ()}
        self._token_contexts: dict[str, _Context] = {}
        self._rule_contexts = Memo(self._build_context)
        self._windows: dict[str, EncodedText] = {}
        self._window_sources: dict[str, tuple[list[tuple[int, int]], int]] = {}
        """For a window or a token: the source of each symbol, and its length with a space."""
        phrases = [phrase.split() for rule in rules for phrase in rule.phrases]
        words = list(dict.fromkeys(chain.from_iterable(phrases)))
        word_symbols = dict(zip(words, self._encode_tokens(words, False).symbols, strict=True))
        phrase_symbols = ("".join([word_symbols[word] for word in phrase]) for phrase in phrases)
        self._phrases = PhraseIndex(text for text in phrase_symbols if len(text) > 1)
        self._is_rewritten = Memo(self._check_phrase)

    @property
    def size(self) -> int:
        return len(self._records) + 8 * len(self._windows) + 2 * len(self._window_sources)

    def encode_batch(
        self, texts: Sequence[str], with_sources: bool
    ) -> tuple[EncodedBatch, set[int]]:
        """Return the batch, and the rows that the caller must encode again without the cache."""
        batch = self._encode_tokens(texts, with_sources)
        uncached_rows = self._find_phrase_rows(batch.symbols)
        if with_sources:
            # Cached sources assume one space between two tokens.
            uncached_rows.update(
                row for row, text in enumerate(texts) if text != " ".join(text.split())
            )
        return batch, uncached_rows

    def find_dependent_turns(self, texts: Sequence[str], rows: Sequence[str]) -> set[int]:
        """Return the indexes of the turns that a rule reads together with the previous turn.

        `rows` holds the symbols of each of `texts` by itself.
        """
        raw_codes, symbols = self._look_up(texts)
        token_starts = list(accumulate(map(len, raw_codes.split(BREAK))))
        windows = self._find_windows(raw_codes.replace(BREAK, ""), symbols.replace(BREAK, ""))
        symbol_starts = list(accumulate(map(len, rows)))
        phrases = [
            (start, start + len(phrase))
            for start, phrase in self._phrases.find_phrases("".join(rows))
            if self._is_rewritten[phrase]
        ]
        return {
            index + 1
            for starts, ranges in ((token_starts, windows), (symbol_starts, phrases))
            for start, end in ranges
            for index in range(bisect_right(starts, start), bisect_left(starts, end))
        }

    def _look_up(self, texts: Sequence[str]) -> tuple[str, str]:
        """Return the raw code and the symbol of each token, with a `BREAK` between two texts."""
        # This is the hottest loop of a large run, so it stays in C.
        get_record = self._records.__getitem__
        blocks = join_blocks(texts, f" {_END_OF_ROW} ")
        records = (BREAK * 2).join(["".join(map(get_record, block.split())) for block in blocks])
        raw_codes, symbols = records[::2], records[1::2]
        if raw_codes.count(BREAK) >= len(texts):
            return self._look_up(
                [t.replace(_END_OF_ROW, "\N{REPLACEMENT CHARACTER}") for t in texts]
            )
        if UNKNOWN in symbols:
            codes = [raw_codes[match.start()] for match in _UNKNOWN.finditer(symbols)]
            new_tokens = self._raw_vocabulary.decode(codes)
            self._add_tokens(list(dict.fromkeys(new_tokens)))
            new_records = map(get_record, new_tokens)
            symbols = _UNKNOWN.sub(lambda _: next(new_records)[1], symbols)
        return raw_codes, symbols

    def _encode_tokens(self, texts: Sequence[str], with_sources: bool) -> EncodedBatch:
        if not texts:
            return EncodedBatch(texts, [], {}, [])
        raw_codes, symbols = self._look_up(texts)
        windows = self._find_windows(raw_codes, symbols) if PENDING in symbols else []
        rows, spans = self._substitute_windows(raw_codes, symbols, windows)
        annotated = {row: EncodedText(rows[row], row_spans) for row, row_spans in spans.items()}
        if with_sources:
            for row, source in enumerate(self._build_source_maps(raw_codes, windows)):
                annotated[row] = EncodedText(rows[row], spans.get(row, ()), (), source)
        if self._composed_codes:
            raw_codes = raw_codes.translate(self._composed_codes)
        return EncodedBatch(texts, rows, annotated, raw_codes.split(BREAK))

    def _add_tokens(self, tokens: Sequence[str]) -> None:
        """Rewrite `tokens` one by one, and record the symbol or the context of each."""
        token_words = [_list_words(token) for token in tokens]
        rule_indexes = self._find_keyed_rules(token_words)
        candidates = [index for index, indexes in enumerate(rule_indexes) if not indexes]
        rewritten = self._encoder.rewriter.rewrite_batch([tokens[index] for index in candidates])
        # A token can become the key of a rule only after an earlier rule has changed it.
        changed = []
        for row, history in rewritten.histories.items():
            index = candidates[row]
            stages = {rewritten.texts[row].strip(), *[change.before for change in history]}
            if not stages <= token_words[index]:
                token_words[index].update(*map(_list_words, stages))
                changed.append(index)
        later_indexes = self._find_keyed_rules([token_words[index] for index in changed])
        for index, indexes in zip(changed, later_indexes, strict=True):
            rule_indexes[index] = indexes
        results = {
            index: self._encoder.encode_normalized(rewritten.texts[row])
            for row, index in enumerate(candidates)
            if not rule_indexes[index] and not rewritten.spans.get(row)
        }
        raw_codes = self._raw_vocabulary.codes
        for index, token in enumerate(tokens):
            raw_code, symbols = raw_codes[token], results.get(index)
            if symbols:
                self._token_words[raw_code] = tuple(token_words[index])
            if symbols is None or len(symbols) > 1:
                symbols = PENDING
                self._token_contexts[raw_code] = self._rule_contexts[rule_indexes[index]]
            if (composed := unicodedata.normalize("NFC", token)) != token:
                self._composed_codes[ord(raw_code)] = raw_codes[composed]
            self._records[token] = raw_code + (symbols or PADDING)

    def _find_keyed_rules(self, token_words: Sequence[set[str]]) -> list[tuple[int, ...]]:
        """Return, for each token's words, the indexes of the rules that read its neighbours."""
        if not token_words:
            return []
        all_words = set[str]().union(*token_words)
        rule_keys = [set(filter(rule.key, all_words)) for rule in self._keyed_rules]
        all_keys = set[str]().union(*rule_keys)
        return [
            ()
            if all_keys.isdisjoint(words)
            else tuple([index for index, keys in enumerate(rule_keys) if keys & words])
            for words in token_words
        ]

    def _build_context(self, rule_indexes: tuple[int, ...]) -> _Context:
        rules = [self._keyed_rules[index] for index in rule_indexes]
        before = frozenset[str]().union(*(rule.before for rule in rules))
        after = frozenset[str]().union(*(rule.after for rule in rules))
        lookahead = max((rule.lookahead for rule in rules), default=0)
        lookbehind = max([int(ANY_WORD in before), *(rule.lookbehind for rule in rules)])
        return _Context(
            self._build_filter(before), self._build_filter(after), lookbehind, lookahead
        )

    def _build_filter(self, words: frozenset[str]) -> Memo[str, bool] | None:
        """A window includes `words`, and also any punctuation, filler or other written form."""
        if not words:
            return None
        return Memo(lambda raw_code: not words.isdisjoint(self._token_words.get(raw_code, words)))

    def _find_windows(self, raw_codes: str, symbols: str) -> list[tuple[int, int]]:
        """Return the token range of each context window. Overlapping ones are merged."""
        windows: list[tuple[int, int]] = []
        raw_codes += BREAK  # Index -1 makes it precede the first token too.
        for match in _PENDING.finditer(symbols):
            index = match.start()
            before, after, lookbehind, lookahead = self._token_contexts[raw_codes[index]]
            start, end = index, index + 1
            if before is not None:
                while before[raw_codes[start - 1]] and index - start < MAX_CONTEXT_TOKENS:
                    start -= 1
            if lookbehind:
                min_start = max(0, start - lookbehind)
                start = max(min_start, raw_codes.rfind(BREAK, min_start, start) + 1)
            if after is not None:
                while after[raw_codes[end]] and end - index <= MAX_CONTEXT_TOKENS:
                    end += 1
            if lookahead:
                end = min(end + lookahead, raw_codes.index(BREAK, end))
            while windows and start < windows[-1][1]:
                previous_start, previous_end = windows.pop()
                start, end = min(start, previous_start), max(end, previous_end)
            windows.append((start, end))
        return windows

    def _decode_raw(self, raw_codes: str) -> str:
        return " ".join(self._raw_vocabulary.decode(raw_codes))

    def _substitute_windows(
        self, raw_codes: str, symbols: str, windows: Sequence[tuple[int, int]]
    ) -> tuple[list[str], dict[int, list[Span]]]:
        """Return the symbols of each row with its windows rewritten, and the spans by row."""
        if not windows:
            return symbols.replace(PADDING, "").split(BREAK), {}
        keys = [raw_codes[start:end] for start, end in windows]
        if new_keys := [key for key in dict.fromkeys(keys) if key not in self._windows]:
            encoded = self._encoder.encode_uncached([self._decode_raw(key) for key in new_keys])
            self._windows.update(zip(new_keys, encoded, strict=True))
        parts: list[str] = []
        spans: dict[int, list[Span]] = {}
        position = row = column = 0
        for (start, end), key in zip(windows, keys, strict=True):
            window = self._windows[key]
            preceding = symbols[position:start].replace(PADDING, "")
            parts += (preceding, window.symbols)
            if row_count := preceding.count(BREAK):
                row += row_count
                column = -1 - preceding.rindex(BREAK)
            column += len(preceding)
            for span_start, span_end, form in window.spans:
                spans.setdefault(row, []).append(Span(column + span_start, column + span_end, form))
            column += len(window.symbols)
            position = end
        parts.append(symbols[position:].replace(PADDING, ""))
        return "".join(parts).split(BREAK), spans

    def _build_source_maps(
        self, raw_codes: str, windows: Sequence[tuple[int, int]]
    ) -> Iterator[SourceMap]:
        keys: list[str] = []
        position = 0
        for start, end in windows:
            keys += raw_codes[position:start]
            keys.append(raw_codes[start:end])
            position = end
        keys += raw_codes[position:] + BREAK
        self._add_sources(set(keys).difference(self._window_sources, BREAK))
        starts: list[int] = []
        ends: list[int] = []
        offset = 0
        for key in keys:
            if key == BREAK:
                yield SourceMap(starts, ends)
                starts, ends, offset = [], [], 0
                continue
            ranges, length = self._window_sources[key]
            for start, end in ranges:
                starts.append(offset + start)
                ends.append(offset + end)
            offset += length

    def _add_sources(self, keys: Collection[str]) -> None:
        texts = {}
        for key in keys:
            text = self._decode_raw(key)
            if text.isalpha() and self._records[text][1] not in (PADDING, PENDING):
                self._window_sources[key] = [(0, len(text))], len(text) + 1
            else:
                texts[key] = text
        if texts:
            encoded_texts = self._encoder.encode_uncached(list(texts.values()), with_sources=True)
            for (key, text), encoded in zip(texts.items(), encoded_texts, strict=True):
                assert encoded.source
                self._window_sources[key] = list(zip(*encoded.source, strict=True)), len(text) + 1

    def _find_phrase_rows(self, rows: Sequence[str]) -> set[int]:
        symbols, phrase_rows, row, position = BREAK.join(rows), set(), 0, 0
        for start, phrase in self._phrases.find_phrases(symbols):
            if self._is_rewritten[phrase]:
                row += symbols.count(BREAK, position, start)
                position = start
                phrase_rows.add(row)
        return phrase_rows

    def _check_phrase(self, symbols: str) -> bool:
        """Return True if the rules change the phrase, once its tokens have been normalized."""
        [encoded] = self._encoder.encode_uncached([self._encoder.decode(symbols)])
        return encoded.symbols != symbols or bool(encoded.spans)


def _list_words(token: str) -> set[str]:
    """Return `token` and the words inside it, as written and in lower case."""
    spellings = {token, token.lower()}
    return spellings if token.isalpha() else spellings.union(*map(WORD.findall, spellings))
