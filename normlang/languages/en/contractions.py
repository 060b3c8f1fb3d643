"""Expands English contractions."""

import re
from collections.abc import Iterator

from normlang.languages.en.numbers import DATA
from normlang.text.edits import Edit, Rule, spoken
from normlang.text.phrases import lower, table
from normlang.text.readings import alt

_LISTED, _ENDINGS = table(DATA["contractions"]), table(DATA["endings"])
_CONTRACTION = re.compile(r"(?<![^\W_])[a-z]+['’][a-z]{1,2}(?![^\W_])")


def expand_contractions(text: str) -> Iterator[Edit]:
    for match in _CONTRACTION.finditer(lower(text)):
        word = match[0].replace("’", "'")
        if word in _LISTED:
            yield spoken(text, *match.span(), alt(*_LISTED[word]))
        elif ending := next((ending for ending in _ENDINGS if word.endswith(ending)), None):
            stem = word.removesuffix(ending)
            expansions = [
                stem + expansion[1:] if expansion.startswith("-") else f"{stem} {expansion}"
                for expansion in _ENDINGS[ending]
            ]
            yield spoken(text, *match.span(), alt(*expansions))


CONTRACTIONS = Rule("spelling", expand_contractions, re.compile("['’]").search, is_local=True)
