"""The rules for the characters, word-internal signs and spaces of a generic language."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

import regex

from normlang.text.edits import Edit, Rule, spoken
from normlang.text.language import Tokenizer
from normlang.text.phrases import WORD, any_of
from normlang.text.readings import alt
from normlang.text.replacements import Replacement, build_replacement_rule

# Half-width kana, Arabic presentation forms, squared units and ligatures.
_COMPATIBILITY_FORMS = regex.compile(
    r"[\p{dt=Narrow}\p{dt=Initial}\p{dt=Medial}\p{dt=Final}\p{dt=Isolated}\p{dt=Square}℃℉ﬀ-ﬆĳĲ]+"
)
_APOSTROPHES = "'’·׳״"
_HYPHENS = "-‐‑\N{ZERO WIDTH NON-JOINER}"
_CONNECTOR = re.compile(f"[{_HYPHENS}{_APOSTROPHES}]")
_CONNECTED_WORDS = regex.compile(
    rf"(?<![\p{{L}}\p{{M}}])[\p{{L}}\p{{M}}]++(?:{_CONNECTOR.pattern}[\p{{L}}\p{{M}}]++)+"
)
_UNSPACED_LETTER = (
    r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Thai}]"
)
# Unicode starts a new grapheme cluster at some Burmese vowel signs, so marks are added to it.
_GRAPHEME_OR_WORD = regex.compile(rf"(?:(?!{_UNSPACED_LETTER})\S)+|(?=\S)\X\p{{M}}*")
_INSIGNIFICANT_SPACE = regex.compile(rf"(?<={_UNSPACED_LETTER})\s|\s(?={_UNSPACED_LETTER})")
_CAPITALIZED_WORDS = regex.compile(
    r"(?<=[\p{L}\p{M},;] )\p{Lu}[\p{L}\p{M}\d]+(?:[ -]\p{Lu}[\p{L}\p{M}\d]+)*"
)


def _replace_compatibility_forms(text: str) -> Iterator[Edit]:
    for match in _COMPATIBILITY_FORMS.finditer(text):
        yield Edit(match.start(), match.end(), unicodedata.normalize("NFKC", match[0]))


def _remove_spaces(text: str) -> Iterator[Edit]:
    for match in _INSIGNIFICANT_SPACE.finditer(text):
        yield Edit(match.start(), match.end(), "")


COMPATIBILITY_FORMS = Rule(
    "repair", _replace_compatibility_forms, _COMPATIBILITY_FORMS.search, is_local=True
)
SPACES = Rule("segment", _remove_spaces, _INSIGNIFICANT_SPACE.search, exposes=False)
GRAPHEMES = Tokenizer("graphemes", "regex", _GRAPHEME_OR_WORD.findall)


def build_character_rule(step: str, replacements: Mapping[str, str]) -> Rule:
    """Return the rule that applies `replacements` anywhere in a word, and to their capitals."""
    capitals = {old.upper(): new.title() for old, new in replacements.items()}
    replacements = capitals | dict(replacements)
    pattern = re.compile(any_of(replacements))

    def replace_characters(text: str) -> Iterator[Edit]:
        for match in pattern.finditer(text):
            yield Edit(match.start(), match.end(), replacements[match[0]])

    return Rule(step, replace_characters, pattern.search, is_local=True)


def build_connector_rule(splits_apostrophes: bool) -> Rule:
    """Return the rule that reads E-Mail and l'eau both as one word and as two."""

    def read_connected_words(text: str) -> Iterator[Edit]:
        for match in _CONNECTED_WORDS.finditer(text):
            parts = _CONNECTOR.split(match[0])
            separate, joined = " ".join(parts), "".join(parts)
            hyphens_split = _CONNECTOR.sub(
                lambda sign: " " if sign[0] in _HYPHENS else "", match[0]
            )
            options = (
                separate if splits_apostrophes else hyphens_split,
                hyphens_split,
                separate,
                joined,
            )
            yield spoken(text, match.start(), match.end(), alt(*dict.fromkeys(options)))

    return Rule(
        "written_forms", read_connected_words, _CONNECTOR.search, on_words=False, is_local=True
    )


def build_abbreviation_rule(abbreviations: Mapping[str, Sequence[str]]) -> Rule:
    """Return the rule that reads each abbreviation, with or without its inner spaces."""
    replacements = []
    for abbreviation, expansions in abbreviations.items():
        letters = WORD.findall(abbreviation)
        readings = alt(*expansions, " ".join(letters), "".join(letters))
        for spelling in dict.fromkeys((abbreviation, abbreviation.replace(" ", ""))):
            replacements.append(Replacement(spelling, readings))
    return build_replacement_rule("written_forms", replacements, None, is_normalized=False)


def draft_terms(texts: Sequence[str]) -> Iterator[str]:
    """Yield each run of capitalized words that does not start a sentence."""
    for text in texts:
        yield from _CAPITALIZED_WORDS.findall(unicodedata.normalize("NFC", text))
