"""Reads the files of a study, and scores them."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from normlang.errors import InputError
from normlang.evaluation import score
from normlang.model import Transcript
from normlang.parallel import Workers
from normlang.readers.loading import load_separate_sides
from normlang.result import Result
from normlang.study.clip import check_has_words, measure_duration
from normlang.study.minutes import split_into_minutes
from normlang.study.readability import list_sheets, read_marks
from normlang.study.scorecard import Scorecard, build_scorecard
from normlang.study.study_file import Candidate, Study, find_equivalent_setting
from normlang.study.suspects import add_suspects
from normlang.study.systems import SystemRun


@dataclass(frozen=True)
class StudyTranscripts:
    reference: Transcript
    hypotheses: tuple[Transcript, ...]
    """One for each of `Study.candidates`."""
    audio_seconds: float | None
    """The duration of the audio, or else of the reference."""
    reference_digest: str | None
    """The SHA-256 of the reference's file and its reading options. None for a directory."""


def read_transcripts(study: Study) -> StudyTranscripts:
    with _translate_option_names(study):
        hyp_files = [(str(c.transcript_path), c.options) for c in study.candidates]
        reference, systems = load_separate_sides(
            str(study.reference_path), study.options, hyp_files
        )
        check_has_words(reference)
        hypotheses = tuple(map(_get_only_system, study.candidates, systems, strict=True))
    audio_seconds = study.audio_seconds or measure_duration(reference)
    return StudyTranscripts(reference, hypotheses, audio_seconds, _hash_reference(study))


def _get_only_system(candidate: Candidate, systems: list[Transcript]) -> Transcript:
    hypothesis, *others = systems
    if others:
        names, path = ", ".join(system.name for system in systems), candidate.transcript_path
        raise InputError(f"holds several systems ({names}); choose one with --hyp-column", path)
    return replace(hypothesis, name=candidate.name)


def score_study(
    study: Study, transcripts: StudyTranscripts, workers: Workers | None = None
) -> Scorecard:
    with _translate_option_names(study):
        results = score(transcripts.reference, transcripts.hypotheses, study.settings, workers)
    systems = zip(study.candidates, transcripts.hypotheses, results, strict=True)
    runs = [_build_run(*system, transcripts.audio_seconds) for system in systems]
    card = add_suspects(build_scorecard(runs, study.weighting, study.title))
    return replace(card, is_from_study=True, is_duration_estimated=study.audio_seconds is None)


def _build_run(
    candidate: Candidate, hypothesis: Transcript, result: Result, audio_seconds: float | None
) -> SystemRun:
    run = SystemRun(result, candidate.conditions)
    if (processing_seconds := candidate.conditions.processing_seconds) and audio_seconds:
        run = replace(run, real_time_factor=processing_seconds / audio_seconds)
    if paths := list_sheets(candidate.sheet_directory):
        marks, incomplete_sheets = read_marks(paths, split_into_minutes(hypothesis, audio_seconds))
        run = replace(run, marks=marks, incomplete_sheets=incomplete_sheets)
    return run


def _hash_reference(study: Study) -> str | None:
    """History files store this digest, so its input must not change between releases."""
    if not study.reference_path.is_file():
        return None
    options = study.options
    values = [options.text_column, options.speaker_column, options.sheet]
    values += [options.format, options.id_column, options.encoding]
    if options.channel or options.markup:
        values += [options.channel, options.markup]
    return hashlib.sha256(study.reference_path.read_bytes() + repr(values).encode()).hexdigest()


@contextmanager
def _translate_option_names(study: Study) -> Iterator[None]:
    """Add the equivalent study key to an error whose remedy is a command-line option."""
    try:
        yield
    except InputError as error:
        if not (setting := find_equivalent_setting(str(error))):
            raise
        raise InputError(f"{error} (in {study.path.name}, write {setting})") from None
