"""Finds the entries of the user's term list."""

from collections.abc import Container, Sequence

from normlang.entities.model import NAME, Entity
from normlang.entities.terms import Terms
from normlang.entities.tokens import TokenBatch, convert_to_tokens
from normlang.settings import Settings
from normlang.text.encoder import Encoder
from normlang.text.phrases import build_searcher

# In characters. A name this long is accepted even if segmented words extend past its ends.
_MIN_UNALIGNED_LENGTH = 5


class NameFinder:
    def __init__(self, encoder: Encoder, terms: Terms) -> None:
        spellings = [term[0] for term in terms]
        encoded = encoder.encode_batch(spellings).symbols
        self._symbols_by_term = dict(zip(spellings, encoded, strict=True))
        self.names_by_symbols: dict[str, str] = {}
        """Terms that normalize to the same symbols are one name: the first of them."""
        for term, symbols in self._symbols_by_term.items():
            if symbols:
                self.names_by_symbols.setdefault(symbols, term)
        self._search = build_searcher(self.names_by_symbols)

    def find_names(self, tokens: TokenBatch) -> dict[int, list[Entity]]:
        """Return the names of each row that has one."""
        names_by_row = {}
        if self.names_by_symbols:
            for row, symbols in enumerate(tokens.symbols):
                if matches := list(self._search(symbols)):
                    names_by_row[row] = self._select_names(matches, tokens.list_offsets(row))
        return names_by_row

    def list_unused_terms(self, used_names: Container[str]) -> list[str]:
        return [
            term
            for term, symbols in self._symbols_by_term.items()
            if self.names_by_symbols.get(symbols, "") not in used_names
        ]

    def _select_names(self, matches: list[tuple[int, str]], offsets: Sequence[int]) -> list[Entity]:
        """Return the leftmost longest `matches`, each of which is a last index and its symbols."""
        occurrences = [(last + 1 - len(symbols), symbols) for last, symbols in matches]
        occurrences.sort(key=lambda occurrence: (occurrence[0], -len(occurrence[1])))
        names, previous_end = [], 0
        for start, symbols in occurrences:
            end = start + len(symbols)
            if start >= previous_end and _is_whole_name(symbols, start, offsets):
                keys = (self.names_by_symbols[symbols],)
                names.append(
                    Entity(*convert_to_tokens(offsets, start, end), NAME, NAME, keys, keys)
                )
                previous_end = end
        return names


def _is_whole_name(symbols: str, start: int, offsets: Sequence[int]) -> bool:
    """Return False if `symbols` at `start` are only letters inside other words."""
    end = start + len(symbols)
    first, last = convert_to_tokens(offsets, start, end)
    if offsets[first] == start and offsets[last] == end:
        return True
    return last - first > 1 and len(symbols) >= _MIN_UNALIGNED_LENGTH and not symbols.isascii()


def find_unused_terms(settings: Settings, used_names: Container[str]) -> list[str]:
    """Return the terms of `settings` whose name is not among `used_names`."""
    finder = NameFinder(settings.normalizer.get_encoder(), settings.terms or ())
    return finder.list_unused_terms(used_names)
