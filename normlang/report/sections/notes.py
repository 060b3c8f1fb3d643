"""Sentences about what was not measured, and about what the scoring assumed."""

from collections.abc import Sequence

from normlang.report.messages import Joined, Message, Text, find_label
from normlang.report.sections.ranking import get_language_name
from normlang.result import Result


def list_language_limits(results: Sequence[Result]) -> list[Text]:
    """Return a sentence on what the rules of the language cannot measure, if there is any."""
    first = results[0]
    features = [find_label("eval.feature", key) for key in first.unmeasured]
    if not features:
        return []
    language = get_language_name(first)
    return [Message("eval.unmeasured", language=language, features=Joined(features, "; "))]


def list_term_notes(results: Sequence[Result]) -> list[Text]:
    first = results[0]
    if first.names is None and "names" in first.settings.metrics:
        return [Message("eval.no_term_list")]
    if unused_terms := first.unused_terms:
        return [Message("eval.unused_terms", terms=unused_terms)]
    return []


def list_missing_rows(results: Sequence[Result]) -> list[Text]:
    return [
        Message("eval.missing", system=result.name, count=len(result.missing), ids=result.missing)
        for result in results
        if result.missing
    ]


def list_clock_offsets(results: Sequence[Result]) -> list[Text]:
    """Return a sentence for each system whose timestamps are shifted, with the largest shift."""
    sentences: list[Text] = []
    for result in results:
        if offsets := list(result.clock_offsets.values()):
            offset = max(offsets, key=abs)
            direction = Message("eval.clock.late" if offset > 0 else "eval.clock.early")
            sentences.append(
                Message(
                    "eval.clock.offset",
                    system=result.name,
                    seconds=abs(offset),
                    direction=direction,
                    count=len(offsets),
                )
            )
    return sentences


def list_hallucination_counts(results: Sequence[Result]) -> list[Text]:
    counts = [Joined([r.name, len(r.hallucinations)]) for r in results if r.hallucinations]
    return [Message("eval.hallucinations", counts=counts)] if counts else []


def collect_reader_notes(results: Sequence[Result]) -> list[str]:
    """Return the distinct notes about the input files. They are always in English."""
    return list(dict.fromkeys(note for result in results for note in result.notes))
