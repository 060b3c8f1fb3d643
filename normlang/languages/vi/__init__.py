"""Vietnamese."""

import re
from collections.abc import Mapping
from typing import Any

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.mentions import build_mention_finder
from normlang.languages.forms.negators import Negators
from normlang.languages.forms.rules import build_written_form_rules, load_shared_tags
from normlang.languages.forms.spoken.figures import FigureFinder
from normlang.languages.forms.spoken.wordings import build_wording_finder
from normlang.languages.vi import context, conventions, names, negation, numbers, spelling, syntax
from normlang.languages.vi.loanwords import VietnameseLoanwords
from normlang.languages.vi.numbers import DATA
from normlang.text.language import Language


def _is_vietnamese(sample: str) -> bool:
    """Return True if a tenth of the first words of `sample` have a Vietnamese diacritic."""
    words = re.findall(r"[^\W\d_]+", sample.lower())[:300]
    accented = [w for w in words if (not w.isascii() and w[0] < "ɐ") or "Ḁ" <= w[0] <= "ỿ"]
    return len(accented) * 10 >= len(words)


def build_grammar(data: Mapping[str, Any]) -> Grammar:
    return Grammar(data, numbers.VERBALIZER)


def build_language(data: Mapping[str, Any]) -> Language:
    """Return Vietnamese with the abbreviations, units and negators in the rule `data`."""
    grammar = build_grammar(data)
    figures = FigureFinder(grammar, syntax.SYNTAX)
    return Language(
        code="vi",
        name="Vietnamese",
        data=data,
        from_data=build_language,
        letters=spelling.LETTERS,
        repair=[spelling.BARRED_D],
        # Spelling comes first, so that the tables list each word once. A dash opens a clause
        # for à before it is read as a written form.
        early=[
            spelling.SPELLING,
            *conventions.EARLY_RULES,
            *build_written_form_rules(grammar),
            negation.QUESTIONS,
        ],
        late=[context.REGIONAL, *conventions.LATE_RULES],
        fillers=conventions.FILLERS,
        not_fillers=conventions.NOT_FILLERS,
        tags=conventions.TAGS,
        unintelligible=conventions.UNINTELLIGIBLE,
        variants=conventions.VARIANTS,
        spellings=VietnameseLoanwords(data),
        strip_tones=spelling.strip_tones,
        compounder=names.WORD_TOKENIZER,
        marks=build_mention_finder(figures, Negators(grammar)),
        wordings=build_wording_finder(figures),
        slip=spelling.classify_substitution,
        draft_terms=names.draft_terms,
        is_written_in=_is_vietnamese,
        scripts=("LATIN",),
        is_ordinary_word=spelling.parse_syllable,
    )


LANGUAGE = build_language({**DATA, "shared_tags": load_shared_tags()})
