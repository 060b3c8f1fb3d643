"""Alignments, confusions, hallucinations, breakdowns and rankings."""

import pytest

from normlang import InputError, Segment, compare, evaluate, ranking


def test_alignment_keeps_the_original_spelling():
    ref, hyp = "Năm 2024, anh Hùng gửi báo cáo.", "năm hai không hai tư hùng gửi bảo cáo nhé"
    columns = evaluate(ref, hyp, "vi").alignment(0)
    assert "".join(column.ref for column in columns) == ref
    assert "".join(column.hyp for column in columns) == hyp
    assert [
        (column.op, column.ref.strip(), column.hyp.strip())
        for column in columns
        if column.op != "hit"
    ] == [
        ("accepted", "2024,", "hai không hai tư"),
        ("deletion", "anh", ""),
        ("substitution", "báo", "bảo"),
        ("insertion", "", "nhé"),
    ]


def test_confusions_are_counted():
    refs, hyps = ["báo cáo", "Báo mới", "đi học", "vâng"], ["bảo cáo", "bảo mới", "đi", "vâng ạ"]
    expected = {("báo", "bảo"): 2, ("học", ""): 1, ("", "ạ"): 1}
    assert evaluate(refs, hyps, "vi").confusions == expected


@pytest.mark.parametrize(
    ("lang", "ref", "hyp", "kind"),
    [
        ("vi", "báo", "bảo", "tone"),
        ("vi", "tin", "tên", "vowel"),
        ("vi", "làm", "nàm", "initial"),
        ("vi", "trâu", "châu", "initial"),
        ("vi", "sinh", "xinh", "initial"),
        ("vi", "da", "gia", "initial"),
        ("vi", "gì", "dì", "initial"),
        ("vi", "bàn", "bàng", "final"),
        ("vi", "bàn", "ghế", "other"),
        ("th", "ข้าว", "ข่าว", "tone"),
        ("th", "ดี", "ดู", "vowel"),
        ("th", "รัก", "ลัก", "consonant"),
    ],
)
def test_substitution_is_classified(lang, ref, hyp, kind):
    [substitution] = evaluate(ref, hyp, lang).slips
    assert substitution.kind.split()[0] == kind


def test_tone_substitution_names_both_tones():
    assert evaluate("báo", "bảo", "vi").slips == {("tone", "sắc", "hỏi"): 1}


def test_likely_hallucinations_have_distinct_reasons():
    sentence = "hôm nay chúng ta họp về kế hoạch ra mắt sản phẩm mới cảm ơn"
    pairs = [
        ("", "hãy đăng ký kênh"),
        (sentence, sentence + " cảm ơn" * 5),
        ("chào bạn", "hãy đăng ký kênh để xem thêm video"),
        (sentence, sentence.replace("họp", "học")),
        ("la " * 12, "la " * 12),
        ("", "[âm nhạc]"),
    ]
    reasons = dict(evaluate(*zip(*pairs, strict=True), "vi").hallucinations)
    assert [*reasons] == [0, 1, 2]
    assert len(set(reasons.values())) == 3


def test_breakdown_by_a_field():
    rows = [("xin chào", "bắc"), ("tôi không đi", "nam"), ("cảm ơn", "bắc")]
    ref = [Segment(text, str(n), fields={"accent": a}) for n, (text, a) in enumerate(rows)]
    result = evaluate(ref, {0: "xin chào", 1: "tôi đi", 2: "cảm on"}, "vi")
    counts = {
        k: (r.wer.errors, r.wer.length, r.terms.errors) for k, r in result.by("accent").items()
    }
    assert counts == {"bắc": (1, 4, 0), "nam": (1, 3, 1)}
    with pytest.raises(InputError, match="accent"):
        result.by("age")


def test_ranking_separates_only_real_differences():
    correct, wrong = ["xin chào"], ["xin cháo"]
    systems = {
        "bad": wrong * 60,
        "one": wrong * 3 + correct * 57,
        "other": correct * 56 + wrong * 4,
    }
    results = compare(correct * 60, systems, "vi")
    assert ranking(results).ranks == (3, 1, 1)
    low, high = results[1].interval("wer")
    assert 0 <= low < 3 / 120 < high


def test_small_corpus_has_no_ranking_or_interval():
    results = compare(["xin chào"] * 3, {"a": ["xin chào"] * 3, "b": [""] * 3}, "vi")
    assert ranking(results).too_few
    assert results[0].interval("wer") is None
