"""Applies rules to texts until they reach a fixed point."""

import re
from collections.abc import Collection, Sequence
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from normlang.model import Alternated
from normlang.text.edits import Edit, OffsetMap, Rule, Span, apply
from normlang.text.language import Language
from normlang.text.phrases import build_searcher
from normlang.text.readings import CHOICE, Form, Readings, alt, seq
from normlang.text.source_map import SourceMap

# One rule can produce input for an earlier one. Real text converges in two rounds.
MAX_ROUNDS = 8
_SPELLING_STEPS = ("repair", "spelling", "case", "punctuation", "")


class Change(NamedTuple):
    """The edits that a rule of `step` made to the text `before`."""

    step: str
    before: str
    edits: list[Edit]
    plugin: str = ""


class Rewritten(NamedTuple):
    text: str
    spans: Sequence[Span]
    history: list[Change]

    def build_readings(self) -> Readings:
        """Return the whole text as one expression of readings."""
        parts: list[Readings] = []
        position = 0
        for start, end, form in self.spans:
            parts += (self.text[position:start].strip(), form.readings)
            position = end
        return seq(*parts, self.text[position:].strip())

    def trace_sources(self, offset: int = 0) -> tuple[SourceMap, dict[Form, int]]:
        """Return the source of each character of `text`, and where each form was written.

        The rewrite must have been traced. `offset` is added to all positions.
        """
        original = self.history[0].before if self.history else self.text
        source, form_starts = SourceMap.for_length(len(original), offset), {}
        for change in self.history:
            for edit in change.edits:
                if edit.form:
                    form_starts[edit.form] = source.get_range(edit.start, edit.end)[0]
            source = source.apply_edits(change.before, change.edits)
        return source, form_starts


class RewrittenBatch(NamedTuple):
    """Many rewritten texts. Few have spans or a history, so those are stored by row."""

    texts: list[str]
    spans: dict[int, list[Span]]
    histories: dict[int, list[Change]]

    def get_row(self, row: int) -> Rewritten:
        return Rewritten(self.texts[row], self.spans.get(row, ()), self.histories.get(row, []))


class Rewriter:
    def __init__(self, language: Language, rules: Sequence[Rule]) -> None:
        self.language, self.rules = language, rules
        self._chain = _RuleChain(rules, language.letters)
        spelling_rules = [rule for rule in rules if rule.step in _SPELLING_STEPS]
        self._spelling_chain = _RuleChain(spelling_rules, language.letters)

    def normalize_reading(self, words: str) -> str:
        """Return the words of a reading as normalized text spells them."""
        return self._spelling_chain.apply([words], {}, False).texts[0]

    def rewrite_batch(self, texts: Sequence[str], trace: bool = False) -> RewrittenBatch:
        """Rewrite independent texts. Without `trace`, a change may lack its edits."""
        spans = {
            row: self._get_choice_spans([text])
            for row, text in enumerate(texts)
            if isinstance(text, Alternated)
        }
        lines = [text.replace("\n", " ") for text in texts]
        return self._chain.apply(lines, spans, trace)

    def rewrite_turns(self, texts: Sequence[str]) -> Rewritten:
        """Rewrite consecutive turns as one traced text, with a line break between two turns."""
        joined = "\n".join(text.replace("\n", " ") for text in texts)
        spans = {0: self._get_choice_spans(texts)}
        return self._chain.apply([joined], spans, True).get_row(0)

    def _get_choice_spans(self, texts: Sequence[str]) -> list[Span]:
        """Return a span for each alternation in `texts`, which are joined by one character."""
        spans, offset = [], 0
        for text in texts:
            for start, end, options in text.choices if isinstance(text, Alternated) else ():
                batch = self.rewrite_batch((text[start:end], *options))
                readings = (batch.get_row(row).build_readings() for row in range(len(batch.texts)))
                spans.append(Span(offset + start, offset + end, Form(alt(*readings), CHOICE)))
            offset += len(text) + 1
        return spans


class _RuleChain:
    """Rules in order, with the filters that select the texts for each."""

    def __init__(self, rules: Sequence[Rule], letters: str) -> None:
        self._rules = rules
        self._is_plain = re.compile(f"[{letters} ]*+").fullmatch
        self._find_keywords = build_searcher(word for rule in rules for word in rule.keywords)

    def apply(self, texts: list[str], spans: dict[int, list[Span]], trace: bool) -> RewrittenBatch:
        batch = RewrittenBatch(texts, spans, {})
        pending_rows: Collection[int] = range(len(texts))
        for round_index in range(MAX_ROUNDS):
            pending_rows = self._run_round(batch, pending_rows, trace, round_index > 0)
            if not pending_rows:
                break
        return batch

    def _run_round(
        self, batch: RewrittenBatch, rows: Collection[int], trace: bool, is_repeat: bool
    ) -> set[int]:
        """Apply each rule once to `rows`, and return the rows that need another round.

        One rule at a time runs on all texts, so that its `when` test runs in a C loop.
        """
        all_texts = {row: batch.texts[row] for row in rows}
        # Only rows with digits, capitals or punctuation need every rule.
        non_plain_texts = {row: text for row, text in all_texts.items() if not self._is_plain(text)}
        keyword_texts: dict[int, str] | None = None
        exposed_rows = set[int]()
        for rule in self._rules:
            if rule.keywords:
                if keyword_texts is None:
                    keyword_texts = self._select_keyword_texts(all_texts)
                texts = keyword_texts
            else:
                texts = all_texts if rule.on_words else non_plain_texts
            if not texts:
                continue
            for row in compress(texts, map(rule.when, texts.values())):
                if not _apply_rule(rule, batch, row, trace, is_repeat):
                    continue
                all_texts[row] = text = batch.texts[row]
                if row in non_plain_texts:
                    non_plain_texts[row] = text
                if keyword_texts is not None:
                    keyword_texts[row] = text
                if rule.exposes:
                    exposed_rows.add(row)
        return exposed_rows

    def _select_keyword_texts(self, texts: dict[int, str]) -> dict[int, str]:
        return {row: text for row, text in texts.items() if any(self._find_keywords(text))}


def _apply_rule(rule: Rule, batch: RewrittenBatch, row: int, trace: bool, is_repeat: bool) -> bool:
    """Update `row` of `batch` in place, and return True if its text changed."""
    texts, spans, histories = batch
    text = texts[row]
    if rule.result and not trace and row not in spans:
        rewritten, edits = rule.result(text), []
    else:
        edits = list(rule.edits(text))
        if is_repeat:
            # A form that is read as written got its span in the first round.
            edits = [e for e in edits if not (e.form and e.text.strip() == e.form.written)]
        if not edits:
            return False
        if row in spans or any(edit.form for edit in edits):
            spans[row] = _update_spans(spans.get(row, ()), edits)
        rewritten = apply(text, edits)
    if rewritten == text:
        return False
    histories.setdefault(row, []).append(Change(rule.step, text, edits, rule.plugin))
    texts[row] = rewritten
    return True


def _update_spans(spans: Sequence[Span], edits: list[Edit]) -> list[Span]:
    """Map `spans` through `edits`, and add the edits' own. Of two that overlap, the first stays."""
    offsets = OffsetMap(edits)
    candidates = [
        (offsets.map_start(start), offsets.map_end(end), form) for start, end, form in spans
    ]
    for edit, (start, end) in zip(edits, offsets.new_ranges, strict=True):
        if edit.form:
            candidates.append((start, end, edit.form))
    candidates.sort(key=itemgetter(0))
    updated, previous_end = [], 0
    for start, end, form in candidates:
        if start >= previous_end - 1:  # Neighbours may share a space.
            updated.append(Span(max(start, previous_end), max(start, end, previous_end), form))
            previous_end = updated[-1].end
    return updated
