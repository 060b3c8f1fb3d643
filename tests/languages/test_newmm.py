"""The cached tokenizer must return the words that newmm returns for a whole text."""

import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from pythainlp.tokenize import word_tokenize

from normlang.languages.th.newmm import Newmm
from normlang.languages.th.words import LETTER

LETTERS = [c for c in map(chr, range(0x0E00, 0x0E80)) if re.match(f"[{LETTER}]", c)]


@pytest.fixture(scope="module")
def newmm():
    return Newmm()


def find_mismatches(newmm, runs):
    return [run for run in runs if newmm.tokenize(run) != word_tokenize(run, engine="newmm-safe")]


def test_dictionary_words_with_stray_letters_between_and_inside_them(newmm):
    rng, words = random.Random(1), sorted(w for w in newmm.words if re.fullmatch("[ก-๎]{2,7}", w))
    runs = []
    for size in [*range(1, 9)] * 500 + [40] * 20:
        letters = [c for c in "".join(rng.choices(words, k=size)) if c in LETTERS]
        for _ in range(rng.randrange(3)):
            index = rng.randrange(len(letters) + 1)
            letters[index : index + rng.randrange(2)] = rng.choice(LETTERS)
        runs.append("".join(letters))
    assert find_mismatches(newmm, runs) == []


def test_overlapping_short_words_with_many_equally_good_splits(newmm):
    rng, words = random.Random(2), sorted(w for w in newmm.words if re.fullmatch("[กนมรลอาเ]+", w))
    runs = ["".join(rng.choices(words, k=size)) for size in [*range(2, 14)] * 200]
    assert find_mismatches(newmm, runs) == []


def test_real_sentences(newmm, public):
    text = (public / "text" / "th.txt").read_text(encoding="utf-8")
    assert find_mismatches(newmm, re.findall(f"[{LETTER}]+", text.replace(" ", ""))) == []


def test_threads_share_one_segmenter(root):
    text = (root / "corpora" / "critical" / "th.jsonl").read_text(encoding="utf-8")
    runs = re.findall(f"[{LETTER}]+", text)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(Newmm().tokenize, runs))
    assert results == [word_tokenize(run, engine="newmm-safe") for run in runs]
