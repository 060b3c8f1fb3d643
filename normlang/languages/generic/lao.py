"""The repair and repetition rules of Lao, which are those of Thai with other letters."""

import re
from functools import partial

from normlang.languages.abugida import Abugida, build_repetition_rule
from normlang.text.language import Language

_CONSONANTS = "ກ-ຮໜໝ"
_SCRIPT = Abugida(
    consonants=_CONSONANTS,
    vowel_marks="\N{LAO VOWEL SIGN MAI KAN}\N{LAO VOWEL SIGN I}-\N{LAO SEMIVOWEL SIGN LO}",
    tone_marks="\N{LAO TONE MAI EK}-\N{LAO TONE MAI CATAWA}",
    signs="\N{LAO CANCELLATION MARK}",
    nikhahit="\N{LAO NIGGAHITA}",
    sara_aa="າ",
    sara_am="ຳ",
    ligatures={"ເເ": "ແ"},
)
_LETTERS = "ກ-ໄ\N{LAO TONE MAI EK}-\N{LAO NIGGAHITA}ໜໝ"
_SYLLABLE_START = re.compile(f"[ເ-ໄ]|(?<![ເ-ໄ])[{_CONSONANTS}]")
_ONLY_CONSONANTS = re.compile(f"[{_CONSONANTS}]+")
_TONE_MARK = re.compile(f"[{_SCRIPT.tone_marks}]")


def _list_repeated_phrases(phrase: str) -> list[str]:
    """Return each ending of `phrase` that can be a word. The default is its last syllable."""
    if phrase.isascii():
        return [phrase]
    endings = [phrase[match.start() :] for match in _SYLLABLE_START.finditer(phrase)][::-1]
    return sorted(endings or [phrase], key=lambda ending: bool(_ONLY_CONSONANTS.fullmatch(ending)))


def add_script_rules(language: Language) -> Language:
    return language._replace(
        repair=[*language.repair, _SCRIPT.build_repair_rule()],
        early=[build_repetition_rule("ໆ", _LETTERS, _list_repeated_phrases), *language.early],
        strip_tones=partial(_TONE_MARK.sub, ""),
    )
