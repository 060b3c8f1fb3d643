import random

import pytest

from normlang.model import Lines, Segment
from normlang.statistics.blocks import derive_blocks


def make_turns(session, turn_count):
    return [Segment("vâng", session=session, start=second) for second in range(turn_count)]


@pytest.mark.parametrize(
    "reference",
    [Lines(["a", "b"]), [Segment("a"), Segment("b")], [Segment("a", id="1", speaker="Lan")]],
)
def test_each_utterance_of_a_list_is_a_block(reference):
    assert derive_blocks(reference) is None


@pytest.mark.parametrize(("turn_count", "expected"), [(3, 3), (20, 6), (35, 8), (400, 20)])
def test_blocks_partition_a_recording_into_consecutive_turns(turn_count, expected):
    blocks = derive_blocks(make_turns("m", turn_count))
    assert len(blocks) == expected
    assert [row for block in blocks for row in block] == list(range(turn_count))


def test_turns_without_a_session_are_one_recording():
    assert len(derive_blocks([Segment("vâng", speaker="Lan")] * 40)) == 8


def test_each_of_many_short_recordings_is_one_block():
    reference = [turn for call in range(50) for turn in make_turns(f"call{call}", 10)]
    sessions = [{reference[row].session for row in block} for block in derive_blocks(reference)]
    assert sessions == [{f"call{call}"} for call in range(50)]


@pytest.mark.parametrize(
    "reference",
    [make_turns("m", 40), [Segment("vâng", id=f"u{index}", session="m") for index in range(40)]],
)
def test_file_order_is_ignored_if_turns_have_times_or_ids(reference):
    shuffled = random.Random(0).sample(reference, len(reference))
    blocks = derive_blocks(shuffled)
    assert [shuffled[row] for block in blocks for row in block] == reference
