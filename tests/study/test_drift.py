"""The drift alarm of `normlang history`."""

import csv
from pathlib import Path

import pytest

PERFECT = "vendor-a.seglst.json"


@pytest.fixture
def save_runs(run_command, write_study):
    """Save one run a month of the system `a`. A run is a transcript, or one with conditions."""

    def save(*runs, first_month=1, **study_arguments):
        for month, run in enumerate(runs, first_month):
            transcript, conditions = (run, "") if isinstance(run, str) else run
            conditions += f"\ndate = 2025-{month:02}-15"
            write_study({"a": transcript}, conditions, **study_arguments)
            run_command("scorecard")

    return save


@pytest.fixture
def read_history(run_command):
    """Return the terminal output of `history`, without its line breaks."""
    return lambda *options, status: " ".join(
        run_command("history", *options, status=status).split()
    )


def list_drifts(run_command, *options):
    [system] = run_command("history", "--json", *options, status=1)["systems"]
    return {drift["dimension"]: drift["direction"] for drift in system["drifts"]}


@pytest.mark.parametrize(
    ("later_run", "expected_keys"),
    [
        ("wrong-figures.json", {"figures", "critical"}),
        ("invented-figures.json", {"figures"}),
        ("one-speaker.json", {"attribution"}),
        ("three-term-errors.json", {"terms"}),
        (("half-missing.json", "diarization = true"), {"terms", "figures", "wer", "critical"}),
    ],
)
def test_each_dimension_is_watched(run_command, save_runs, later_run, expected_keys):
    save_runs(PERFECT, later_run)
    drifts = list_drifts(run_command)
    assert expected_keys <= drifts.keys()
    assert set(drifts.values()) == {"worse"}


def test_an_improvement_is_called_better(save_runs, read_history):
    save_runs("three-term-errors.json", PERFECT)
    assert "a is 7.3 points better on key terms" in read_history(status=1)


def test_a_drift_shows_its_counts_in_every_output(save_runs, read_history):
    save_runs((PERFECT, 'model = "a-1"'), ("vendor-b.vtt", 'model = "=a\'; DROP TABLE runs; --"'))
    assert (
        "a is 12.2 points worse on key terms, from 0 errors in 41 names and negations on "
        "2025-01-15 with a-1 to 5 errors in 41"
    ) in read_history("--csv", "h.csv", "--html", "h.html", status=1)
    first, second = csv.DictReader(Path("h.csv").read_text("utf-8-sig").splitlines())
    assert (first["terms"], second["terms"], second["drift_points"]) == ("100.0", "87.8", "12.2")
    assert (second["readability"], second["model"]) == ("", "'=a'; DROP TABLE runs; --")
    assert second["worse"] == "terms figures critical"
    assert "12.2 points worse" in Path("h.html").read_text("utf-8")


def test_one_error_among_seven_occurrences_is_too_few_to_judge(save_runs, read_history):
    save_runs(PERFECT, "one-negation-error.json", settings="")
    text = read_history(status=0)
    assert "too few occurrences to judge (1 error in 7 negations)" in text
    assert "No drift alarm" not in text


def test_several_errors_among_seven_occurrences_are_an_alarm(run_command, save_runs):
    save_runs(PERFECT, "vendor-b.vtt", settings="")
    assert list_drifts(run_command)["terms"] == "worse"


def test_a_first_run_is_a_baseline_and_an_equal_second_is_stable(save_runs, read_history):
    save_runs(PERFECT)
    assert "nothing to compare yet" in read_history(status=0)
    save_runs(PERFECT, first_month=2)
    assert "No drift alarm." in read_history(status=0)


def test_options_that_accept_or_exclude_a_drift(run_command, save_runs):
    save_runs(PERFECT, "vendor-b.vtt")
    run_command("history", "--since", "2025-02-01")
    run_command("history", "--threshold", "15")
    run_command("history", "--system", "a", status=1)
    run_command("history", "--system", "vendor-x", status=2)
    run_command("history", "--withdraw", "2")
    run_command("history")
    run_command("scorecard")
    run_command("history", status=1)


@pytest.fixture
def save_list_run(run_command, tmp_path, monkeypatch):
    """Save a run on a list in which the first `error_count` rows lose their negation."""
    monkeypatch.chdir(tmp_path)

    def save(day, error_count, row_count):
        hypothesis = "em đi\n" * error_count + "em không đi\n" * (row_count - error_count)
        Path("ref.txt").write_text("em không đi\n" * row_count, "utf-8")
        Path("hyp.txt").write_text(hypothesis, "utf-8")
        Path("study.toml").write_text(
            'lang = "vi"\nreference = "ref.txt"\n[[system]]\nname = "x"\n'
            f'transcript = "hyp.txt"\ndate = 2025-01-0{day}'
        )
        run_command("scorecard")

    return save


def test_the_threshold_is_exact_and_small_changes_accumulate(run_command, save_list_run):
    for day, (error_count, status) in enumerate([(2, 0), (3, 0), (4, 1)], 1):
        save_list_run(day, error_count, row_count=20)
        run_command("history", status=status)


def test_critical_errors_raise_the_alarm_below_five_points(run_command, save_list_run):
    save_list_run(1, 2, row_count=400)
    save_list_run(2, 4, row_count=400)
    run_command("history")
    save_list_run(3, 15, row_count=400)
    assert list_drifts(run_command) == {"critical": "worse"}


@pytest.mark.parametrize(("later_marks", "status"), [(6, 0), (25, 1)])
def test_readability_drifts_only_beyond_chance(run_command, save_runs, later_marks, status):
    header, first_row = csv.reader(Path("made-up-marks-a.csv").read_text("utf-8").splitlines()[1:3])
    Path("readability/a").mkdir(parents=True)
    for month, mark_count in enumerate([3, later_marks], 1):
        with open("readability/a/marks.csv", "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, [1, "", mark_count, 0, 0, first_row[-1]]])
        save_runs(PERFECT, first_month=month)
    run_command("history", status=status)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (("cả nhà", "các bạn", "ref.seglst.json"), "another reference"),
        (("Vexora", "Vexora = Vê xô ra", "terms.txt"), "another term list"),
        (('"default"', '"fixed"'), "another policy"),
        (("biasing = false", "biasing = true"), "keyword biasing off against on"),
    ],
)
def test_an_incomparable_latest_run_does_not_pass(run_command, replace_text, change, expected):
    run_command("scorecard")
    replace_text("2025-01-15", "2025-04-15")
    replace_text(*change)
    run_command("scorecard")
    history = run_command("history", "--json", status=1)
    system = history["systems"][0]
    assert system["status"] == "not_comparable"
    assert [run["not_comparable"] for run in system["runs"]] == [expected, None]
    [warning] = history["warnings"]
    assert "--since 2025-04-15" in warning
    run_command("history", "--since", "2025-04-15")


def test_the_remedy_for_two_runs_of_one_day_works(run_command, replace_text, read_history):
    run_command("scorecard")
    replace_text(PERFECT, "vendor-b.vtt")
    replace_text("biasing = false", "biasing = true")
    run_command("scorecard")
    assert "baseline with --withdraw 1," in read_history(status=1)
    run_command("history", "--withdraw", "1")


def test_scoring_the_same_run_on_a_corrected_test_is_no_alarm(run_command, replace_text):
    run_command("scorecard")
    replace_text("cả nhà", "các bạn", "ref.seglst.json")
    run_command("scorecard")
    assert run_command("history", "--json")["systems"][0]["status"] == "baseline"


@pytest.mark.parametrize(("weights", "expected"), [((6, 5, 4, 3, 2), True), ((1,) * 5, False)])
def test_totals_compare_only_under_the_same_weights(run_command, save_runs, weights, expected):
    save_runs("vendor-b.vtt")
    keys = "terms", "attribution", "figures", "readability", "wer"
    table = [f"{key} = {weight}" for key, weight in zip(keys, weights, strict=True)]
    settings = "\n".join(['terms = "terms.txt"', "[weights]", *table])
    save_runs("vendor-b.vtt", first_month=2, settings=settings)
    [system] = run_command("history", "--json")["systems"]
    assert [run["total_comparable"] for run in system["runs"]] == [expected, True]
