"""Symbols that are read as words: `&`, `<5%`, `A-`, the keys `*` and `#`, a lone `$`."""

import re
from collections.abc import Iterator, Sequence

from normlang.languages.forms.grammar import Grammar
from normlang.languages.forms.lookup import LATIN, WORD_END, WORD_START
from normlang.languages.forms.written.amounts import match_unit, read_unit
from normlang.languages.forms.written.codes import read_key
from normlang.text.edits import Edit, Rule, spoken
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import collect_words, lower
from normlang.text.readings import Readings, alt, maybe

_SILENT = "-"
# A comparison without a number after it: a < b, a != b, x>y. On its own, > is more often a
# quotation or a menu path.
COMPARISON = re.compile(
    r"[<>!](?:(?<!\S.)(?:=|(?<=<))(?!\S)|(?<=(?<!\S)[A-Za-z][<>])(?=[A-Za-z](?![\w>/])))"
)
# The ^ of x^n and 2^n. Between two numbers it is part of a power.
CARET = re.compile(rf"\^(?:(?<=[{LATIN})].)(?=[-−]?[\dA-Za-z(])|(?<=\d.)(?=[A-Za-z]))")
# An arrow and the ~ of a range are no operators.
_PREFIX_OPERATOR = LazyPattern(
    r"(?P<operator>(?<![<>=/|-])[<>]=?|[≤≥±≠√≈])\s?$|(?<![\w~])(?P<tilde>~)$|(?<![#&])(?P<hash>#)$"
)
_OPENING_TAG = LazyPattern(r"<[^\s<>]+>\s?$")
_MAX_TAG_LENGTH = 40
_LIGATURES = {"<=": "≤", ">=": "≥", "!=": "≠"}
_KEY = re.compile(rf"[*#](?<![*#{LATIN}\d].)(?![*#{LATIN}\d])")
_KEY_CUES = ("keypad", "key_sequence")
_GRADE = re.compile(rf"{WORD_START}(?:[A-Da-dOo]|AB|ab|[Rr][Hh])(?P<sign>[-−–+]){WORD_END}")
# Starting with the sign makes this several times as fast as `_GRADE`.
_SIGN_AFTER_LETTER = re.compile("[-−–+](?<=[A-Za-z].)")
_SHARP = LazyPattern(rf"#(?<={WORD_START}[A-Ga-g].){WORD_END}")
_MAX_UNIT_LENGTH = 24
_DIGIT_AND_QUOTE = re.compile(r'["”](?<=\d.)')
_SIZE = LazyPattern(r"""(?<![!-~’′])\d\d?(?P<mark>["”])""")
_OPENING_QUOTE = LazyPattern(r'“|(?<!\d)"')
_MAX_QUOTE_TOKENS, _MAX_QUOTE_LENGTH = 30, 1000


def match_prefix_operator(
    grammar: Grammar, text: str, min_start: int, end: int
) -> tuple[int, Readings] | None:
    """Return the start and the readings of the operator before the number at `end`: <5, ≥ 60."""
    if not (match := _PREFIX_OPERATOR.search(text, max(min_start, end - 3), end)):
        return None
    if match["hash"]:
        return match.start(), _read_number_sign(grammar, text, match.start())
    operator = match["operator"] or match["tilde"]
    ends_tag = operator == ">" and _OPENING_TAG.search(text, max(0, end - _MAX_TAG_LENGTH), end)
    if ends_tag or _LIGATURES.get(operator, operator) not in grammar.symbols:
        return None
    # After a number, the trên of >5 would be a fraction bar: sáu trên hai is 6/2.
    follows_number = text[max(0, match.start() - 2) : match.start()].rstrip()[-1:].isdigit()
    excluded_names = grammar.get_words("over") if follows_number else ()
    return match.start(), _read_operator(grammar, operator, excluded_names)


def _read_operator(grammar: Grammar, operator: str, excluded_names: Sequence[str] = ()) -> Readings:
    names = grammar.symbols[_LIGATURES.get(operator, operator)]
    return alt(*(name for name in names if name != _SILENT and name not in excluded_names))


def _read_number_sign(grammar: Grammar, text: str, start: int) -> Readings:
    """Return the readings of the # of #5, which is optional after a word that implies it."""
    names = grammar.get_readings("number_sign")
    is_implied = any(grammar.find_cue_before(cue, text, start) for cue in ("label", "numbered"))
    return maybe(names) if is_implied else names


def find_inch_marks(text: str) -> Iterator[Edit]:
    """Yield an edit that replaces the " of 27" with a double prime, unless it closes a quote."""
    for match in _SIZE.finditer(text):
        start = max(0, match.start() - _MAX_QUOTE_LENGTH)
        tokens = text[start : match.start()].split()[-_MAX_QUOTE_TOKENS:]
        if not any(map(_OPENING_QUOTE.search, tokens)):
            yield Edit(*match.span("mark"), "″")


INCH_MARKS = Rule(
    "written_forms",
    find_inch_marks,
    _DIGIT_AND_QUOTE.search,
    key=_DIGIT_AND_QUOTE.search,
    lookbehind=_MAX_QUOTE_TOKENS,
    on_words=False,
)


class SymbolRules:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        signs = [unit for unit in grammar.units.by_symbol if len(unit) == 1 and not unit.isalpha()]
        characters = re.escape("".join(key for key in (*grammar.symbols, *signs) if len(key) == 1))
        # Without spaces, a dash between two words of the script is no hyphen: จันทร์-ศุกร์.
        between_words = "" if grammar.is_spaced else rf"|(?<=[^ -ɏ].)(?=[^\W{LATIN}\d])"
        self._symbol_pattern = re.compile(
            rf"[{characters}/–-](?:(?<!-)|(?<![^\s.].)(?![^\w\s]|\d){between_words})"
        )

    def build_cued_rules(self) -> list[Rule]:
        """Return the rules for symbols whose reading depends on a preceding cue."""
        cues = self._grammar.cues
        return [
            Rule(
                "written_forms",
                self.find_key_edits,
                re.compile("[*#]").search,
                key=_KEY.search,
                before=collect_words(*(cues[name].phrases for name in _KEY_CUES)),
                on_words=False,
            ),
            Rule(
                "written_forms",
                self.find_grade_edits,
                _SIGN_AFTER_LETTER.search,
                key=_GRADE.search,
                before=collect_words(cues["grade"].phrases),
                on_words=False,
            ),
        ]

    def build_final_rule(self) -> Rule:
        """Return the rule for the symbols that no other form includes."""
        return Rule(
            "written_forms",
            self.find_symbol_edits,
            self._symbol_pattern.search,
            key=re.compile("/$").search,
            after=collect_words(self._grammar.unit_lookup.phrases),
            on_words=False,
        )

    def build_operator_rule(self, pattern: re.Pattern[str]) -> Rule:
        """Return the rule that reads each operator that `pattern` matches, never silently."""

        def find_operator_edits(text: str) -> Iterator[Edit]:
            for match in pattern.finditer(text):
                yield spoken(text, *match.span(), _read_operator(self._grammar, match[0]))

        return Rule(
            "written_forms", find_operator_edits, pattern.search, on_words=False, is_local=True
        )

    def find_key_edits(self, text: str) -> Iterator[Edit]:
        """Yield an edit for each * or # that is a key of a keypad, and for the # of C#."""
        grammar, lowered = self._grammar, lower(text)
        for match in re.finditer("[*#]", text):
            start = match.start()
            has_cue = any(grammar.find_cue_before(name, lowered, start) for name in _KEY_CUES)
            if has_cue and _KEY.match(text, start):
                yield spoken(text, *match.span(), read_key(grammar, match[0]), "code")
            elif _SHARP.match(text, start):
                yield spoken(text, *match.span(), grammar.get_readings("sharp"), "code")

    def find_grade_edits(self, text: str) -> Iterator[Edit]:
        """Yield an edit for the sign of each grade or blood group: A-, Rh+."""
        grammar, lowered = self._grammar, lower(text)
        for match in _GRADE.finditer(text):
            is_rhesus = lower(match[0]).startswith("rh")
            if is_rhesus or grammar.find_cue_before("grade", lowered, match.start()):
                names = grammar.symbols.get(match["sign"]) or grammar.get_words(
                    "subtraction", "minus"
                )
                yield spoken(text, *match.span("sign"), alt(*names), "code")

    def find_symbol_edits(self, text: str) -> Iterator[Edit]:
        for match in self._symbol_pattern.finditer(text):
            yield spoken(text, *match.span(), self._read_symbol(text, match))

    def _read_symbol(self, text: str, match: re.Match[str]) -> Readings:
        grammar, symbol = self._grammar, match[0]
        if symbol in "-–":
            return maybe(grammar.get_readings("to"))
        if symbol == "/":
            names = alt(*grammar.get_words("per", "slash"))
            following = lower(text[match.end() : match.end() + _MAX_UNIT_LENGTH])
            is_rate = match_unit(grammar, following, 0)[1]
            return alt(names, "") if is_rate else maybe(names)
        if symbol in grammar.symbols:
            return alt(*(name.strip(_SILENT) for name in grammar.symbols[symbol]))
        return read_unit(grammar, symbol)
