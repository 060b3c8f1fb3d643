"""Finds the entities of a text: its spoken mentions, its written forms and its names."""

from collections.abc import Sequence
from itertools import pairwise

from normlang.entities.model import FIGURE, NEGATION, UNPARSED, Entity
from normlang.entities.names import NameFinder
from normlang.entities.span_cache import SpanCache
from normlang.entities.tokens import TokenBatch
from normlang.text.edits import Span
from normlang.text.readings import FIGURES, PLAIN


def find_entities(
    tokens: TokenBatch, span_cache: SpanCache, name_finder: NameFinder
) -> dict[int, list[Entity]]:
    """Return the entities of each row, in order. A row without any may be missing."""
    entities = span_cache.find_mentions(tokens.codes)
    for row, spans in tokens.spans.items():
        codes, mentions = tokens.codes[row], entities.get(row, [])
        if len(spans) > 1 and (edges := _find_figure_edges(spans)):
            mentions = _find_mentions_apart(codes, edges, span_cache)
        entities[row] = _apply_written_forms(mentions, spans, codes)
    for row, names in name_finder.find_names(tokens).items():
        entities[row] = _apply_names(entities.get(row, []), names)
    return entities


def _find_figure_edges(spans: Sequence[Span]) -> list[int]:
    """Return the positions at which one written figure ends and another starts."""
    return [
        second.start
        for first, second in pairwise(spans)
        if first.end == second.start and first.form.kind in FIGURES and second.form.kind in FIGURES
    ]


def _find_mentions_apart(codes: str, edges: list[int], span_cache: SpanCache) -> list[Entity]:
    """Return mentions that cross none of `edges`: the words of `20, 3` are also those of 23."""
    starts = [0, *edges]
    parts = [codes[start:end] for start, end in pairwise([*starts, len(codes)])]
    return [
        mention._replace(start=starts[index] + mention.start, end=starts[index] + mention.end)
        for index, mentions in span_cache.find_mentions(parts).items()
        for mention in mentions
    ]


def _apply_written_forms(mentions: list[Entity], spans: Sequence[Span], codes: str) -> list[Entity]:
    """Merge each written figure with the mentions that it overlaps, and drop `PLAIN` mentions."""
    entities: list[Entity] = []
    next_index = 0
    for span in spans:
        if span.form.kind not in FIGURES and span.form.kind != PLAIN:
            continue
        while next_index < len(mentions) and mentions[next_index].start < span.end:
            entities.append(mentions[next_index])
            next_index += 1
        parts: list[Entity] = []
        while entities and entities[-1].end > span.start:
            parts.insert(0, entities.pop())
        if span.form.kind != PLAIN:
            entities.append(_merge_figure(span, parts, codes))
    return entities + mentions[next_index:]


def _merge_figure(span: Span, parts: list[Entity], codes: str) -> Entity:
    """Return one figure for the written form `span` and the mentions `parts` that overlap it."""
    start, end, form = span
    # The words may not all be parsed: a unit may be unknown, and the không of 1-0 a negator.
    is_parsed = bool(parts) and parts[0].start <= start and parts[-1].end >= end
    kind, digits = form.kind, ""
    keys: tuple[str, ...] = ()
    for part in parts:
        is_parsed = is_parsed and part.category == FIGURE
        digits += part.digits
        keys += part.written_keys
    digits += form.digits if form.digits.isdigit() else _extract_digits(form.digits, kind)
    if parts:
        start, end = min(start, parts[0].start), max(end, parts[-1].end)
        if kind == "number" and parts[0].category == FIGURE:
            kind = parts[0].kind
    if kind == "code" or not is_parsed:
        keys = (UNPARSED + codes[start:end].encode("utf-8", "surrogatepass").hex(),)
    return Entity(start, end, FIGURE, kind, keys, keys, False, digits)


def _extract_digits(written: str, kind: str) -> str:
    """Return the digits of `written`, with the dash or slash that tells 10-15 from 10/15."""
    operators = "" if kind in ("date", "time", "code") else "-/"
    written = written.replace("\N{EN DASH}", "-")
    return "".join(one for one in written if one.isdigit() or one in operators)


def _apply_names(entities: list[Entity], names: list[Entity]) -> list[Entity]:
    """Add `names`, and drop the entities inside them. A name that is a negator stays a negator."""
    negator_ranges = {entity.range for entity in entities if entity.category == NEGATION}
    names = [name for name in names if name.range not in negator_ranges]
    name_ends = {index: name.end for name in names for index in range(name.start, name.end)}
    return sorted(names + [e for e in entities if name_ends.get(e.start, 0) < e.end])
