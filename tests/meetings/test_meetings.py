"""Meetings from end to end: the bundled ones against their TRUTH.md, and any way to cut turns."""

import random
from functools import cache
from itertools import pairwise

import pytest

from normlang import Segment, compare, evaluate, read

each_language = pytest.mark.parametrize("lang", ["vi", "th"])
FILES = {"a": "vendor-a.seglst.json", "b": "vendor-b.vtt", "c": "vendor-c.seglst.json"}


@cache
def score_vendors(root, lang):
    directory = root / f"corpora/sample/meeting-{lang}"
    systems = {name: directory / file for name, file in FILES.items()}
    return compare(directory / "ref.seglst.json", systems, lang, terms=directory / "terms.txt")


def read_turns(root, lang, file="ref.seglst.json"):
    return list(read(root / f"corpora/sample/meeting-{lang}" / file).segments)


def make_turn(text, speaker, start, end=None, session="m"):
    return Segment(text, None, session, speaker, start, start + 2 if end is None else end)


@pytest.mark.parametrize(("lang", "names"), [("vi", 34), ("th", 35)])
def test_vendor_a_differs_only_in_writing(root, lang, names):
    a = score_vendors(root, lang)[0]
    assert [m.errors for m in (a.wer, a.cer, a.cpwer, a.cpcer, a.tcpwer, a.terms)] == [0] * 6
    assert (str(a.figures), str(a.names)) == ("20 of 20", f"{names} of {names}")
    assert a.critical == list(a.attribution.misattributed) == []


@pytest.mark.parametrize(("lang", "last_negation"), [("vi", 23), ("th", 18)])
def test_vendor_b_has_seven_critical_errors(root, lang, last_negation):
    b = score_vendors(root, lang)[1]
    assert [(error.row + 1, error.change, error.kind) for error in b.critical] == [
        (2, "wrong", "figure"),
        (6, "dropped", "negation"),
        (7, "inserted", "negation"),
        (15, "wrong", "figure"),
        (last_negation, "dropped", "negation"),
        (26, "wrong", "name"),
        (27, "wrong", "name"),
    ]
    assert (str(b.figures), b.names.total - b.names.correct) == ("18 of 20", 2)
    assert (b.terms.errors, b.attribution_gap.errors) == (5, 0)
    ref_turns = read_turns(root, lang)[5]
    assert (b.critical[1].speaker, b.critical[1].start) == (ref_turns.speaker, ref_turns.start)


@pytest.mark.parametrize(
    ("lang", "speakers", "seconds"),
    [("vi", "Lan Hoà Thuỷ Minh", 14.05), ("th", "มะลิ สมชาย พลอย วิชัย", 15.76)],
)
def test_vendor_c_gives_five_turns_to_the_wrong_person(root, lang, speakers, seconds):
    c, ref_turns, speakers = score_vendors(root, lang)[2], read_turns(root, lang), speakers.split()
    assert (c.wer.errors, c.terms.errors, c.critical) == (0, 0, [])
    assert c.attribution_gap.errors == c.cpwer.errors > 0
    assert c.attribution.mapping == {f"meeting-{lang}": {f"spk_{n}": speakers[n] for n in range(4)}}
    assert [(t.text, t.said_by, t.given_to) for t in c.attribution.misattributed] == [
        (ref_turns[number - 1].text, ref_turns[number - 1].speaker, speakers[assigned_index])
        for number, assigned_index in {6: 1, 18: 3, 24: 2, 28: 1, 34: 3}.items()
    ]
    assert c.der.confusion == pytest.approx(seconds, abs=0.01)
    assert sum(rates.cpwer.errors for rates in c.by("speaker").values()) == c.cpwer.errors


def resegment(segments, lang, probability, seed):
    """The same speech in shorter turns, under other labels, in order of time."""
    rng, parts = random.Random(seed), []
    for s in segments:
        words = s.text.split()
        if lang == "th":
            from pythainlp import word_tokenize

            words = word_tokenize(s.text)
        boundaries = [
            0,
            *(n for n in range(1, len(words)) if rng.random() < probability),
            len(words),
        ]
        pace = (s.end - s.start) / len(words)
        for first, last in pairwise(boundaries):
            text = ("" if lang == "th" else " ").join(words[first:last])
            times = s.start + first * pace, s.start + last * pace
            parts.append(make_turn(text, f"x{s.speaker}", *times, s.session))
    return sorted(parts, key=lambda s: s.start)


@pytest.mark.parametrize(("probability", "seed"), [(0.1, 1), (0.3, 2), (0.3, 3), (0.6, 4), (1, 5)])
@each_language
def test_cuts_cost_nothing(root, lang, probability, seed):
    whole = read_turns(root, lang)
    resegmented = resegment(whole, lang, probability, seed)
    written = read_turns(root, lang, FILES["a"])
    for ref, hyp in ((whole, resegmented), (resegmented, whole), (written, resegmented)):
        result = evaluate(ref, hyp, lang)
        assert (result.wer.errors, result.cpwer.errors, result.critical) == (0, 0, [])


@pytest.mark.parametrize(
    ("lang", "whole", "first", "second", "interjection"),
    [
        ("vi", "giá là 2.500.000 đồng nhé", "giá là hai triệu", "rưỡi đồng nhé", "vâng"),
        ("vi", "giá là hai triệu rưỡi", "giá là 2,5", "triệu", "vâng"),
        ("vi", "có hai nghìn người", "có hai", "ngàn người", "vâng"),
        ("vi", "tăng hai mươi lăm phần trăm", "tăng 25", "%", "vâng"),
        ("vi", "mai anh đi à", "mai anh đi", "à", "vâng"),
        ("vi", "tôi kiểu như là rất thích", "tôi kiểu như", "là rất thích", "vâng"),
        ("th", "ราคา 1,500 บาทครับ", "ราคาพัน", "ห้าบาทครับ", "ค่ะ"),
        ("th", "ผมไปโรงพยาบาลครับ", "ผมไปโรง", "พยาบาลครับ", "ค่ะ"),
        ("th", "เด็กเด็กชอบมาก", "เด็ก", "ๆ ชอบมาก", "ค่ะ"),
    ],
)
def test_a_cut_around_an_interjection_costs_nothing(lang, whole, first, second, interjection):
    ref = [make_turn(whole, "A", 0, 6), make_turn(interjection, "B", 2, 3)]
    hyp = [
        make_turn(first, "1", 0, 2),
        make_turn(interjection, "2", 2, 3),
        make_turn(second, "1", 3, 6),
    ]
    result = evaluate(ref, hyp, lang)
    assert (result.wer.errors, result.cpwer.errors, result.critical) == (0, 0, [])


@pytest.mark.parametrize(
    ("lang", "negator", "one", "other"),
    [("vi", "không ", "tôi {}ký", "tôi {}đi"), ("th", "ไม่", "ผม{}ซื้อ", "ผม{}ขาย")],
)
@pytest.mark.parametrize("probability", [0, 1])
def test_a_negator_moved_to_a_distant_turn_is_an_error(lang, negator, one, other, probability):
    ref = [make_turn(one.format(negator), "A", 0), make_turn(other.format(""), "B", 60)]
    hyp = [make_turn(one.format(""), "A", 0), make_turn(other.format(negator), "B", 60)]
    result = evaluate(ref, resegment(hyp, lang, probability, 1), lang)
    assert result.wer.errors > 0
    assert [error.change for error in result.critical] == ["dropped", "inserted"]


def test_word_units_do_not_charge_for_where_turns_are_cut(root):
    ref_turns = read_turns(root, "vi")
    for hyp in (
        read_turns(root, "vi", FILES["c"]),
        resegment(ref_turns[:3], "vi", 1, 1) + ref_turns[3:],
    ):
        assert evaluate(ref_turns, hyp, "vi", unit="word").wer.errors == 0


def test_a_negator_alone_in_a_distant_turn_is_an_error():
    ref = [make_turn("không ký hợp đồng này", "A", 0), make_turn("tôi đi đây", "B", 60)]
    hyp = [
        make_turn("ký hợp đồng này", "1", 0),
        make_turn("không", "1", 59),
        make_turn("tôi đi đây", "2", 60),
    ]
    result = evaluate(ref, hyp, "vi")
    assert result.wer.errors == 2
    assert result.critical[0].change == "dropped"


def test_fifty_speakers():
    ref = [make_turn(f"tôi là {chr(97 + n % 26) * (n + 3)}", f"P{n}", 3 * n) for n in range(50)]
    hyp = [s._replace(speaker=f"L{n * 7 % 50}") for n, s in enumerate(ref)]
    result = evaluate(ref, hyp, "vi")
    assert (result.cpwer.errors, result.tcpwer.errors, result.der.errors) == (0, 0, 0)
    assert result.attribution.mapping["m"] == {f"L{n * 7 % 50}": f"P{n}" for n in range(50)}


def test_unequal_speaker_counts():
    two = [make_turn("xin chào các bạn", "A", 0), make_turn("vâng ạ", "B", 3)]
    one = [s._replace(speaker="1") for s in two]
    for result in (evaluate(two, one, "vi"), evaluate(one, two, "vi")):
        assert (result.wer.errors, result.cpwer.errors, result.der.confusion) == (0, 4, 2)


def test_a_missing_session_counts_as_missed():
    ref = [make_turn("xin chào", "A", 0), make_turn("hẹn gặp lại", "A", 0, 6, "other")]
    result = evaluate(ref, ref[:1], "vi")
    assert (result.wer.deletions, result.cpwer.errors, result.tcpwer.errors) == (3, 3, 3)
    assert (result.missing, result.der.miss, result.der.rate) == (("other",), 6, 0.75)


@each_language
def test_a_system_without_speakers_gets_every_other_metric(root, lang):
    hyp = [s._replace(speaker=None) for s in read_turns(root, lang, FILES["a"])]
    result = evaluate(read_turns(root, lang), hyp, lang)
    assert (result.wer.errors, str(result.figures)) == (0, "20 of 20")
    assert result.cpwer is result.attribution_gap is result.tcpwer is result.der is None


@each_language
def test_plain_text_against_a_meeting(root, lang):
    ref_turns = read_turns(root, lang)
    result = evaluate(ref_turns, " ".join(s.text for s in ref_turns), lang)
    assert (result.wer.errors, result.cpwer) == (0, None)


def test_speakers_without_times_give_cpwer_alone():
    ref = [Segment("xin chào", speaker="A"), Segment("vâng ạ", speaker="B")]
    result = evaluate(ref, ref, "vi")
    assert (result.cpwer.errors, result.tcpwer, result.der) == (0, None, None)


def test_the_collar_decides_whether_late_words_count():
    ref, hyp = [make_turn("xin chào", "A", 0)], [make_turn("xin chào", "1", 10)]
    assert [evaluate(ref, hyp, "vi", collar=c).tcpwer.errors for c in (5, 15)] == [4, 0]


@each_language
def test_the_order_of_segments_changes_no_score(root, lang):
    ref, hyp = read_turns(root, lang), read_turns(root, lang, FILES["b"])
    shuffled_ref, shuffled_hyp = (random.Random(1).sample(side, len(side)) for side in (ref, hyp))
    expected, result = evaluate(ref, hyp, lang), evaluate(shuffled_ref, shuffled_hyp, lang)
    assert (result.sums, result.intervals) == (expected.sums, expected.intervals)
    assert sorted((e.start, e.ref) for e in result.critical) == sorted(
        (e.start, e.ref) for e in expected.critical
    )


@each_language
def test_a_rival_changes_no_score(root, lang):
    directory = root / f"corpora/sample/meeting-{lang}"
    alone = evaluate(
        directory / "ref.seglst.json", directory / FILES["b"], lang, terms=directory / "terms.txt"
    )
    assert alone.row_statistics == score_vendors(root, lang)[1].row_statistics
