"""Vietnamese transcription conventions: disfluencies, tags and accepted spellings."""

import re
from collections.abc import Iterator

from normlang.languages.forms.rules import load_shared_tags
from normlang.languages.vi.numbers import DATA
from normlang.text.disfluencies import (
    StutterFinder,
    build_fragment_rule,
    make_optional,
)
from normlang.text.edits import ANY_WORD, Edit, Rule, spoken
from normlang.text.lazy_pattern import LazyPattern
from normlang.text.phrases import (
    WORD_END,
    WORD_START,
    any_of,
    collect_words,
    entries,
    groups,
    lower,
)
from normlang.text.readings import maybe, seq

FILLERS = entries(DATA["fillers"]["always"])
NOT_FILLERS = entries(DATA["fillers"].get("except_in", ""))
TAGS = (*entries(DATA["tags"]["listed"]), *load_shared_tags())
UNINTELLIGIBLE = entries(DATA["tags"]["unintelligible"])
VARIANTS = groups(DATA["spelling"]["variants"])

_OPENERS = entries(DATA["fillers"]["opening"])
_OPENING = LazyPattern(
    rf"(?:^|(?<=[\n,.;:!?…—–\"“(-]))\s?({any_of(_OPENERS)}(?:\s{any_of(_OPENERS)})*){WORD_END}"
)

_MEDIAL = entries(DATA["hesitations"]["medial"])
_HESITATIONS = (*_MEDIAL, *entries(DATA["hesitations"]["after_connective"]))
_CONNECTIVES = entries(DATA["hesitations"]["connectives"])
_QUESTION_PARTICLES = entries(DATA["hesitations"]["question_particles"])
_VOCATIVES = entries(DATA["hesitations"]["vocatives"])
_CLAUSE_OPENERS = frozenset([*_VOCATIVES, *entries(DATA["hesitations"]["clause_openers"])])
_GOVERNORS = frozenset(entries(DATA["hesitations"]["governors"]))
_FINAL_PARTICLES = entries(DATA["hesitations"]["final_particles"])
_COMPOUNDS = frozenset(entries(DATA["hesitations"]["except_in"]))
# Only lower case counts: Á and A are names.
_HESITATION = re.compile(rf"(?<=\s){any_of(_HESITATIONS)}(?=(\.\.\.|[,…]| ?[—–-])? (\w+))")
_PREVIOUS_WORD = LazyPattern(r"(\w+)(,|\.\.\.|…| ?[—–-])?\s$")


def find_opening_fillers(text: str) -> Iterator[Edit]:
    """Yield an edit that drops each à at the start of a clause, and keeps it as a reading."""
    for match in _OPENING.finditer(lower(text)):
        yield spoken(text, *match.span(1), seq(*map(maybe, match[1].split())))


def find_hesitations(text: str) -> Iterator[Edit]:
    """Yield an edit that makes each hesitation inside a clause optional: thì à bên em."""
    for match in _HESITATION.finditer(text):
        if _is_hesitation(text, match):
            yield make_optional(text, *match.span())


def _is_hesitation(text: str, match: re.Match[str]) -> bool:
    word, next_pause, next_word = match[0], match[1], lower(match[2])
    previous = _PREVIOUS_WORD.search(text, max(0, match.start() - 16), match.start())
    if not previous:
        return False
    previous_word, previous_pause = lower(previous[1]), previous[2]
    if not previous_pause and f"{previous_word} {word}" in _COMPOUNDS:
        return False
    if not next_pause and (f"{word} {next_word}" in _COMPOUNDS or next_word in _FINAL_PARTICLES):
        return False
    if previous_word in _CONNECTIVES or (previous_pause and word in _MEDIAL):
        return True
    if word in _QUESTION_PARTICLES:
        # A question ends here: đi à, tôi tưởng...; chưa nhận được à anh.
        is_before_clause = next_word in _CLAUSE_OPENERS and previous_word not in _GOVERNORS
        return next_pause != "," and not is_before_clause and match[2].islower()
    return word in _MEDIAL


_OPENING_RULE = Rule(
    "fillers",
    find_opening_fillers,
    re.compile(WORD_START + any_of(_OPENERS) + WORD_END, re.I).search,
    key=frozenset(_OPENERS).__contains__,
    before=collect_words(FILLERS) | {ANY_WORD},
)
_HESITATION_RULE = Rule(
    "fillers",
    find_hesitations,
    _HESITATION.search,
    key=frozenset(_HESITATIONS).__contains__,
    # The stutter rule runs on the same context, and needs the word before a pronoun.
    before=collect_words(FILLERS, entries(DATA["stutters"]["pronouns"])) | {ANY_WORD},
    lookahead=2,
)

EARLY_RULES = [
    build_fragment_rule(entries(DATA["fragments"]["except"])),
    StutterFinder(DATA["stutters"], (*FILLERS, *_MEDIAL)).build_rule(),
    _OPENING_RULE,
    _HESITATION_RULE,
]
LATE_RULES: list[Rule] = []
