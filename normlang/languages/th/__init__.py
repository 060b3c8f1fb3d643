"""Thai."""

import re
from collections.abc import Mapping
from typing import Any

from normlang.languages.forms.grammar import Grammar, Verbalizer
from normlang.languages.forms.mentions import build_mention_finder
from normlang.languages.forms.negators import Negators
from normlang.languages.forms.rules import build_written_form_rules, load_shared_tags
from normlang.languages.forms.spoken.figures import FigureFinder
from normlang.languages.forms.spoken.wordings import build_wording_finder
from normlang.languages.th import context, conventions, names, numbers, script, syntax, words
from normlang.languages.th.loanwords import ThaiLoanwords
from normlang.languages.th.numbers import DATA
from normlang.text.language import Language


def _is_thai(sample: str) -> bool:
    """Return True if at least a fifth of the letters of `sample` are Thai."""
    thai_letter_count = len(re.findall(f"[{words.LETTER}]", sample))
    return thai_letter_count * 5 >= len(re.findall(r"[^\W\d]", sample))


def build_grammar(data: Mapping[str, Any]) -> Grammar:
    verbalizer = Verbalizer(
        numbers.LEXICON,
        numbers.read_cardinal,
        numbers.read_clock,
        numbers.read_label,
        is_absorbed=context.is_absorbed,
    )
    letters = data["letters"] | context.CONSONANT_NAMES
    return Grammar({**data, "letters": letters}, verbalizer, is_spaced=False)


def build_language(data: Mapping[str, Any]) -> Language:
    """Return Thai with the abbreviations, units and negators in the rule `data`."""
    grammar = build_grammar(data)
    figures = FigureFinder(grammar, syntax.SYNTAX)
    return Language(
        code="th",
        name="Thai",
        data=data,
        from_data=build_language,
        letters=f"a-zก-ำเ-ๅ{script.MARKS}",
        repair=[script.REPAIR],
        # ฯลฯ is an abbreviation, so ฯ is dropped after the written forms.
        early=[
            script.REPETITION,
            *conventions.EARLY_RULES,
            *build_written_form_rules(
                grammar, context.is_abbreviation, [context.InitialsRule(grammar).build_rule()]
            ),
            context.ATTACHED_INITIALS,
            script.ABBREVIATION_SIGN,
        ],
        late=[script.SPACES, *conventions.LATE_RULES],
        fillers=conventions.FILLERS,
        not_fillers=conventions.NOT_FILLERS,
        tags=conventions.TAGS,
        unintelligible=conventions.UNINTELLIGIBLE,
        variants=conventions.VARIANTS,
        spellings=ThaiLoanwords(data),
        strip_tones=script.strip_tones,
        segmenter=words.SEGMENTER,
        marks=build_mention_finder(figures, Negators(grammar, f"(?![{script.MARKS}])")),
        wordings=build_wording_finder(figures),
        slip=script.classify_substitution,
        draft_terms=names.draft_terms,
        is_written_in=_is_thai,
        scripts=("THAI",),
        is_ordinary_word=words.is_word,
    )


LANGUAGE = build_language({**DATA, "shared_tags": load_shared_tags()})
