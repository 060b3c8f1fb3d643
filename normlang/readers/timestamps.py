"""Decides which times at the start of lines are timestamps, and which are speech."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from normlang.readers.prefixes import TIMESTAMP, Prefix, Timestamp, is_timestamp, parse_prefixes
from normlang.readers.speakers import classify_name, is_speech_label

_MIN_ORDERED_RATIO = 0.8
_MAX_TIMESTAMP_LENGTH = 60
_INLINE_TRIGGER = re.compile(r"[\[(<{【#]\s*\d|\d:(?!\d)")
"""Occurs in every match of `_INLINE_LABEL` and in every timestamp in brackets."""
_INLINE_LABEL = re.compile(r"(?<!\S)(?:[^\s\d:.,?!]{1,20} ){0,2}[^\s\d:]{1,20} ?\d{1,2}:(?!\d)")


def select_prefixes(parses: Sequence[Sequence[Prefix]]) -> list[Prefix]:
    """Return for each line its longest parse that takes no spoken time for a timestamp."""
    name_counts = Counter(_get_leading_name(prefix) for prefix, *_ in parses)
    candidates = {}
    for index, (prefix, *_) in enumerate(parses):
        if prefix.label and (name := _get_leading_name(prefix)):
            # `xin chào [00:05]` has the form of a header, but no speech follows it.
            has_speech = prefix.text or any(map(_is_speech_line, parses[index + 1 : index + 2]))
            if is_speech_label(prefix.label) or not (has_speech or _is_known(name, name_counts)):
                continue
        if prefix.timestamp:
            candidates[index] = prefix
    accepted = {index for index, prefix in candidates.items() if _get_timestamp(prefix).is_explicit}
    if candidates:
        accepted |= _find_usual_layout(parses, candidates)
    return [
        prefixes[0] if index in accepted else next(p for p in prefixes if p.timestamp is None)
        for index, prefixes in enumerate(parses)
    ]


def _get_timestamp(prefix: Prefix) -> Timestamp:
    assert prefix.timestamp is not None
    return prefix.timestamp


def _get_leading_name(prefix: Prefix) -> str | None:
    return prefix.label.name if prefix.label and prefix.label.delimiter == "time" else None


def _is_speech_line(prefixes: Sequence[Prefix]) -> bool:
    """Return False for a header, and for a line that ends with a timestamp as a header does."""
    longest, line = prefixes[0], prefixes[-1].text
    is_header = longest.timestamp and longest.timestamp.is_explicit and not longest.text
    return not is_header and strip_trailing_timestamp(line) == line


def _is_known(name: str, name_counts: Mapping[Any, int]) -> bool:
    kind = classify_name(name)
    return kind in ("numbered", "role") or (kind == "proper" and name_counts[name] > 1)


def _find_usual_layout(
    parses: Sequence[Sequence[Prefix]], candidates: dict[int, Prefix]
) -> set[int]:
    """Return the lines in the most frequent layout, if that is how the file marks its turns."""
    layouts = {index: _get_timestamp(prefix).layout for index, prefix in candidates.items()}
    [(usual_layout, line_count)] = Counter(layouts.values()).most_common(1)
    prefixes = {i: candidates[i] for i, layout in layouts.items() if layout == usual_layout}
    name_counts = Counter(prefix.label.name for prefix in prefixes.values() if prefix.label)
    known_names = {name for name in name_counts if _is_known(name, name_counts)}
    timestamps = list(map(_get_timestamp, prefixes.values()))
    has_offsets = any(timestamp.is_offset for timestamp in timestamps)
    is_own_line = not any(prefix.text for prefix in prefixes.values())
    untimed_label_count = sum(
        1
        for index, (prefix, *_) in enumerate(parses)
        if prefix.label and prefix.label.delimiter == "colon" and index not in candidates
    )
    is_frequent = is_own_line or line_count > untimed_label_count
    has_evidence = has_offsets or known_names or (is_own_line and line_count > 2)
    has_text = not is_own_line or line_count < len(parses)
    if line_count < 2 or not (is_frequent and has_evidence and has_text):
        return set()
    if not is_ordered([timestamp.start for timestamp in timestamps]) and not has_offsets:
        return set()
    return _drop_outliers(prefixes, known_names)


def is_ordered(times: Sequence[float]) -> bool:
    """Return True if `times` increase, apart from a few overlapping turns or outliers."""
    decrease_count = sum(later < earlier for earlier, later in pairwise(times))
    return times[0] < times[-1] and decrease_count <= (1 - _MIN_ORDERED_RATIO) * len(times)


def _drop_outliers(prefixes: dict[int, Prefix], known_names: set[str]) -> set[int]:
    """Return the keys of `prefixes` that have a known speaker or a time in sequence."""
    starts = [_get_timestamp(prefix).start for prefix in prefixes.values()]
    indexes = set()
    previous_start = 0.0
    for (index, prefix), start, next_start in zip(
        prefixes.items(), starts, [*starts[1:], starts[-1]], strict=True
    ):
        name = _get_leading_name(prefix)
        is_in_sequence = previous_start <= start and not previous_start <= next_start < start
        is_phrase = name is not None and classify_name(name) == "phrase"
        is_known = prefix.label is not None and prefix.label.name in known_names
        if is_known or (is_in_sequence and (not is_phrase or _get_timestamp(prefix).is_offset)):
            indexes.add(index)
            previous_start = start
    return indexes


def split_inline_turns(text: str) -> list[str]:
    """Split a line before each timestamp in brackets and each numbered speaker after its prefix."""
    prefix_length = len(text)
    if ":" in text and _INLINE_TRIGGER.search(text, 1):
        prefix_length -= len(parse_prefixes(text)[0].text)
    if not _INLINE_TRIGGER.search(text, prefix_length):
        return [text.strip()] if text.strip() else []
    offsets = [0]
    timestamp_ends = set()
    for match in TIMESTAMP.finditer(text, prefix_length):
        if match.end() < len(text) and _is_inline_timestamp(match):
            offsets.append(match.start())
            timestamp_ends |= {match.end(), match.end() + 1}
    for match in _INLINE_LABEL.finditer(text, prefix_length):
        words = match[0][:-1].split(" ")
        names = (" ".join(words[index:]) for index in range(len(words)))
        name = next((name for name in names if name and classify_name(name) == "numbered"), "")
        if name and (offset := match.end() - len(name) - 1) not in timestamp_ends:
            offsets.append(offset)
    offsets.sort()
    parts = (text[a:b].strip() for a, b in zip(offsets, [*offsets[1:], len(text)], strict=True))
    return [part for part in parts if part]


def _is_inline_timestamp(match: re.Match[str]) -> bool:
    """Return False for a time without brackets, and for a time of day such as `(10:30)`."""
    if not match["enclosed"] or not is_timestamp(match):
        return False
    return (
        match[0][0] != "(" or match.string[0] == "(" or bool(re.match(r"\(00?:|.*:.*:", match[0]))
    )


def strip_trailing_timestamp(text: str) -> str:
    """Return `text` without a final timestamp in brackets, as f4transkript writes one."""
    if text.endswith(("]", ")", ">", "#", "}")):
        for match in TIMESTAMP.finditer(text, max(len(text) - _MAX_TIMESTAMP_LENGTH, 0)):
            if match.end() == len(text) and _is_inline_timestamp(match):
                return text[: match.start()].rstrip()
    return text
