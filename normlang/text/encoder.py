"""Normalizes text and encodes it as symbols."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import inf
from unicodedata import normalize

from normlang.model import Alternated
from normlang.text.edits import Edit, Span
from normlang.text.encoded import EncodedBatch, EncodedText
from normlang.text.language import Tokenizer
from normlang.text.rewriter import Rewriter, Rewritten
from normlang.text.source_map import SourceMap
from normlang.text.vocabulary import Memo, Vocabulary

_WHITESPACE = re.compile(r"\s+")


class Encoder(ABC):
    word_length: int
    """The approximate number of symbols in a short word."""

    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter
        self.vocabulary = Vocabulary()
        self.reading_symbols = Memo[str, str](
            lambda words: self.encode_normalized(rewriter.normalize_reading(words))
        )
        """The symbols of the words of a reading."""

    @property
    def size(self) -> int:
        """The number of cache entries."""
        return len(self.vocabulary.words) + len(self.reading_symbols)

    @abstractmethod
    def encode_batch(self, texts: Sequence[str], with_sources: bool = False) -> EncodedBatch:
        """Encode independent texts, and with `with_sources` map each symbol to its source."""

    def encode_similar(
        self, texts: Sequence[str], known: EncodedBatch, with_sources: bool = False
    ) -> EncodedBatch:
        """Return `encode_batch(texts, with_sources)`, reusing the rows that `known` has too."""
        return self.encode_batch(texts, with_sources)

    @abstractmethod
    def encode_normalized(self, normalized: str) -> str:
        """Return the symbols of text that is normalized already."""

    @abstractmethod
    def decode(self, symbols: str) -> str:
        """Return the normalized text of `symbols`."""

    @abstractmethod
    def decode_batch(self, batch: EncodedBatch) -> list[str]:
        """Return the normalized words of each row, joined by spaces."""

    @abstractmethod
    def count_written_symbols(self, batch: EncodedBatch) -> Iterable[int]:
        """Return the number of tokens or characters that each row has as written."""

    def encode_turns(self, texts: Sequence[str], offset: int = 0) -> list[EncodedText]:
        """Encode one speaker's turns together, so that turn boundaries change no symbol.

        Sources refer to the turns joined by one character, starting at `offset`. A form that
        crosses a boundary belongs to the turn in which it starts.
        """
        rewritten = self.rewriter.rewrite_turns(texts)
        source, form_starts = rewritten.trace_sources(offset)
        whole = self._encode_rewritten(rewritten.text, rewritten.spans, source)
        assert whole.source
        turn_starts = list(accumulate((len(text) + 1 for text in texts), initial=offset))
        boundaries = [bisect_left(whole.source.starts, start) for start in turn_starts]
        # An empty span on a boundary could belong to either turn, so its source decides.
        return whole.split(
            boundaries, lambda form: bisect_right(turn_starts, form_starts.get(form, inf)) - 1
        )

    def encode_uncached(
        self, texts: Sequence[str], with_sources: bool = False
    ) -> list[EncodedText]:
        """Run every rule on each whole text."""
        batch = self.rewriter.rewrite_batch(texts, trace=with_sources)
        if with_sources:
            return [self._encode_traced(batch.get_row(row)) for row in range(len(texts))]
        return [
            self._encode_rewritten(text, batch.spans.get(row, ()))
            for row, text in enumerate(batch.texts)
        ]

    def _encode_traced(self, rewritten: Rewritten) -> EncodedText:
        source, _ = rewritten.trace_sources()
        return self._encode_rewritten(rewritten.text, rewritten.spans, source)

    @abstractmethod
    def _encode_rewritten(
        self, text: str, spans: Sequence[Span], source: SourceMap | None = None
    ) -> EncodedText:
        """Encode normalized `text`, and convert `spans` and `source` from characters to symbols."""

    @abstractmethod
    def _count_symbols(self, text: str, start: int, end: int) -> int:
        """Return the number of symbols that begin in `text[start:end]`."""

    def _convert_spans(self, text: str, spans: Sequence[Span]) -> Sequence[Span]:
        converted, position, symbol_end = [], 0, 0
        for start, end, form in spans:
            symbol_start = symbol_end + self._count_symbols(text, position, start)
            symbol_end = symbol_start + self._count_symbols(text, start, end)
            converted.append(Span(symbol_start, symbol_end, form))
            position = end
        return converted


def split_raw_tokens(texts: Sequence[str]) -> list[list[str]]:
    """Return the tokens that raw WER compares. The composition of accents is not a spelling."""
    return [normalize("NFC", text).split() for text in texts]


class CharacterEncoder(Encoder):
    """The encoder for scripts without spaces."""

    word_length = 3

    def __init__(self, rewriter: Rewriter, segmenter: Tokenizer) -> None:
        super().__init__(rewriter)
        self.segmenter = segmenter

    def encode_batch(self, texts: Sequence[str], with_sources: bool = False) -> EncodedBatch:
        rewritten = self.rewriter.rewrite_batch(texts, trace=with_sources)
        batch = EncodedBatch(texts, list(rewritten.texts), {}, split_raw_tokens(texts))
        for row, text in enumerate(rewritten.texts):
            if with_sources:
                batch.set_row(row, self._encode_traced(rewritten.get_row(row)))
            elif row in rewritten.spans or " " in text or not text.isprintable():
                batch.set_row(row, self._encode_rewritten(text, rewritten.spans.get(row, ())))
        return batch

    def encode_similar(
        self, texts: Sequence[str], known: EncodedBatch, with_sources: bool = False
    ) -> EncodedBatch:
        # There is no token cache, and a system often has a third of the rows right.
        new_texts = {
            row: text
            for row, (text, known_text) in enumerate(zip(texts, known.texts, strict=True))
            if text != known_text or Alternated in (type(text), type(known_text))
        }
        new = self.encode_batch(list(new_texts.values()), with_sources)
        symbols, raw_tokens = list(known.symbols), list(known.raw_tokens)
        annotated = {row: text for row, text in known.annotated.items() if row not in new_texts}
        for index, row in enumerate(new_texts):
            symbols[row], raw_tokens[row] = new.symbols[index], new.raw_tokens[index]
            if index in new.annotated:
                annotated[row] = new.annotated[index]
        return EncodedBatch(texts, symbols, annotated, raw_tokens)

    def encode_normalized(self, normalized: str) -> str:
        return "".join(normalized.split())

    def decode(self, symbols: str) -> str:
        return symbols

    def decode_batch(self, batch: EncodedBatch) -> list[str]:
        return [" ".join(words) for words in self.segment_batch(batch)]

    def count_written_symbols(self, batch: EncodedBatch) -> Iterable[int]:
        return map(len, batch.texts)

    def segment_batch(self, batch: EncodedBatch) -> list[list[str]]:
        return [
            self.segment(batch.annotated[row])
            if row in batch.annotated
            else self.segmenter.cut(text)
            for row, text in enumerate(batch.symbols)
        ]

    def segment(self, text: EncodedText) -> list[str]:
        """Return the words of `text`, none of which crosses a break."""
        ranges = pairwise([0, *text.breaks, len(text.symbols)])
        return [
            word for start, end in ranges for word in self.segmenter.cut(text.symbols[start:end])
        ]

    def _count_symbols(self, text: str, start: int, end: int) -> int:
        return sum(map(len, text[start:end].split()))

    def _encode_rewritten(
        self, text: str, spans: Sequence[Span], source: SourceMap | None = None
    ) -> EncodedText:
        phrases = text.split()
        if source:
            spaces = [Edit(*match.span(), "") for match in _WHITESPACE.finditer(text)]
            source = source.apply_edits(text, spaces)
        breaks = list(accumulate(map(len, phrases[:-1])))
        return EncodedText("".join(phrases), self._convert_spans(text, spans), breaks, source)
