"""Vietnamese negators that punctuation shows to be question particles."""

import re
from collections.abc import Iterator

from normlang.languages.vi.numbers import DATA
from normlang.text.edits import ANY_WORD, Edit, Rule
from normlang.text.phrases import any_of, entries, lower
from normlang.text.readings import PLAIN, Form

_PARTICLES = entries(DATA["negators"]["also_questions"])
_ANSWER_CUES = frozenset(entries(DATA["negators"]["answer_after"]))
_CLAUSE_END = "[.,!…;?]"
_FINAL_PARTICLE = re.compile(rf"(?<=\w\s){any_of(_PARTICLES)}(?={_CLAUSE_END}|\s\?)")
_KEY_TOKEN = re.compile(rf"{any_of(_PARTICLES)}{_CLAUSE_END}|^\?")
_MAX_WORD_LENGTH = 12


def mark_question_particles(text: str) -> Iterator[Edit]:
    """Yield a `PLAIN` form for each không or chưa that ends a clause and is no answer."""
    lowered = lower(text)
    for match in _FINAL_PARTICLE.finditer(lowered):
        start, end = match.span()
        previous_word = lowered[max(0, start - _MAX_WORD_LENGTH) : start].split()[-1]
        if previous_word not in _ANSWER_CUES:
            yield Edit(start, end, text[start:end], Form(match[0], PLAIN, text[start:end]))


QUESTIONS = Rule(
    "",
    mark_question_particles,
    re.compile(_CLAUSE_END).search,
    key=_KEY_TOKEN.search,
    before=frozenset([*_PARTICLES, ANY_WORD]),
    on_words=False,
)
