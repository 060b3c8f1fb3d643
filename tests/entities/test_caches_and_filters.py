"""Each cache and filter of the entity scorer gives the result of the run without it."""

import json
import random

import pytest

from normlang import evaluate
from normlang.entities import scorer, span_cache
from normlang.entities.contrasts import ContrastFinder
from normlang.entities.letters import LetterComparer
from normlang.entities.span_cache import SpanCache, parse_words
from normlang.evaluation import make_settings
from normlang.text.language import find_language
from normlang.text.normalizer import Normalizer
from normlang.text.phrases import entries
from normlang.text.vocabulary import Vocabulary


def list_phrases(data):
    """Return every entry of the word lists in the nested rule `data`."""
    if isinstance(data, str):
        return list(entries(data.replace("/", "|")))
    values = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return [phrase for value in values for phrase in list_phrases(value)]


def generate_rows(lang, row_count):
    """Return random sequences of the words that the finder and the contrasts know."""
    language, generator = find_language(lang), random.Random(1)
    finder = language.marks
    tables = ("negators", "figures", "opposites", "relative_dates", "letters")
    pools = [sorted(finder.trigger_words), sorted(finder.before | finder.after), ["xe"]]
    pools += filter(None, (list_phrases(language.data.get(name)) for name in tables))
    return [
        [generator.choice(generator.choice(pools)) for _ in range(generator.randint(1, 6))]
        for _ in range(row_count)
    ]


def list_cache_mismatches(lang, rows):
    language, vocabulary = find_language(lang), Vocabulary()
    cache = SpanCache(language.marks, vocabulary, language.segmenter is not None)
    mentions = cache.find_mentions([vocabulary.encode(words) for words in rows])
    return [
        words
        for row, words in enumerate(rows)
        if mentions.get(row, []) != parse_words(language.marks, words)
    ]


def split_normalized(lang, texts):
    encoder = Normalizer(lang).get_encoder()
    return [text.split() for text in encoder.decode_batch(encoder.encode_batch(texts))]


def load_cases(root, lang):
    paths = [*root.glob(f"corpora/critical/{lang}*"), *root.glob(f"corpora/conformance/{lang}*")]
    lines = [line for path in sorted(paths) for line in path.read_text("utf-8").splitlines()]
    return [(case["ref"], case["hyp"]) for case in map(json.loads, lines)]


@pytest.mark.parametrize("lang", ["vi", "en", "de"])
def test_candidate_spans_have_the_mentions_of_random_rows(lang):
    rows = [" ".join(phrases).split() for phrases in generate_rows(lang, 4000)]
    assert list_cache_mismatches(lang, rows) == []


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_candidate_spans_have_the_mentions_of_the_corpora(root, lang):
    texts = [text for pair in load_cases(root, lang) for text in pair]
    assert list_cache_mismatches(lang, split_normalized(lang, texts)) == []


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_candidate_spans_have_the_mentions_of_public_text(public, lang):
    texts = (public / f"text/{lang}.txt").read_text("utf-8").splitlines()
    assert list_cache_mismatches(lang, split_normalized(lang, texts)) == []


def test_the_span_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(span_cache, "MAX_CACHE_SIZE", 50)
    vocabulary = Vocabulary()
    cache = SpanCache(find_language("vi").marks, vocabulary, False)
    rows = [vocabulary.encode(" ".join(phrases).split()) for phrases in generate_rows("vi", 300)]
    expected = cache.find_mentions(rows)
    cache.limit_size()
    assert not cache._entities_by_span
    assert not cache._extends_right
    assert cache.find_mentions(rows) == expected


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_row_filters_drop_no_finding(root, monkeypatch, lang):
    pairs, generator = load_cases(root, lang), random.Random(2)
    rows = generate_rows(lang, 1500)
    for phrases in rows:
        changed = [p if generator.random() < 0.7 else generator.choice(rows)[0] for p in phrases]
        pairs.append((" ".join(phrases), " ".join(changed)))
    refs, hyps = zip(*pairs, strict=True)

    def compute_statistics():
        result = evaluate(refs, hyps, lang, terms=["Hà Nội", "Q3", "กรุงเทพ"], jobs=1)
        return result.row_statistics

    def select_all(batch_ops):
        return {row for row, ops in enumerate(batch_ops) if ops}

    filtered = compute_statistics()
    monkeypatch.setattr(scorer, "select_changed_rows", lambda _, ops, side: select_all(ops))
    for checker in (ContrastFinder, LetterComparer):
        monkeypatch.setattr(checker, "select_rows", lambda *arguments: select_all(arguments[-1]))
    assert compute_statistics() == filtered
    assert {"figure", "negation", "opposite", "date"} <= {r.kind for r in filtered.critical_records}


@pytest.mark.parametrize("lang", ["vi", "th", "en"])
def test_rule_data_is_in_normalized_spelling(lang):
    """An entry that normalization would change never matches."""
    data, encoder = find_language(lang).data, make_settings(lang).normalizer.get_encoder()
    tables = ("negators", "opposites", "relative_dates")
    phrases = [phrase for name in tables for phrase in list_phrases(data[name])]
    # A neighbour keeps a phrase from being taken for a filler or a stutter at the edge of a row.
    encoded = encoder.encode_batch([f"qx {phrase} qx" for phrase in phrases]).symbols
    changed = [
        (phrase, encoder.decode(symbols))
        for phrase, symbols in zip(phrases, encoded, strict=True)
        if symbols != encoder.encode_normalized(f"qx {phrase} qx")
    ]
    assert changed == []
