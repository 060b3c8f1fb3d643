"""The result of aligning: many rows in columns for the metrics, or one row for a report."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from normlang.align.edit_distance import Op
from normlang.align.units import BatchOps, Words
from normlang.text.encoded import EncodedBatch
from normlang.text.source_map import SourceMap
from normlang.text.vocabulary import Vocabulary

type EditPasses = list[list[tuple[int, int, str, bool]]]
"""The edits of each matcher that changed a hypothesis, in a form that any process can replay.

An edit has a range of symbols, the normalized replacement, and True if it is a respelling.
"""


class AlignedText(NamedTuple):
    """One side of an `Alignment`. It holds no vocabulary code, so any process can read it."""

    text: str
    """The text as written."""
    words: list[str]
    """The normalized words. In a hypothesis, accepted readings are spelled as in the reference."""
    word_ranges: list[tuple[int, int]]
    """The range of each word in `text`. The words of one written form share its range."""
    form_ranges: list[tuple[int, int]]
    """The range in `text` of each written form and accepted spelling."""
    source: SourceMap
    """The range of each symbol in `text`."""


class Alignment(NamedTuple):
    """One utterance or turn, with the edit operations that WER counts."""

    ref: AlignedText
    hyp: AlignedText
    ops: Sequence[Op]


@dataclass(eq=False, slots=True)
class WordBatch:
    """One side of an `AlignmentBatch`. Several systems share one instance for the reference."""

    encoded: EncodedBatch
    words: Sequence[Words]
    codes: Sequence[str]
    """One vocabulary code for each word of each row."""
    _rows: dict[int, AlignedText] = field(default_factory=dict)

    def get_row(self, row: int, vocabulary: Vocabulary) -> AlignedText:
        """The batch must have been encoded with sources."""
        if row not in self._rows:
            self._rows[row] = self._build_row(row, vocabulary)
        return self._rows[row]

    def _build_row(self, row: int, vocabulary: Vocabulary) -> AlignedText:
        encoded, words = self.encoded.get_row(row), self.words[row]
        source = encoded.source
        assert source
        word_source = source
        if len(words) < len(encoded.symbols):
            word_source = source.group(list(pairwise(accumulate(map(len, words), initial=0))))
        return AlignedText(
            self.encoded.texts[row],
            vocabulary.decode(self.codes[row]),
            list(zip(*word_source, strict=True)),
            sorted(
                [
                    source.get_range(s.start, s.end)
                    for s in (*encoded.spans, *encoded.respellings)
                    if s.start < s.end
                ]
            ),
            source,
        )


class AlignmentBatch(NamedTuple):
    """Many aligned rows. Its symbols and codes are valid only in the process that made them."""

    ref: WordBatch
    hyp: WordBatch
    symbol_ops: BatchOps
    word_ops: BatchOps
    vocabulary: Vocabulary
    hyp_edits: dict[int, EditPasses]

    def get_row(self, row: int) -> Alignment:
        ref, hyp = self.ref.get_row(row, self.vocabulary), self.hyp.get_row(row, self.vocabulary)
        return Alignment(ref, hyp, self.word_ops[row])

    def list_rows(self) -> list[Alignment]:
        return [self.get_row(row) for row in range(len(self.word_ops))]
