"""Applies the `replace` and `accept` corrections of one segment."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from normlang.corpus.corrections.model import ALL_ROWS, REPLACE, Correction
from normlang.corpus.corrections.search import Range
from normlang.model import Choice, Segment, Word
from normlang.readers.alternations import attach_choices, get_choices
from normlang.readers.values import quote_value
from normlang.text.edits import Edit, OffsetMap, apply
from normlang.text.language import Tokenizer

_MAX_COMBINATIONS = 32
"""Each of several overlapping alternatives is combined with this many sets of the others."""


class _Change(NamedTuple):
    start: int
    end: int
    """The range that the correction names. It may include unchanged words."""
    edit: Edit
    """The part of that range that changes."""
    replacement: Correction | None
    """None for an accepted alternative."""


def edit_segment(
    segment: Segment, corrections: Iterable[tuple[Range, Correction]], segmenter: Tokenizer | None
) -> Segment:
    """Return `segment` with each correction applied at its range of the original text.

    >>> accept = Correction("u1", "accept", "Lan", "Lam")
    >>> replace = Correction("u1", "replace", "chị", "chào chị")
    >>> text = edit_segment(Segment("chị Lan"), [((4, 7), accept), ((0, 3), replace)], None).text
    >>> text, text.choices
    ('chào chị Lan', (Choice(start=9, end=12, options=('Lam',)),))
    """
    text = segment.text
    changes = [
        _Change(start, end, Edit(start, end, option), None)
        for start, end, options in get_choices(text)
        for option in options
    ]
    for (start, end), correction in corrections:
        edit = _narrow_edit(text, Edit(start, end, correction.text), segmenter)
        changes.append(
            _Change(start, end, edit, correction if correction.action == REPLACE else None)
        )
    edits: list[Edit] = []
    choices = []
    shift = 0
    for cluster in _group_overlapping(changes):
        start, end = cluster[0].start, max(change.end for change in cluster)
        replacements = _select_replacements(cluster)
        alternatives = [change.edit for change in cluster if not change.replacement]
        default, *options = _list_readings(text, (start, end), replacements, alternatives)
        if options:
            choices.append(Choice(start + shift, start + shift + len(default), tuple(options)))
        edits += replacements
        shift += len(default) - (end - start)
    new_text = attach_choices(apply(str(text), edits), choices)
    return segment._replace(text=new_text, words=_map_words(segment.words, edits))


def _narrow_edit(text: str, edit: Edit, segmenter: Tokenizer | None) -> Edit:
    """Return `edit` without the leading and trailing words that it leaves unchanged."""
    old_tokens = _split_tokens(text[edit.start : edit.end], segmenter)
    new_tokens = _split_tokens(edit.text, segmenter)
    prefix = _find_common_prefix(old_tokens, new_tokens)
    suffix = _find_common_prefix(old_tokens[len(prefix) :][::-1], new_tokens[len(prefix) :][::-1])
    prefix_length, suffix_length = len("".join(prefix)), len("".join(suffix))
    new_text = edit.text[prefix_length : len(edit.text) - suffix_length]
    return Edit(edit.start + prefix_length, edit.end - suffix_length, new_text)


def _find_common_prefix(first: Sequence[str], second: Sequence[str]) -> list[str]:
    pairs = zip(first, second, strict=False)
    return [token for token, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]


def _split_tokens(text: str, segmenter: Tokenizer | None) -> list[str]:
    """Return the words and the runs of white space, which concatenate to `text`."""
    tokens = re.findall(r"\s+|\S+", text)
    if segmenter:
        words = [word for token in tokens for word in segmenter.cut(token) or [token]]
        return words if "".join(words) == text else tokens
    return tokens


def _group_overlapping(changes: Iterable[_Change]) -> list[list[_Change]]:
    clusters: list[list[_Change]] = []
    cluster_end = -1
    for change in sorted(changes, key=lambda change: (change.start, change.end, change.edit)):
        if clusters and (
            change.start < cluster_end or _is_conflict(change.edit, clusters[-1][-1].edit)
        ):
            clusters[-1].append(change)
        else:
            clusters.append([change])
        cluster_end = max(cluster_end, change.end)
    return clusters


def _is_conflict(first: Edit, second: Edit) -> bool:
    """Return True if two edits change the same characters, or insert at the same offset."""
    return first[:2] == second[:2] or (first.start < second.end and second.start < first.end)


def _select_replacements(cluster: Sequence[_Change]) -> list[Edit]:
    """Return the distinct replacements, in order. One for this row overrides one for all rows."""
    corrections = {change.edit: change.replacement for change in cluster if change.replacement}
    row_edits = [edit for edit, correction in corrections.items() if correction.id != ALL_ROWS]
    edits = sorted(
        edit
        for edit in corrections
        if edit in row_edits or not any(_is_conflict(edit, other) for other in row_edits)
    )
    for first, second in pairwise(edits):
        if _is_conflict(first, second):
            other = corrections[first]
            source = f"the correction in row {other.line}" if other.line else other.path
            raise corrections[second].make_error(
                f"{source} also replaces {quote_value(other.ref)} in {quote_value(other.id)}; "
                "merge the two corrections, or clear one action"
            )
    return edits


def _list_readings(
    text: str, span: Range, replacements: Sequence[Edit], alternatives: Sequence[Edit]
) -> list[str]:
    """Return `span` of `text` with `replacements`, and then with each set of `alternatives`."""
    combinations: list[list[Edit]] = [[]]
    for alternative in alternatives:
        combinations += [
            [*combination, alternative]
            for combination in combinations[:_MAX_COMBINATIONS]
            if not any(_is_conflict(alternative, edit) for edit in combination)
        ]
    start, end = span
    readings = []
    for combination in combinations:
        edits = [r for r in replacements if not any(_is_conflict(r, e) for e in combination)]
        shifted = [Edit(e.start - start, e.end - start, e.text) for e in (*edits, *combination)]
        readings.append(apply(text[start:end], sorted(shifted)))
    return list(dict.fromkeys(readings))


def _map_words(words: Sequence[Word], edits: list[Edit]) -> tuple[Word, ...]:
    """Return the timed `words` at their offsets after `edits`, without those that are deleted."""
    offsets = OffsetMap(edits)
    mapped_words = []
    previous_end = 0
    for word in words:
        first, last = max(previous_end, offsets.map_start(word.first)), offsets.map_end(word.last)
        if first < last:
            mapped_words.append(word._replace(first=first, last=last))
            previous_end = last
    return tuple(mapped_words)
