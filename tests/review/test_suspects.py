"""Passages on which most systems agree against the reference."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from normlang import compare
from normlang.review import suspects
from normlang.review.suspects import summarize_suspects

SENTENCE = "chiều nay anh gửi báo cáo tuần cho phòng kế toán"
THAI_SENTENCE = "บ่ายนี้คุณสมศรีจะส่งรายงานให้ฝ่ายบัญชี"


def score_hypotheses(ref, hyps, lang="vi", **options):
    return compare(ref, {f"s{index}": hyp for index, hyp in enumerate(hyps)}, lang, **options)


def list_suspects(ref, hyps, lang="vi", **options):
    summary = summarize_suspects(score_hypotheses(ref, hyps, lang, **options))
    return [(s.wording.ref, s.wording.text, len(s.votes.voters)) for s in summary.suspects]


@pytest.mark.parametrize(
    ("lang", "ref", "hyp", "expected"),
    [
        ("vi", "Họp vào thứ Sáu nhé.", "họp vào thứ Bảy nhé", ("Sáu", "Bảy")),
        ("vi", "Tăng 25% rồi.", "tăng 26% rồi", ("25%", "26%")),
        ("vi", "tôi đi rồi tôi về", "tôi đi rồi em về", ("rồi tôi", "rồi em")),
        ("vi", "tôi đồng ý", "tôi không đồng ý", ("tôi", "tôi không")),
        ("vi", "đồng ý", "tôi đồng ý", ("đồng", "tôi đồng")),
        ("vi", "tôi không đồng ý", "tôi đồng ý", ("không", "")),
        ("vi", "", "xin chào", ("", "xin chào")),
        ("th", "พับปีกไปข้างหลังได้", "พับปีกไปด้านหลังได้", ("ข้างหลัง", "ด้านหลัง")),
        ("th", "เราควรโอนเงิน", "เราไม่ควรโอนเงิน", ("เรา", "เราไม่")),
        ("th", "บุคคลหนึ่ง ๆ โกหก", "บุคคลหนึ่งโกหก", ("หนึ่ง ๆ", "หนึ่ง")),
    ],
)
def test_a_suspect_is_a_correction_that_removes_the_shared_errors(lang, ref, hyp, expected):
    assert list_suspects(ref, [hyp, ref, hyp], lang) == [(*expected, 2)]
    for action in ("replace", "accept"):
        correction = {"id": 1, "action": action, "ref": expected[0], "text": expected[1]}
        assert score_hypotheses(ref, [hyp], lang, corrections=[correction])[0].cer.errors == 0


@pytest.mark.parametrize(
    "hyps",
    [
        ["thứ bảy", "thứ bảy"],
        ["thứ bảy", "thứ năm", "thứ tư"],
        ["thứ bảy", "thứ bảy", "thứ sáu", "thứ sáu"],
        ["thứ bảy", "thứ bảy", "thứ bảy", "thứ sáu", "thứ tư"],
        ["thứ 6", "thứ 6", "Thứ Sáu."],
    ],
)
def test_there_is_no_suspect_without_a_clear_majority_for_other_words(hyps):
    assert list_suspects("thứ sáu", hyps) == []


def test_a_system_votes_despite_an_adjacent_error():
    hyps = ["họp thứ bảy nhé", "họp thứ bảy nha", "họp từ bảy nhé"]
    assert list_suspects("họp thứ sáu nhé", hyps) == [("sáu", "bảy", 3)]


def test_a_system_that_lacks_a_row_does_not_vote():
    refs = {"a": "một", "b": "hai"}
    assert list_suspects(refs, [{"a": "một"}, {"a": "một"}, refs]) == []


WORDS = st.lists(st.sampled_from(["anh", "em", "đi", "về", "nhà", "chợ"]), max_size=12)


@given(WORDS, WORDS)
def test_replacing_all_suspects_of_unanimous_systems_leaves_no_error(ref_words, hyp_words):
    ref, hyp = " ".join(ref_words), " ".join(hyp_words)
    corrections = [
        {"id": 1, "action": "replace", "ref": old_words, "text": new_words}
        for old_words, new_words, _ in list_suspects(ref, [hyp] * 3, policy="raw")
    ]
    assert score_hypotheses(ref, [hyp], policy="raw", corrections=corrections)[0].wer.errors == 0


@pytest.mark.parametrize(("lang", "ref"), [("vi", SENTENCE), ("th", THAI_SENTENCE)])
def test_a_repetition_that_most_systems_have_is_no_hallucination(lang, ref):
    repeated = f"{ref} {ref} {ref}"
    variant = f"{ref} {ref[:-4]} {ref}"
    results = score_hypotheses(ref, [repeated, variant, repeated, ref], lang)
    [suspect] = summarize_suspects(results).suspects
    assert suspect.votes.voters == [0, 1, 2]
    assert not any(r.hallucinations or r.critical_counts["hallucination"] for r in results)
    alone, *_ = score_hypotheses(ref, [repeated, ref, ref], lang)
    assert alone.hallucinations
    assert (alone.wer, alone.critical_count) == (results[0].wer, results[0].critical_count)


def test_the_context_of_a_suspect_is_bounded_in_a_repetitive_recording():
    half = f"{SENTENCE} " * 100
    hyp = half + half.replace("nay", "mai", 1)
    assert list_suspects(half * 2, [hyp] * 3) == [("nay", "mai", 3)]


def test_a_large_run_examines_the_rows_with_the_most_shared_errors(monkeypatch):
    monkeypatch.setattr(suspects, "_MIN_EXAMINED_ROWS", 1)
    results = score_hypotheses(["anh đi", "em về nhà"], [["anh ở", "em ra chợ"]] * 3)
    summary = summarize_suspects(results)
    assert ([s.row for s in summary.suspects], summary.unexamined_row_count) == ([1], 1)
    assert len(summarize_suspects(results, is_exhaustive=True).suspects) == 2


@pytest.fixture(params=["jsonl", "json"])
def suffix(request, write_list, write_meeting):
    """Write a list or a meeting in which only `a` follows a wrong reference."""
    write = write_list if request.param == "jsonl" else write_meeting
    write("ref", [SENTENCE, "mai họp nhé", "cảm ơn anh"])
    write("a", [SENTENCE, "mai họp nhé", "cảm ơn em"])
    write("b", [SENTENCE, "mai họp ở phòng lớn nhé", "cảm ơn anh"])
    write("c", [SENTENCE.replace("nay", "mai"), "mai họp ở phòng lớn nhé", "cảm ơn anh"])
    return request.param


def test_eval_lists_suspects_and_warns_that_the_order_depends_on_them(run_cli, suffix):
    command = f"eval --lang vi ref.{suffix} a.{suffix} b.{suffix} c.{suffix}"
    data = run_cli(f"{command} --json")
    [suspect] = data["suspect_references"]
    assert (suspect["ref"], suspect["text"], suspect["votes"]) == ("họp", "họp ở phòng lớn", 2)
    assert (suspect["id"], suspect["systems"]) == (
        "u2" if suffix == "jsonl" else "call",
        ["b", "c"],
    )
    assert data["ranking"]["order"][0] == data["ranking"]["order_change"]["old_name"] == "a"
    output = " ".join(run_cli(f"{command} --detail --html page.html").split())
    for report in (output, Path("page.html").read_text("utf-8")):
        assert "b would have the best score, and a would be number 2" in report
        assert "2 of 3 systems" in report
    assert (
        run_cli(f"eval --lang vi ref.{suffix} b.{suffix} c.{suffix} --json")["suspect_references"]
        == []
    )


@pytest.mark.parametrize("language", ["en", "vi", "th"])
def test_scorecard_lists_suspects_and_their_effect_on_the_totals(run_cli, suffix, language):
    run_cli(f"study --lang vi ref.{suffix} a.{suffix} b.{suffix} c.{suffix}")
    data = run_cli("scorecard --json")
    assert [suspect["text"] for suspect in data["suspect_references"]] == ["họp ở phòng lớn"]
    assert (data["verdict"]["highest"], data["verdict"]["order_change"]["new_name"]) == ("a", "b")
    assert "phòng lớn" in run_cli(f"scorecard --html page.html --report-lang {language}")
    assert "phòng lớn" in Path("page.html").read_text("utf-8").partition('id="reference"')[2]
