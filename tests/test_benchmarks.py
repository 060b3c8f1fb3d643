"""The benchmarks run, at a tiny scale. No test asserts a duration."""

import os
import re
import runpy
import subprocess
import sys

import pytest

COST = re.compile(r"\d+\.\d\d s, [\d,]+ MB")


@pytest.fixture
def run_benchmark(root):
    """Return a function that runs on the project's own corpora, and returns the table's rows."""

    def run_benchmark(*options, status=0):
        process = subprocess.run(
            [sys.executable, root / "benchmarks/run.py", "--scale=0.001", "--repeat=1", *options],
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "NORMLANG_PUBLIC_DATA": ""},
        )
        assert process.returncode == status, process.stdout + process.stderr
        return [line[2:-2].split(" | ") for line in process.stdout.splitlines() if line[:1] == "|"][
            2:
        ]

    return run_benchmark


def test_normlang_is_timed_beside_its_peers(run_benchmark):
    rows = run_benchmark("--only=small", "--only=th", "--only=der")
    assert [bool(COST.fullmatch(row[3])) for row in rows] == [True] * 3
    assert rows[0][1] == "jiwer"
    assert COST.fullmatch(rows[0][2])


def test_a_job_is_timed_at_two_sizes(run_benchmark):
    [row] = run_benchmark("--scaling", "--only=normalize-filter-vi")
    assert row[:2] == ["normalize-filter-vi", "5 lines"]
    assert all(map(COST.fullmatch, row[2:4]))


def test_a_run_stops_at_the_timeout(run_benchmark):
    [row] = run_benchmark("--scaling", "--only=long-number", "--timeout=0.001", status=1)
    assert row[2] == "over 0.001 s"


def test_every_job_runs(root, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(root / "benchmarks")
    monkeypatch.delenv("NORMLANG_PUBLIC_DATA", raising=False)
    scaling = runpy.run_path(str(root / "benchmarks/scaling.py"))
    for job in scaling["JOBS"]:
        command = job.prepare(scaling["WorkloadGenerator"](job.lang, 1), 2, tmp_path)
        process = subprocess.run([part for part in command if part != "<"], capture_output=True)
        assert (job.name, process.returncode) == (job.name, 0), process.stderr.decode()
        assert process.stdout.strip() not in (b"", b"0"), job.name


def test_the_memory_of_child_processes_counts(root, tmp_path):
    meter = runpy.run_path(str(root / "benchmarks/measure.py"))["CostMeter"](tmp_path, 1, 60)
    child = "import time; data = b'x' * 100_000_000; time.sleep(0.5)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    cost = meter.measure_cost([sys.executable, "-c", parent], warm_up=[sys.executable, "-c", ""])
    assert 100 < cost.megabytes < 200
