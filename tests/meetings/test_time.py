"""Clocks, units of time, ignored regions, and words that move between turns."""

import random

import pytest

from normlang import InputError, Segment, evaluate, read
from normlang.model import Region, Transcript, Word


def make_turn(text, speaker, start, end):
    return Segment(text, None, "m", speaker, start, end)


def read_meeting(root, lang, name="ref.seglst.json"):
    return list(read(root / f"corpora/sample/meeting-{lang}" / name).segments)


def transform_times(turns, function):
    return [t._replace(start=function(t.start), end=function(t.end), words=()) for t in turns]


def get_counts(result):
    return result.wer, result.cer, result.cpwer, result.attribution_gap, result.critical_counts


@pytest.mark.parametrize("lang", ["vi", "th"])
@pytest.mark.parametrize("name", ["vendor-a.seglst.json", "vendor-b.vtt", "vendor-c.seglst.json"])
@pytest.mark.parametrize("delay", [1.5, 10, 3600, -20])
def test_a_clock_offset_changes_no_word_count(root, lang, name, delay):
    ref = transform_times(read_meeting(root, lang), lambda time: time + 30)
    hyp = transform_times(read_meeting(root, lang, name), lambda time: time + 30)
    expected = evaluate(ref, hyp, lang)
    result = evaluate(ref, transform_times(hyp, lambda time: time + delay), lang)
    assert get_counts(result) == get_counts(expected)
    assert result.ratio("attribution") == expected.ratio("attribution")
    assert expected.clock_offsets == {}
    offsets = [pytest.approx(delay, abs=0.5)] if abs(delay) >= 10 else []
    assert list(result.clock_offsets.values()) == offsets


@pytest.mark.parametrize("rate", [0.9, 1.042, 1.1])
def test_a_drifting_clock_moves_no_word(root, rate):
    ref = read_meeting(root, "vi")
    assert evaluate(ref, transform_times(ref, lambda time: time * rate), "vi").wer.errors == 0


@pytest.mark.parametrize(("factor", "unit"), [(1000, "milliseconds"), (100, "centiseconds")])
def test_times_in_a_smaller_unit_are_refused(root, factor, unit):
    seconds = read_meeting(root, "vi")
    scaled = transform_times(seconds, lambda time: time * factor)
    for ref, hyp in ((seconds, scaled), (scaled, seconds)):
        with pytest.raises(InputError, match=f"{unit}; divide them by {factor}"):
            evaluate(ref, hyp, "vi")


def test_milliseconds_on_both_sides_are_refused(root):
    turns = transform_times(read_meeting(root, "vi"), lambda time: time * 1000)
    with pytest.raises(InputError, match="milliseconds"):
        evaluate(turns, turns, "vi")


QUESTIONS = [make_turn("Anh đồng ý chứ", "Lan", 0, 2), make_turn("Vậy còn giá", "Lan", 3, 4)]
ANSWERS = [make_turn("Không", "Minh", 2, 3), make_turn("Được tăng giá", "Minh", 5, 7)]


@pytest.mark.parametrize(
    "answers",
    [
        [make_turn("Không được tăng giá", "Minh", 5, 7)],
        [make_turn("Không", "Minh", 4.6, 5), make_turn("được tăng giá", "Minh", 5, 7)],
    ],
)
def test_a_word_that_moves_past_another_speaker_is_an_error(answers):
    result = evaluate(QUESTIONS + ANSWERS, QUESTIONS + answers, "vi")
    assert (result.wer.errors, result.cpwer.errors, result.attribution_gap.errors) == (2, 0, 0)
    assert [error.change for error in result.critical] == ["dropped", "inserted"]


def test_a_word_that_moves_to_an_earlier_turn_is_an_error():
    hyp = [*QUESTIONS, make_turn("Không được", "Minh", 2, 3), make_turn("tăng giá", "Minh", 5, 7)]
    assert evaluate(QUESTIONS + ANSWERS, hyp, "vi").wer.errors == 2


def test_one_turn_that_spans_an_interjection_is_no_error():
    hyp = [*QUESTIONS, make_turn("Không. Được tăng giá", "Minh", 2, 7)]
    assert evaluate(QUESTIONS + ANSWERS, hyp, "vi").wer.errors == 0


@pytest.mark.parametrize(
    ("ref", "hyp", "expected"),
    [
        ("B:không|A:vậy thì sao|B:được tăng giá", "A:vậy thì sao|B:không được tăng giá", 2),
        ("B:tôi đồng ý|A:có tăng giá chứ|B:không", "B:tôi đồng ý không|A:có tăng giá chứ", 2),
        ("A:tôi nghĩ là|B:vâng|A:nên làm", "A:tôi nghĩ là nên làm|B:vâng", 0),
        ("A:tôi nghĩ là|B:vâng|A:nên làm", "B:vâng|A:tôi nghĩ là nên làm", 0),
        (
            "A:chào anh Nam|B:chào chị Lan nhé|A:khỏe chứ|B:tôi khỏe",
            "A:chào anh Nam khỏe chứ|B:chào chị Lan nhé tôi khỏe",
            0,
        ),
    ],
    ids=["later", "earlier", "late interjection", "early interjection", "one turn per speaker"],
)
def test_without_times_the_order_of_turns_shows_a_moved_word(ref, hyp, expected):
    ref_turns, hyp_turns = (
        [Segment(turn[2:], speaker=turn[0]) for turn in side.split("|")] for side in (ref, hyp)
    )
    assert evaluate(ref_turns, hyp_turns, "vi").wer.errors == expected


def test_tcpwer_uses_the_time_of_each_word():
    ref = [make_turn("một hai", "A", 0, 1), make_turn("ba bốn năm sáu bảy tám", "A", 59, 60)]
    text = "một hai ba bốn năm sáu bảy tám"
    times = [0, 0.5, 59, 59.1, 59.2, 59.3, 59.4, 59.5]
    starts = [text.index(word) for word in text.split()]
    words = tuple(Word(i, i + 2, time, time + 0.1) for i, time in zip(starts, times, strict=True))
    hyp = make_turn(text, "1", 0, 60)
    assert evaluate(ref, [hyp._replace(words=words)], "vi").tcpwer.errors == 0
    assert evaluate(ref, [hyp], "vi").tcpwer.errors > 0


def evaluate_files(tmp_path, ref, hyp_name, hyp):
    (tmp_path / "ref.stm").write_text(ref, "utf-8")
    (tmp_path / hyp_name).write_text(hyp, "utf-8")
    return evaluate(tmp_path / "ref.stm", tmp_path / hyp_name, "vi")


def test_words_in_an_ignored_region_are_not_scored(tmp_path):
    ref = "r 1 A 0 1 một\nr 1 x 1 2 ignore_time_segment_in_scoring\nr 1 A 2 3 tư\n"
    ctm = "r 1 0 1.2 một\nr 1 1.2 0.6 hai\nr 1 1.8 1 tư\n"
    assert evaluate_files(tmp_path, ref, "b.ctm", ctm).wer.errors == 0
    assert evaluate_files(tmp_path, ref, "b.stm", "r 1 A 0 3 một hai { ba / tư }\n").wer.errors == 0
    with pytest.raises(InputError, match="has no start and end times"):
        evaluate_files(tmp_path, ref, "b.txt", "một hai tư")


def test_an_ignored_region_belongs_to_its_channel(tmp_path):
    ref = "r a A 0 2 IGNORE_TIME_SEGMENT_IN_SCORING\nr b B 0 2 hai\n"
    result = evaluate_files(tmp_path, ref, "b.ctm", "r A 0 1 một\nr B 0 1 hai\n")
    assert (result.wer.errors, result.wer.length) == (0, 1)


def test_wer_and_der_ignore_the_same_speech():
    turns = [make_turn("xin chào", "A", 0, 2), make_turn("tạm biệt", "B", 4, 6)]
    result = evaluate(Transcript(turns, ignored=(Region("m", 3, 7),)), turns[:1], "vi")
    assert (result.wer.errors, result.wer.length) == (0, 2)
    assert (result.der.errors, result.der.length) == (0, 2)


def test_an_ignored_region_follows_a_late_clock(root):
    turns = read_meeting(root, "vi")
    ignored = (Region(turns[0].session, turns[5].start, turns[5].end),)
    ref = Transcript(turns[:5] + turns[6:], ignored=ignored)
    assert evaluate(ref, transform_times(turns, lambda time: time + 60), "vi").wer.errors == 0


def test_times_that_are_all_zero_count_as_no_times():
    generator = random.Random(1)
    vocabulary = ["ký", "hợp", "đồng", "giá", "thuê", "kho"]
    ref, hyp = (
        [
            make_turn(" ".join(generator.choices(vocabulary, k=5)), f"s{i % 3}", 0, 0)
            for i in range(40)
        ]
        for _ in range(2)
    )
    result = evaluate(ref, hyp, "vi")
    expected = evaluate(*(transform_times(side, lambda _: None) for side in (ref, hyp)), "vi")
    assert (get_counts(result), result.tcpwer, result.der) == (get_counts(expected), None, None)
