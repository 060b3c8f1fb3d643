"""Aligns hypotheses with references. Every metric and report uses the result."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from normlang.align.alignment import AlignmentBatch, EditPasses, WordBatch
from normlang.align.edit_distance import Op, compute_batch_ops, compute_ops
from normlang.align.reading_matcher import ReadingMatcher
from normlang.align.spellings import SpellingMatcher
from normlang.align.units import BatchOps, Words, select_unit
from normlang.align.wildcards import WildcardMatcher
from normlang.align.wordings import WordingMatcher
from normlang.text.edits import Edit
from normlang.text.encoded import EncodedBatch, EncodedText
from normlang.text.normalizer import Normalizer
from normlang.text.readings import Form

_RESPELLING = Form("")


class Matcher(Protocol):
    """Finds the ranges of a hypothesis that differ from the reference only in writing."""

    def select_rows(
        self, refs: EncodedBatch, hyps: EncodedBatch, ops: Sequence[Sequence[Op]]
    ) -> Iterable[int]:
        """Return, without duplicates, at least the rows for which `find_edits` has a result."""

    def find_edits(self, ref: EncodedText, hyp: EncodedText, ops: Sequence[Op]) -> list[Edit]:
        """Return sorted edits to `hyp.symbols`. One with a form is recorded as a respelling."""


class Aligner:
    def __init__(self, normalizer: Normalizer, unit: str | None = None) -> None:
        self.language, self.policy = normalizer.language, normalizer.policy
        self.encoder = normalizer.get_encoder()
        self.unit = select_unit(unit, self.language, self.encoder)
        self.matchers = list(self._create_matchers())
        """In order. Each sees the hypothesis as the previous ones left it."""

    def _create_matchers(self) -> Iterator[Matcher]:
        encoder, language, policy = self.encoder, self.language, self.policy
        if not policy.matching:
            yield ReadingMatcher(encoder, choices_only=True)
            return
        # Spellings come first, since a reading that merely lowers the count would hide one.
        if policy.spelling and language.spellings:
            yield SpellingMatcher(encoder, language.spellings)
        yield ReadingMatcher(encoder)
        if policy.number_words and language.wordings:
            yield WordingMatcher(encoder, language.wordings)
        yield WildcardMatcher(encoder.word_length)

    def align_texts(
        self, refs: Sequence[str], systems: Iterable[Sequence[str]], with_sources: bool = False
    ) -> Iterable[AlignmentBatch]:
        """Yield the alignment of each system's texts with `refs`, which are encoded once."""
        ref = self.encode_reference(refs, with_sources)
        for texts in systems:
            yield self.align_batch(
                ref, self.encoder.encode_similar(texts, ref.encoded, with_sources)
            )

    def encode_reference(self, texts: Sequence[str], with_sources: bool = False) -> WordBatch:
        batch = self.encoder.encode_batch(texts, with_sources)
        words = self.unit.split_batch(batch)
        return WordBatch(batch, words, self.unit.encode_words(words))

    def align_batch(self, ref: WordBatch, hyps: EncodedBatch) -> AlignmentBatch:
        """Respell `hyps` in place, and align them with `ref`."""
        ops, edits = self.match_batch(ref.encoded, hyps)
        return self._align_words(ref, hyps, ops, edits)

    def replay_batch(
        self, ref: WordBatch, hyps: EncodedBatch, edits: dict[int, EditPasses]
    ) -> AlignmentBatch:
        """Return the result of `align_batch` from its `hyp_edits`, without running the matchers."""
        encode = self.encoder.encode_normalized
        for row, passes in edits.items():
            for stored_edits in passes:
                row_edits = [
                    Edit(start, end, encode(text), _RESPELLING if is_respelling else None)
                    for start, end, text, is_respelling in stored_edits
                ]
                hyps.set_row(row, hyps.get_row(row).apply_edits(row_edits))
        return self._align_words(
            ref, hyps, compute_batch_ops(ref.encoded.symbols, hyps.symbols), edits
        )

    def match_batch(
        self, refs: EncodedBatch, hyps: EncodedBatch
    ) -> tuple[list[list[Op]], dict[int, EditPasses]]:
        """Respell `hyps` in place. Return the operations between the symbols, and the edits."""
        ops = compute_batch_ops(refs.symbols, hyps.symbols)
        all_edits: dict[int, EditPasses] = {}
        decode = self.encoder.decode
        for matcher in self.matchers:
            for row in matcher.select_rows(refs, hyps, ops):
                hyp = hyps.get_row(row)
                if edits := matcher.find_edits(refs.get_row(row), hyp, ops[row]):
                    hyps.set_row(row, hyp.apply_edits(edits))
                    ops[row] = compute_ops(refs.symbols[row], hyps.symbols[row], len(ops[row]) + 64)
                    all_edits.setdefault(row, []).append(
                        [(start, end, decode(text), bool(form)) for start, end, text, form in edits]
                    )
        return ops, all_edits

    def split_hypotheses(
        self, ref_words: Sequence[Words], hyps: EncodedBatch, symbol_ops: BatchOps
    ) -> Sequence[Words]:
        if self.policy.reference_boundaries:
            return self.unit.project_boundaries(ref_words, hyps.symbols, symbol_ops)
        return self.unit.split_batch(hyps)

    def _align_words(
        self, ref: WordBatch, hyps: EncodedBatch, symbol_ops: BatchOps, edits: dict[int, EditPasses]
    ) -> AlignmentBatch:
        words = self.split_hypotheses(ref.words, hyps, symbol_ops)
        hyp = WordBatch(hyps, words, self.unit.encode_words(words))
        word_ops = self.unit.align_words(ref.codes, hyp.codes, symbol_ops)
        return AlignmentBatch(ref, hyp, symbol_ops, word_ops, self.encoder.vocabulary, edits)
