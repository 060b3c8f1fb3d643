"""Ranks and verdicts: their invariants, their error rates, and real systems."""

import random
import runpy
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normlang
from normlang.statistics.intervals import MIN_ROW_COUNT, estimate_rate_interval, split_rate
from normlang.statistics.ranking import compare_results, rank_results, rank_scores
from normlang.statistics.verdict import Contestant


def rank_ratios(ratios):
    contestants = [Contestant(f"s{index}", 0) for index in range(len(ratios))]
    return rank_scores("wer", contestants, [split_rate(ratio) for ratio in ratios])


@st.composite
def draw_ratios(draw):
    """Draw two to five systems, some of which have a few very large error counts."""
    generator = random.Random(draw(st.integers(0, 1000)))
    lengths = [generator.randint(1, 20) for _ in range(draw(st.sampled_from([20, 45, 150])))]
    parameters = st.tuples(st.sampled_from([0, 0.02, 0.05, 0.1, 0.3]), st.integers(0, 2))
    ratios = []
    for rate, outlier_count in draw(st.lists(parameters, min_size=2, max_size=5)):
        errors = [generator.binomialvariate(length, rate) for length in lengths]
        for row in generator.sample(range(len(lengths)), outlier_count):
            errors[row] += 60
        ratios.append((errors, lengths))
    return ratios


@settings(max_examples=40)
@given(draw_ratios())
def test_ranks_intervals_and_verdict_agree(ratios):
    ranking = rank_ratios(ratios)
    best, *rivals = ranking.order
    for (i, j), difference in ranking.differences.items():
        low, high = difference.interval
        assert low - 1e-9 <= difference.value <= high + 1e-9
        assert ranking.separated(i, j) == (not low <= 0 <= high)
        if ranking.scores[i] <= ranking.scores[j]:
            assert ranking.ranks[i] <= ranking.ranks[j]
    beats_all = all(ranking.separated(best, rival) for rival in rivals)
    assert ranking.verdict.outcome == ("leads" if beats_all else "tied")
    assert ranking.verdict.leader == (f"s{best}" if beats_all else None)
    assert (ranking.ranks.count(1) == 1) == beats_all


@settings(max_examples=25)
@given(draw_ratios())
def test_a_rival_does_not_change_the_comparison_of_two_systems(ratios):
    assert rank_ratios(ratios).differences[0, 1] == rank_ratios(ratios[:2]).differences[0, 1]


@settings(max_examples=25)
@given(draw_ratios())
def test_the_order_of_systems_changes_no_rank(ratios):
    assert rank_ratios(ratios[::-1]).ranks == rank_ratios(ratios).ranks[::-1]


@settings(max_examples=25)
@given(draw_ratios(), st.randoms())
def test_the_order_of_rows_changes_nothing(ratios, generator):
    rows = generator.sample(range(len(ratios[0][0])), len(ratios[0][0]))
    shuffled = [tuple([column[row] for row in rows] for column in ratio) for ratio in ratios]
    assert rank_ratios(shuffled) == rank_ratios(ratios)
    assert estimate_rate_interval(shuffled[0]) == estimate_rate_interval(ratios[0])


def test_an_erratic_system_does_not_rank_above_a_better_one():
    lengths = [10] * 40
    errors = [[0] * 40, [1] * 40, [60] + [0] * 39, [5] * 40]
    ranking = rank_ratios([(column, lengths) for column in errors])
    assert ranking.ranks == (1, 1, 1, 4)
    assert ranking.verdict.tied == ("s0", "s2")


@pytest.mark.parametrize("row_count", [1, MIN_ROW_COUNT - 1])
def test_too_few_rows_separate_nothing(row_count):
    lengths = [10] * row_count
    ranking = rank_ratios([(lengths, lengths), ([0] * row_count, lengths)])
    assert (ranking.too_few, ranking.ranks, ranking.order) == (True, (1, 1), (1, 0))
    assert (ranking.verdict.outcome, ranking.verdict.best.name) == ("too_few", "s1")


def test_no_system_one_system_and_an_empty_reference():
    assert rank_results([]).order == ()
    single = rank_ratios([([1] * 30, [10] * 30)])
    assert (single.ranks, single.verdict.outcome, single.verdict.leader) == ((1,), None, None)
    assert rank_ratios([([1], [0]), ([0], [0])]).verdict.best is None


def test_results_are_compared_on_any_metric():
    references = ["em không đi học"] * 30
    old, new = normlang.compare(references, {"old": references, "new": ["em đi học"] * 30}, "vi")
    assert compare_results(new, old, "wer").value == pytest.approx(0.25)
    assert compare_results(new, old, "terms").is_significant
    assert compare_results(new, old, "figure_errors") == (0, None)


def test_one_dropout_is_not_a_lead_but_scattered_errors_are():
    reference = [
        normlang.Segment(f"phòng {row}", session="m", speaker="Lan", start=row, end=row + 1)
        for row in range(100)
    ]

    def decide_outcome(lost_rows):
        hypothesis = [turn for row, turn in enumerate(reference) if row not in lost_rows]
        results = normlang.compare(reference, {"a": reference, "b": hypothesis}, "vi")
        return normlang.ranking(results).verdict.outcome

    assert decide_outcome(range(40, 50)) == "tied"
    assert decide_outcome(range(0, 100, 10)) == "leads"


@pytest.fixture(scope="module")
def simulation(root):
    return runpy.run_path(str(root / "benchmarks" / "coverage.py"))


@pytest.mark.parametrize(
    ("table", "trial", "row_count", "minimum", "maximum"),
    [
        ("coverage", "Words in a list", 35, 0.9, 0.99),
        ("leaders", "2 systems, words in a list", 200, 0, 0.07),
        ("leaders", "11 systems, words in a list", 35, 0, 0.02),
        ("bursts", "2 systems, 8% of turns lost", 200, 0, 0.1),
        ("power", "5% against 10%, meeting", 200, 0.85, 1),
    ],
)
def test_simulated_frequency(simulation, table, trial, row_count, minimum, maximum):
    trial_function = simulation["SIMULATIONS"][table][trial]
    assert minimum <= simulation["estimate_frequency"](trial_function, row_count, 200) <= maximum


def test_the_best_system_on_fleurs_leads(public):
    directory = public / "fleurs-vi"
    systems = {path.stem: path for path in sorted((directory / "systems").iterdir())}
    ranking = normlang.ranking(normlang.compare(directory / "ref.jsonl", systems, "vi", jobs=1))
    ranks = [ranking.ranks[index] for index in ranking.order]
    assert ranking.verdict.outcome == "leads"
    assert ranks[:2] == [1, 2]
    assert ranks == sorted(ranks)


def test_ranking_does_not_import_numpy():
    program = "import sys, normlang.statistics.ranking; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
