"""Several accepted references as one text with alternations."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from normlang.model import Choice
from normlang.readers.alternations import attach_choices

_MAX_COMPARED_WORDS = 500
"""A longer text is one alternation, because the comparison takes quadratic time."""
_UNIT_WORDS = 2

type _Edit = tuple[int, int, int, int]
"""Words `[0]:[1]` of the first reference, and the words `[2]:[3]` that replace them in another."""


def merge_references(texts: Sequence[str]) -> str:
    """Return the first of `texts`, with a choice wherever another differs from it.

    A choice is accepted only as a whole. Limiting each to the words that differ lets a
    hypothesis with one error elsewhere keep the benefit of the other wording.

    >>> text = merge_references(["mật khẩu wifi nhé", "mật khẩu oai phai nhé"])
    >>> [(text[start:end], options) for start, end, options in text.choices]
    [('wifi', ('oai phai',))]
    """
    first, *others = dict.fromkeys(" ".join(text.split()) for text in texts)
    words = first.split()
    variants = [text.split() for text in others]
    edit_lists = [_find_edits(words, variant) for variant in variants]
    offsets = [match.start() for match in re.finditer(r"\S+", first)] + [len(first) + 1]
    ranges = [_include_units(words, *edit[:2]) for edits in edit_lists for edit in edits]
    choices = []
    for start, end in _merge_ranges(ranges):
        options = [
            _apply_edits(words, start, end, variant, edits)
            for variant, edits in zip(variants, edit_lists, strict=True)
        ]
        unique = dict.fromkeys(text for text in options if text != " ".join(words[start:end]))
        start_offset = min(offsets[start], len(first))
        choices.append(Choice(start_offset, max(offsets[end] - 1, start_offset), tuple(unique)))
    return attach_choices(first, choices)


def _find_edits(words: list[str], variant: list[str]) -> list[_Edit]:
    if max(len(words), len(variant)) > _MAX_COMPARED_WORDS:
        return [(0, len(words), 0, len(variant))]
    opcodes = SequenceMatcher(None, words, variant, autojunk=False).get_opcodes()
    edits = [opcode[1:] for opcode in opcodes if opcode[0] != "equal"]
    removed = {word for start, end, _, _ in edits for word in words[start:end]}
    added = {word for _, _, start, end in edits for word in variant[start:end]}
    if removed & added:
        # A moved word must not become optional in both of its positions.
        return [(edits[0][0], edits[-1][1], edits[0][2], edits[-1][3])]
    return edits


def _include_units(words: list[str], start: int, end: int) -> tuple[int, int]:
    """Widen a range with digits, so that an amount and its unit are normalized together."""
    if not any(char.isdigit() for word in words[start:end] for char in word):
        return start, end
    return max(start - _UNIT_WORDS, 0), min(end + _UNIT_WORDS, len(words))


def _merge_ranges(ranges: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged


def _apply_edits(
    words: list[str], start: int, end: int, variant: list[str], edits: list[_Edit]
) -> str:
    """Return `words[start:end]` as `variant` has them."""
    result = words[start:end]
    for edit_start, edit_end, variant_start, variant_end in reversed(edits):
        if start <= edit_start and edit_end <= end:
            result[edit_start - start : edit_end - start] = variant[variant_start:variant_end]
    return " ".join(result)
