"""Vietnamese word segmentation and name drafting, the two features that need underthesea."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import accumulate, batched, groupby
from sys import version_info
from typing import NamedTuple

from normlang.errors import InputError
from normlang.languages.vi.numbers import DATA
from normlang.text.language import Tokenizer
from normlang.text.phrases import entries

# underthesea's segmentation time grows faster than the length of its input.
_SEGMENTATION_BATCH_SYLLABLES = 400
# The tagger takes about 10 ms per clause, so only the first undecided clauses are tagged.
_MAX_TAGGED_CLAUSES = 1000
_TAGGER_CONTEXT_TOKENS = 12

_CLAUSE_PATTERN = r"\w[^.!?:;\"“”()\[\]<>…\n]*"
_TOKEN_PATTERN = r"\w[\w&'-]*|\S"
_TONE_AND_REMAINDER_PATTERN = (
    "([\N{COMBINING GRAVE ACCENT}\N{COMBINING ACUTE ACCENT}\N{COMBINING TILDE}"
    "\N{COMBINING HOOK ABOVE}\N{COMBINING DOT BELOW}])(\\S*)"
)


def check_underthesea_installed() -> None:
    """Raise an `InputError` with the remedy for this Python version if underthesea is missing."""
    if find_spec("underthesea"):
        return
    if version_info >= (3, 15):
        remedy = "which has no wheel for Python 3.15 or later; install normlang on Python 3.14"
    else:
        remedy = "which is not installed; run `pip install underthesea`"
    raise InputError(
        f"`--unit word` and `normlang terms` need underthesea for Vietnamese, {remedy}"
    )


def segment_words(text: str) -> list[str]:
    """Group the space-separated syllables of `text` into words."""
    check_underthesea_installed()
    from underthesea import word_tokenize

    words = []
    for syllables in batched(text.split(), _SEGMENTATION_BATCH_SYLLABLES, strict=False):
        # Only the boundaries are used, because underthesea may respell or split a syllable.
        tokens = word_tokenize(" ".join(syllables), use_token_normalize=False)
        word_end_offsets = set(accumulate(len(token.replace(" ", "")) for token in tokens))
        start_index = 0
        for end_index, offset in enumerate(accumulate(map(len, syllables)), 1):
            if offset in word_end_offsets or end_index == len(syllables):
                words.append(" ".join(syllables[start_index:end_index]))
                start_index = end_index
    return words


WORD_TOKENIZER = Tokenizer(
    "underthesea", "underthesea", segment_words, check_installed=check_underthesea_installed
)


def draft_terms(texts: Sequence[str]) -> Iterator[str]:
    """Yield each occurrence of a likely name in `texts`: a run of capitalized syllables."""
    check_underthesea_installed()
    clauses = [
        re.findall(_TOKEN_PATTERN, clause)
        for text in texts
        for clause in re.findall(_CLAUSE_PATTERN, unicodedata.normalize("NFC", text))
        if not clause.isupper()
    ]
    runs = [run for tokens in clauses for run in _find_capitalized_runs(tokens)]
    classifier = _NameClassifier(clauses, runs)
    for run in runs:
        if name := classifier.extract_name(run):
            yield name


class _CapitalizedRun(NamedTuple):
    """The tokens `clause[start_index:end_index]`, each of which has an upper-case letter."""

    clause: Sequence[str]
    start_index: int
    end_index: int

    @property
    def tokens(self) -> Sequence[str]:
        return self.clause[self.start_index : self.end_index]


def _find_capitalized_runs(clause: Sequence[str]) -> Iterator[_CapitalizedRun]:
    start_index = 0
    for is_capitalized, tokens in groupby(clause, lambda token: token != token.lower()):
        end_index = start_index + len(list(tokens))
        if is_capitalized:
            yield _CapitalizedRun(clause, start_index, end_index)
        start_index = end_index


def _make_dictionary_key(text: str) -> str:
    """Move each tone mark to the end of its syllable, so that hòa and hoà have the same key."""
    return re.sub(_TONE_AND_REMAINDER_PATTERN, r"\2\1", unicodedata.normalize("NFD", text))


class _NameClassifier:
    """Distinguishes names from capitalized ordinary words, by the corpus and a dictionary."""

    def __init__(self, clauses: Sequence[Sequence[str]], runs: Sequence[_CapitalizedRun]) -> None:
        from underthesea.corpus import viet_dict_74K

        self._dictionary = {_make_dictionary_key(word) for word in viet_dict_74K.words}
        self._titles = set(entries(DATA["names"]["titles"]))
        self._fillers = set(entries("|".join(DATA["fillers"].values())))
        self._token_counts = Counter(token for clause in clauses for token in clause)
        # The first one or two tokens of each run whose position does not explain its capital.
        self._inner_run_counts = Counter(
            " ".join(run.tokens[:2])
            for run in runs
            if run.start_index > 0 and not self._is_compound_prefix(run)
        )
        self._tagged_clause_count = 0

    def extract_name(self, run: _CapitalizedRun) -> str:
        """Return the part of `run` that is a name, or an empty string."""
        if run.start_index == 0 and not self._starts_with_name(run):
            run = run._replace(start_index=1)
        return "" if self._is_compound_prefix(run) else " ".join(run.tokens)

    def _is_compound_prefix(self, run: _CapitalizedRun) -> bool:
        """Return True if `run` is the first syllable of an ordinary word: Thủ in Thủ tướng."""
        if len(run.tokens) != 1 or run.end_index == len(run.clause):
            return False
        if run.start_index > 0 and run.clause[run.start_index - 1].lower() in self._titles:
            return False
        return self._is_in_dictionary(f"{run.tokens[0].lower()} {run.clause[run.end_index]}")

    def _starts_with_name(self, run: _CapitalizedRun) -> bool:
        """Return True if the first token of a clause-initial `run` belongs to a name."""
        first_token = run.tokens[0]
        lower_case = first_token.lower()
        if lower_case in self._fillers:
            return False
        if first_token[1:] != lower_case[1:]:  # An acronym, or a brand such as iPhone.
            return True
        prefix = " ".join(run.tokens[:2])
        is_single_token = len(run.tokens) == 1
        if not is_single_token and self._is_in_dictionary(prefix):  # Hà Nội, Bà Rịa
            return True
        if lower_case in self._titles:
            return False
        if self._inner_run_counts[prefix] > self._token_counts[prefix.lower()]:
            return True
        if not self._token_counts[lower_case] and not self._is_in_dictionary(lower_case):
            return not is_single_token or self._tag_first_word(run.clause)[1] != "O"
        if is_single_token:
            return False
        # An ordinary syllable before a capitalized one: Mai Lan is a name, but Khi Lan is not.
        word, tag = self._tag_first_word(run.clause)
        return tag == "B-PER" or (tag != "O" and " " in word and word.istitle())

    def _is_in_dictionary(self, text: str) -> bool:
        return _make_dictionary_key(text) in self._dictionary

    def _tag_first_word(self, clause: Sequence[str]) -> tuple[str, str]:
        """Return the first word of `clause` and its IOB entity tag, which is "O" for no entity."""
        from underthesea import ner

        self._tagged_clause_count += 1
        if self._tagged_clause_count > _MAX_TAGGED_CLAUSES:
            return clause[0], "O"
        word, _, _, tag = ner(" ".join(clause[:_TAGGER_CONTEXT_TOKENS]))[0]
        return word, tag
