import re
import unicodedata
from itertools import product

from normlang.languages.vi import spelling

VOWELS = "aăâeêioôơuưy"


def generate_words():
    """Yield each sequence of up to three vowels, with each tone on each vowel."""
    for length in (1, 2, 3):
        for vowels in map("".join, product(VOWELS, repeat=length)):
            for index, tone in product(range(1, length + 1), spelling.TONES):
                nucleus = unicodedata.normalize("NFC", vowels[:index] + tone + vowels[index:])
                yield from (nucleus, f"g{nucleus}", f"ngh{nucleus}ng")


def test_parser_changes_no_word_that_the_fast_path_accepts(monkeypatch):
    accepted_words = list(filter(spelling._STANDARD_SPELLING.fullmatch, generate_words()))
    assert {"gà", "nghiêng", "nghiệng"} <= set(accepted_words)
    monkeypatch.setattr(spelling, "_STANDARD_SPELLING", re.compile("(?!)"))
    standardize_uncached = spelling.standardize_spelling.__wrapped__
    assert [word for word in accepted_words if standardize_uncached(word) != word] == []
