"""Every count and every report comes from one alignment, and no cache or filter changes it."""

import json
import random
from functools import cache
from pathlib import Path

import jiwer
import pytest

from normlang import Normalizer, Segment, evaluate, normalize_pair, read
from normlang.align.aligner import Aligner
from normlang.align.lower_bounds import LowerBounds
from normlang.align.reading_matcher import ReadingMatcher
from normlang.text.edits import Edit, Rule
from normlang.text.encoder import Encoder
from normlang.text.rewriter import Rewriter
from normlang.text.token_encoder import TokenEncoder

ROOT = Path(__file__).parents[2]
each_language = pytest.mark.parametrize("lang", ["vi", "th"])
each_source = pytest.mark.parametrize("source", ["cases", "public"])


@cache
def read_cases(lang):
    paths = sorted(ROOT.glob(f"corpora/*/{lang}*.jsonl"))
    rows = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    return [(row["ref"], row["hyp"]) for row in rows if "{" not in row["ref"]]


@pytest.fixture
def pairs(request, lang, source):
    """The project's own sentence pairs, or real output on public data."""
    if source == "cases":
        return read_cases(lang)
    directory = request.getfixturevalue("public") / f"fleurs-{lang}"
    refs = {segment.id: segment.text for segment in read(directory / "ref.jsonl").segments}
    return [
        (refs[segment.id], segment.text)
        for path in sorted(directory.glob("systems/*"))[::3]
        for segment in read(path).segments
    ]


def evaluate_pairs(pairs, lang, **options):
    refs, hyps = zip(*pairs, strict=True)
    return evaluate(dict(enumerate(refs)), dict(enumerate(hyps)), lang, **options)


def get_counts(result):
    names = ("length", "errors", "character_errors", "figures", "wrong_figures", "critical")
    return [[row[name] for name in names] for row in result.utterances()]


@each_language
@each_source
def test_a_row_scores_like_the_same_text_as_a_turn(pairs, lang):
    refs, hyps = (
        [Segment(text, None, f"session{row}") for row, text in enumerate(side)]
        for side in zip(*pairs, strict=True)
    )
    as_rows, as_turns = (
        get_counts(evaluate_pairs(pairs, lang)),
        get_counts(evaluate(refs, hyps, lang)),
    )
    assert [pair for pair, a, b in zip(pairs, as_rows, as_turns, strict=True) if a != b] == []


def describe_encoding(text):
    spans = [(start, end, form.kind, form.written) for start, end, form in text.spans]
    return text.symbols, spans, text.source


@pytest.mark.parametrize("lang", ["vi"])
@each_source
def test_the_token_cache_changes_no_symbol_span_or_source(request, pairs, lang, source):
    texts = [text for pair in pairs for text in pair]
    if source == "public":
        texts += (
            (request.getfixturevalue("public") / "text/vi.txt").read_text("utf-8").split("\n")[::3]
        )
    encoder = Normalizer(lang).get_encoder()
    assert encoder.cache
    batch = encoder.encode_batch(texts, with_sources=True)
    expected = encoder.encode_uncached(texts, with_sources=True)
    assert [
        text
        for row, text in enumerate(texts)
        if describe_encoding(batch.get_row(row)) != describe_encoding(expected[row])
    ] == []


@pytest.mark.parametrize("lang", ["vi"])
@each_source
def test_the_token_cache_changes_no_turn(pairs, lang):
    generator, turns = random.Random(1), []
    for ref, _ in pairs[:600]:
        words = ref.split()
        cut = generator.randrange(len(words) + 1)
        turns += " ".join(words[:cut]), " ".join(words[cut:])
    encoder = Normalizer(lang).get_encoder()
    cached, expected = encoder.encode_turns(turns, 5), Encoder.encode_turns(encoder, turns, 5)
    assert [
        turns[max(0, index - 1) : index + 2]
        for index in range(len(turns))
        if describe_encoding(cached[index]) != describe_encoding(expected[index])
    ] == []


def test_a_rule_without_declared_context_sees_the_whole_row():
    def join_words(text):
        if (start := text.find("cà phê")) >= 0:
            yield Edit(start, start + 6, "càphê")

    encoder = TokenEncoder(Rewriter(Normalizer("vi").language, [Rule("spelling", join_words)]))
    assert encoder.decode_batch(encoder.encode_batch(["uống cà phê"])) == ["uống càphê"]


@each_language
@each_source
def test_the_filters_of_the_matchers_change_no_alignment(pairs, lang, monkeypatch):
    generator = random.Random(1)
    pairs = [*pairs[::2], *((ref, generator.choice(pairs)[1]) for ref, _ in pairs[::25])]
    refs, hyps = zip(*pairs, strict=True)

    def align(aligner):
        [batch] = aligner.align_texts(refs, [hyps])
        return [batch.vocabulary.decode(codes) for codes in batch.hyp.codes]

    expected = align(Aligner(Normalizer(lang)))
    monkeypatch.setattr(ReadingMatcher, "_has_alternative", lambda *_: True)
    monkeypatch.setattr(
        LowerBounds, "compute_bounds", lambda _, text, other: [0] * (len(text.symbols) + 1)
    )
    aligner = Aligner(Normalizer(lang))
    for matcher in aligner.matchers:
        matcher.select_rows = lambda refs, hyps, ops: range(len(ops))
    assert [
        pair for pair, a, b in zip(pairs, align(aligner), expected, strict=True) if a != b
    ] == []


def test_a_hypothesis_form_takes_its_nearest_reading():
    assert evaluate("người dân bàn chuyện", "người dân bàn ubnd", "vi").wer.errors == 1


def assert_alignments_match_counts(result):
    for row, counts in enumerate(result.utterances()):
        ref, hyp, ops = result.alignments.get_row(row)
        columns = result.alignment(row)
        assert (len(ops), len(ref.words)) == (counts["errors"], counts["length"])
        assert any(column.op not in ("hit", "accepted") for column in columns) == bool(ops)
        for side, name, words in ((ref, "ref", "said"), (hyp, "hyp", "heard")):
            assert " ".join(filter(None, (getattr(c, words) for c in columns))) == " ".join(
                side.words
            )
            assert not side.words or "".join(getattr(c, name) for c in columns) == counts[name]
    assert result.confusions.total() == result.wer.errors


@each_language
@each_source
def test_the_operations_of_a_list_are_its_counted_errors(pairs, lang):
    assert_alignments_match_counts(evaluate_pairs(pairs, lang))


@each_language
@pytest.mark.parametrize("seed", range(4))
def test_the_operations_of_a_meeting_are_its_counted_errors(lang, seed):
    generator = random.Random(seed)
    refs, hyps = [], []
    for index, (ref, hyp) in enumerate(generator.sample(read_cases(lang), 60)):
        start, speaker = 4 * index, generator.randrange(3)
        refs.append(Segment(ref, None, "m", f"P{speaker}", start, start + 4.5))
        cut = generator.randrange(len(hyp) + 1)
        for text, offset in ((hyp[:cut], 0), (hyp[cut:], 2)):
            label = speaker if generator.random() < 0.8 else generator.randrange(4)
            hyps.append(Segment(text, None, "m", f"L{label}", start + offset, start + offset + 2))
    result = evaluate(refs, hyps, lang)
    assert_alignments_match_counts(result)
    assert_alignments_match_counts(result + result)


def test_a_form_across_two_turns_is_no_error_in_any_report():
    ref = [Segment("họp lúc 8", None, "m", "A", 0, 2), Segment("giờ 30 nhé", None, "m", "A", 2, 4)]
    result = evaluate(ref, [Segment("họp lúc tám rưỡi nhé", None, "m", "A", 0, 4)], "vi")
    ops = {column.op for row in (0, 1) for column in result.alignment(row)}
    assert (result.wer.errors, result.confusions, ops) == (0, {}, {"hit", "accepted"})


@each_language
@each_source
def test_jiwer_on_normalized_pairs_gives_the_same_wer(pairs, lang):
    refs, hyps = zip(*(normalize_pair(ref, hyp, lang) for ref, hyp in pairs), strict=True)
    assert jiwer.wer(list(refs), list(hyps)) == pytest.approx(evaluate_pairs(pairs, lang).wer.rate)


@pytest.mark.parametrize(
    ("lang", "ref", "hyp", "expected"),
    [
        ("vi", "Tôi nghĩ [không rõ] chiều họp.", "tôi nghĩ là chắc chiều họp", 0),
        ("vi", "Tôi nghĩ [không rõ] chiều họp.", "tôi nghĩ chiều họp", 0),
        ("vi", "Tôi nghĩ [không rõ] chiều họp.", "tôi nghĩ là chắc chiều học", 1),
        ("vi", "[không rõ] họp [không rõ] nhé [không rõ]", "mai mình họp sớm nhé các anh", 0),
        ("vi", "Anh [không rõ] không ký.", "anh ấy ký", 1),
        ("vi", "Anh [không rõ] ký.", "anh " + "xa gần " * 7 + "ký", 4),
        ("vi", "Tôi nghĩ là chiều họp.", "tôi nghĩ [không rõ] chiều họp", 1),
        ("th", "ผมคิดว่า [ฟังไม่ชัด] ต้องประชุม", "ผมคิดว่าน่าจะต้องประชุม", 0),
        ("vi", "Có nhiều { loài / loại } mèo.", "có nhiều loại mèo", 0),
    ],
)
def test_a_wildcard_matches_a_bounded_range(lang, ref, hyp, expected):
    assert evaluate(ref, hyp, lang).wer.errors == expected


@pytest.mark.parametrize("first", ["vâng [không rõ]", "[không rõ]"])
def test_a_wildcard_stays_in_its_turn(first):
    texts = [(first, "A"), ("anh nói gì", "B"), ("[không rõ] nhé", "A")]
    ref = [Segment(text, speaker=speaker) for text, speaker in texts]
    hyp = f"{first.replace('[không rõ]', 'để xem')} anh nói gì chiều mai nhé"
    assert evaluate(ref, hyp, "vi").wer.errors == 0


def test_a_form_whose_end_is_in_another_row_is_clipped():
    ref = [Segment("Còn", None, "m", "A", 0, 1), Segment("mét vuông đất", None, "m", "A", 4, 5)]
    hyp = [
        Segment("Còn 18k", None, "m", "1", 0, 1),
        Segment("[không rõ] à", None, "m", "2", 0.5, 1),
        Segment("m đất", None, "m", "1", 4, 5),
    ]
    assert_alignments_match_counts(evaluate(ref, hyp, "vi"))
