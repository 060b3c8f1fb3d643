"""Chooses the tiers of an annotation tool that hold speech, and merges them into turns."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from normlang.errors import InputError
from normlang.model import Segment, Transcript
from normlang.readers.columns import get_column_role
from normlang.readers.formats.text.cues import CueLine, extract_speakers
from normlang.readers.keywords import fold_case, get_keywords
from normlang.readers.names import is_id_like
from normlang.readers.source import Source
from normlang.readers.speakers import is_bare_name
from normlang.readers.turns import Token, build_turns, sort_by_time
from normlang.readers.values import join_lines, normalize_label, quote_value

_SILENCE_LABELS = {"sil", "sp", "<sil>", "<eps>", "<p:>"}
_MAX_PARALLEL_RATIO = 0.5
_BOUNDARY_TOLERANCE_SECONDS = 0.25
_NAME_SEPARATOR = re.compile(r"\s+-\s+|[@_/:-]")


class Annotation(NamedTuple):
    start: float
    end: float
    text: str
    line_number: int | None = None


class Tier(NamedTuple):
    name: str
    annotations: Sequence[Annotation]
    participant: str = ""
    parent: str | None = None


def merge_tiers(source: Source, tiers: Sequence[Tier]) -> Transcript:
    """Return the turns of the tiers that the column option names, or else of the speech tiers."""
    tiers = [
        tier._replace(annotations=[entry for entry in tier.annotations if entry.text.strip()])
        for tier in tiers
    ]
    name_tier = next(filter(_lists_speakers, tiers), None) if tiers[1:] else None
    tiers_with_text = [tier for tier in tiers if tier is not name_tier]
    selected = _get_requested_tiers(source, tiers) or _find_speech_tiers(source, tiers_with_text)
    segments = [segment for tier in selected for segment in _make_segments(source, tier)]
    if len(selected) == 1 and name_tier and name_tier not in selected:
        segments = _assign_speakers(segments, sorted(name_tier.annotations))
    elif len(selected) == 1:
        segments = _extract_inline_speakers(segments)
    selected_names = {tier.name for tier in selected}
    others = [tier for tier in tiers if tier.annotations and tier.name not in selected_names]
    if others and not selected:
        raise _make_tier_error(source, "no tier has a name for speech", others)
    notes = [f"read as speakers: {', '.join(map(_get_speaker, selected))}"] if selected[1:] else []
    if others:
        notes.append(f"tiers that are not scored: {_format_names(others)}")
    return Transcript(sort_by_time(segments), notes=tuple(notes))


def _lists_speakers(tier: Tier) -> bool:
    """Return True for a tier named like `speaker` whose annotations are names."""
    names = {entry.text.strip() for entry in tier.annotations}
    are_names = all(is_bare_name(name) or is_id_like(name) for name in names)
    return get_column_role(tier.name) == "speaker" and bool(names) and are_names


def _assign_speakers(segments: Sequence[Segment], names: Sequence[Annotation]) -> list[Segment]:
    """Give each segment the last of `names`, in time order, that starts before its midpoint."""
    attributed = []
    for segment in segments:
        midpoint = ((segment.start or 0) + (segment.end or 0)) / 2
        if count := bisect_right(names, midpoint, key=lambda name: name.start):
            segment = segment._replace(speaker=normalize_label(names[count - 1].text))
        attributed.append(segment)
    return attributed


def _extract_inline_speakers(segments: Sequence[Segment]) -> list[Segment]:
    """Take the speakers from labels such as `Lan:`, if one tier holds a whole conversation."""
    lines = [CueLine(index, 0, 0, segment.text) for index, segment in enumerate(segments)]
    return [
        segment._replace(text=line.text, speaker=line.speaker, words=())
        if line.speaker
        else segment
        for segment, line in zip(segments, extract_speakers(lines)[0], strict=True)
    ]


def _get_requested_tiers(source: Source, tiers: Sequence[Tier]) -> list[Tier]:
    options = source.options
    values = options.hyp_columns if options.side == "hyp" else [options.text_column]
    tiers_by_name = {fold_case(tier.name): tier for tier in tiers}
    selected = {}
    for value in filter(None, values):
        for name in [value] if fold_case(value) in tiers_by_name else value.split(","):
            if fold_case(name) not in tiers_by_name:
                raise _make_tier_error(source, f"there is no tier {quote_value(name)}", tiers)
            selected[fold_case(name)] = tiers_by_name[fold_case(name)]
    return list(selected.values())


def _find_speech_tiers(source: Source, tiers: Sequence[Tier]) -> list[Tier]:
    # A parent tier that only segments or numbers the recording leaves the speech to a child.
    parents = {tier.parent for tier in tiers}
    text_tiers = [
        tier
        for tier in tiers
        if tier.annotations
        and not (tier.name in parents and _has_only_ids(tier))
        and not _has_keyword(tier, "annotation_tiers")
    ]
    text_tier_names = {tier.name for tier in text_tiers}
    candidates = [tier for tier in text_tiers if tier.parent not in text_tier_names]
    utterance_tiers = [tier for tier in candidates if not _has_keyword(tier, "word_tiers")]
    speakers = set(map(_get_speaker, utterance_tiers))
    selected = [
        tier
        for tier in candidates
        if not _has_keyword(tier, "word_tiers")
        or (_get_speaker(tier) not in speakers and (_get_speaker(tier) or not speakers))
    ]
    if len(set(map(_get_speaker, selected))) < len(selected) or _are_parallel(selected):
        raise _make_tier_error(source, "several tiers annotate the same speech", selected)
    return selected


def _are_parallel(tiers: Sequence[Tier]) -> bool:
    """Return True if most annotations have nearly the start and the end of one in another tier."""
    entries = sorted(
        (entry.start, entry.end, tier_index)
        for tier_index, tier in enumerate(tiers)
        for entry in tier.annotations
    )
    parallel_indexes = set()
    for index, (first, second) in enumerate(pairwise(entries)):
        distance = max(second[0] - first[0], abs(second[1] - first[1]))
        if first[2] != second[2] and distance <= _BOUNDARY_TOLERANCE_SECONDS:
            parallel_indexes |= {index, index + 1}
    return len(parallel_indexes) > _MAX_PARALLEL_RATIO * len(entries)


def _has_only_ids(tier: Tier) -> bool:
    return all(is_id_like(entry.text) or entry.text.isdigit() for entry in tier.annotations)


def _split_name(tier: Tier) -> list[str]:
    return [part for part in map(normalize_label, _NAME_SEPARATOR.split(tier.name)) if part]


def _has_keyword(tier: Tier, list_name: str) -> bool:
    parts = [*_split_name(tier), *(word for word in tier.name.split() if word.isascii())]
    return any(fold_case(part) in get_keywords(list_name) for part in parts)


def _get_speaker(tier: Tier) -> str:
    if tier.participant.strip():
        return normalize_label(tier.participant)
    tier_words = get_keywords("word_tiers") | get_keywords("speech_tiers")
    parts = _split_name(tier)
    name_parts = [part for part in parts if fold_case(part) not in tier_words]
    return normalize_label(tier.name) if name_parts == parts else " ".join(name_parts)


def _make_segments(source: Source, tier: Tier) -> list[Segment]:
    speaker = _get_speaker(tier) or None
    annotations = [entry for entry in tier.annotations if entry.text not in _SILENCE_LABELS]
    if _has_keyword(tier, "word_tiers"):
        tokens = [Token(text, start, end, speaker) for start, end, text, _ in annotations]
        return [turn._replace(session=source.name) for turn in build_turns(tokens)]
    return [
        Segment(join_lines(text), None, source.name, speaker, start, end, line=line_number)
        for start, end, text, line_number in annotations
    ]


def _format_names(tiers: Sequence[Tier]) -> str:
    return ", ".join(quote_value(tier.name) for tier in tiers[:30])


def _make_tier_error(source: Source, problem: str, tiers: Sequence[Tier]) -> InputError:
    return source.error(
        f"{problem}; pass {source.options.column_option} with the tiers to score, separated by "
        f"commas, out of {_format_names(tiers)}"
    )
