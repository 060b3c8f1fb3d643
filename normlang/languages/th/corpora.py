"""The word lists that pythainlp ships, read without importing the package, which is slow."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

_COMMON_WORD_COUNT = 4000
_MIN_TRANSLITERATION_LENGTH = 3
# Some English spellings begin with a Thai mark, typed before the keyboard layout was switched.
_IGNORED_IN_SPELLING = re.compile("[ -]|(?<=\t)[ก-๛]+")


def _get_corpus_path(pattern: str) -> Path:
    spec = find_spec("pythainlp")
    if not spec or not spec.origin:
        raise ModuleNotFoundError("Thai requires pythainlp", name="pythainlp")
    return max(Path(spec.origin).with_name("corpus").glob(pattern))


@cache
def load_common_words(word_count: int = _COMMON_WORD_COUNT) -> frozenset[str]:
    """Return the `word_count` most frequent words of the Thai Textbook Corpus."""
    with _get_corpus_path("ttc_freq.txt").open(encoding="utf-8-sig") as lines:
        return frozenset(line.partition("\t")[0] for line in islice(lines, word_count))


def load_transliterations() -> Iterator[tuple[str, str]]:
    """Yield the Thai and the English spelling, without spaces, of each dictionary entry."""
    text = _get_corpus_path("th_en_transliteration_v*.tsv").read_text(encoding="utf-8-sig")
    for line in _IGNORED_IN_SPELLING.sub("", text.lower()).splitlines()[1:]:
        thai, _, columns = line.partition("\t")
        if len(thai) >= _MIN_TRANSLITERATION_LENGTH:
            yield thai, columns.partition("\t")[0]
