"""The encoder for scripts with spaces, in which each token is one symbol."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from normlang.model import Alternated
from normlang.packed import PackedLines
from normlang.text.edits import Span
from normlang.text.encoded import EncodedBatch, EncodedText
from normlang.text.encoder import Encoder, split_raw_tokens
from normlang.text.rewriter import Rewriter
from normlang.text.source_map import SourceMap
from normlang.text.token_cache import TokenCache
from normlang.text.vocabulary import BREAK, Table

_TOKEN = re.compile(r"\S+")


class TokenEncoder(Encoder):
    word_length = 1

    def __init__(self, rewriter: Rewriter) -> None:
        super().__init__(rewriter)
        self._spaced_words = Table(self.vocabulary, lambda word: word + " ", "\n")
        self._spaced_lengths = Table(self.vocabulary, lambda word: _encode_length(len(word) + 1))
        is_cacheable = all(rule.declares_context for rule in rewriter.rules)
        self.cache = TokenCache(self) if is_cacheable else None

    @property
    def size(self) -> int:
        return super().size + (self.cache.size if self.cache else 0)

    def encode_batch(self, texts: Sequence[str], with_sources: bool = False) -> EncodedBatch:
        if self.cache:
            batch, uncached_rows = self.cache.encode_batch(texts, with_sources)
            if type(texts) is not PackedLines and Alternated in map(type, texts):
                uncached_rows.update(i for i, text in enumerate(texts) if type(text) is Alternated)
        else:
            batch = EncodedBatch(texts, [""] * len(texts), {}, split_raw_tokens(texts))
            uncached_rows = set(range(len(texts)))
        if uncached_rows:
            rows = sorted(uncached_rows)
            encoded_texts = self.encode_uncached([texts[row] for row in rows], with_sources)
            for row, encoded in zip(rows, encoded_texts, strict=True):
                batch.set_row(row, encoded)
        return batch

    def encode_turns(self, texts: Sequence[str], offset: int = 0) -> list[EncodedText]:
        """Encode each turn as a cached row, unless a rule reads across one of its boundaries."""
        if not self.cache or not texts:
            return super().encode_turns(texts, offset)
        batch = self.encode_batch(texts, with_sources=True)
        dependent_turns = self.cache.find_dependent_turns(texts, batch.symbols)
        group_starts = [index for index in range(len(texts)) if index not in dependent_turns]
        offsets = list(accumulate((len(text) + 1 for text in texts), initial=offset))
        turns = []
        for start, end in pairwise([*group_starts, len(texts)]):
            if end - start > 1:
                turns += super().encode_turns(texts[start:end], offsets[start])
            else:
                symbols, spans, _, source, _ = batch.get_row(start)
                turns.append(
                    EncodedText(symbols, spans, (), source and source.shift(offsets[start]))
                )
        return turns

    def encode_normalized(self, normalized: str) -> str:
        return self.vocabulary.encode(normalized.split())

    def decode(self, symbols: str) -> str:
        return self._spaced_words(symbols)[:-1]

    def decode_batch(self, batch: EncodedBatch) -> list[str]:
        return [text[:-1] for text in self.decode_spaced(batch.symbols)]

    def count_written_symbols(self, batch: EncodedBatch) -> Iterable[int]:
        return map(len, batch.raw_tokens)

    def decode_spaced(self, rows: Sequence[str]) -> list[str]:
        """Return the text of each row of symbols, with a space after every token."""
        return self._spaced_words.translate_rows(rows)

    def count_spaced_characters(self, rows: Sequence[str]) -> Iterable[int]:
        """Return the lengths of the texts of `decode_spaced`, without building them."""
        lengths = self._spaced_lengths(BREAK.join(rows)).encode("latin-1")
        return map(sum, lengths.split(BREAK.encode())) if rows else ()

    def _count_symbols(self, text: str, start: int, end: int) -> int:
        previous = text[start - 1 : start]  # It may begin a token that continues in the range.
        return len((previous + text[start:end]).split()) - len(previous.split())

    def _encode_rewritten(
        self, text: str, spans: Sequence[Span], source: SourceMap | None = None
    ) -> EncodedText:
        return EncodedText(
            self.encode_normalized(text),
            spans and self._convert_spans(text, spans),
            (),
            source and source.group([match.span() for match in _TOKEN.finditer(text)]),
        )


def _encode_length(length: int) -> str:
    """Return characters whose code points, each from 1 to 255, add up to `length`."""
    full_count, remainder = divmod(length - 1, 255)
    return "\xff" * full_count + chr(remainder + 1)
