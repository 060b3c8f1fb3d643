"""The Thai script: typing variants, spaces, the repetition sign, and classes of substitutions."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from normlang.languages.abugida import Abugida, build_repetition_rule
from normlang.languages.th.words import LETTER, is_word, tokenize
from normlang.text.edits import Edit, build_removal_rule
from normlang.text.language import Slip

TONES = "\N{THAI CHARACTER MAI EK}-\N{THAI CHARACTER MAI CHATTAWA}"
_NIKHAHIT = "\N{THAI CHARACTER NIKHAHIT}"
_VOWEL_MARKS = (
    "\N{THAI CHARACTER MAI HAN-AKAT}\N{THAI CHARACTER SARA I}-\N{THAI CHARACTER PHINTHU}"
    "\N{THAI CHARACTER MAITAIKHU}"
)
_SIGNS = "\N{THAI CHARACTER THANTHAKHAT}\N{THAI CHARACTER YAMAKKAN}"
MARKS = _VOWEL_MARKS + TONES + _SIGNS + _NIKHAHIT
_TONE = re.compile(f"[{TONES}]")
_VOWEL = re.compile(f"[{_VOWEL_MARKS}ะาำเ-ไๅ]")
_THAI_LETTER = re.compile(f"[{LETTER}]")
_SPACE_BESIDE_THAI = re.compile(rf"\s(?:(?<=[{LETTER}].)|(?=[{LETTER}]))")
_TYPING_ERROR = re.compile(
    rf"""
    (?P<long_vowel>(?<![ฤฦ])ๅ)                # ๅ looks like า
    | ะ(?P<late_tone>[{TONES}])               # คะ่ for ค่ะ
    | (?<![{LETTER}\s])\s*[{MARKS}]+          # marks with no consonant to attach to
    | [{TONES}](?=[{TONES}])                  # the later tone mark is drawn over the earlier
    """,
    re.VERBOSE,
)
_MARK_ORDER = Abugida(
    consonants="ก-ฮ",
    vowel_marks=_VOWEL_MARKS,
    tone_marks=TONES,
    signs=_SIGNS,
    nikhahit=_NIKHAHIT,
    sara_aa="า",
    sara_am="ำ",
    ligatures={"เเ": "แ", "ฤา": "ฤๅ", "ฦา": "ฦๅ"},
).build_repair_rule()


def repair_typing(text: str) -> Iterable[Edit]:
    """Return the edits that order the marks of `text`, or once they are in order, other repairs."""
    return list(_MARK_ORDER.edits(text)) or _repair_typing_errors(text)


def _repair_typing_errors(text: str) -> Iterator[Edit]:
    for match in _TYPING_ERROR.finditer(text):
        if match["long_vowel"]:
            yield Edit(*match.span(), "า")
        elif match["late_tone"]:
            yield Edit(*match.span(), match["late_tone"] + "ะ")
        else:
            yield Edit(match.end() - len(match[0].lstrip()), match.end(), "")


@lru_cache(maxsize=4096)
def _list_repeated_phrases(phrase: str) -> tuple[str, ...]:
    """Return the endings of `phrase` that ๆ may repeat: a word, a compound's end, or a phrase."""
    words = tokenize(phrase)
    last_word = words[-1]
    compound_ends = [
        last_word[index:]
        for index in range(2, len(last_word) - 1)
        if is_word(last_word[index:]) and is_word(last_word[:index])
    ]
    final_words = [phrase[index:] for index in range(len(phrase) - 1) if is_word(phrase[index:])]
    final_phrases = ["".join(words[-2:]), "".join(words[-3:])]
    return tuple(dict.fromkeys([*compound_ends[:1], last_word, *final_words, *final_phrases]))


# One rule, since every typing error but ๅ is a misplaced mark, and one search finds them all.
REPAIR = _MARK_ORDER._replace(
    edits=repair_typing, when=lambda text: _MARK_ORDER.when(text) or "ๅ" in text
)
# A space beside a Thai letter divides no words.
SPACES = build_removal_rule("segment", _SPACE_BESIDE_THAI, exposes=False)
REPETITION = build_repetition_rule("ๆ", LETTER, _list_repeated_phrases)
# ฯ only shows that a name was shortened.
ABBREVIATION_SIGN = build_removal_rule("spelling", re.compile("ฯ"))


def strip_tones(word: str) -> str:
    return _TONE.sub("", word)


def classify_substitution(ref: str, hyp: str) -> Slip:
    """Return whether `ref` and `hyp` differ only in tone, only in vowels, or in one consonant.

    >>> [classify_substitution(*pair).kind for pair in [("ข้าว", "ข่าว"), ("ดี", "ดุ"), ("ราก", "ลาก")]]
    ['tone', 'vowel', 'consonant']
    """
    toneless_ref, toneless_hyp = strip_tones(ref), strip_tones(hyp)
    if toneless_ref == toneless_hyp:
        return Slip("tone", _format_marks(_TONE, ref), _format_marks(_TONE, hyp))
    if not _THAI_LETTER.match(ref) or not _THAI_LETTER.match(hyp):
        return Slip("other")
    if _VOWEL.sub("", toneless_ref) == _VOWEL.sub("", toneless_hyp):
        return Slip("vowel", _format_marks(_VOWEL, ref), _format_marks(_VOWEL, hyp))
    blocks = Levenshtein.opcodes(toneless_ref, toneless_hyp)
    changes = [block for block in blocks if block.tag != "equal"]
    if len(changes) == 1:
        old = toneless_ref[changes[0].src_start : changes[0].src_end]
        new = toneless_hyp[changes[0].dest_start : changes[0].dest_end]
        if max(len(old), len(new)) == 1 and not _VOWEL.search(old + new):
            return Slip("consonant", old, new)
    return Slip("other")


def _format_marks(pattern: re.Pattern[str], word: str) -> str:
    """Return the matches of `pattern` in `word`, each on a dotted circle."""
    return "".join(f"◌{mark}" for mark in pattern.findall(word)) or "◌"
