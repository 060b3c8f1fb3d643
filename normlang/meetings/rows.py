"""Builds one aligned row for each reference turn, which the metrics count like an utterance."""

from collections.abc import Sequence
from itertools import chain

from normlang.align.aligner import Aligner
from normlang.align.alignment import AlignmentBatch, WordBatch
from normlang.align.edit_distance import Op, compute_ops
from normlang.align.units import Words
from normlang.meetings.streams import TurnWords
from normlang.meetings.transcript import SessionTranscript, join_segments
from normlang.meetings.turn_alignment import Fragment, TurnAlignment
from normlang.model import Segment
from normlang.text.encoded import EncodedBatch, EncodedText, concatenate_texts
from normlang.text.encoder import split_raw_tokens


class FragmentReader:
    """Returns the symbols and the written text of fragments of the hypothesis."""

    def __init__(self, hyp: SessionTranscript, words: TurnWords) -> None:
        self._hyp, self.words = hyp, words
        self._text_ranges = list(hyp.text_ranges)
        """The range of each turn, extended to hold a last word that continues in the next turn."""
        for turns in hyp.speaker_turns.values():
            position = 0
            for turn in turns:
                start, end = hyp.text_ranges[turn]
                source = words.encoded[turn].source
                start = max(start, position)
                position = max(start, end, *(source.ends[-1:] if source else ()))
                self._text_ranges[turn] = start, position

    def get_symbols(self, fragment: Fragment) -> str:
        return "".join(self.words.words[fragment.turn][fragment.start : fragment.end])

    def read_fragment(self, fragment: Fragment) -> tuple[EncodedText, Segment, int]:
        """Return the symbols of `fragment`, its text, and where that starts in the transcript."""
        turn, first, last = fragment
        encoded, words = self.words.encoded[turn], self.words.words[turn]
        start, end = self._text_ranges[turn]
        if first or last < len(words):
            assert encoded.source
            symbol_start, symbol_end = (sum(map(len, words[:index])) for index in (first, last))
            if first:
                start = max(start, encoded.source.starts[symbol_start])
            if last < len(words):
                end = max(start, encoded.source.starts[symbol_end])
            encoded = encoded.split([0, symbol_start, symbol_end, len(encoded.symbols)])[1]
        return encoded, self._hyp.get_excerpt(turn, start, end), start


def build_reference_rows(ref: SessionTranscript, words: TurnWords) -> WordBatch:
    texts = [turn.text for turn in ref.turns]
    annotated = {}
    for turn, (encoded, text_range) in enumerate(zip(ref.encoded, ref.text_ranges, strict=True)):
        source = encoded.source and encoded.source.rebase(*text_range)
        annotated[turn] = encoded._replace(source=source).clip_spans()
    symbols = [encoded.symbols for encoded in ref.encoded]
    batch = EncodedBatch(texts, symbols, annotated, split_raw_tokens(texts))
    return WordBatch(batch, words.words, words.codes)


def build_rows(
    alignments: Sequence[TurnAlignment], ref: WordBatch, reader: FragmentReader, aligner: Aligner
) -> tuple[AlignmentBatch, list[Segment]]:
    """Return the aligned rows, and the hypothesis as written for each row."""
    segments, encoded_rows, word_ops, symbol_ops = [], [], [], []
    word_rows: list[Words] = []
    code_rows: list[str] = []
    for row, alignment in enumerate(alignments):
        first = min(alignment.aligned, default=None)
        leading = sorted(f for f in alignment.inserted if first and f < first)
        trailing = sorted(f for f in alignment.inserted if not first or f >= first)
        fragments = [*leading, *alignment.aligned, *trailing]
        encoded, segment = _join_fragments(fragments, reader)
        segments.append(segment)
        encoded_rows.append(encoded)
        word_parts = [reader.words.words[turn][start:end] for turn, start, end in fragments]
        word_rows.append(list(chain.from_iterable(word_parts)))
        code_rows.append("".join([reader.words.codes[t][start:end] for t, start, end in fragments]))
        leading_count, trailing_count = (
            sum(end - start for _, start, end in side) for side in (leading, trailing)
        )
        word_ops.append(
            _add_insertions(
                alignment.ops,
                len(ref.codes[row]),
                leading_count,
                trailing_count,
                len(code_rows[-1]),
            )
        )
        leading_length, aligned, trailing_length = _split_symbols(
            reader, leading, alignment.aligned, trailing
        )
        ref_symbols = ref.encoded.symbols[row]
        symbol_ops.append(
            _add_insertions(
                compute_ops(ref_symbols, aligned),
                len(ref_symbols),
                leading_length,
                trailing_length,
                len(encoded.symbols),
            )
        )
    texts = [segment.text for segment in segments]
    symbols = [encoded.symbols for encoded in encoded_rows]
    batch = EncodedBatch(texts, symbols, dict(enumerate(encoded_rows)), split_raw_tokens(texts))
    hyp = WordBatch(batch, word_rows, code_rows)
    return AlignmentBatch(ref, hyp, symbol_ops, word_ops, aligner.encoder.vocabulary, {}), segments


def _split_symbols(reader: FragmentReader, *groups: Sequence[Fragment]) -> tuple[int, str, int]:
    """Return the length of the leading group, the symbols of the aligned one, and the trailing."""
    leading, aligned, trailing = ("".join(map(reader.get_symbols, group)) for group in groups)
    return len(leading), aligned, len(trailing)


def _join_fragments(
    fragments: Sequence[Fragment], reader: FragmentReader
) -> tuple[EncodedText, Segment]:
    parts, excerpts, offset = [], [], 0
    for fragment in fragments:
        encoded, excerpt, start = reader.read_fragment(fragment)
        source = encoded.source and encoded.source.rebase(start, start + len(excerpt.text), offset)
        parts.append(encoded._replace(source=source))
        if excerpt.text:
            excerpts.append(excerpt)
            offset += len(excerpt.text) + 1
    return concatenate_texts(parts).clip_spans(), join_segments(excerpts)


def _add_insertions(
    ops: list[Op], ref_length: int, leading_count: int, trailing_count: int, hyp_length: int
) -> list[Op]:
    """Return `ops` for a hypothesis with insertions added at its start and at its end."""
    if not leading_count and not trailing_count:
        return ops
    return [
        *(("insert", 0, index) for index in range(leading_count)),
        *((tag, ref_index, hyp_index + leading_count) for tag, ref_index, hyp_index in ops),
        *(
            ("insert", ref_length, index)
            for index in range(hyp_length - trailing_count, hyp_length)
        ),
    ]
