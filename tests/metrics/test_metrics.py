"""Word and character metrics on cases worked by hand."""

import pytest

from normlang import evaluate

REF = "chiều nay anh Hùng gửi báo cáo tuần cho phòng kế toán"
HYP = "chiều nay anh hùng gửi bảo cáo cho phòng kế toán nhé"


def get_operation_counts(wer):
    return wer.substitutions, wer.deletions, wer.insertions


def get_counts(metric):
    return metric.errors, metric.length


def test_a_vietnamese_sentence():
    result = evaluate(REF, HYP, "vi")
    assert get_operation_counts(result.wer) == (1, 1, 1)
    assert get_counts(result.wer) == (3, 12)
    assert get_counts(result.toneless_wer) == (2, 12)
    assert get_counts(result.cer) == (10, 53)
    assert get_counts(result.raw_wer) == get_counts(evaluate(REF, HYP, "vi", "raw").wer) == (4, 12)


def test_match_error_rate_and_word_information():
    wer = evaluate(REF, HYP, "vi").wer
    assert (wer.mer, wer.wip, wer.wil) == pytest.approx((3 / 13, 100 / 144, 44 / 144))


def test_an_english_sentence():
    ref, hyp = "The quick brown fox jumps over the lazy dog", "The kwick brown fox jump over lazy"
    wer = evaluate(ref, hyp, "en").wer
    assert (*get_operation_counts(wer), wer.length) == (2, 2, 0, 9)


def test_counts_are_pooled_before_dividing():
    result = evaluate(["xin chào", "la " * 50], ["xin cháo", "la " * 49 + "lo"], "vi")
    assert result.wer.rate == 2 / 52


def test_a_rate_may_exceed_one():
    assert evaluate("vâng", "tôi đi học", "vi").wer.rate == 3


@pytest.mark.parametrize("ref", ["", " ", "?!", "[noise]"])
@pytest.mark.parametrize(("lang", "hyp"), [("vi", "xin chào"), ("th", "ผมชอบ"), ("en", "hi all")])
def test_an_empty_reference_counts_insertions_and_has_no_rate(lang, ref, hyp):
    result = evaluate(ref, hyp, lang)
    assert get_operation_counts(result.wer) == (0, 0, 2)
    assert result.wer.rate is result.cer.rate is result.wer.mer is result.wer.wil is None


def test_an_empty_hypothesis_is_all_deletions():
    wer = evaluate(REF, "", "vi").wer
    assert (get_operation_counts(wer), wer.rate, wer.wip) == ((0, 12, 0), 1, 0)


@pytest.mark.parametrize(
    ("lang", "ref", "hyp", "errors"),
    [
        ("vi", "má mà mả mã mạ", "ma ma ma ma ma", 0),
        ("vi", "ăn cân bê cô cơ thư đi", "an can be co co thu di", 7),
        ("th", "ข้าว", "ข่าว", 0),
        ("th", "ดี", "ดู", 1),
    ],
)
def test_toneless_wer_forgives_only_tones(lang, ref, hyp, errors):
    assert evaluate(ref, hyp, lang).toneless_wer.errors == errors


def test_spaces_are_characters_except_in_thai():
    assert get_counts(evaluate("tin vui", "tinvui", "vi").cer) == (1, 7)
    assert get_counts(evaluate("ผม ชอบ แมว", "ผมชอบแมว", "th").cer) == (0, 8)


def test_a_lost_space_does_not_take_a_tone_mark_with_it():
    assert get_counts(evaluate("xin chào", "xinchào", "vi").cer) == (1, 8)


def test_thai_leads_with_cer():
    assert [evaluate("a", "a", lang).headline for lang in ("vi", "th")] == ["wer", "cer"]


def test_vietnamese_words_on_request():
    texts = "sinh viên thích bóng đá", "sinh viên thích bóng rổ"
    assert get_counts(evaluate(*texts, "vi").wer) == (1, 5)
    assert get_counts(evaluate(*texts, "vi", unit="word").wer) == (1, 3)


@pytest.mark.parametrize(
    ("lang", "ref", "suffix", "is_flagged"),
    [
        ("vi", "hôm nay trời đẹp", " ờ" * 30, True),
        ("vi", "hôm nay trời đẹp", " Ừm, ờ," * 15, True),
        ("vi", "hôm nay trời đẹp", " ờ" * 4, False),
        ("vi", "hôm nay trời đẹp", " ." * 30, False),
        ("th", "วันนี้อากาศดี", "\N{THAI CHARACTER SARA II}" * 40, True),
        ("th", "วันนี้อากาศดี", " เอ่อ" * 20, True),
    ],
)
def test_a_loop_that_normalization_deletes_is_a_hallucination(lang, ref, suffix, is_flagged):
    result = evaluate(ref, ref + suffix, lang)
    assert (result.wer.errors, bool(result.hallucinations)) == (0, is_flagged)
