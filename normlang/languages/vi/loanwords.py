"""How Vietnamese spells foreign words: a syllable for each sound, and few tones and finals."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from normlang.languages.loanwords.matcher import LoanwordMatcher, Unit, get_latin_letters
from normlang.languages.loanwords.sounds import SoundEdge
from normlang.languages.vi.spelling import TONES, parse_syllable, split_tone, standardize_spelling
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import any_of, entries
from normlang.text.spellings import TokenProfile, strip_diacritics

_ONSET_SOUNDS = {
    **{letter: letter for letter in "bghklmnprstv"},
    **dict.fromkeys(("c", "kh"), "k"),
    **dict.fromkeys(("d", "gi", "j", "z"), "z"),
    **dict.fromkeys(("f", "ph"), "f"),
    **dict.fromkeys(("sh", "x"), "s"),
    **dict.fromkeys(("ng", "ngh"), "ŋ"),
    "ch": "c",
    "đ": "d",
    "gh": "g",
    "nh": "ni",
    "qu": "ku",
    "th": "t",
    "w": "u",
}
_VOWEL_SOUNDS = str.maketrans("ăâơưeêoôy", "aəəəɛeɔoi")
_FINAL_SOUNDS = {"c": "k", "ch": "k", "ng": "ŋ", "nh": "ŋ"}
_STOPS = ("c", "ch", "k", "p", "t")
_ONSET = LazyPattern(f"gi(?=[aăâeêoôơuư])|(?!gi){any_of(_ONSET_SOUNDS)}|g")
_FOREIGN_SYLLABLE = LazyPattern(
    f"((?:{_ONSET.pattern}){{0,3}})([aăâeêioôơuưy]{{1,3}})(ch|ng|nh|[ckmnpt]|)"
)
# An o next to another vowel is a glide: oa, oe, ao, eo.
_GLIDE_O = LazyPattern("o(?=[aăe])|(?<=[ae])o")
_NUCLEI = frozenset(
    entries(
        """a | ă | â | e | ê | i | o | ô | ơ | u | ư | y | ai | ao | au | ay | âu | ây | eo | êu
        ia | iê | iu | iêu | oa | oă | oe | oi | oo | oai | oao | oay | oeo | ôi | ơi | yê | yêu
        ua | uâ | uê | ui | uô | uơ | uy | uây | uôi | uya | uyê | uyu
        ưa | ưi | ươ | ưu | ươi | ươu"""
    )
)
_VIETNAMESE_LETTER = LazyPattern("[ăđơưạ-ỹ]")
_KEY_SOUNDS = str.maketrans("ɛɔ", "eo")
_SIMILAR_LETTERS = str.maketrans("xkyzjáắấêéếíýôóốớú", "sciddaăâeeeiioooơu")
_CLUSTER_R = LazyPattern("(?<=[bcđghp])r")
_TOKEN = LazyPattern(r"\S+")
_CACHE_SIZE = 1 << 15
OMITTED_CONSONANT = "*"
"""The sound of a final consonant for which a syllable has no room: the n of lai in `online`."""


class _Token(NamedTuple):
    key: str
    latin: str
    is_foreign: bool
    readings: Sequence[tuple[str, int]]
    """Its sounds and their syllable count, if it may be part of a transliteration."""


@lru_cache(_CACHE_SIZE)
def _analyze_token(token: str) -> _Token:
    is_foreign = not _is_native_syllable(token)
    has_latin_letters = token.isascii() or (is_foreign and not _VIETNAMESE_LETTER.search(token))
    latin = get_latin_letters(token) if has_latin_letters else ""
    readings = _read_syllable(token)
    key = readings[0][0].translate(_KEY_SOUNDS) if readings else f"<{token}>"
    return _Token(key, latin, is_foreign, readings)


@cache
def _normalize_listed_word(word: str) -> str:
    return "y" if word == "i" else standardize_spelling(word)


def _is_native_syllable(token: str) -> bool:
    syllable = parse_syllable(token)
    if not syllable or syllable.vowel not in _NUCLEI:
        return False
    return syllable.final not in _STOPS or TONES[syllable.tone] in ("sắc", "nặng")


def _fold_spelling(text: str) -> str:
    """Return `text` with one spelling for each group that transliterations confuse."""
    return text.translate(_SIMILAR_LETTERS).replace("sh", "s").replace("nh", "n").replace("ng", "n")


def _read_syllable(token: str) -> list[tuple[str, int]]:
    letters, tone = split_tone(token)
    match = _FOREIGN_SYLLABLE.fullmatch(letters)
    if not match or match[2] not in _NUCLEI:
        return []
    onset, nucleus, final = match.groups()
    if not _is_foreign_tone(TONES.get(tone, ""), nucleus, final):
        return []
    onset_sounds = "".join(_ONSET_SOUNDS[spelling] for spelling in _ONSET.findall(onset))
    vowel_sounds = _GLIDE_O.sub("u", nucleus).replace("oo", "o").translate(_VOWEL_SOUNDS)
    sounds = onset_sounds + vowel_sounds + _FINAL_SOUNDS.get(final, final)
    readings = [(sounds, 1)]
    if final or (len(vowel_sounds) > 1 and vowel_sounds[-1] in "iu"):
        readings.append((sounds + OMITTED_CONSONANT, 1))
    elif onset and nucleus == "ơ" and letters != "tơ":
        # The vowel may only carry a consonant of a cluster: phờ ri. But tơ is the suffix -ter.
        readings.insert(0, (onset_sounds, 0))
    return readings


def _is_foreign_tone(tone: str, nucleus: str, final: str) -> bool:
    """Return True if transliterations use `tone` on a syllable with this `nucleus` and `final`."""
    if final in _STOPS:
        return tone in ("ngang", "sắc", "nặng")
    return tone == "ngang" or (tone == "huyền" and nucleus in ("â", "ô", "ơ"))


class VietnameseLoanwords(LoanwordMatcher):
    has_spaces = True

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self._common_syllables = frozenset(entries(data["native"]["common_syllables"]))

    @cached_property
    def _word_ids(self) -> dict[str, list[str]]:
        """Maps each token of a listed spelling, folded, to the first words of its entries."""
        # Every run needs this index, so it is built from the raw lines and not from the lexicon.
        word_ids: dict[str, list[str]] = defaultdict(list)
        for lines in self.data["loanwords"].values():
            for tokens in map(str.split, _fold_spelling(lines).splitlines()):
                for token in tokens:
                    word_ids[token].append(tokens[0])
        return word_ids

    def profile_token(self, token: str) -> TokenProfile:
        word_ids = frozenset(self._word_ids.get(_fold_spelling(token), ()))
        if _is_native_syllable(token):
            return TokenProfile(False, word_ids)
        return TokenProfile(True, word_ids | {strip_diacritics(token)})

    def split_units(self, text: str) -> list[Unit]:
        units = []
        for match in _TOKEN.finditer(text):
            key, latin, is_foreign, _ = _analyze_token(match[0])
            if is_foreign and (listed := self.get_entries(latin)):
                # A recognizer may transliterate only part of a compound: ai phone.
                key = "".join(_analyze_token(token).key for token in listed[0].local[0].split())
            units.append(Unit(match.start(), match.end(), key, latin, is_foreign))
        return units

    def read_sounds(self, text: str, index: int) -> list[SoundEdge]:
        match = _TOKEN.search(text, index)
        readings = _analyze_token(match[0]).readings if match else ()
        return [SoundEdge(match.end(), *reading) for reading in readings if match]

    def is_native_phrase(self, spelling: str) -> bool:
        return self._common_syllables.issuperset(spelling.split())

    def is_whole_word(self, text: str, start: int, end: int) -> bool:
        return not text[start - 1 : start].strip() and not text[end : end + 1].strip()

    def is_distinctive(self, spelling: str) -> bool:
        # Nearly every single syllable is also a native word.
        return " " in spelling and not self.is_native_phrase(spelling)

    def may_be_variant(self, spelling: str) -> bool:
        # A single token in plain letters may be another Latin word: mac, max.
        return " " in spelling or not (spelling.isascii() or _is_native_syllable(spelling))

    def list_short_forms(self, spelling: str) -> list[str]:
        # Many speakers reduce a cluster with r: phi síp for phri síp.
        return [_CLUSTER_R.sub("", spelling)] if " " in spelling else []

    def normalize_local(self, spelling: str) -> str:
        # `map` halves the time of this call, which the lexicon makes for each of its spellings.
        return " ".join(map(_normalize_listed_word, spelling.split()))
