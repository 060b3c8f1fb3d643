"""Selects the findings to list. A loop or a passage of unrelated text is one entry."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from normlang.entities.model import HALLUCINATION, NEGATION, Change, Finding
from normlang.entities.regions import Region

# A hallucination has at least this many wrong hypothesis tokens that replace no entity,
_MIN_INVENTED_TOKENS = 6
# and at most this share of its hypothesis tokens is right.
_MAX_HIT_RATE = 0.3
# If it replaces a whole row, it may be as short as a greeting.
_MIN_INVENTED_ROW_TOKENS = 2
# Repeated entities are not listed, unless a passage has so many that it is a loop.
_MIN_LOOP_FINDINGS = 3
# A hallucination this many times as long as the speech is inserted, not wrong.
_MIN_ADDITION_RATIO = 3
# In tokens: the longest run of correct ones inside a passage that is not a loop.
_MAX_GAP = 3


class _Passage(NamedTuple):
    """Error regions with so few correct tokens between them that those may match by chance."""

    ref_start: int
    ref_end: int
    hyp_start: int
    hyp_end: int
    hit_count: int = 0
    is_whole_row: bool = False


def select_entries(
    findings: list[Finding], regions: Sequence[Region], ref_length: int
) -> list[Finding]:
    """Return the critical errors among the `findings` of a row, in order."""
    if len(findings) == 1 and _count_hits(regions, ref_length) > _MAX_HIT_RATE * ref_length:
        return [] if findings[0].is_repeat else findings
    findings = sorted(_drop_duplicates(findings), key=lambda finding: (finding.ref, finding.hyp))
    passages = _find_passages(regions, ref_length)
    passage_starts = [passage.ref_start for passage in passages]

    def get_passage(finding: Finding) -> _Passage:
        return passages[max(0, bisect_right(passage_starts, finding.ref[1]) - 1)]

    entries = []
    for passage, group in groupby(findings, get_passage):
        passage_findings = list(group)
        listed = [finding for finding in passage_findings if not finding.is_repeat]
        has_several = len(listed) > 1 or len(passage_findings) >= _MIN_LOOP_FINDINGS
        if (has_several or (listed and _is_unrelated_row(passage))) and _is_hallucination(
            passage, passage_findings
        ):
            listed = [_merge_findings(passage, passage_findings)]
        entries += listed
    return entries


def _count_hits(regions: Sequence[Region], ref_length: int) -> int:
    return ref_length - sum(end - start for start, end, _, _ in regions)


def _drop_duplicates(findings: list[Finding]) -> list[Finding]:
    """Keep one finding for each mistake: Q2 for Q3 is a wrong name and an inserted figure."""
    categories_by_ref_index: dict[int, str] = {}
    categories_by_hyp_index: dict[int, str] = {}
    distinct = []
    for finding in findings:
        category, _, change, ref_range, hyp_range, *_ = finding
        categories, own_range = categories_by_ref_index, ref_range
        if change == "inserted":
            categories, own_range = categories_by_hyp_index, hyp_range
        if category == NEGATION:
            distinct.append(finding)
        elif all(categories.get(index, category) == category for index in range(*own_range)):
            distinct.append(finding)
            categories_by_ref_index.update(dict.fromkeys(range(*ref_range), category))
            categories_by_hyp_index.update(dict.fromkeys(range(*hyp_range), category))
    return distinct


def _find_passages(regions: Sequence[Region], ref_length: int) -> list[_Passage]:
    """Join two regions if each is at least as long as the run of correct tokens between them."""
    _, last_ref_end, _, last_hyp_end = regions[-1]
    hyp_length = last_hyp_end + ref_length - last_ref_end
    hit_count = _count_hits(regions, ref_length)
    if ref_length >= _MIN_INVENTED_TOKENS and hit_count <= _MAX_HIT_RATE * min(
        ref_length, hyp_length
    ):
        return [_Passage(0, ref_length, 0, hyp_length, hit_count, is_whole_row=True)]
    passages: list[_Passage] = []
    for region in regions:
        passage = _Passage(*region)
        while passages:
            previous = passages[-1]
            gap = passage.ref_start - previous.ref_end
            if gap > min(_count_errors(previous), _count_errors(passage), _get_max_gap(passage)):
                break
            passages.pop()
            passage = passage._replace(
                ref_start=previous.ref_start,
                hyp_start=previous.hyp_start,
                hit_count=previous.hit_count + gap + passage.hit_count,
            )
        passages.append(passage)
    return passages


def _get_max_gap(passage: _Passage) -> int:
    """A long insertion allows a longer gap, since one copy of a loop matches the reference."""
    ref_start, ref_end, hyp_start, hyp_end, _, _ = passage
    return max(_MAX_GAP, (hyp_end - hyp_start) - (ref_end - ref_start))


def _count_errors(passage: _Passage) -> int:
    ref_start, ref_end, hyp_start, hyp_end, hit_count, _ = passage
    return max(ref_end - ref_start, hyp_end - hyp_start) - hit_count


def _is_unrelated_row(passage: _Passage) -> bool:
    """Return True if `passage` is a row so wrong that even a single finding in it means little."""
    return passage.is_whole_row and passage.hyp_end - passage.hit_count >= _MIN_INVENTED_TOKENS


def _is_hallucination(passage: _Passage, findings: list[Finding]) -> bool:
    length = passage.hyp_end - passage.hyp_start
    substitute_length = sum(f.hyp[1] - f.hyp[0] for f in findings if f.change == "wrong")
    min_invented = _MIN_INVENTED_ROW_TOKENS if passage.is_whole_row else _MIN_INVENTED_TOKENS
    return (
        length - passage.hit_count - substitute_length >= min_invented
        and passage.hit_count <= _MAX_HIT_RATE * length
    )


def _merge_findings(passage: _Passage, findings: list[Finding]) -> Finding:
    ref_start = min(passage.ref_start, *(finding.ref[0] for finding in findings))
    ref_end = max(passage.ref_end, *(finding.ref[1] for finding in findings))
    hyp_range = passage.hyp_start, passage.hyp_end
    is_addition = hyp_range[1] - hyp_range[0] > _MIN_ADDITION_RATIO * (ref_end - ref_start)
    change: Change = "inserted" if is_addition else "wrong"
    return Finding(HALLUCINATION, HALLUCINATION, change, (ref_start, ref_end), hyp_range)
