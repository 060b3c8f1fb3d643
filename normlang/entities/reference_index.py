"""Counts the entities of a batch of references, once for all systems."""

from collections import Counter

from normlang.entities.model import FIGURE, NAME, Entity
from normlang.entities.tokens import TokenBatch
from normlang.metrics.row_statistics import make_column


class ReferenceIndex:
    def __init__(self, tokens: TokenBatch, entities: dict[int, list[Entity]]) -> None:
        self.tokens, self.entities = tokens, entities
        figures, names, terms = (make_column(len(tokens.codes)) for _ in range(3))
        self.columns = {"figures": figures, "names": names, "terms": terms}
        self.used_names: set[str] = set()
        kinds = []
        for row, row_entities in entities.items():
            for entity in row_entities:
                if entity.is_ambiguous:
                    continue
                kinds.append(entity.kind)
                (figures if entity.category == FIGURE else terms)[row] += 1
                if entity.category == NAME:
                    names[row] += 1
                    self.used_names.update(entity.keys)
        self.counts_by_kind = Counter(kinds)
