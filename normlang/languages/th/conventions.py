"""Thai transcription conventions: disfluencies, tags and accepted spellings."""

import re
from collections.abc import Iterator

from normlang.languages.forms.rules import load_shared_tags
from normlang.languages.th.corpora import load_common_words
from normlang.languages.th.numbers import DATA
from normlang.languages.th.pronunciation import count_syllables
from normlang.languages.th.words import SEGMENTER, tokenize
from normlang.text.disfluencies import StutterFinder, build_fragment_rule, make_optional
from normlang.text.edits import Edit, Rule
from normlang.text.phrases import any_of, entries, groups
from normlang.text.replacements import is_whole_words

FILLERS = entries(DATA["fillers"]["always"])
NOT_FILLERS = entries(DATA["fillers"]["except_in"])
TAGS = (*entries(DATA["tags"]["listed"]), *load_shared_tags())
UNINTELLIGIBLE = entries(DATA["tags"]["unintelligible"])
VARIANTS = [*groups(DATA["spelling"]["variants"]), *groups(DATA["spelling"]["colloquial"])]

_HESITATIONS = entries(DATA["hesitations"]["before_word"])
_CONTEXT_LENGTH = 20
_COMPOUNDS = entries(DATA["hesitations"]["except_in"])
# Most occurrences are part of a syllable (เยอะ, อ้าง) or of อะไร. Rejecting these in the pattern
# saves a tokenization each.
_NOT_IN_SYLLABLE = "(?<![เแโ].อะ|เอือ|เอ้า)(?<![เแโ].[่-๋]อะ|เอื้อ)(?<![เแโ]อะ)(?!ไร|.์)"
_HESITATION = re.compile(rf"{any_of(_HESITATIONS)}{_NOT_IN_SYLLABLE}(?= ?\w)")
# After a scale word, นึง is a multiplier: ร้อยนึง is 100, but ร้อยหนึ่ง may be 101.
_COLLOQUIAL_ONE = re.compile("นึง(?<=....)(?<!พัน...|แสน...)(?<!ร้อย...|ล้าน...)(?<!หมื่น...)")


def fold_colloquial_one(text: str) -> Iterator[Edit]:
    """Yield an edit that replaces each นึง after a noun with หนึ่ง."""
    for match in _COLLOQUIAL_ONE.finditer(text):
        if is_whole_words(text, *match.span(), SEGMENTER):
            yield Edit(*match.span(), "หนึ่ง")


def find_hesitations(text: str) -> Iterator[Edit]:
    """Yield an edit that makes each hesitation before another word optional: คือเออเราต้อง."""
    for match in _HESITATION.finditer(text):
        start, end = match.span()
        if not _is_in_compound(text, start, end) and _is_separate_word(text, start, end):
            yield make_optional(text, start, end)


def _is_separate_word(text: str, start: int, end: int) -> bool:
    next_word = tokenize(text[end : end + _CONTEXT_LENGTH])[0]
    if is_whole_words(text, start, end, SEGMENTER):
        # Before a rare syllable, it begins a name or a loanword: อะซิงโครนัส.
        is_rare_syllable = next_word not in load_common_words() and count_syllables(next_word) < 2
        return text[end] == " " or next_word.isascii() or not is_rare_syllable
    # newmm may join the last letter to the next word, if a rare word begins so: เอ|อประมาณ.
    first_word = tokenize(text[start : end + _CONTEXT_LENGTH])[0]
    return (
        len(first_word) < end - start
        and next_word in load_common_words()
        and is_whole_words(text, start, start + len(first_word), SEGMENTER)
    )


def _is_in_compound(text: str, start: int, end: int) -> bool:
    return any(
        compound in text[max(0, end - len(compound)) : start + len(compound)]
        for compound in _COMPOUNDS
    )


EARLY_RULES = [build_fragment_rule(entries(DATA["fragments"]["except"]), SEGMENTER)]
# These need the text without spaces, since some recognizers put one after every syllable.
LATE_RULES = [
    StutterFinder(DATA["stutters"], (*FILLERS, *_HESITATIONS), SEGMENTER).build_rule(),
    Rule("fillers", find_hesitations, _HESITATION.search, keywords=_HESITATIONS),
    Rule("spelling", fold_colloquial_one, _COLLOQUIAL_ONE.search, keywords=["นึง"]),
]
