"""The context that the rules for written forms declare covers everything that they read."""

import json
import random
from importlib import import_module

import pytest

from normlang import Normalizer

NUMBERS = """
5 12 24 30 105 2024 1.500 6.000 2,5 8:30 8.30 8h 8h30 5g 5G 1K 2tr 5M 12B 3/4 30/4 3-2 10^6 27" 90'
0912 345 678 *101# (2) Q3 T2 m2 12/2021/QĐ-UBND 5th $5 -5 .5 50% 000
"""
SYMBOLS = "/ - – < > <= ~ * # + x : , . ( ) $ % II VI vi X x. P. A- O+ w pdf km/ đ/ ờ à"
OTHER_WORDS = "con bàn xe Louis table"


def find_differences(lang, texts):
    """Return the texts for which the token cache and the rules on a whole row disagree."""
    encoder = Normalizer(lang).get_encoder()
    batch = encoder.encode_batch(texts)

    def summarize(encoded):
        spans = [(start, end, form.kind, form.readings) for start, end, form in encoded.spans]
        return encoded.symbols, spans

    return [
        text
        for row, (text, whole) in enumerate(zip(texts, encoder.encode_uncached(texts), strict=True))
        if summarize(batch.get_row(row)) != summarize(whole)
    ]


@pytest.mark.parametrize("lang", ["vi", "en"])
def test_random_neighbours(lang):
    module = import_module(f"normlang.languages.{lang}")
    grammar = module.build_grammar(module.DATA)
    cues = [phrase for lookup in grammar.cues.values() for phrase in lookup.phrases]
    following = [*grammar.unit_lookup.phrases, *grammar.scale_lookup.phrases]
    following += grammar.get_words("not_scales", "half", "hour", "minute") * 4
    pools = [NUMBERS.split(), NUMBERS.split(), SYMBOLS.split(), OTHER_WORDS.split()]
    pools += (sorted(cues), sorted(following))
    generator = random.Random(1)
    texts = [
        " ".join(generator.choice(generator.choice(pools)) for _ in range(generator.randint(2, 6)))
        for _ in range(1500)
    ]
    assert find_differences(lang, texts) == []


def test_conformance_cases(root):
    lines = [
        line
        for path in root.glob("corpora/conformance/vi*.jsonl")
        for line in path.read_text("utf-8").splitlines()
    ]
    texts = [json.loads(line)[side] for line in lines for side in ("ref", "hyp")]
    assert find_differences("vi", [*texts, "giá 5.000 - 6.000 usd / con"]) == []


def test_public_text(public):
    lines = (public / "text/vi.txt").read_text("utf-8").splitlines()
    assert find_differences("vi", [line for line in lines if any(map(str.isdigit, line))]) == []
