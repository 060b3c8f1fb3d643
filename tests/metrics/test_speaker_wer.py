import random
from decimal import Decimal

import pytest

from normlang.errors import InputError
from normlang.metrics import speaker_wer
from normlang.metrics.speaker_wer import Turn, count_cp_errors, count_tcp_errors
from normlang.model import Segment
from normlang.readers import ReadOptions, read

WORDS = ["à", "có", "một", "chưa", "không", "nghiêng"]


def build_speaker_turns(segments, codes):
    turns = {}
    for segment in sorted(segments, key=lambda segment: segment.start):
        words = segment.text.split()
        text = "".join(codes.setdefault(word, chr(len(codes))) for word in words)
        turn = Turn(text, [len(word) for word in words], segment.start, segment.end)
        turns.setdefault(segment.speaker, []).append(turn)
    return list(turns.values())


def count_errors(ref, hyp, collar):
    """Of cpWER and tcpWER, in one session."""
    codes = {}
    sides = build_speaker_turns(ref, codes), build_speaker_turns(hyp, codes)
    texts = (["".join(turn.codes for turn in turns) for turns in side] for side in sides)
    return count_cp_errors(*texts)[0], count_tcp_errors(*sides, collar)[0]


def count_meeteval_errors(ref, hyp, collar):
    meeteval = pytest.importorskip("meeteval")

    def build_row(segment):
        times = {"start_time": Decimal(str(segment.start)), "end_time": Decimal(str(segment.end))}
        return {"speaker": segment.speaker, "words": segment.text, **times}

    sides = [meeteval.io.SegLST(list(map(build_row, side))) for side in (ref, hyp)]
    wer = meeteval.wer.wer
    timed = wer.time_constrained_minimum_permutation_word_error_rate
    cp = wer.cp_word_error_rate(*sides)
    return cp.errors, timed(*sides, collar=Decimal(str(collar))).errors


def generate_segments(rng, turns, span):
    """Times on a coarse grid, so that words often fall exactly on the edge of a collar."""
    speaker_count, segments = rng.randint(1, 4), []
    for _ in range(rng.randint(1, turns)):
        start, length = rng.randrange(span), rng.choice([0, 1, 2, 3, 6, 12, 30, span])
        text = " ".join(rng.choices(WORDS, k=rng.choice([0, 1, 1, 2, 3, 6, 12])))
        speaker = str(rng.randrange(speaker_count))
        segments.append(Segment(text, speaker=speaker, start=start / 10, end=(start + length) / 10))
    return segments


@pytest.mark.parametrize(("turns", "span", "count"), [(4, 6, 200), (12, 60, 100), (80, 900, 15)])
def test_generated_sessions_equal_meeteval(monkeypatch, turns, span, count):
    # Small enough for short sessions to go through every round of tightening and indexing.
    monkeypatch.setattr(speaker_wer, "FIRST_BAND", 1)
    monkeypatch.setattr(speaker_wer, "LOOKAHEAD", 2)
    rng = random.Random(turns)
    for _ in range(count):
        ref, hyp = generate_segments(rng, turns, span), generate_segments(rng, turns, span)
        collar = rng.choice([0, 0.1, 0.2, 0.3, 1, 5])
        assert count_errors(ref, hyp, collar) == count_meeteval_errors(ref, hyp, collar)


@pytest.mark.parametrize(
    ("directory", "kind", "collar", "expected"),
    [
        ("formats/meeteval", "stm", 5, (25, 25)),
        ("formats/meeteval", "stm", 0, (25, 88)),
        ("formats/meeteval", "seglst.json", 5, (25, 25)),
        ("libricss", "stm", 5, (7746, 7810)),
    ],
)
def test_published_errors(public, directory, kind, collar, expected):
    sessions = {}
    for index, side in enumerate(["ref", "hyp"]):
        for segment in read(public / directory / f"{side}.{kind}", ReadOptions()).segments:
            sessions.setdefault(segment.session, ([], []))[index].append(segment)
    counts = [count_errors(ref, hyp, collar) for ref, hyp in sessions.values()]
    assert tuple(map(sum, zip(*counts, strict=True))) == expected


@pytest.mark.parametrize(("time", "expected"), [(0.29, 0), (0.3, 2)])
def test_a_word_exactly_a_collar_away_is_too_far(time, expected):
    # In binary, 0.3 - 0.2 is less than 0.1.
    ref_turn, hyp_turn = Turn("a", [1], 0, 0.1), Turn("a", [1], time, time)
    assert count_tcp_errors([[ref_turn]], [[hyp_turn]], 0.2)[0] == expected


def test_a_side_without_speakers():
    assert count_cp_errors(["ab", "c"], []) == count_cp_errors([], ["abc"]) == (3, [])
    assert count_cp_errors([], []) == count_tcp_errors([], [], 5) == (0, [])
    assert count_tcp_errors([[Turn("ab", [1, 1], 0, 1)], []], [], 5) == (2, [])


def test_fifty_speakers_and_one_more_in_the_hypothesis():
    rng = random.Random(0)
    ref = [
        [Turn("".join(rng.choices("abcdefgh", k=9)), [2] * 9, t, t + 3) for t in range(n, 900, 50)]
        for n in range(50)
    ]
    hyp = [*reversed(ref), [Turn("xyz", [1] * 3, 0, 1)]]
    texts = (["".join(turn.codes for turn in turns) for turns in side] for side in (ref, hyp))
    expected = 3, [(n, 49 - n) for n in range(50)]
    assert count_cp_errors(*texts) == count_tcp_errors(ref, hyp, 5) == expected


def test_one_turn_of_three_hours():
    text = "".join(chr(0x100 + n % 5000) for n in range(30_000))
    whole = [Turn(text, [4] * len(text), 0, 10_000)]
    cut = [Turn(text[n : n + 29], [4] * 29, n / 3, n / 3 + 10) for n in range(0, len(text), 30)]
    assert (
        count_tcp_errors([whole], [cut], 5)
        == count_tcp_errors([cut], [whole], 5)
        == (1000, [(0, 0)])
    )


def test_a_bad_collar_is_refused():
    with pytest.raises(InputError, match="collar"):
        count_tcp_errors([], [], -1)
