import math
import re
from dataclasses import astuple

import pytest

from normlang import evaluate
from normlang.errors import InputError
from normlang.meetings.diarization import score_diarization
from normlang.metrics.der import Diarization, der
from normlang.model import Region, Segment, Transcript, group_by_session
from normlang.readers import read, read_uem


def make_turns(*turns):
    return [Segment("", speaker=speaker, start=start, end=end) for speaker, start, end in turns]


def read_sessions(path):
    return group_by_session(read(path).segments)


def test_miss_false_alarm_and_confusion():
    ref = make_turns(("Lan", 0, 10), ("Minh", 8, 14), ("Hoa", 20, 21))
    hyp = make_turns(("1", 0, 11), ("2", 11, 17))
    score = der({"m": ref}, {"m": hyp}).sessions["m"]
    assert score.counts == Diarization(miss=3, false_alarm=3, confusion=1, length=17)
    assert score.counts.rate == 7 / 17
    assert score.mapping == {"Lan": "1", "Minh": "2"}


@pytest.mark.parametrize("skip_overlap", [False, True])
def test_self_overlap_is_merged_and_no_name_is_one_speaker(skip_overlap):
    ref, hyp = make_turns(("A", 0, 6), ("A", 4, 10)), make_turns((None, 0, 10), (None, 2, 3))
    result = der({"m": ref}, {"m": hyp}, skip_overlap=skip_overlap)
    assert result.total == Diarization(length=10)
    assert result.sessions["m"].mapping == {"A": None}


def test_overlaps_that_touch_are_both_skipped():
    ref = {"m": make_turns(("A", 0, 10), ("B", 2, 4), ("B", 4, 6))}
    assert der(ref, ref, uem=[Region("m", 0, 5)], skip_overlap=True).total == Diarization(length=2)


def test_sessions_that_one_side_lacks():
    result = der({"a": make_turns(("A", 0, 5)), "silent": []}, {"b": make_turns(("1", 0, 5))})
    assert result.total == Diarization(miss=5, length=5)
    assert result.missing == ("a", "silent")
    assert result.sessions["silent"].counts.rate is None


def test_a_session_without_a_uem_is_named_and_scored_over_its_reference():
    ref, hyp = make_turns(("A", 2, 4), ("A", 5, 6)), make_turns(("1", 0, 9))
    result = der({"a": ref, "b": ref}, {"a": hyp, "b": hyp}, uem=[Region("a", 0, 9)])
    assert [score.counts.false_alarm for score in result.sessions.values()] == [6, 1]
    assert result.without_uem == ("b",)


@pytest.mark.parametrize("session", ["m", None])
def test_ignored_regions_count_for_neither_errors_nor_mapping(session):
    ref, hyp = make_turns(("A", 0, 10)), make_turns(("1", 0, 7), ("2", 7, 10))
    result = der({session: ref}, {session: hyp}, ignored=[Region("m", 0, 4), Region("m", 3, 6)])
    assert result.total == Diarization(confusion=1, length=4)


@pytest.mark.parametrize("words", ["", "vâng", "vâng em hiểu rồi"])
def test_words_do_not_decide_what_an_ignored_region_takes_out(words):
    turns = [turn._replace(session="m") for turn in make_turns(("A", 0, 4), ("A", 6, 10))]
    ref = Transcript(turns, ignored=(Region("m", 4, 6),))
    hyp = [Segment(words, speaker="1", start=0, end=10)]
    assert score_diarization(ref, hyp).total == Diarization(length=8)
    assert evaluate(ref, hyp, "vi").der == Diarization(length=8)


def test_fifty_speakers():
    ref = make_turns(*((f"p{n % 50}", n, n + 1) for n in range(500)))
    hyp = make_turns(
        *((f"s{n % 50 // 2}" if n % 50 < 4 else f"t{n % 50}", n, n + 1) for n in range(500))
    )
    assert der({"m": ref}, {"m": hyp}).total == Diarization(confusion=20, length=500)


@pytest.mark.parametrize("collar", [-0.1, math.inf, math.nan])
def test_a_bad_collar_is_refused(collar):
    with pytest.raises(InputError, match="collar"):
        der({}, {}, collar=collar)


@pytest.mark.parametrize("times", [(None, None), (1, None), (2, 1), (0, math.inf), (math.nan, 1)])
def test_bad_times_are_refused(times):
    with pytest.raises(InputError, match="DER needs"):
        der({"m": make_turns(("A", *times))}, {})


def test_the_recorded_results_of_md_eval(root):
    directory = root / "corpora" / "der"
    ref, hyp = read_sessions(directory / "ref.rttm"), read_sessions(directory / "hyp.rttm")
    rows = re.findall(
        r"uem=(\w+\.uem) collar=(\S+) skip_overlap=(\d).*?\[(.*?)\]",
        (directory / "results.txt").read_text(),
    )
    assert len(rows) == 5
    for uem, collar, skip, seconds in rows:
        length, *errors = map(float, re.findall(r"[\d.]+", seconds))
        regions = read_uem(directory / uem)
        total = der(ref, hyp, collar=float(collar), uem=regions, skip_overlap=skip == "1").total
        assert astuple(total) == pytest.approx((*errors, length))
    assert der(ref, hyp).total.rate == pytest.approx(0.5739, abs=5e-5)


@pytest.mark.parametrize(
    ("ref", "hyp", "uem", "collar", "percent"),
    [
        ("ami/ref", "ami/vb", None, 0, 21.50),
        ("ami/ref", "ami/rpn", None, 0, 25.43),
        ("formats/meeteval/ref", "formats/meeteval/hyp", None, 0, 54.00),
        ("formats/meeteval/ref", "formats/meeteval/hyp", None, 0.25, 50.00),
        ("formats/dscore/ref", "formats/dscore/sys", None, 0, 26.39),
        ("formats/dscore/ref", "formats/dscore/sys", None, 0.25, 24.01),
        ("formats/sctk/sd_test1.ref", "formats/sctk/sd_test1.sys", "formats/sctk/sd_test1", 0, 0),
        (
            "formats/sctk/sd_test1.ref",
            "formats/sctk/sd_test1.sys",
            "formats/sctk/sd_test1",
            0.25,
            0,
        ),
    ],
)
def test_published_rates(public, ref, hyp, uem, collar, percent):
    sides = [read_sessions(public / f"{side}.rttm") for side in (ref, hyp)]
    result = der(*sides, collar=collar, uem=uem and read_uem(public / f"{uem}.uem"))
    assert round(100 * result.total.rate, 2) == percent


def test_a_silence_tag_is_not_a_false_alarm():
    hyp = [*make_turns(("1", 0, 5)), Segment("[Silence]", start=5, end=9)]
    assert der({"m": make_turns(("A", 0, 5))}, {"m": hyp}).total == Diarization(length=5)


def on_channel(channel, *turns):
    return [turn._replace(fields={"channel": channel}) for turn in make_turns(*turns)]


def test_channels_are_scored_separately_if_both_sides_have_several():
    ref = on_channel("A", ("x", 0, 10)) + on_channel("B", ("x", 0, 10))
    hyp = on_channel("1", ("p", 0, 10)) + on_channel("2", ("q", 0, 4))
    score = der({"m": ref}, {"m": hyp}, ignored=[Region("m", 4, 10, "B")]).sessions["m"]
    assert score == (Diarization(length=14), {"1-x": "p", "2-x": "q"})


@pytest.mark.parametrize("hyp_channel", [None, "0", "1"])
def test_a_mixdown_is_scored_against_all_channels(hyp_channel):
    ref = on_channel("1", ("A", 0, 10)) + on_channel("2", ("B", 10, 20))
    hyp = on_channel(hyp_channel, ("p", 0, 10), ("q", 10, 20))
    assert der({"m": ref}, {"m": hyp}).total == Diarization(length=20)


def test_single_channels_pair_whatever_their_numbers():
    ref, hyp = on_channel("1", ("A", 0, 10)), on_channel("0", ("p", 0, 5))
    result = der({"m": ref}, {"m": hyp}, uem=[Region("m", 0, 5, "0")], strict_channels=True)
    assert (result.total, result.without_uem) == (Diarization(length=5), ())


def test_a_channel_that_the_reference_lacks_is_reported():
    ref = on_channel("1", ("A", 0, 10))
    hyp = on_channel("1", ("p", 0, 10)) + on_channel("2", ("q", 0, 10))
    result = der({"m": ref}, {"m": hyp}, strict_channels=True)
    assert (result.total, result.with_unscored_channels) == (Diarization(length=10), ("m",))


def test_a_uem_keeps_a_recording_id_that_has_dots():
    ref, hyp = {"a.v2": make_turns(("A", 0, 10))}, {"a.v2": make_turns(("p", 0, 5))}
    for name in ("a.v2", "audio/a.v2.wav"):
        assert der(ref, hyp, uem=[Region(name, 0, 5)]).total == Diarization(length=5)
