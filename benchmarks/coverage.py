"""Measure the intervals and the verdict by simulation.

    python benchmarks/coverage.py coverage|leaders|bursts|power [TRIALS]

Each simulation prints a Markdown table, which is the same on every run.
"""

import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from normlang.model import Segment
from normlang.statistics.blocks import Blocks, derive_blocks
from normlang.statistics.intervals import (
    BlockScore,
    Ratio,
    compare_scores,
    estimate_rate_interval,
    split_rate,
)
from normlang.statistics.ranking import rank_scores
from normlang.statistics.verdict import Contestant

ROW_COUNTS = (20, 35, 200, 1000)
DEFAULT_TRIAL_COUNT = 1000
BASE_RATE = 0.1
BURST_LENGTH = 8

type Generator = np.random.Generator
type Model = Callable[[Generator, int, Sequence[float]], Corpus]
"""Generates a corpus from a row count and the true error rate of each system."""
type Trial = Callable[[Generator, int], bool]


class Corpus(NamedTuple):
    ratios: list[Ratio]
    """One for each system."""
    blocks: Blocks = None


def generate_lengths(generator: Generator, row_count: int) -> np.ndarray:
    """Return right-skewed utterance lengths, with a mean of about 14 words."""
    return np.ceil(generator.lognormal(2.4, 0.6, row_count)).astype(int)


def generate_words(generator: Generator, row_count: int, rates: Sequence[float]) -> Corpus:
    """A list. Each row has a difficulty that all systems share, and one for each system."""
    lengths = generate_lengths(generator, row_count)
    expected_errors = generator.gamma(1, 1, row_count) * lengths
    ratios: list[Ratio] = []
    for rate in rates:
        errors = generator.poisson(rate * expected_errors * generator.gamma(2, 1 / 2, row_count))
        ratios.append((errors.tolist(), lengths.tolist()))
    return Corpus(ratios)


def generate_figures(generator: Generator, row_count: int, rates: Sequence[float]) -> Corpus:
    """A list with one or two figures in each row, which fail independently."""
    lengths = generator.integers(1, 3, row_count)
    return Corpus([(generator.binomial(lengths, r).tolist(), lengths.tolist()) for r in rates])


def generate_meeting(generator: Generator, row_count: int, rates: Sequence[float]) -> Corpus:
    """The errors of `generate_words`, in the turns of one recording."""
    return Corpus(generate_words(generator, row_count, rates).ratios, make_blocks(row_count))


def generate_bursts(generator: Generator, row_count: int, rates: Sequence[float]) -> Corpus:
    """One recording, whose only errors are dropouts of `BURST_LENGTH` consecutive turns."""
    lengths = generate_lengths(generator, row_count)
    ratios: list[Ratio] = []
    for rate in rates:
        start_probability = 1 - (1 - rate) ** (1 / BURST_LENGTH)
        starts = generator.random(row_count + BURST_LENGTH - 1) < start_probability
        is_lost = np.convolve(starts, np.ones(BURST_LENGTH), "valid") > 0
        ratios.append(((is_lost * lengths).tolist(), lengths.tolist()))
    return Corpus(ratios, make_blocks(row_count))


@cache
def make_blocks(turn_count: int) -> Blocks:
    return derive_blocks([Segment("", session="m", start=index) for index in range(turn_count)])


def is_covered(model: Model, generator: Generator, row_count: int) -> bool:
    [ratio], blocks = model(generator, row_count, [BASE_RATE])
    interval = estimate_rate_interval(ratio, blocks)
    return interval is not None and interval[0] <= BASE_RATE <= interval[1]


def find_leader(scores: Sequence[BlockScore]) -> str | None:
    """Return the leader's index as a string. A tie of the best two skips the other pairs."""
    best, second = sorted(scores, key=lambda score: score.value)[:2]
    if not compare_scores(best, second).is_significant:
        return None
    contestants = [Contestant(str(index), 0) for index in range(len(scores))]
    return rank_scores("wer", contestants, scores).verdict.leader


def has_leader(model: Model, rates: Sequence[float], generator: Generator, row_count: int) -> bool:
    """Return True if a leader is named, and no system has a lower true rate."""
    ratios, blocks = model(generator, row_count, rates)
    leader = find_leader([split_rate(ratio, blocks) for ratio in ratios])
    return leader is not None and rates[int(leader)] == min(rates)


def has_leader_on_total(generator: Generator, row_count: int) -> bool:
    """Two equal totals, of words with weight 1 and of sparse figures with weight 2."""
    word_ratios, blocks = generate_meeting(generator, row_count, [BASE_RATE] * 2)
    figure_counts = generator.poisson(0.5, row_count)
    totals = []
    for word_ratio in word_ratios:
        figure_ratio = generator.binomial(figure_counts, BASE_RATE).tolist(), figure_counts.tolist()
        parts = split_rate(word_ratio, blocks), split_rate(figure_ratio, blocks)
        values = zip(
            *((part.value, part.contributions, part.shares) for part in parts), strict=True
        )
        totals.append(BlockScore(*(np.average(v, 0, [1, 2]).tolist() for v in values), True))
    return find_leader(totals) is not None


SIMULATIONS: dict[str, dict[str, Trial]] = {
    "coverage": {
        "Words in a list": partial(is_covered, generate_words),
        "Figures in a list": partial(is_covered, generate_figures),
        "Words in a meeting": partial(is_covered, generate_meeting),
        "Dropouts in a meeting": partial(is_covered, generate_bursts),
    },
    "leaders": {
        "2 systems, words in a list": partial(has_leader, generate_words, [0.1] * 2),
        "3 systems, words in a list": partial(has_leader, generate_words, [0.1] * 3),
        "11 systems, words in a list": partial(has_leader, generate_words, [0.1] * 11),
        "2 systems, figures in a list": partial(has_leader, generate_figures, [0.1] * 2),
        "2 systems, words in a meeting": partial(has_leader, generate_meeting, [0.1] * 2),
        "2 totals of words and figures in a meeting": has_leader_on_total,
    },
    "bursts": {
        "2 systems, 8% of turns lost": partial(has_leader, generate_bursts, [0.08] * 2),
        "2 systems, 20% of turns lost": partial(has_leader, generate_bursts, [0.2] * 2),
        "2 systems, 40% of turns lost": partial(has_leader, generate_bursts, [0.4] * 2),
        "3 systems, 20% of turns lost": partial(has_leader, generate_bursts, [0.2] * 3),
    },
    "power": {
        "8% against 10%, list": partial(has_leader, generate_words, [0.08, 0.1]),
        "5% against 10%, list": partial(has_leader, generate_words, [0.05, 0.1]),
        "5% against 10%, meeting": partial(has_leader, generate_meeting, [0.05, 0.1]),
        "2% against 10%, meeting": partial(has_leader, generate_meeting, [0.02, 0.1]),
    },
}


def estimate_frequency(trial: Trial, row_count: int, trial_count: int) -> float:
    generator = np.random.default_rng(1)
    return sum(trial(generator, row_count) for _ in range(trial_count)) / trial_count


def print_table(trials: dict[str, Trial], trial_count: int) -> None:
    print("| Rows |", *(f"{row_count:,} |" for row_count in ROW_COUNTS))
    print("| --- |", *("---: |" for _ in ROW_COUNTS))
    for name, trial in trials.items():
        frequencies = [estimate_frequency(trial, count, trial_count) for count in ROW_COUNTS]
        print(f"| {name} |", *(f"{frequency:.1%} |" for frequency in frequencies), flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in SIMULATIONS:
        sys.exit(__doc__)
    print_table(SIMULATIONS[sys.argv[1]], int(sys.argv[2]) if sys.argv[2:] else DEFAULT_TRIAL_COUNT)
