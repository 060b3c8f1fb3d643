"""Punctuation and casing, and the selection of metrics."""

import pytest

from normlang import InputError, Segment, evaluate
from normlang.metrics import words
from normlang.metrics.registry import METRICS


def score_formatting(ref, hyp, lang="vi"):
    return evaluate(ref, hyp, lang, metrics=["punctuation", "casing"])


@pytest.mark.parametrize(
    ("ref", "hyp", "expected"),
    [
        ("Vâng, tôi hiểu. Anh ký chứ?", "Vâng, tôi hiểu. Anh ký chứ?", (3, 3, 3)),
        ("Vâng, tôi hiểu. Anh ký chứ?", "vâng tôi hiểu, anh ký chứ?", (1, 3, 2)),
        ("Vâng, tôi hiểu.", "vâng tôi hiểu", (0, 2, 0)),
        ("Giá 1.500 đồng, lúc 8:30.", "Giá một nghìn năm trăm đồng, lúc tám rưỡi.", (2, 2, 2)),
        ("Tôi đi họp nhé.", "Tôi đi họp.", (1, 1, 1)),
        ("Tôi đi họp.", "Tôi đi học.", (1, 1, 1)),
        ("“Vâng...” anh nói.", "Vâng. anh nói.", (2, 2, 2)),
    ],
)
def test_punctuation_is_compared_at_aligned_words(ref, hyp, expected):
    counts = score_formatting(ref, hyp).punctuation
    assert (counts.matched, counts.ref_count, counts.hyp_count) == expected


def test_punctuation_has_rates_for_each_mark():
    result = score_formatting("Vâng, tôi hiểu. Anh ký chứ?", "vâng tôi hiểu, anh ký chứ?")
    entry = result.to_dict()["punctuation"]
    assert (entry["precision"], entry["recall"], entry["f1"]) == (0.5, 1 / 3, 0.4)
    assert {mark: counts["f1"] for mark, counts in entry["marks"].items()} == {
        ".": 0,
        ",": 0,
        "?": 1,
    }


def test_casing_counts_the_words_that_were_recognized():
    casing = score_formatting(
        "Chị Lan ở Hà Nội có 5 iPhone.", "chị Lan ở hà lội có năm Iphone"
    ).casing
    assert (casing.errors, casing.length) == (3, 6)


def test_a_reference_without_punctuation_or_capitals_measures_neither():
    result = score_formatting("tôi đi họp", "Tôi đi họp.")
    assert result.punctuation is result.casing is None
    assert score_formatting("ไปไหม?", "ไปไหม?", "th").punctuation.f1 == 1


def test_formatting_is_measured_in_meetings():
    ref = [Segment("Chào anh.", speaker="A"), Segment("Vâng, chào chị.", speaker="B")]
    result = score_formatting(ref, "Chào anh. vâng chào chị.")
    assert (result.punctuation.recall, result.casing.errors) == (2 / 3, 1)


def test_only_the_named_metrics_are_computed(monkeypatch):
    monkeypatch.delattr(words.RawCounter, "count_rows")
    result = evaluate("không ký 5 tờ", "ký 6 tờ", "vi", metrics=["cer", "toneless_wer"])
    measured = [metric.key for metric in METRICS if result.get(metric.key) is not None]
    assert measured == ["wer", "cer", "toneless_wer"]
    assert result.raw_wer is result.figures is result.to_dict()["critical"] is None


def test_formatting_is_not_computed_by_default():
    assert evaluate("Chào anh.", "chào anh", "vi").punctuation is None


def test_an_unknown_metric_is_refused():
    with pytest.raises(InputError, match=r"unknown metric 'bleu'; use .*toneless_wer"):
        evaluate("a", "a", "vi", metrics=["bleu"])
