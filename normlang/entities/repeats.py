"""Recognizes a dropped or inserted entity that only repeats nearby words."""

from normlang.entities.model import FIGURE, NEGATION, Entity
from normlang.entities.regions import RowSide

# In tokens: how far away the other copy may be.
_MAX_DISTANCE = 40
# In tokens. It bounds the time for each entity of a long error region.
_MAX_REPEAT_LENGTH = 400
# The tokens before and after an entity that must be repeated with it. A negator needs only what
# it negates, whereas a figure needs what it describes too.
_NEGATOR_CONTEXT, _OTHER_CONTEXT = (0, 1), (2, 2)
# In tokens. An entity this long is unlikely to recur by chance, so it needs no context.
_MIN_DISTINCTIVE_LENGTH = 6
# In characters of a key. Shorter figures may be parts of one number: hai mươi hai mươi.
_MIN_REPEATED_VALUE_LENGTH = 3


def is_repeat(entity: Entity, side: RowSide, other_side: RowSide) -> bool:
    """Return True if `entity` of `side` is in a phrase that `other_side` has, but only nearby.

    The phrase may be a speaker's own repeat that a system omitted, or one that a system added.
    """
    codes, other_codes = side.codes, other_side.codes
    region = side.errors.find_region(entity.start, entity.end)
    if region is None:
        return False
    start, end, other_start, other_end = region
    if 2 * (other_end - other_start) >= end - start:
        return False
    if _is_adjacent_repeat(codes, start, end) and start <= entity.start and entity.end <= end:
        is_long = len(entity.keys[0].partition("|")[0].strip()) >= _MIN_REPEATED_VALUE_LENGTH
        has_other_words = end - start > entity.end - entity.start
        return entity.category != FIGURE or has_other_words or (is_long and not entity.digits)
    before, after = _NEGATOR_CONTEXT if entity.category == NEGATION else _OTHER_CONTEXT
    if entity.end - entity.start >= _MIN_DISTINCTIVE_LENGTH:
        before = after = 0
    phrase = codes[max(start, entity.start - before) : min(end, entity.end + after)]
    if len(phrase) <= entity.end - entity.start < _MIN_DISTINCTIVE_LENGTH:
        return False
    first, last = side.errors.map_range(entity.start, entity.end, _MAX_REPEAT_LENGTH)
    return phrase in other_codes[max(0, first - _MAX_DISTANCE) : last + _MAX_DISTANCE]


def is_repeated_amount(
    entity: Entity, substitutes: list[Entity], ref: RowSide, hyp: RowSide
) -> bool:
    """Return True if `entity` is a round amount that was said twice and parsed as one number.

    Other numbers may be codes, in which a repeated group is part of the value.
    """
    region = ref.errors.find_region(entity.start, entity.end)
    if not region or entity.digits or len(substitutes) > 1:
        return False
    start, end, hyp_start, hyp_end = region
    amount = substitutes[0]
    return (
        hyp_start == hyp_end
        and amount.keys[0].split()[0].endswith("00")
        and sorted(ref.codes[start:end]) == sorted(hyp.codes[amount.start : amount.end])
        and _is_adjacent_repeat(ref.codes, start, end)
    )


def _is_adjacent_repeat(codes: str, start: int, end: int) -> bool:
    """Return True if `codes[start:end]` is one or more copies of the tokens next to it.

    >>> _is_adjacent_repeat("xababab", 1, 5), _is_adjacent_repeat("xabac", 1, 3)
    (True, False)
    """
    if end - start > _MAX_REPEAT_LENGTH:
        return False
    text = codes[start:end]
    unit = text[: (text + text).find(text, 1)]
    return codes.endswith(unit, 0, start) or codes.startswith(unit, end)
