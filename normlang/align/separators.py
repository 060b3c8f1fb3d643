"""Prevents a match between `19/29` and `1929`, which have the same digits and different values."""

import re
from collections.abc import Sequence

from normlang.text.edits import Span
from normlang.text.encoded import EncodedText
from normlang.text.readings import FIGURES, Form, Value, default

_SEPARATOR = re.compile(r"\s?[-–—/:]\s?")
_LONG_GROUPS = re.compile(r"(\d{3,9})-(\d{3,9})")
_THOUSANDS_MARK = re.compile(r"[.,](?=\d{3})")
_MAX_NARROW_RANGE = 100


def restrict_joined_figures(ref: EncodedText, hyp: EncodedText) -> tuple[EncodedText, EncodedText]:
    """Remove the alternative readings of two figures that differ only in a separator.

    Both can be read digit by digit, or in pairs. Codes such as phone numbers are exempt.
    """
    ref_digits, hyp_digits = _collect_digits(ref.spans), _collect_digits(hyp.spans)
    ref_only, hyp_only = ref_digits - hyp_digits, hyp_digits - ref_digits
    conflicts = _find_conflicts(ref_only, hyp_only) | _find_conflicts(hyp_only, ref_only)
    if not conflicts:
        return ref, hyp
    return _keep_default_readings(ref, conflicts), _keep_default_readings(hyp, conflicts)


def _collect_digits(spans: Sequence[Span]) -> set[str]:
    return {form.digits for _, _, form in spans if form.kind in FIGURES and form.kind != "code"}


def _find_conflicts(figures: set[str], other_figures: set[str]) -> set[str]:
    """Return each of `figures` that is in `other_figures` without separators, and that form."""
    conflicts: set[str] = set()
    for digits in filter(_SEPARATOR.search, figures):
        joined = _THOUSANDS_MARK.sub("", _SEPARATOR.sub("", digits))
        for other in other_figures:
            if _THOUSANDS_MARK.sub("", other) == joined and not _is_grouped_code(digits):
                conflicts |= {digits, other}
    return conflicts


def _is_grouped_code(digits: str) -> bool:
    """Return True for two long groups that form no round or narrow range: 555-1234."""
    if not (match := _LONG_GROUPS.fullmatch(digits)):
        return False
    low, high = int(match[1]), int(match[2])
    is_round = not low % 10 and not high % 10
    return low >= high or not (is_round or high - low < _MAX_NARROW_RANGE)


def _keep_default_readings(text: EncodedText, conflicts: set[str]) -> EncodedText:
    spans = []
    for start, end, form in text.spans:
        if form.digits in conflicts:
            readings = Value(form.digits, default(form.readings))
            spans.append(Span(start, end, Form(readings, form.kind, form.written, form.digits)))
        else:
            spans.append(Span(start, end, form))
    return text._replace(spans=spans)
