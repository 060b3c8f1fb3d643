"""A total belongs to one system: it depends on neither its rivals nor the form of its file."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normlang
from normlang.study.scorecard import score_results

SAMPLE_DIRECTORY = Path(str(files("normlang.sample") / "meeting-vi"))
REFERENCE = list(normlang.read(SAMPLE_DIRECTORY / "ref.seglst.json").segments)
TURN_FAULTS = {
    "none": lambda turn: turn,
    "dropped": lambda turn: turn._replace(text=""),
    "wrong_speaker": lambda turn: turn._replace(speaker="Lan"),
    "truncated": lambda turn: turn._replace(text=turn.text.partition(" ")[2]),
    "invented_figure": lambda turn: turn._replace(text=f"{turn.text} 73 triệu"),
}
fault_lists = st.lists(
    st.sampled_from(["none"] * 8 + list(TURN_FAULTS)),
    min_size=len(REFERENCE),
    max_size=len(REFERENCE),
).map(tuple)


def apply_faults(faults):
    turns = [TURN_FAULTS[fault](turn) for fault, turn in zip(faults, REFERENCE, strict=True)]
    return [turn for turn in turns if turn.text]


def score_hypotheses(*hypotheses, reference=REFERENCE):
    systems = {f"s{index}": hypothesis for index, hypothesis in enumerate(hypotheses)}
    terms = SAMPLE_DIRECTORY / "terms.txt"
    return score_results(normlang.compare(reference, systems, "vi", terms=terms, jobs=1))


@cache
def compute_total(faults):
    return score_hypotheses(apply_faults(faults)).systems[0].total


@settings(max_examples=10)
@given(fault_lists, fault_lists, st.sampled_from(["empty", "unlabelled", "perfect"]))
def test_a_rival_changes_no_total_and_no_margin(first_faults, second_faults, rival_kind):
    rival = {
        "empty": [],
        "unlabelled": [turn._replace(speaker=None) for turn in REFERENCE],
        "perfect": REFERENCE,
    }[rival_kind]
    hypotheses = apply_faults(first_faults), apply_faults(second_faults)
    card = score_hypotheses(*hypotheses, rival)
    totals = {system.name: system.total for system in card.systems}
    assert [totals["s0"], totals["s1"]] == [
        compute_total(first_faults),
        compute_total(second_faults),
    ]
    for lead in card.verdict.leads:
        assert lead.margin.value == pytest.approx(card.verdict.score - totals[lead.rival.name])
    if rival_kind == "empty":
        assert card.verdict.leads[0] == score_hypotheses(*hypotheses).verdict.leads[0]


@settings(max_examples=10)
@given(fault_lists, st.sampled_from([10, 3600]))
def test_a_clock_offset_changes_no_total(faults, offset):
    turns = [t._replace(start=t.start + offset, end=t.end + offset) for t in apply_faults(faults)]
    assert score_hypotheses(turns).systems[0].total == compute_total(faults)


@settings(max_examples=10)
@given(fault_lists, st.randoms())
def test_row_order_and_speaker_labels_change_no_total(faults, generator):
    turns = [turn._replace(speaker=turn.speaker[::-1]) for turn in apply_faults(faults)]
    reference = generator.sample(REFERENCE, len(REFERENCE))
    card = score_hypotheses(generator.sample(turns, len(turns)), reference=reference)
    assert card.systems[0].total == compute_total(faults)


def test_digits_and_other_turn_boundaries_change_no_total():
    card = score_hypotheses(REFERENCE, SAMPLE_DIRECTORY / "vendor-a.seglst.json")
    assert [system.total for system in card.systems] == [100, 100]
    assert card.verdict.leads[0].reason == "equal"
