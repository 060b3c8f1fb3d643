"""Lower bounds on the errors that remain under every reading. They prune the lattice search."""

from normlang.align.lattice import ReadingSymbols
from normlang.text.encoded import EncodedText
from normlang.text.readings import Readings, Value
from normlang.text.vocabulary import BREAK

_CACHE_SIZE = 8192


class LowerBounds:
    """Treats each reading of a text as any concatenation of its segments.

    A segment is the text of a form, the text between two forms, or a string in a form's readings.
    """

    def __init__(self, reading_symbols: ReadingSymbols) -> None:
        self._reading_symbols = reading_symbols
        self._segments_by_id: dict[int, tuple[Readings, frozenset[str]]] = {}

    def compute_bounds(self, text: EncodedText, other: EncodedText) -> list[int]:
        """Return for each position of `text` a lower bound on the errors from there to its end.

        It counts disjoint substrings, outside the forms of `text`, that no reading of `other` has.
        """
        segments = self._collect_segments(other)
        all_segments = BREAK.join(segments)
        first_symbols = {segment[0] for segment in segments if segment}
        last_symbols = {segment[-1] for segment in segments if segment}
        bounds = [0] * (len(text.symbols) + 1)
        error_count, end = 0, len(text.symbols)
        for form_start, form_end, _ in [*reversed(text.spans), (0, 0, None)]:
            substring = ""
            for index in reversed(range(form_end, end)):
                symbol = text.symbols[index]
                may_end_segment = symbol in last_symbols and substring[:1] in first_symbols
                substring = symbol if may_end_segment else symbol + substring
                if substring not in all_segments:
                    error_count, substring = error_count + 1, ""
                bounds[index] = error_count
            bounds[form_start:form_end] = [error_count] * (form_end - form_start)
            end = form_start
        return bounds

    def _collect_segments(self, text: EncodedText) -> set[str]:
        segments, position = set[str](), 0
        for start, end, form in text.spans:
            segments.update((text.symbols[position:start], text.symbols[start:end]))
            segments |= self._get_reading_segments(form.readings)
            position = end
        return segments | {text.symbols[position:]}

    def _get_reading_segments(self, readings: Readings) -> frozenset[str]:
        if isinstance(readings, str):
            return frozenset([self._reading_symbols[readings]])
        # Grammars share subexpressions, and hashing one would take as long as traversing it.
        if cached := self._segments_by_id.get(id(readings)):
            return cached[1]
        if len(self._segments_by_id) > _CACHE_SIZE:
            self._segments_by_id.clear()
        children = [readings.words] if isinstance(readings, Value) else readings[0]
        segments = frozenset[str]().union(*map(self._get_reading_segments, children))
        self._segments_by_id[id(readings)] = readings, segments
        return segments
