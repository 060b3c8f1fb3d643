"""Error rates over words and characters."""

from functools import lru_cache
from operator import countOf, itemgetter

from normlang.align.aligner import Aligner
from normlang.align.alignment import AlignmentBatch, WordBatch
from normlang.align.edit_distance import compute_distances, trim_to_errors
from normlang.metrics.counts import WordErrors
from normlang.metrics.metric import Metric, Totals, define_error_rate
from normlang.metrics.row_statistics import RowStatistics
from normlang.settings import Settings
from normlang.text.readings import SPELLING
from normlang.text.vocabulary import Table, Vocabulary

_get_tag = itemgetter(0)


class WordCounter:
    def __init__(self, aligner: Aligner, settings: Settings) -> None:
        pass

    def count_rows(self, batch: AlignmentBatch, statistics: RowStatistics) -> None:
        lengths, errors = list(map(len, batch.ref.codes)), list(map(len, batch.word_ops))
        insertions = [countOf(map(_get_tag, ops), "insert") if ops else 0 for ops in batch.word_ops]
        deletions = [
            inserted + length - len(hyp)
            for inserted, length, hyp in zip(insertions, lengths, batch.hyp.codes, strict=True)
        ]
        substitutions = [
            total - inserted - deleted
            for total, inserted, deleted in zip(errors, insertions, deletions, strict=True)
        ]
        statistics.add_columns(
            length=lengths,
            substitutions=substitutions,
            deletions=deletions,
            insertions=insertions,
            errors=errors,
        )
        for text in batch.hyp.encoded.annotated.values():
            for _, _, form in text.respellings:
                if form.kind == SPELLING:
                    statistics.accepted_spellings[str(form.readings), form.written] += 1


class CharacterCounter:
    def __init__(self, aligner: Aligner, settings: Settings) -> None:
        self._unit = aligner.unit
        self._get_lengths = lru_cache(maxsize=1)(self._count_characters)

    def _count_characters(self, ref: WordBatch) -> list[int]:
        return list(self._unit.count_characters(ref.encoded.symbols))

    def count_rows(self, batch: AlignmentBatch, statistics: RowStatistics) -> None:
        refs, hyps = batch.ref.encoded.symbols, batch.hyp.encoded.symbols
        statistics.add_columns(
            characters=self._get_lengths(batch.ref),
            character_errors=self._unit.count_character_errors(refs, hyps, batch.symbol_ops),
        )


class TonelessCounter:
    def __init__(self, aligner: Aligner, settings: Settings) -> None:
        toneless_codes, strip_tones = Vocabulary().codes, aligner.language.strip_tones
        self._table = Table(aligner.encoder.vocabulary, lambda w: toneless_codes[strip_tones(w)])

    def count_rows(self, batch: AlignmentBatch, statistics: RowStatistics) -> None:
        refs, hyps = trim_to_errors(batch.ref.codes, batch.hyp.codes, batch.word_ops)
        translate = self._table.translate_rows
        statistics.add_columns(toneless_errors=compute_distances(translate(refs), translate(hyps)))


class RawCounter:
    """Counts on the texts as written, split at white space."""

    def __init__(self, aligner: Aligner, settings: Settings) -> None:
        pass

    def count_rows(self, batch: AlignmentBatch, statistics: RowStatistics) -> None:
        refs, hyps = batch.ref.encoded.raw_tokens, batch.hyp.encoded.raw_tokens
        statistics.add_columns(raw_length=map(len, refs), raw_errors=compute_distances(refs, hyps))


def _sum_word_errors(totals: Totals) -> WordErrors:
    names = ("errors", "length", "substitutions", "deletions", "insertions")
    return WordErrors(*[totals.sums[name] for name in names])


METRICS = (
    Metric("wer", "words", _sum_word_errors, WordCounter, ("errors", "length")),
    define_error_rate("cer", "words", "character_errors", "characters", counter=CharacterCounter),
    define_error_rate(
        "toneless_wer", "words", "toneless_errors", "length", counter=TonelessCounter
    ),
    define_error_rate("raw_wer", "words", "raw_errors", "raw_length", counter=RawCounter),
    Metric("mer", "words", lambda t: _sum_word_errors(t).mer, WordCounter, is_summary=False),
    Metric("wil", "words", lambda t: _sum_word_errors(t).wil, WordCounter, is_summary=False),
    Metric("wip", "words", lambda t: _sum_word_errors(t).wip, WordCounter, is_summary=False),
)
