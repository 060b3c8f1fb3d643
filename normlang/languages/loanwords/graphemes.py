"""The possible pronunciations of a word in Latin letters, as English or as a plain spelling.

A phoneme is named as in ARPAbet, with AX for a schwa and IH for an unstressed e. SUFFIX_S and
SUFFIX_T are consonants that distinguish related words (phone, phones; patient, patience), so no
spelling may omit them. Each language maps the phonemes to its own sounds in its rule data.
"""

import re
from typing import NamedTuple

_VOWEL = "[aeiouy]"
_CONSONANT = "[b-df-hj-np-tv-xz]"
_END = r"(?=s?$)"
_SINGLE = "(?:[b-df-hj-np-tvz]|[cpst]h|[bcdfgkpt][lr]|qu)"
_BEFORE_SILENT_E = f"(?={_SINGLE}_)"
_OPEN = f"(?={_SINGLE}?{_VOWEL}|$)"
_CODA_R = "r+(?![aeiouyr])"

# The first pattern that matches wins. `_` is a silent e. A bar divides options, and `-` is silence.
_GRAPHEMES = (
    ("_", "-"),
    ("(?<=.)[ct]i(?=on|al|an|ous|ent)", "SH | S | S IY | T IY | SH IY | CH"),
    ("(?<=.)ss?i(?=on|a)", "SH | S IY | Z IY | Z | SH IY"),
    ("(?<=.)tu(?=r[_ae])", "CH AX | T UW | T Y UW"),
    ("igh", "AY"),
    ("eau", "OW | Y UW"),
    ("(?<=...)a(?=g_)", "IY | EY | AA"),
    ("a(?=r_)|ai(?=r)", "AE | EH"),
    (f"a{_BEFORE_SILENT_E}", "EY"),
    ("a[iy]", "EY | AY"),
    ("a[uw]", "AO | AW"),
    ("ae", "AA EH | EH | AE | IY"),
    ("ao", "AW | AA OW"),
    ("a(?=l[lkt])|(?<=w)a(?=[rts])", "AO | AA | AE"),
    (f"(?<=..)a(?=(?:n|l|m|nt|nd|nc_|rd){_END})", "AA | AE | AX"),
    ("a$", "AA"),
    (f"(?<=.)a{_OPEN}", "AA | AE | EY"),
    ("a", "AA | AE"),
    ("ee", "IY"),
    ("ea(?=r)", "IY AA | ER | AE | IY"),
    ("ea", "IY | EH | IY AA | EH AA"),
    ("e[iy]$", "IY | EY"),
    ("e[iy]", "EY | AY | IY"),
    ("e[uw]", "Y UW | UW | EH UW"),
    (f"e(?={_CODA_R})", "ER | EH"),
    ("e(?=r)", "EH | ER | IY"),
    (f"e{_BEFORE_SILENT_E}", "IY | EH"),
    (f"(?<=.{_CONSONANT})e(?=(?:n|l|m|nt|nc_|ss){_END})", "EH | AX"),
    (f"(?:(?<=^.)|(?<=^{_CONSONANT}.))e{_OPEN}|^e|e(?=(?:{_SINGLE}i)?[aou])", "EH | IY"),
    (f"e(?={_SINGLE}{_VOWEL})", "IH"),
    ("e", "EH"),
    ("ie$", "IY | AY"),
    ("ie", "IY | IY EH | IY AA | IY ER | AY ER"),
    (f"i(?={_CODA_R}(?!_))", "ER | IY"),
    (f"y(?={_VOWEL})(?<!{_CONSONANT}y)", "Y"),
    (f"[iy](?={_SINGLE}[_aeiouy]|[aou]|nd|ld|gn|$)", "IY | AY"),
    ("[iy]", "IY"),
    ("oo", "UW | AO"),
    ("oa", "OW | OW AA | W AA"),
    ("o[iy]", "OY"),
    ("ou(?=s$)", "AX | AH"),
    ("ou", "AW | UW | OW"),
    (f"ow(?={_VOWEL})", "AW | OW | OW W"),
    ("ow", "AW | OW"),
    (f"(?<=w)o(?=r)|(?<=..)o(?=r{_END})", "ER | AO"),
    (f"(?<=..)o(?=[nm]{_END})", "AO | AX"),
    ("o", "OW | AO"),
    ("ue$", "UW | Y UW"),
    (f"u(?={_CODA_R})", "ER | UW"),
    (f"u(?={_SINGLE}?[_aeiouy]|$)", "UW | Y UW"),
    ("u", "UW | AH"),
    ("t?ch", "CH | K | SH"),
    ("sch", "S K | SH"),
    ("sh", "SH"),
    ("ph|ff?", "F"),
    ("th", "TH"),
    ("gh", "G | -"),
    ("^kn|nn", "N"),
    ("^wr|rr?h?", "R"),
    ("wh?", "W"),
    ("qu?", "K W | K"),
    ("cc(?=[eiy])", "K S | CH"),
    ("(?<=[ae]n)c(?=_)", "SUFFIX_S"),
    ("(?<=[ae]n)t$|(?<=e)d$", "SUFFIX_T"),
    ("s?c(?=[eiy_])", "S"),
    ("c[ck]?|k[kh]?", "K"),
    ("dg|j", "JH"),
    ("gg?(?=[eiy_])", "JH | G"),
    ("gu(?=[aei_])", "G | G W | G UW"),
    ("gg?", "G"),
    ("ng(?![aeiouy_lr])", "NG"),
    ("n(?=[cgkqx])", "NG | N"),
    ("^x", "S | Z"),
    ("x", "K S"),
    (f"(?<={_VOWEL})s(?=[aeiouy_])", "S | Z"),
    ("(?<![aiousy])s$", "SUFFIX_S"),
    ("ss?", "S"),
    ("zz?", "Z | T S"),
    (f"(?<={_CONSONANT})ll?(?=_)", "AX L | L"),
    ("ll?", "L"),
    (f"h(?={_VOWEL})", "HH"),
    ("h", "HH | -"),
    ("bb?", "B"),
    ("dd?h?", "D"),
    ("mm?", "M"),
    ("n", "N"),
    ("pp?", "P"),
    ("tt?", "T"),
    ("v", "V"),
)
_SILENT_FINAL_E = re.compile(f"(?<=[aeiouy].)e{_END}|(?<=..{_CONSONANT})e{_END}")
# The first part of a compound may end in a silent e: facebook.
_SILENT_INNER_E = re.compile(f"(?<={_VOWEL}{_CONSONANT})e(?={_CONSONANT}+{_VOWEL})")


class Grapheme(NamedTuple):
    letters: str
    options: tuple[tuple[str, ...], ...]
    """The sequences of phonemes that the letters may stand for."""


class GraphemeParser:
    """
    >>> [grapheme.letters for grapheme in GraphemeParser().parse("phone")[0]]
    ['ph', 'o', 'n', '_']
    """

    def __init__(self) -> None:
        self._pattern = re.compile("|".join(f"({pattern})" for pattern, _ in _GRAPHEMES))
        self._options = [
            tuple(tuple(option.replace("-", "").split()) for option in options.split("|"))
            for _, options in _GRAPHEMES
        ]

    def parse(self, word: str) -> list[list[Grapheme]]:
        """Return the graphemes of a lower-case ASCII `word`, for each choice of a silent e."""
        spellings = [_SILENT_FINAL_E.sub("_", word)]
        if word.endswith("e") and word not in spellings:
            spellings.append(word)
        for match in _SILENT_INNER_E.finditer(spellings[0]):
            spellings.append(f"{spellings[0][: match.start()]}_{spellings[0][match.end() :]}")
        return [self._parse_spelling(spelling) for spelling in spellings]

    def _parse_spelling(self, spelling: str) -> list[Grapheme]:
        return [
            Grapheme(match[0], self._options[(match.lastindex or 1) - 1])
            for match in self._pattern.finditer(spelling)
        ]
