"""English: numbers, contractions and fillers."""

from collections.abc import Mapping
from typing import Any

from normlang.languages.en.contractions import CONTRACTIONS
from normlang.languages.en.numbers import DATA, SYNTAX, VERBALIZER
from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.mentions import build_mention_finder
from normlang.languages.forms.negators import Negators
from normlang.languages.forms.rules import build_written_form_rules, load_shared_tags
from normlang.languages.forms.spoken.figures import FigureFinder
from normlang.languages.forms.spoken.wordings import build_wording_finder
from normlang.text.language import Language
from normlang.text.phrases import entries, groups


def build_grammar(data: Mapping[str, Any]) -> Grammar:
    return Grammar(data, VERBALIZER)


def build_language(data: Mapping[str, Any]) -> Language:
    """Return English with the abbreviations, units and negators in the rule `data`."""
    grammar = build_grammar(data)
    figures = FigureFinder(grammar, SYNTAX)
    return Language(
        code="en",
        name="English",
        data=data,
        from_data=build_language,
        early=[CONTRACTIONS, *build_written_form_rules(grammar)],
        fillers=entries(DATA["fillers"]["always"]),
        not_fillers=entries(DATA["fillers"]["except_in"]),
        tags=load_shared_tags(),
        variants=groups(DATA["spelling"]["variants"]),
        scripts=("LATIN",),
        marks=build_mention_finder(figures, Negators(grammar)),
        wordings=build_wording_finder(figures),
        is_written_in=lambda sample: (
            sum(not letter.isascii() for letter in sample) * 10 <= len(sample)
        ),
    )


LANGUAGE = build_language({**DATA, "shared_tags": load_shared_tags()})
