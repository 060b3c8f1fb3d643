"""What meeteval's searches would cost, estimated from the size of their tables."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate
from typing import Any, NamedTuple

Rows = list[dict[str, Any]]
"""One side of a session as meeteval's SegLST, in time order and without empty turns."""

MAX_SPEAKERS = 10
"""meeteval refuses more."""
MAX_BYTES = 1e9
MAX_STEPS, MAX_STEPS_PER_WORD = 5e9, 3e5
"""What one metric may take over all sessions. A step is about 2 ns."""


class Cost(NamedTuple):
    steps: float
    memory: float


INFINITE_COST = Cost(math.inf, math.inf)


def is_affordable(costs: Sequence[Cost], words: int) -> bool:
    """Return True if a variant can run on all sessions, whose references have `words` words."""
    is_fast = sum(cost.steps for cost in costs) <= MAX_STEPS + MAX_STEPS_PER_WORD * words
    return is_fast and all(cost.memory <= MAX_BYTES for cost in costs)


def count_words(rows: Rows) -> int:
    return sum(len(row["words"].split()) for row in rows)


def _group_by_speaker(rows: Rows) -> list[Rows]:
    streams: dict[str, Rows] = {}
    for row in rows:
        streams.setdefault(row["speaker"], []).append(row)
    return list(streams.values())


def estimate_exact_cost(ref: Rows, hyp: Rows, mimo: bool) -> Cost:
    """The table has a cell for each combination of positions in all sources and streams."""
    sources, streams = _group_by_speaker(ref) if mimo else [ref], _group_by_speaker(hyp)
    if max(len(sources), len(streams)) > MAX_SPEAKERS:
        return INFINITE_COST
    cells = math.prod(len(turns) + 1 for turns in sources)
    cells *= math.prod(count_words(stream) + 1 for stream in streams)
    return Cost(cells * len(sources) * len(streams) * (count_words(ref) / len(ref) + 5), 32 * cells)


def estimate_constrained_cost(ref: Rows, hyp: Rows, collar: Decimal, mimo: bool) -> Cost:
    """The same cells, but for each turn only over the turns and words that are near it."""
    from meeteval.io import SegLST
    from meeteval.wer.wer.time_constrained import get_pseudo_word_level_timings

    sources, streams = _group_by_speaker(ref) if mimo else [ref], _group_by_speaker(hyp)
    timed = "start_time" in ref[0] and "start_time" in hyp[0]
    if not timed or max(len(sources), len(streams)) > MAX_SPEAKERS:
        return INFINITE_COST
    times = [
        get_pseudo_word_level_timings(SegLST(stream), "character_based_points").T["start_time"]
        for stream in streams
    ]
    # Self-overlap puts words out of time order, and then all the words between them count.
    time_bounds = [([*accumulate(t, max)], [*accumulate(t[::-1], min)][::-1]) for t in times]
    # meeteval 0.4 retains the turns of a speaker who finishes before the median word.
    hyp_times = sorted(time for stream in times for time in stream)
    median_time = hyp_times[len(hyp_times) // 2] - collar
    retained_speakers = {
        s[0]["speaker"] for s in sources if max(turn["end_time"] for turn in s) <= median_time
    }

    steps = max_cells = 0
    nearby: Rows = []
    end = ref[0]["end_time"]
    for turn in ref:
        since = turn["start_time"] - 2 * collar
        active_speakers = set(retained_speakers)
        earlier, nearby = nearby if mimo else [], []
        for other in earlier:
            if other["end_time"] >= since or other["speaker"] in active_speakers:
                active_speakers.add(other["speaker"])
                nearby.append(other)
        nearby.append(turn)
        start, end = nearby[0]["start_time"], max(end, turn["end_time"])
        cells = math.prod(count + 1 for count in Counter(t["speaker"] for t in nearby).values())
        for latest, earliest in time_bounds:
            words = bisect_right(earliest, end + collar) - bisect_left(latest, start - collar)
            cells *= max(words, 0) + 1
        steps += cells * len(sources) * len(streams) * (count_words([turn]) + 25)
        max_cells = max(max_cells, cells)
        if steps > MAX_STEPS * len(hyp_times):
            return INFINITE_COST
    pairs = count_words(ref) * (len(hyp_times) if mimo else max(map(len, times)))
    return Cost(steps + 5 * count_words(ref) * len(hyp_times), 100 * max_cells + 4 * pairs)


def estimate_greedy_cost(turns: Rows, others: Rows) -> Cost:
    """A few passes that try each turn on each stream, and keep one column for each turn."""
    streams = [count_words(stream) for stream in _group_by_speaker(others)]
    if len(streams) > MAX_SPEAKERS:
        return INFINITE_COST
    steps = 6 * (count_words(turns) + 2 * len(turns)) * sum(streams)
    return Cost(steps, 16 * len(turns) * max(streams))
