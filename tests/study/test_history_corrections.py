"""Corrections in a study, and their effect on earlier runs in its history."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

REFERENCE = "reference\nanh gửi báo cao\nmai họp nhé\ncảm ơn em\n"
HYPOTHESIS = "anh gửi báo cáo\nmai họp nhé\ncảm ơn em\n"


@pytest.fixture
def save_run(run_command, tmp_path, monkeypatch):
    """Save a run on a reference with a typo, whose rows have line numbers as their ids."""
    monkeypatch.chdir(tmp_path)
    Path("ref.csv").write_text(REFERENCE, "utf-8")

    def save(date, corrections=None, hypothesis=HYPOTHESIS):
        Path("hyp.txt").write_text(hypothesis, "utf-8")
        Path("fixes.csv").write_text(f"id,action,ref,text\n{corrections}", "utf-8")
        lines = ['lang = "vi"', 'reference = "ref.csv"']
        lines += ['corrections = "fixes.csv"'] if corrections else []
        lines += ["[[system]]", 'name = "corrected"', 'transcript = "hyp.txt"', f"date = {date}"]
        Path("study.toml").write_text("\n".join(lines), "utf-8")
        return run_command("scorecard")

    return save


def get_word_errors(series):
    return [run["dimensions"]["wer"]["errors"] for run in series["runs"]]


def test_a_correction_applies_to_earlier_runs_and_does_not_reset_drift(run_command, save_run):
    save_run("2025-01-15")
    assert "1 replaced" in save_run("2025-04-15", "2,replace,cao,cáo")
    Path("fixes.csv").unlink()
    [series] = run_command("history", "--json")["systems"]
    assert (series["status"], get_word_errors(series)) == ("stable", [0, 0])
    assert [run["corrections"][0]["text"] for run in series["runs"]] == ["cáo", "cáo"]
    assert "2 runs are scored against the corrected reference" in run_command("history")
    save_run("2025-07-15", "2,replace,cao,cáo\n4,exclude,,", "anh gửi báo cao\nmai hộp nhé\nồn\n")
    [series] = run_command("history", "--json", status=1)["systems"]
    assert (series["status"], get_word_errors(series)) == ("drift", [0, 0, 2])
    assert {run["dimensions"]["wer"]["length"] for run in series["runs"]} == {7}


def test_correcting_a_saved_run_adds_no_run_and_can_be_undone(run_command, save_run):
    for corrections, expected in ((None, 1), ("2,accept,cao,cáo", 0), (None, 1)):
        save_run("2025-01-15", corrections)
        assert get_word_errors(run_command("history", "--json")["systems"][0]) == [expected]


def test_corrections_do_not_apply_to_another_reference(run_command, save_run):
    save_run("2025-01-15")
    Path("ref.csv").write_text(REFERENCE.replace("cảm ơn em", "cảm ơn anh"), "utf-8")
    save_run("2025-04-15", "4,replace,anh,em")
    [series] = run_command("history", "--json", status=1)["systems"]
    assert [len(run["corrections"]) for run in series["runs"]] == [0, 1]


def read_tables(path):
    with closing(sqlite3.connect(path)) as database:
        [version] = database.execute("PRAGMA user_version").fetchone()
        names = ("documents", "runs", "scorings", "dimensions")
        return version, {n: database.execute(f"SELECT * FROM {n}").fetchall() for n in names}


def test_schema_version_1_is_read_unchanged_and_migrated_by_a_save(run_command, save_run):
    path = Path("history.sqlite")
    with closing(sqlite3.connect(path)) as database:
        database.executescript((Path(__file__).parent / "history-v1.sql").read_text("utf-8"))
    content, (_, old_tables) = path.read_bytes(), read_tables(path)
    [old_series] = run_command("history", path, "--json", status=1)["systems"]
    assert path.read_bytes() == content
    save_run("2025-01-15", "2,replace,cao,cáo")
    version, tables = read_tables(path)
    assert version == 2
    old_tables["scorings"] = [(*row, None) for row in old_tables["scorings"]]
    for name, rows in old_tables.items():
        assert set(rows) < set(tables[name])
    assert old_series in run_command("history", "--json", status=1)["systems"]
