"""Scores one recording. The grouping with the fewest word errors serves every metric."""

from collections.abc import Sequence
from dataclasses import dataclass

from normlang.align.alignment import Alignment
from normlang.meetings import attribution
from normlang.meetings.moved_words import unalign_moved_words
from normlang.meetings.rows import FragmentReader, build_reference_rows, build_rows
from normlang.meetings.streams import (
    Grouping,
    TurnWords,
    count_grouping_errors,
    group_by_speaker,
    group_without_labels,
    match_streams,
    select_candidates,
    split_turn_words,
)
from normlang.meetings.transcript import SessionTranscript
from normlang.meetings.turn_alignment import Fragment, TurnAlignment, align_turns
from normlang.meetings.turn_assignment import are_times_selective
from normlang.metrics.hallucinations import SILENCE
from normlang.metrics.row_statistics import RowStatistics
from normlang.metrics.scorer import Scorer, get_scorer
from normlang.metrics.speaker_wer import count_tcp_errors
from normlang.metrics.speakers import Misattribution, Speaker
from normlang.model import Segment
from normlang.settings import Settings
from normlang.timeline import IntervalIndex, compute_gap


@dataclass
class SessionScore:
    """One system's score on one recording. Its rows are the reference's turns in time order."""

    rows: list[int]
    """The index among the recording's segments of each row."""
    statistics: RowStatistics
    hypothesis: list[Segment]
    alignments: list[Alignment]
    mapping: dict[Speaker, Speaker]
    misattributed: list[Misattribution]
    tcp_errors: int | None


type SessionInput = tuple[Sequence[Segment], Sequence[tuple[Sequence[Segment], float]]]
"""The reference's turns, and each system's turns with the delay of its clock."""


def score_sessions(
    settings: Settings, sessions: Sequence[SessionInput]
) -> list[list[SessionScore]]:
    """Return, for each of `sessions`, the score of each system."""
    scores = []
    for segments, systems in sessions:
        scorer = get_scorer(settings)
        encoder = scorer.aligner.encoder
        ref = SessionTranscript(segments, encoder)
        ref_words = split_turn_words(ref, scorer.aligner)
        hyps = (SessionTranscript(turns, encoder, delay) for turns, delay in systems)
        scores.append([_Session(scorer, settings, ref, ref_words, hyp).score() for hyp in hyps])
    return scores


class _Session:
    def __init__(
        self,
        scorer: Scorer,
        settings: Settings,
        ref: SessionTranscript,
        ref_words: TurnWords,
        hyp: SessionTranscript,
    ) -> None:
        self._scorer, self._settings = scorer, settings
        self._ref, self._ref_words, self._hyp = ref, ref_words, hyp
        self._uses_times = are_times_selective(ref, hyp, 0)
        aligner, ref_codes = scorer.aligner, ref_words.codes
        unmatched_codes = split_turn_words(hyp, aligner).codes
        by_speaker, mapping = group_by_speaker(ref, hyp, ref_codes, unmatched_codes)
        self._unlabelled = _deduplicate_groupings(
            list(group_without_labels(ref, hyp, settings.collar, mapping))
        )
        candidates = select_candidates(
            _deduplicate_groupings([by_speaker, *self._unlabelled]), ref, hyp
        )
        matches = [match_streams(g, ref, ref_words, hyp, aligner) for g in candidates]
        self._hyp_words = matches[0]
        if len(matches) > 1:
            errors = [
                count_grouping_errors(grouping, ref_codes, words.codes)
                for grouping, words in zip(candidates, matches, strict=True)
            ]
            self._hyp_words = matches[errors.index(min(errors))]
        if list(self._hyp_words.codes) != list(unmatched_codes):
            by_speaker, mapping = group_by_speaker(ref, hyp, ref_codes, self._hyp_words.codes)
        self._by_speaker, self._mapping = by_speaker, mapping
        self._reader = FragmentReader(hyp, self._hyp_words)

    def score(self) -> SessionScore:
        ref, hyp, reader, aligner = self._ref, self._hyp, self._reader, self._scorer.aligner
        metrics = self._settings.metrics
        by_speaker = self._align_turns(self._by_speaker)
        speaker_columns = {"cp_errors": [alignment.error_count for alignment in by_speaker]}
        if "cpcer" in metrics:
            speaker_columns["cp_character_errors"] = attribution.count_character_errors(
                by_speaker, ref, reader, aligner.unit
            )
        self._charge_moved_words(by_speaker)
        best = self._find_best(by_speaker)
        speaker_columns["gap_errors"] = [
            labelled.error_count - unlabelled.error_count
            for labelled, unlabelled in zip(by_speaker, best, strict=True)
        ]
        self._attach_wordless_turns(best)
        batch, segments = build_rows(
            best, build_reference_rows(ref, self._ref_words), reader, aligner
        )
        statistics = self._scorer.count_rows(batch)
        lengths = statistics.columns["length"]
        statistics.add_columns(
            **speaker_columns,
            unattributed=attribution.count_unattributed_words(
                best, ref, hyp, lengths, self._mapping
            ),
        )
        if "hallucinations" in metrics:
            reasons = dict.fromkeys(self._find_text_on_silence(best), SILENCE)
            statistics.hallucinations = sorted((reasons | dict(statistics.hallucinations)).items())
        return SessionScore(
            ref.rows,
            statistics,
            segments,
            batch.list_rows(),
            self._mapping,
            list(attribution.find_misattributions(best, ref, hyp, reader, self._mapping)),
            self._count_tcp_errors() if "tcpwer" in metrics else None,
        )

    def _align_turns(self, grouping: Grouping) -> list[TurnAlignment]:
        ref_codes, hyp_codes = self._ref_words.codes, self._hyp_words.codes
        return align_turns(grouping, self._ref, self._hyp, ref_codes, hyp_codes)

    def _charge_moved_words(self, alignments: Sequence[TurnAlignment]) -> None:
        collar = self._settings.collar if self._uses_times else None
        for turn in unalign_moved_words(alignments, self._ref, self._hyp, collar):
            alignments[turn].align_words(self._ref_words.codes[turn], self._hyp_words.codes)

    def _find_best(self, by_speaker: list[TurnAlignment]) -> list[TurnAlignment]:
        """Return the alignment with the fewest errors, moved words included."""
        best, best_errors = by_speaker, sum(alignment.error_count for alignment in by_speaker)
        ref_codes, hyp_codes = self._ref_words.codes, self._hyp_words.codes
        for grouping in self._unlabelled:
            if grouping == self._by_speaker:
                continue
            if count_grouping_errors(grouping, ref_codes, hyp_codes) < best_errors:
                alignments = self._align_turns(grouping)
                self._charge_moved_words(alignments)
                if (errors := sum(alignment.error_count for alignment in alignments)) < best_errors:
                    best, best_errors = alignments, errors
        return best

    def _attach_wordless_turns(self, alignments: Sequence[TurnAlignment]) -> None:
        """Add each turn of only fillers or tags to the nearest row, so that no text is lost."""
        if not self._uses_times:
            return
        ref_index = IntervalIndex(self._ref.times)
        for turn, codes in enumerate(self._hyp_words.codes):
            if not codes:
                row = ref_index.find_nearest(*self._hyp.times[turn])
                alignments[row].inserted.append(Fragment(turn, 0, 0))

    def _find_text_on_silence(self, alignments: Sequence[TurnAlignment]) -> list[int]:
        """Return the rows that have an insertion at a time when nobody speaks."""
        if not self._uses_times:
            return []
        return [
            row
            for row, alignment in enumerate(alignments)
            for turn, start, end in alignment.inserted
            if start < end and compute_gap(self._ref.times[row], self._hyp.times[turn]) > 0
        ]

    def _count_tcp_errors(self) -> int | None:
        if not (self._ref.is_timed and self._hyp.is_timed):
            return None
        vocabulary = self._scorer.aligner.encoder.vocabulary
        return count_tcp_errors(
            attribution.list_timed_turns(self._ref, self._ref_words, vocabulary),
            attribution.list_timed_turns(self._hyp, self._hyp_words, vocabulary),
            self._settings.collar,
        )[0]


def _deduplicate_groupings(groupings: Sequence[Grouping]) -> list[Grouping]:
    return [grouping for i, grouping in enumerate(groupings) if grouping not in groupings[:i]]
