"""The order of the rules for written forms."""

from collections.abc import Sequence
from functools import cache

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.written.abbreviations import AbbreviationRules, AbbreviationTest
from normlang.languages.forms.written.acronyms import AcronymRule
from normlang.languages.forms.written.addresses import AddressRules
from normlang.languages.forms.written.exponents import (
    MAY_NEED_EXPANSION,
    expand_compatibility_characters,
)
from normlang.languages.forms.written.numerals import NumeralRule
from normlang.languages.forms.written.symbols import CARET, COMPARISON, INCH_MARKS, SymbolRules
from normlang.text.edits import Rule
from normlang.text.phrases import entries, load_rules

_COMPATIBILITY_RULE = Rule(
    "written_forms",
    expand_compatibility_characters,
    MAY_NEED_EXPANSION.search,
    on_words=False,
    is_local=True,
)


def build_written_form_rules(
    grammar: Grammar,
    is_abbreviation: AbbreviationTest | None = None,
    initials_rules: Sequence[Rule] = (),
) -> list[Rule]:
    """Return the rules for written forms, in the order in which they run.

    Addresses and some symbols precede the numerals, because they need to see digits. Numerals
    consume their units before those can be expanded as abbreviations. `initials_rules` are the
    language's own rules for abbreviations that are not listed.
    """
    symbols = SymbolRules(grammar)
    return [
        _COMPATIBILITY_RULE,
        INCH_MARKS,
        *AddressRules(grammar).build_rules(),
        symbols.build_operator_rule(CARET),
        *symbols.build_cued_rules(),
        NumeralRule(grammar).build_rule(),
        symbols.build_operator_rule(COMPARISON),
        *initials_rules,
        *AbbreviationRules(grammar, is_abbreviation).build_rules(),
        AcronymRule(grammar).build_rule(),
        symbols.build_final_rule(),
    ]


@cache
def load_shared_tags() -> tuple[str, ...]:
    """Return the English non-speech tags, which recognizers write in every language."""
    return entries(load_rules("tags")["listed"])
