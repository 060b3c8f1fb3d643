import logging
import random
import sys

import pytest

from normlang.errors import InputError
from normlang.meetings.meeteval_metrics import compute_meeteval_rates
from normlang.metrics.counts import ErrorCounts
from normlang.model import Segment


@pytest.fixture
def meeteval():
    return pytest.importorskip("meeteval")


def make_turn(speaker, text, start=None):
    return Segment(text, speaker=speaker, start=start, end=None if start is None else start + 4)


def generate_meeting(turns, speakers, timed=True):
    """People speak in rotation. The hypothesis has one word of ten wrong in each turn."""
    rng = random.Random(turns)
    ref, hyp = [], []
    for index in range(turns):
        words = [f"w{rng.randrange(9999)}" for _ in range(10)]
        start = 8 * index if timed else None
        ref.append(make_turn(f"person{index % speakers}", " ".join(words), start))
        hyp.append(make_turn(f"label{index % speakers}", " ".join(["x", *words[1:]]), start))
    return {"m": ref}, {"m": hyp}


def test_a_turn_given_to_the_wrong_speaker_costs_nothing(meeteval):
    ref = [
        make_turn("Lan", "xin chào các bạn", 0),
        make_turn("Minh", "chào chị", 5),
        make_turn("Lan", "bắt đầu", 10),
    ]
    hyp = [
        make_turn("1", "xin chào các bạn", 0),
        make_turn("2", "chào anh", 5),
        make_turn("2", "bắt đầu", 10),
    ]
    assert compute_meeteval_rates({"m": ref}, {"m": hyp}, 5) == dict.fromkeys(
        ["orcwer", "mimower", "greedy_dicpwer"], ErrorCounts(1, 8)
    )


@pytest.mark.parametrize(
    ("turns", "speakers", "timed", "names"),
    [
        (120, 4, True, ["tcorcwer", "tcmimower", "greedy_dicpwer"]),
        (120, 4, False, ["greedy_orcwer", "greedy_dicpwer"]),
        (120, 50, True, []),
    ],
)
def test_a_large_meeting_takes_a_form_that_fits(meeteval, turns, speakers, timed, names):
    rates = compute_meeteval_rates(*generate_meeting(turns, speakers, timed), 2.5)
    assert rates == dict.fromkeys(names, ErrorCounts(turns, 10 * turns))


def test_a_wide_collar_rules_out_the_time_constrained_forms(meeteval):
    assert list(compute_meeteval_rates(*generate_meeting(120, 4), 600)) == [
        "greedy_orcwer",
        "greedy_dicpwer",
    ]


def test_a_speaker_who_leaves_early_rules_out_mimo(meeteval):
    ref, hyp = generate_meeting(120, 4)
    ref["m"][0] = ref["m"][0]._replace(speaker="host")
    assert list(compute_meeteval_rates(ref, hyp, 2.5)) == ["tcorcwer", "greedy_dicpwer"]


def test_missing_sessions_empty_turns_and_unnamed_speakers(meeteval):
    ref = {
        None: [make_turn(None, "a b"), make_turn("A", " ")],
        "lost": [make_turn("A", "c d e")],
        "silent": [],
    }
    hyp = {None: [make_turn(None, "a b", 0)], "silent": [make_turn(None, "f")]}
    assert set(compute_meeteval_rates(ref, hyp, 5).values()) == {ErrorCounts(4, 5)}


def test_logging_is_left_as_it_was(meeteval, capfd, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    assert "tcorcwer" in compute_meeteval_rates(*generate_meeting(120, 4), 0)
    assert capfd.readouterr() == ("", "")
    assert logging.getLogger().handlers == []
    assert logging.getLogger().isEnabledFor(logging.WARNING)


def test_without_meeteval_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "meeteval", None)
    with pytest.raises(InputError, match=r'pip install "\.\[meeteval\]"'):
        compute_meeteval_rates({}, {}, 5)
