"""Pairs the entities of a reference and a hypothesis, and reports those that differ."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Literal

from normlang.align.edit_distance import Op
from normlang.entities.model import FIGURE, NEGATION, Change, Entity, Finding, Range, overlaps
from normlang.entities.regions import RowSide
from normlang.entities.repeats import is_repeat, is_repeated_amount

# In tokens: how far inside an error region an entity may have moved.
_MAX_SHIFT = 8


def select_changed_rows(
    entities: dict[int, list[Entity]], batch_ops: Sequence[Sequence[Op]], side: Literal[1, 2]
) -> set[int]:
    """Return the rows with an operation inside an entity, or at its start.

    `side` is the index in an operation of the position in the text that has `entities`.
    """
    rows = set()
    get_position = itemgetter(side)
    for row, row_entities in entities.items():
        if row_entities and (ops := batch_ops[row]):
            for entity in row_entities:
                index = bisect_left(ops, entity.start, key=get_position)
                if index < len(ops) and ops[index][side] < entity.end:
                    rows.add(row)
    return rows


def are_equivalent(first_key: str, second_key: str) -> bool:
    """Compare two `Mention.key` values.

    >>> are_equivalent("3|quý", "3|"), are_equivalent("3|quý", "3|tháng")
    (True, False)
    """
    if first_key == second_key:
        return True
    first_value, _, first_cue = first_key.partition("|")
    second_value, _, second_cue = second_key.partition("|")
    return first_value == second_value and not (first_cue and second_cue)


class EntityAligner:
    """Compares the entities of one row. An entity with no error in its tokens is unchanged."""

    def __init__(self, ref: RowSide, hyp: RowSide, trigger_codes: frozenset[str]) -> None:
        self._ref, self._hyp, self._trigger_codes = ref, hyp, trigger_codes
        self._hyp_ends = [entity.end for entity in hyp.entities]
        self._changed_hyp = {e for e in hyp.entities if hyp.errors.has_error(e.start, e.end)}
        self._unmatched_keys = {entity: list(entity.keys) for entity in hyp.entities}
        """The keys of each hypothesis entity that no reference entity accounts for yet."""

    def list_findings(self) -> list[Finding]:
        """Return the wrong, dropped and inserted entities."""
        changed: list[tuple[Entity, list[Entity]]] = []
        unchanged: list[tuple[Entity, list[Entity]]] = []
        for entity in self._ref.entities:
            is_changed = self._ref.errors.has_error(entity.start, entity.end)
            if not is_changed and not self._changed_hyp:
                continue
            candidates = self._list_candidates(entity, is_changed)
            if not self._match_entity(entity, candidates) and not entity.is_ambiguous:
                (changed if is_changed else unchanged).append((entity, candidates))
        # Changed entities take their substitutes first, so that a correct neighbour stays right.
        findings = [self._report_changed(entity, candidates) for entity, candidates in changed]
        for entity, candidates in unchanged:
            # All its words are there, but hai mươi may have grown into hai mươi lăm.
            extensions = [other for other in candidates if other in self._changed_hyp]
            if entity.category == FIGURE and (substitutes := self._take_unmatched(extensions)):
                findings.append(self._create_finding(entity, substitutes))
        findings += self._report_inserted()
        return findings

    def _list_candidates(self, entity: Entity, is_changed: bool) -> list[Entity]:
        """Return the hypothesis entities of the same category that may correspond to `entity`."""
        map_range = self._ref.errors.map_range
        exact_range = start, end = map_range(entity.start, entity.end)
        if is_changed:
            start, end = map_range(entity.start, entity.end, _MAX_SHIFT)
        candidates = []
        hyp_entities = self._hyp.entities
        for index in range(bisect_right(self._hyp_ends, start), len(hyp_entities)):
            other = hyp_entities[index]
            if other.start >= end:
                break
            if other.category == entity.category and (
                other in self._changed_hyp or overlaps(other.range, exact_range)
            ):
                candidates.append(other)
        return candidates

    def _match_entity(self, entity: Entity, candidates: list[Entity]) -> bool:
        """Return True if `candidates` have all keys of `entity` in order, and consume those."""
        available = (
            (other, key)
            for other in candidates
            if not _has_changed_digit(entity, other) and not _has_changed_range(entity, other)
            for key in self._unmatched_keys[other]
        )
        matches = []
        for key in entity.keys:
            for other, other_key in available:
                if are_equivalent(key, other_key) or are_equivalent(key, other.second_key):
                    matches.append((other, other_key))
                    break
            else:
                return False
        for other, key in matches:
            self._unmatched_keys[other].remove(key)
        return True

    def _take_unmatched(self, candidates: list[Entity]) -> list[Entity]:
        """Return the `candidates` that have unmatched keys, and consume those keys."""
        unmatched = [other for other in candidates if self._unmatched_keys[other]]
        for other in unmatched:
            self._unmatched_keys[other].clear()
        return unmatched

    def _report_changed(self, entity: Entity, candidates: list[Entity]) -> Finding:
        exact_range = self._ref.errors.map_range(entity.start, entity.end)
        overlapping = [other for other in candidates if overlaps(other.range, exact_range)]
        nearby = [c for c in candidates if self._unmatched_keys[c] and not c.is_ambiguous]
        substitutes = self._take_unmatched(overlapping) or self._take_unmatched(nearby[:1])
        return self._create_finding(entity, substitutes)

    def _create_finding(self, entity: Entity, substitutes: list[Entity]) -> Finding:
        ref, hyp = self._ref, self._hyp
        change: Change = "wrong"
        if substitutes:
            hyp_range = substitutes[0].start, substitutes[-1].end
            has_copy = is_repeated_amount(entity, substitutes, ref, hyp)
        else:
            hyp_range = ref.errors.map_range(entity.start, entity.end)
            has_copy = is_repeat(entity, ref, hyp)
            if hyp_range[0] == hyp_range[1] or entity.category == NEGATION:
                change = "dropped"
        fields = entity.category, entity.kind, change, entity.range, hyp_range
        return Finding(*fields, has_copy, entity, substitutes)

    def _report_inserted(self) -> Iterator[Finding]:
        ref, hyp = self._ref, self._hyp
        for entity in sorted(self._changed_hyp):
            if entity.is_ambiguous or not self._unmatched_keys[entity]:
                continue
            ref_range = hyp.errors.map_range(entity.start, entity.end)
            if not self._is_misheard_syllable(entity, ref_range):
                has_copy = is_repeat(entity, hyp, ref)
                yield Finding(
                    entity.category, entity.kind, "inserted", ref_range, entity.range, has_copy
                )

    def _is_misheard_syllable(self, entity: Entity, ref_range: Range) -> bool:
        """Return True for a digit's name in place of other words, as ba in a foreign name.

        It is a figure if it replaces a number word, or is inserted between correct words.
        """
        value = entity.keys[0].partition("|")[0].strip()
        if entity.category != FIGURE or entity.digits or len(value) > 1:
            return False
        region = self._hyp.errors.find_region(entity.start, entity.end)
        assert region
        _, _, ref_start, ref_end = region
        is_insertion = ref_start == ref_end
        replaced_codes = self._ref.codes[slice(*ref_range)]
        return not is_insertion and self._trigger_codes.isdisjoint(replaced_codes)


def _has_changed_digit(ref: Entity, hyp: Entity) -> bool:
    """Return True if both are written with equally many digits, and those differ.

    This needs no parser, so it holds for every written form and every language.
    """
    return len(ref.digits) == len(hyp.digits) and ref.digits != hyp.digits


def _has_changed_range(ref: Entity, hyp: Entity) -> bool:
    """Return True if a written range is opposite one written number: 2-3 triệu, 2.300.000.

    Their keys may agree, because each side is parsed from its reading closest to the other.
    """
    is_written = bool(ref.digits and hyp.digits)
    has_one_range = ("-" in ref.digits) != ("-" in hyp.digits)
    return is_written and has_one_range and len(ref.keys) == len(hyp.keys)
