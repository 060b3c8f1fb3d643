import datetime
import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from normlang.evaluation import make_settings, score
from normlang.readers import read_inputs
from normlang.study import archive, store
from normlang.study.history import build_history

HISTORY_PATH = Path("history.sqlite")


def execute_sql(script):
    with closing(sqlite3.connect(HISTORY_PATH)) as database:
        database.executescript(script)


def dump_database():
    with closing(sqlite3.connect(HISTORY_PATH)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return list(database.iterdump())


@pytest.fixture
def degraded_study(run_command, replace_text):
    """Save the study, and then give vendor A a later model that makes vendor B's errors."""
    run_command("scorecard")
    replace_text("vendor-a.seglst.json", "vendor-b.vtt")
    replace_text('"a-1.0"', '"=a\'; DROP TABLE runs; --"')
    replace_text("2025-01-15", "2025-04-15")


def test_a_reference_saved_another_way_is_the_same(
    run_command, degraded_study, replace_text, study_directory
):
    text = (study_directory / "ref.seglst.json").read_bytes()
    (study_directory / "copy.json").write_bytes(text.replace(b"\n", b"\r\n"))
    replace_text("ref.seglst.json", "copy.json")
    run_command("scorecard")
    run_command("history", status=1)


def test_the_alarm_survives_a_release_that_scores_and_parses_differently(
    run_command, degraded_study
):
    [old] = {saved.inputs.reference for saved in store.load_runs(HISTORY_PATH)}
    parsed = old.replace('"start":0.5,', '"start":0.501,')
    assert parsed != old
    digest = hashlib.sha256(parsed.encode()).hexdigest()
    with closing(sqlite3.connect(HISTORY_PATH)) as database, database:
        database.execute("INSERT INTO documents VALUES (?, ?)", [digest, parsed])
        database.execute("UPDATE runs SET reference = ?", [digest])
    # The old counts, taken as they are, would hide the drift.
    execute_sql("UPDATE scorings SET signature = 'old'; UPDATE dimensions SET errors = 5")
    run_command("scorecard")
    os.remove("vendor-a.seglst.json")
    before, after = run_command("history", "--json", status=1)["systems"][0]["runs"]
    assert (before["rescored"], before["terms"]["errors"], after["rescored"]) == (True, 0, False)


@pytest.mark.parametrize(
    "files",
    [
        {"r.trn": "em { đi / về / @ } học (u1)\nkhông ký (u2)", "h.trn": "ký (u2)\nem học (u1)"},
        {"r.txt": "em đi\n\nkhông ký", "h.txt": "em\nờ a\nký"},
        {"t.csv": "speaker,reference,hypothesis\nLan,em đi,em\nMinh,không ký,ký"},
        {
            "r.stm": "m 1 A 0 2 em đi\nm 1 x 3 5 IGNORE_TIME_SEGMENT_IN_SCORING",
            "h.ctm": "m 1 0 1 em 0.9\nm 1 3.5 1 nhạc 0.2",
        },
        {
            "r.stm": "m A Lan 0 2 IGNORE_TIME_SEGMENT_IN_SCORING\nm B Minh 0 2 không",
            "h.ctm": "m A 0 1 nhạc\nm B 0 1 không",
        },
    ],
)
def test_stored_transcripts_score_as_their_files_do(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    first, *rest = (tmp_path / name for name in files)
    ref, [hyp] = read_inputs(first, rest)
    old_ref = archive.load_transcript(archive.dump_transcript(ref), "reference")
    old_hyp = archive.load_transcript(archive.dump_transcript(hyp, not rest), "hypothesis")
    settings = make_settings("vi")
    assert score(old_ref, [old_hyp], settings)[0].sums == score(ref, [hyp], settings)[0].sums


def test_the_same_run_adds_nothing(run_command, study_directory):
    run_command("scorecard")
    before = dump_database()
    assert "Nothing new" in run_command("scorecard")
    assert dump_database() == before


def test_a_condition_filled_in_or_a_new_weight_is_not_a_new_run(run_command, replace_text):
    replace_text('model = "a-1.0"', 'model = ""')
    run_command("scorecard")
    replace_text('model = ""', 'model = "a-1.0"')
    replace_text("wer = 10", "wer = 50")
    run_command("scorecard")
    [saved] = run_command("history", "--json")["systems"][0]["runs"]
    assert (saved["conditions"]["model"], saved["dimensions"]["wer"]["weight"]) == ("a-1.0", 50)


def test_a_rerun_is_due_after_three_months(run_command, study_directory):
    run_command("scorecard")
    days = datetime.date(2025, 4, 14), datetime.date(2025, 4, 15)
    assert [build_history(store.load_runs(HISTORY_PATH), day).series[0].is_due for day in days] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("PRAGMA user_version = 3", "upgrade normlang"),
        ("PRAGMA application_id = 0", "another program's database"),
        ("UPDATE documents SET content = '[]'", "restore it"),
    ],
)
def test_a_file_that_cannot_be_read_is_not_modified(run_command, study_directory, damage, message):
    run_command("scorecard")
    execute_sql(damage)
    before = HISTORY_PATH.read_bytes()
    assert message in run_command("history", status=2)
    assert message in run_command("scorecard", status=2)
    assert HISTORY_PATH.read_bytes() == before


def test_schema_version_1_opens_whole(run_command, study_directory):
    execute_sql((Path(__file__).parent / "history-v1.sql").read_text("utf-8"))
    [system] = run_command("history", "--json", status=1)["systems"]
    first, second = system["runs"]
    assert [r["terms"]["errors"] for r in system["runs"]] == [0, 2]
    assert first["conditions"] == {
        "model": "x-1",
        "date": "2025-01-15",
        "diarization": True,
        "keyword_biasing": False,
        "chunking": "none",
        "audio_sha256": "ab" * 32,
        "processing_seconds": 3,
    }
    assert first["dimensions"]["readability"]["score"] == pytest.approx(80)
    assert (first["total"], second["critical"]) == (pytest.approx(97), 2)
    execute_sql("UPDATE scorings SET signature = 'old'")
    rescored_runs = run_command("history", "--json", status=1)["systems"][0]["runs"]
    assert [r["dimensions"]["terms"] for r in rescored_runs] == [
        r["dimensions"]["terms"] for r in (first, second)
    ]
    run_command("scorecard")
    assert len(store.load_runs(HISTORY_PATH)) == 5


# Saves a study. After the first system it prints "open", and blocks inside the transaction.
WRITER_PROGRAM = """
import sys
from normlang.cli import main
from normlang.study import store

save, save_scoring = store.save_scorecard, store._save_scoring

def announce_and_save(*args):
    print("saving", flush=True)
    return save(*args)

def save_and_pause(database, *args):
    save_scoring(database, *args)
    # More than the cache holds, so that the file itself is changed before the commit.
    database.execute("INSERT INTO documents VALUES ('padding', zeroblob(8000000))")
    print("open", flush=True)
    input()
    database.execute("DELETE FROM documents WHERE sha256 = 'padding'")
    store._save_scoring = save_scoring

store.save_scorecard, store._save_scoring = announce_and_save, save_and_pause
main()
"""


def start_writer(study):
    command = [sys.executable, "-c", WRITER_PROGRAM, "scorecard", study]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdout.readline().strip() == b"saving"
    return process


def test_two_writers_at_once_lose_nothing(study_directory, replace_text):
    shutil.copy("study.toml", "first.toml")
    replace_text("2025-01-15", "2025-04-15")
    with start_writer("first.toml") as first:
        assert first.stdout.readline().strip() == b"open"
        with start_writer("study.toml") as second:
            for process in (first, second):
                process.communicate(b"\n")
    assert (first.returncode, second.returncode) == (0, 0)
    assert [run.system[-1] for run in store.load_runs(HISTORY_PATH)] == [*"abca"]


@pytest.mark.parametrize("earlier", [0, 3])
def test_a_writer_killed_in_a_transaction_loses_nothing(run_command, replace_text, earlier):
    if earlier:
        run_command("scorecard")
    before = dump_database()
    replace_text("2025-01-15", "2025-04-15")
    with start_writer("study.toml") as process:
        assert process.stdout.readline().strip() == b"open"
        process.kill()
    assert HISTORY_PATH.stat().st_size > 1_000_000
    run_command("history", status=0 if earlier else 2)
    assert dump_database() == before
    run_command("scorecard")
    assert len(store.load_runs(HISTORY_PATH)) == (4 if earlier else 3)


def test_a_run_that_cannot_be_rescored_keeps_its_saved_scores(run_command, degraded_study):
    run_command("scorecard")
    execute_sql("UPDATE runs SET lang = 'uninstalled'")
    history = run_command("history", "--json", status=1)
    assert [run["terms"]["errors"] for run in history["systems"][0]["runs"]] == [0, 5]
    assert any("Run 1 shows its saved scores" in note for note in history["notes"])
