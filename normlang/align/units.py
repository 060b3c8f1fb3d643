"""What WER counts as a word: a token, a compound of tokens, or a run of characters."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol, cast

from normlang.align.boundaries import BoundaryProjector
from normlang.align.edit_distance import Op, compute_batch_ops, compute_distances, trim_to_errors
from normlang.errors import InputError
from normlang.text.encoded import EncodedBatch, EncodedText
from normlang.text.encoder import CharacterEncoder, Encoder
from normlang.text.language import Language, Tokenizer
from normlang.text.token_encoder import TokenEncoder

UNITS = ("syllable", "word")
type Words = Sequence[str]
"""The symbols of each word of a text. If each symbol is a word, this is a string."""
type BatchOps = Sequence[Sequence[Op]]


class Unit(Protocol):
    tokenizer: Tokenizer | None
    """None if each symbol is a word."""

    def split_text(self, text: EncodedText) -> Words:
        """Return the words of `text`, independently of any other text."""

    def split_batch(self, batch: EncodedBatch) -> Sequence[Words]:
        """Return `split_text` of each row."""

    def slice_words(self, symbols: str, boundaries: Sequence[int]) -> Words:
        """Return the words of `symbols` between known `boundaries`."""

    def project_boundaries(
        self, ref_words: Sequence[Words], hyps: Sequence[str], symbol_ops: BatchOps
    ) -> Sequence[Words]:
        """Return the words of `hyps`, split where they align with the boundaries of `ref_words`."""

    def encode_words(self, rows: Sequence[Words]) -> Sequence[str]:
        """Return one vocabulary code for each word of each row."""

    def align_words(
        self, ref_codes: Sequence[str], hyp_codes: Sequence[str], symbol_ops: BatchOps
    ) -> BatchOps:
        """Return the edit operations between the words of each row."""

    def count_characters(self, rows: Sequence[str]) -> Sequence[int]:
        """Return the denominator of CER for each row of symbols."""

    def count_character_errors(
        self, refs: Sequence[str], hyps: Sequence[str], symbol_ops: BatchOps
    ) -> Sequence[int]:
        """Return the numerator of CER for each pair of rows of symbols."""


class TokenUnit:
    """Each token is a word. CER counts spaces only in a script that uses them."""

    tokenizer: Tokenizer | None = None

    def __init__(self, encoder: TokenEncoder, counts_spaces: bool) -> None:
        self._encoder, self._counts_spaces = encoder, counts_spaces

    def split_text(self, text: EncodedText) -> Words:
        return text.symbols

    def split_batch(self, batch: EncodedBatch) -> Sequence[Words]:
        return batch.symbols

    def slice_words(self, symbols: str, boundaries: Sequence[int]) -> Words:
        return symbols

    def project_boundaries(
        self, ref_words: Sequence[Words], hyps: Sequence[str], symbol_ops: BatchOps
    ) -> Sequence[Words]:
        return hyps

    def encode_words(self, rows: Sequence[Words]) -> Sequence[str]:
        return cast(Sequence[str], rows)

    def align_words(
        self, ref_codes: Sequence[str], hyp_codes: Sequence[str], symbol_ops: BatchOps
    ) -> BatchOps:
        return symbol_ops

    def count_characters(self, rows: Sequence[str]) -> Sequence[int]:
        lengths = self._encoder.count_spaced_characters(rows)
        if self._counts_spaces:
            return [length and length - 1 for length in lengths]
        return [length - len(row) for length, row in zip(lengths, rows, strict=True)]

    def count_character_errors(
        self, refs: Sequence[str], hyps: Sequence[str], symbol_ops: BatchOps
    ) -> Sequence[int]:
        ref_texts, hyp_texts = map(
            self._encoder.decode_spaced, trim_to_errors(refs, hyps, symbol_ops)
        )
        if not self._counts_spaces:
            return compute_distances(
                [text.replace(" ", "") for text in ref_texts],
                [text.replace(" ", "") for text in hyp_texts],
            )
        errors = compute_distances(ref_texts, hyp_texts)
        if all(refs) and all(hyps):
            return errors
        # Each token was decoded with a trailing space. Against an empty text, the last is no error.
        return [
            count - (bool(ref) != bool(hyp))
            for count, ref, hyp in zip(errors, refs, hyps, strict=True)
        ]


class _TokenizedUnit:
    """The methods that are the same for every unit whose words come from a tokenizer."""

    _projector: BoundaryProjector

    def slice_words(self, symbols: str, boundaries: Sequence[int]) -> Words:
        return [symbols[start:end] for start, end in pairwise(boundaries)]

    def project_boundaries(
        self, ref_words: Sequence[Words], hyps: Sequence[str], symbol_ops: BatchOps
    ) -> Sequence[Words]:
        return list(map(self._projector.project, ref_words, hyps, symbol_ops, strict=True))

    def align_words(
        self, ref_codes: Sequence[str], hyp_codes: Sequence[str], symbol_ops: BatchOps
    ) -> BatchOps:
        return compute_batch_ops(ref_codes, hyp_codes)


class CompoundUnit(_TokenizedUnit, TokenUnit):
    """Spaces divide syllables, and `compounder` joins them into words."""

    def __init__(self, encoder: TokenEncoder, compounder: Tokenizer) -> None:
        super().__init__(encoder, counts_spaces=True)
        self.tokenizer = self._compounder = compounder
        self._projector = BoundaryProjector(
            lambda symbols: self.split_text(EncodedText(symbols)), 1, has_diacritics=False
        )

    def split_text(self, text: EncodedText) -> list[str]:
        return [
            self._encoder.encode_normalized(word)
            for start, end in pairwise([0, *text.breaks, len(text.symbols)])
            for word in self._compounder.cut(self._encoder.decode(text.symbols[start:end]))
        ]

    def split_batch(self, batch: EncodedBatch) -> Sequence[Words]:
        return [self.split_text(batch.get_row(row)) for row in range(len(batch.symbols))]

    def encode_words(self, rows: Sequence[Words]) -> Sequence[str]:
        encoder = self._encoder
        return [encoder.vocabulary.encode(map(encoder.decode, words)) for words in rows]


class CharacterUnit(_TokenizedUnit):
    """Each symbol is a character, and the language's segmenter finds the words."""

    def __init__(self, encoder: CharacterEncoder) -> None:
        self._encoder = encoder
        self.tokenizer: Tokenizer | None = encoder.segmenter
        self._projector = BoundaryProjector(encoder.segmenter.cut, encoder.word_length)

    def split_text(self, text: EncodedText) -> Words:
        return self._encoder.segment(text)

    def split_batch(self, batch: EncodedBatch) -> Sequence[Words]:
        return self._encoder.segment_batch(batch)

    def encode_words(self, rows: Sequence[Words]) -> Sequence[str]:
        return list(map(self._encoder.vocabulary.encode, rows))

    def count_characters(self, rows: Sequence[str]) -> Sequence[int]:
        return list(map(len, rows))

    def count_character_errors(
        self, refs: Sequence[str], hyps: Sequence[str], symbol_ops: BatchOps
    ) -> Sequence[int]:
        return list(map(len, symbol_ops))


def select_unit(name: str | None, language: Language, encoder: Encoder) -> Unit:
    """Return the unit `name`, or the default unit of `language` if it is None."""
    if name not in (None, *UNITS):
        raise InputError(f"unknown unit {name!r}; use {' or '.join(UNITS)}")
    if name == "syllable" and not language.compounder:
        raise InputError(f"{language.name} is counted in words; omit the unit")
    if isinstance(encoder, CharacterEncoder):
        return CharacterUnit(encoder)
    assert isinstance(encoder, TokenEncoder)
    if name == "word" and language.compounder:
        return CompoundUnit(encoder, language.compounder)
    return TokenUnit(encoder, counts_spaces=not language.segmenter)
