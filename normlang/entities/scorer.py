"""Counts the entities of aligned rows and their errors, and records the critical errors."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from normlang.align.aligner import Aligner
from normlang.align.alignment import AlignmentBatch, WordBatch
from normlang.entities.comparison import EntityAligner, select_changed_rows
from normlang.entities.contrasts import ContrastFinder
from normlang.entities.letters import LetterComparer
from normlang.entities.mentions import find_entities
from normlang.entities.misspellings import MisspellingDetector
from normlang.entities.model import FIGURE, NAME, NEGATION, Finding, Range
from normlang.entities.names import NameFinder
from normlang.entities.passages import select_entries
from normlang.entities.reference_index import ReferenceIndex
from normlang.entities.regions import RowSide, find_error_regions
from normlang.entities.span_cache import SpanCache
from normlang.entities.tokens import TokenBatch, create_token_source
from normlang.metrics.row_statistics import CriticalRecord, RowStatistics, make_column
from normlang.settings import Settings
from normlang.text.encoder import CharacterEncoder
from normlang.text.language import ELSEWHERE, MentionFinder

_ERROR_COLUMNS = ("wrong_figures", "figure_errors", "wrong_names", "term_errors")
_EMPTY_FINDER = MentionFinder(lambda text: (), frozenset())
_MAX_QUOTED_TOKENS = 30


class EntityScorer:
    def __init__(self, aligner: Aligner, settings: Settings) -> None:
        self._encoder = encoder = aligner.encoder
        finder = aligner.language.marks or _EMPTY_FINDER
        segmenter = encoder.segmenter if isinstance(encoder, CharacterEncoder) else None
        self._name_finder = NameFinder(encoder, settings.terms or ())
        self._span_cache = SpanCache(finder, encoder.vocabulary, bool(aligner.language.segmenter))
        self._contrasts = ContrastFinder(finder.contrasts, encoder.vocabulary, segmenter)
        self._letters = LetterComparer(aligner.language, finder, encoder.vocabulary)
        self._misspellings = None
        # Without a dictionary, a wrong character may well make another number.
        if segmenter and aligner.language.is_ordinary_word:
            self._misspellings = MisspellingDetector(segmenter, finder, encoder.vocabulary)
        self._trigger_codes = frozenset(encoder.vocabulary.encode(sorted(finder.trigger_words)))
        keywords = [*finder.trigger_words, *self._name_finder.names_by_symbols]
        self._token_source = create_token_source(aligner, keywords)
        self._get_reference_index = lru_cache(maxsize=1)(self._index_reference)

    def count_rows(self, batch: AlignmentBatch, statistics: RowStatistics) -> None:
        self._span_cache.limit_size()
        index = self._get_reference_index(batch.ref)
        statistics.columns |= {name: column[:] for name, column in index.columns.items()}
        statistics.columns |= {name: make_column(len(batch.word_ops)) for name in _ERROR_COLUMNS}
        statistics.entity_counts, statistics.used_names = index.counts_by_kind, index.used_names

        ref_tokens, ref_entities = index.tokens, index.entities
        hyp_tokens, batch_ops = self._token_source.get_hypothesis(batch)
        hyp_tokens = hyp_tokens.keep_rows(batch_ops)
        hyp_entities = find_entities(hyp_tokens, self._span_cache, self._name_finder)
        # Each check has one filter, which drops only rows in which the check finds nothing.
        entity_rows = select_changed_rows(ref_entities, batch_ops, 1)
        entity_rows |= select_changed_rows(hyp_entities, batch_ops, 2)
        letter_rows = self._letters.select_rows(ref_entities, ref_tokens.codes, batch_ops)
        contrast_rows = self._contrasts.select_rows(ref_tokens.codes, hyp_tokens.codes, batch_ops)

        for row in sorted(entity_rows | letter_rows | contrast_rows):
            ref_errors, hyp_errors = find_error_regions(batch_ops[row])
            ref = RowSide(ref_tokens.codes[row], ref_entities.get(row, []), ref_errors)
            hyp = RowSide(hyp_tokens.codes[row], hyp_entities.get(row, []), hyp_errors)
            findings = self._compare_entities(ref, hyp) if row in entity_rows else []
            if row in letter_rows:
                _add_distinct(findings, self._letters.find_errors(ref, hyp))
            for finding in findings:
                _count_finding(finding, row, statistics)
            if row in contrast_rows:
                _add_distinct(findings, self._contrasts.find_errors(ref, hyp))
            if findings:
                entries = select_entries(findings, ref_errors.regions, len(ref.codes))
                records = self._create_records(entries, ref_tokens, hyp_tokens, row)
                statistics.critical_records += records

    def _index_reference(self, ref: WordBatch) -> ReferenceIndex:
        tokens = self._token_source.get_reference(ref)
        return ReferenceIndex(tokens, find_entities(tokens, self._span_cache, self._name_finder))

    def _compare_entities(self, ref: RowSide, hyp: RowSide) -> list[Finding]:
        findings = EntityAligner(ref, hyp, self._trigger_codes).list_findings()
        if self._misspellings:
            return [f for f in findings if not self._misspellings.is_misspelling(f, ref, hyp)]
        return findings

    def _create_records(
        self, entries: list[Finding], ref: TokenBatch, hyp: TokenBatch, row: int
    ) -> Iterator[CriticalRecord]:
        ref_offsets, hyp_offsets = ref.list_offsets(row), hyp.list_offsets(row)
        for entry in entries:
            ref_text, ref_range = self._quote_tokens(ref.symbols[row], ref_offsets, entry.ref)
            hyp_text, hyp_range = self._quote_tokens(hyp.symbols[row], hyp_offsets, entry.hyp)
            yield CriticalRecord(
                row, entry.category, entry.change, ref_text, hyp_text, ref_range, hyp_range
            )

    def _quote_tokens(
        self, symbols: str, offsets: Sequence[int], tokens: Range
    ) -> tuple[str, Range]:
        """Return the normalized text of the range `tokens`, and its range of symbols."""
        start, end = tokens
        quoted_end = min(end, start + _MAX_QUOTED_TOKENS)
        text = self._encoder.decode(symbols[offsets[start] : offsets[quoted_end]])
        return text + ELSEWHERE if quoted_end < end else text, (offsets[start], offsets[end])


def _add_distinct(findings: list[Finding], new_findings: Iterable[Finding]) -> None:
    """Append those of `new_findings` whose reference tokens are in no other finding."""
    reported = {index for finding in findings for index in range(*finding.ref)}
    for finding in new_findings:
        if reported.isdisjoint(range(*finding.ref)):
            findings.append(finding)
            reported.update(range(*finding.ref))


def _count_finding(finding: Finding, row: int, statistics: RowStatistics) -> None:
    columns, category = statistics.columns, finding.category
    if category == FIGURE and finding.is_repeat:
        return
    columns["figure_errors" if category == FIGURE else "term_errors"][row] += 1
    if finding.change != "inserted" and category != NEGATION:
        columns["wrong_names" if category == NAME else "wrong_figures"][row] += 1
        statistics.wrong_entity_counts[finding.kind] += 1
