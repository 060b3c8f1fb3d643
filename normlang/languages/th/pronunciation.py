"""The possible sounds of the Thai spelling of a foreign word."""

import re
from collections.abc import Iterator
from functools import lru_cache

from normlang.languages.loanwords.sounds import SoundEdge
from normlang.languages.th.script import TONES
from normlang.languages.th.words import LETTER

SILENCER = "\N{THAI CHARACTER THANTHAKHAT}"
_SHORTENER = "\N{THAI CHARACTER MAITAIKHU}"
# The letters that only native and Indic words use, such as ข and ฐ, have no sound here.
_CONSONANT_SOUNDS = {
    **dict(zip("กคงจชซศษสญยดตทธ", "kkŋjcssssiidttt", strict=True)),
    **dict(zip("ณนบปพภฟมรลวหฮ", "nnbpppfmrluhh", strict=True)),
    "อ": "",
}
# For each letter before the onset: the letters after the onset, and their sounds.
_VOWEL_SOUNDS = {
    "": {"ัว": "ua", "ำ": "am", **dict(zip("ัะาิีึืุูอ", "aaaiiəəuuɔ", strict=True))},
    "เ": {"ีย": "ia", "าะ": "ɔ", "อะ": "ə", "อ": "ə", "า": "au", "ิ": "ə", "ะ": "e", "": "e"},
    "แ": {"ะ": "ɛ", "": "ɛ"},
    "โ": {"ะ": "o", "": "o"},
    "ไ": {"": "ai"},
}
# Transliterations add or omit these silenced letters freely.
OPTIONAL_IF_SILENCED = "รยวห"
IGNORED_MARKS = re.compile(f"[{TONES}{_SHORTENER}]")
_SOUND_WINDOW = re.compile(f"[{LETTER}]{{1,7}}")
_WRITTEN_SYLLABLE = re.compile("[เ-ไ]|[ก-ฮ][รลว]?[ะ-ูอ]")
_SYLLABLE_NUCLEUS = re.compile(
    "[เ-ไ](?:[กคดตทบปพฟ][รล](?![าุู])|[ก-ฮ])[ิีื]?[่-๋]?[อาะ]?|[ะัาำิ-ู]|(?<=[ก-ฮ่-๋็])อ(?![ะ-ู])"
)


def read_sounds(text: str, index: int) -> list[SoundEdge]:
    """Return the ways to read the syllable or the consonant at `text[index]`."""
    window = _SOUND_WINDOW.match(text, index)
    readings = _read_first_syllable(window[0]) if window else []
    return [SoundEdge(index + length, sounds, count) for length, sounds, count in readings]


@lru_cache(maxsize=1 << 15)
def _read_first_syllable(window: str) -> list[SoundEdge]:
    """Return the readings of the start of `window`."""
    kept = [index for index, letter in enumerate(window) if not IGNORED_MARKS.match(letter)]
    letters = "".join(window[index] for index in kept)
    offsets = [*kept, len(window)]
    return [edge._replace(end=offsets[edge.end]) for edge in _read_letters(letters)]


def _read_letters(letters: str) -> Iterator[SoundEdge]:
    """Yield the readings of the start of `letters`, which has no tone marks."""
    leading = letters[:1] if letters[:1] in _VOWEL_SOUNDS else ""
    first = letters[len(leading) : len(leading) + 1]
    if first not in _CONSONANT_SOUNDS:
        return
    sound = _CONSONANT_SOUNDS[first]
    if letters[1:2] == SILENCER:
        if first in OPTIONAL_IF_SILENCED:
            yield SoundEdge(2, "", 0)
        yield SoundEdge(2, sound, 0)
        return
    onsets = [(len(leading) + 1, sound)]
    if leading and (second := letters[2:3]) and second in "รลวมนย":
        onsets.insert(0, (3, ("" if first == "ห" else sound) + _CONSONANT_SOUNDS[second]))
    for trailing, vowel in _VOWEL_SOUNDS[leading].items():
        for length, onset in onsets:
            end = length + len(trailing)
            if letters.startswith(trailing, length) and not _is_mark(letters[end : end + 1]):
                # The vowel ia stands for two syllables of the source: มาเรีย.
                yield SoundEdge(end, onset + vowel, 2 if vowel == "ia" else 1)
    if not leading and not _is_mark(letters[1:2]):
        if sound:
            yield SoundEdge(1, sound, 0)
        # An unwritten vowel is a in an open syllable (อเมซอน), and o in a closed one (กงโก).
        if first not in "ยว" and _WRITTEN_SYLLABLE.match(letters, 1):
            yield SoundEdge(1, sound + "a")
        if letters[1:2] in ("ง", "ม") and not _is_mark(letters[2:3]):
            yield SoundEdge(2, sound + "o" + _CONSONANT_SOUNDS[letters[1]])


def _is_mark(letter: str) -> bool:
    """Return True if `letter` belongs to the consonant before it."""
    return "ะ" <= letter <= "ฺ" or letter == SILENCER


def count_syllables(spelling: str) -> int:
    """Return the number of written vowels in `spelling`."""
    return len(_SYLLABLE_NUCLEUS.findall(spelling))
