"""Everything that determines a score, apart from the texts."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from normlang.align.units import select_unit
from normlang.entities.terms import Terms
from normlang.text.normalizer import Normalizer, compute_digest, get_normalizer
from normlang.text.policy import Policy

if TYPE_CHECKING:
    from normlang.corpus.corrections.model import Corrections


@dataclass(frozen=True)
class Settings:
    """It is small and picklable, since it is sent to worker processes."""

    lang: str
    policy: Policy
    terms: Terms | None = None
    unit: str | None = None
    collar: float = 5.0
    der_collar: float = 0.0
    metrics: tuple[str, ...] = ()
    """The keys of the metrics and findings to compute."""
    check_script: bool = True
    """Whether to refuse a reference that is in another script than the language."""
    corrections: Corrections = ()

    @property
    def normalizer(self) -> Normalizer:
        aliases = tuple(term for term in self.terms or () if len(term) > 1)
        return get_normalizer(self.lang, self.policy, aliases)

    @cached_property
    def signature(self) -> str:
        normalizer = self.normalizer
        unit = select_unit(self.unit, normalizer.language, normalizer.get_encoder())
        terms = "none" if self.terms is None else compute_digest(sorted(self.terms))
        signature = (
            f"{normalizer.get_signature(unit.tokenizer)}|terms:{terms}"
            f"|collar:{self.collar:g}|der-collar:{self.der_collar:g}"
        )
        if self.corrections:
            rows = [correction.to_dict() for correction in sorted(self.corrections)]
            signature += f"|corrections:{len(rows)}-{compute_digest(rows)}"
        return signature
