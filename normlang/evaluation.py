"""From transcripts, in files or in Python, to results."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

from normlang.corpus.checks import check_row_shift, check_script, check_time_units, sample_text
from normlang.corpus.inputs import get_index, load_transcripts
from normlang.corpus.pairing import is_dialogue, is_paired_by_order, pair_transcripts
from normlang.entities.terms import TermSource, load_terms
from normlang.errors import InputError, check_collar, check_type
from normlang.metrics.counts import ErrorCounts
from normlang.metrics.registry import select_metrics
from normlang.metrics.scorer import score_lists
from normlang.metrics.speakers import count_words_as_one_speaker
from normlang.model import (
    Paired,
    Recordings,
    Segment,
    Transcript,
    Utterances,
    get_texts,
    group_by_session,
)
from normlang.parallel import Workers
from normlang.result import Result
from normlang.result.alignments import ListAlignments, StoredAlignments
from normlang.review import MIN_SYSTEM_COUNT
from normlang.settings import Settings
from normlang.text.language import find_language
from normlang.text.policy import PRESETS, SWITCHES, Policy, PolicySource, load_policy

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from normlang.corpus.corrections.table import CorrectionSource

type Side = str | Iterable[str] | Mapping[Any, str] | Iterable[Segment] | Transcript | PathLike[str]
# An alias is evaluated lazily, so `inspect.signature` works without the imports above.
type OptionalExecutor = Executor | None
type OptionalCorrections = CorrectionSource | None


def evaluate(
    refs: Side,
    hyps: Side,
    lang: str,
    policy: PolicySource = "default",
    terms: TermSource | None = None,
    *,
    metrics: Iterable[str] | None = None,
    corrections: OptionalCorrections = None,
    unit: str | None = None,
    collar: float = 5.0,
    der_collar: float = 0.0,
    check_script: bool = True,
    jobs: int | None = None,
    executor: OptionalExecutor = None,
) -> Result:
    """Score one system.

    Each side is a string, a sequence of strings, a mapping by id, a pandas column, an Arrow
    array, a sequence of `Segment`, or the `Path` of a file.

    >>> result = evaluate("Tăng 25%.", "tăng hai mươi sáu phần trăm", lang="vi")
    >>> result.wer.errors, result.wer.length, result.critical[0].kind
    (1, 6, 'figure')
    """
    settings = make_settings(lang, policy, terms, unit, collar, der_collar, metrics, check_script)
    settings = add_corrections(settings, corrections)
    ref, systems = load_transcripts(refs, {"hypothesis": hyps})
    return score(ref, systems, settings, _create_workers(jobs, executor), get_index(refs))[0]


def compare(
    refs: Side,
    systems: Mapping[str, Side],
    lang: str,
    policy: PolicySource = "default",
    terms: TermSource | None = None,
    *,
    metrics: Iterable[str] | None = None,
    corrections: OptionalCorrections = None,
    unit: str | None = None,
    collar: float = 5.0,
    der_collar: float = 0.0,
    check_script: bool = True,
    jobs: int | None = None,
    executor: OptionalExecutor = None,
) -> list[Result]:
    """Score several `systems`, by name, against a reference that is normalized once."""
    if not hasattr(systems, "items"):
        check_type("systems", systems, Mapping, "a mapping from names to hypotheses")
    settings = make_settings(lang, policy, terms, unit, collar, der_collar, metrics, check_script)
    settings = add_corrections(settings, corrections)
    ref, transcripts = load_transcripts(refs, systems, "systems")
    return score(ref, transcripts, settings, _create_workers(jobs, executor), get_index(refs))


def _create_workers(jobs: int | None, executor: OptionalExecutor) -> Workers:
    check_type("jobs", jobs, int | None, "a number of processes")
    if executor is not None and not hasattr(executor, "submit"):
        check_type("executor", executor, type(None), "a concurrent.futures.Executor")
    return Workers(jobs, executor)


def make_settings(
    lang: str,
    policy: PolicySource = "default",
    terms: TermSource | None = None,
    unit: str | None = None,
    collar: float = 5.0,
    der_collar: float = 0.0,
    metrics: Iterable[str] | None = None,
    check_script: bool = True,
) -> Settings:
    """Validate the arguments, and load the files that they name."""
    check_type("lang", lang, str, "a language code such as 'vi'")
    check_type("policy", policy, str | PathLike | Policy, "a preset, a file or a normlang.Policy")
    check_type("terms", terms, Iterable | PathLike | None, "a file, a list or a mapping")
    check_type("metrics", metrics, Iterable | None, "a list of metric names")
    check_collar(collar)
    check_collar(der_collar, "der_collar")
    return Settings(
        find_language(lang).code,
        load_policy(policy),
        None if terms is None else load_terms(terms),
        unit,
        collar,
        der_collar,
        select_metrics(metrics),
        check_script,
    )


def add_corrections(
    settings: Settings, source: OptionalCorrections, encoding: str | None = None
) -> Settings:
    """Return `settings` with the corrections in `source`, which is a file or a list of mappings."""
    if source is None:
        return settings
    from normlang.corpus.corrections.table import load_corrections

    return replace(settings, corrections=load_corrections(source, encoding))


def _pair_systems(
    ref: Transcript,
    systems: Sequence[Transcript],
    settings: Settings,
    index: Sequence[Hashable] | None = None,
) -> tuple[Transcript, list[Paired], Sequence[Hashable] | None]:
    """Return the corrected reference, each system paired with it, and its rows' labels."""
    all_paired = [pair_transcripts(ref, system) for system in systems]
    if not settings.corrections:
        return ref, all_paired, index
    from normlang.corpus.corrections.reference import correct_reference

    segmenter = settings.normalizer.language.segmenter
    corrected = correct_reference(ref, settings.corrections, segmenter, index)
    all_paired = [corrected.remove_excluded(paired) for paired in all_paired]
    return corrected.transcript, all_paired, corrected.index


def score(
    ref: Transcript,
    systems: Sequence[Transcript],
    settings: Settings,
    workers: Workers | None = None,
    index: Sequence[Hashable] | None = None,
) -> list[Result]:
    """Pair each of `systems` with `ref` and score it. `index` labels the rows of `ref`."""
    workers = workers or Workers()
    ref_sample, *samples = (sample_text(side) for side in (ref, *systems))
    if ref_sample and settings.check_script:
        # A list of Latin names may be scored against spellings in the language's own script.
        check_script(ref, " ".join([ref_sample, *samples]), settings.normalizer.language)
    ref_notes = (*ref.notes, *_list_language_notes("the reference", ref_sample, settings))
    lists: dict[int, Utterances] = {}
    recordings: dict[int, Recordings] = {}
    fields: list[dict[str, Any]] = []
    ref, all_paired, index = _pair_systems(ref, systems, settings, index)
    for position, (system, paired) in enumerate(zip(systems, all_paired, strict=True)):
        if isinstance(paired, Utterances):
            lists[position] = paired
        else:
            check_time_units(ref, system)
            recordings[position] = paired
        notes = (
            *ref_notes,
            *system.notes,
            *_list_language_notes(system.name, samples[position], settings),
        )
        fields.append(
            {"name": paired.name, "missing": paired.missing, "notes": notes, "index": index}
        )
    results = _score_lists(ref, systems, lists, fields, settings, workers)
    if recordings:
        results |= _score_recordings(ref, recordings, fields, settings, workers)
    ordered_results = [results[position] for position in range(len(systems))]
    if len(systems) < MIN_SYSTEM_COUNT:
        return ordered_results
    from normlang.review.hallucinations import dismiss_shared_hallucinations

    return dismiss_shared_hallucinations(ordered_results)


def _score_lists(
    ref: Transcript,
    systems: Sequence[Transcript],
    lists: Mapping[int, Utterances],
    fields: Sequence[Mapping[str, Any]],
    settings: Settings,
    workers: Workers,
) -> dict[int, Result]:
    refs, all_hyps = ref.texts, [get_texts(paired.segments) for paired in lists.values()]
    all_statistics = score_lists(refs, all_hyps, settings, workers)
    results = {}
    for (position, paired), hyps, statistics in zip(
        lists.items(), all_hyps, all_statistics, strict=True
    ):
        columns = statistics.columns
        if is_paired_by_order(ref, systems[position]):
            check_row_shift(
                ref, systems[position], paired.segments, columns["errors"], columns["length"]
            )
        if is_dialogue(ref):
            statistics.add_columns(unattributed=count_words_as_one_speaker(ref.segments, columns))
        results[position] = Result.from_statistics(
            statistics,
            settings,
            reference=ref.segments,
            hypothesis=paired.segments,
            alignments=ListAlignments(settings, refs, hyps, statistics.hypothesis_edits),
            **fields[position],
        )
    return results


def _score_recordings(
    ref: Transcript,
    recordings: Mapping[int, Recordings],
    fields: Sequence[Mapping[str, Any]],
    settings: Settings,
    workers: Workers,
) -> dict[int, Result]:
    from normlang.meetings.corpus import score_recordings

    all_scores = score_recordings(ref, list(recordings.values()), settings, workers)
    results = {}
    for position, scores in zip(recordings, all_scores, strict=True):
        if not is_dialogue(ref):
            del scores.statistics.columns["unattributed"]
        results[position] = Result.from_statistics(
            scores.statistics,
            settings,
            scores.attribution,
            reference=scores.reference,
            hypothesis=scores.hypothesis,
            alignments=StoredAlignments(scores.alignments),
            clock_offsets=scores.clock_offsets,
            **fields[position],
        )
    return results


def _list_language_notes(name: str, sample: str, settings: Settings) -> list[str]:
    """Return a note if `sample`, from the transcript `name`, is in another language."""
    language = settings.normalizer.language
    if not sample or language.is_written_in(sample):
        return []
    return [f"{name} does not look like {language.name}; check --lang and --encoding"]


def score_by_step(
    ref: Transcript,
    systems: Sequence[Transcript],
    settings: Settings,
    workers: Workers | None = None,
) -> dict[str, list[Result]]:
    """Return the results without normalization, and then as each step of the policy is added."""
    settings = replace(settings, metrics=select_metrics(["wer", "cer"]))
    step_settings = replace(settings, policy=PRESETS["raw"], terms=None)
    results = {"raw": score(ref, systems, step_settings, workers)}
    has_tokenizer = settings.normalizer.language.segmenter or settings.unit == "word"
    for step in SWITCHES:
        if getattr(settings.policy, step):
            policy = replace(step_settings.policy, **{step: True})  # type: ignore[arg-type]
            step_settings = replace(step_settings, policy=policy)
            if has_tokenizer or step not in ("segment", "reference_boundaries"):
                results[step] = score(ref, systems, step_settings, workers)
    has_aliases = any(len(term) > 1 for term in settings.terms or ())
    if has_aliases or step_settings.policy != settings.policy:
        results["own words"] = score(ref, systems, settings, workers)
    return results


def score_with_meeteval(
    ref: Transcript, hyp: Transcript, settings: Settings
) -> dict[str, ErrorCounts]:
    """Return ORC-WER, MIMO-WER and DI-cpWER on default readings, by the variant that ran."""
    from normlang.meetings.meeteval_metrics import compute_meeteval_rates
    from normlang.timeline import mask_regions

    ref, [paired], _ = _pair_systems(ref, [hyp], settings)
    if not isinstance(paired, Recordings):
        raise InputError("meeteval's metrics need recordings with speakers, not a list", hyp.path)
    ref_sessions, hyp_sessions = (
        {
            key: [
                turn._replace(text=settings.normalizer(turn.text))
                for turn in mask_regions(turns, [r for r in ref.ignored if r.session == key])
            ]
            for key, turns in sessions.items()
        }
        for sessions in (group_by_session(ref.segments), paired.sessions)
    )
    return compute_meeteval_rates(ref_sessions, hyp_sessions, settings.collar)
