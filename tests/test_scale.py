"""Process pools, executors, shards, progress output and read-only home directories."""

import json
import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from normlang import InputError, Policy, Segment, evaluate
from normlang.metrics import scorer

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")


def load_corpus(root, lang):
    path = root / f"corpora/conformance/{lang}.jsonl"
    cases = list(map(json.loads, path.read_text("utf-8").splitlines()))
    return [case["ref"] for case in cases], [case["hyp"] for case in cases]


def summarize_result(result):
    return result.sums, result.critical, result.entities_by_kind, result.intervals


@pytest.fixture
def small_tasks(monkeypatch):
    monkeypatch.setattr(scorer, "_BATCH_CHARACTERS", 1000)


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_results_are_identical_for_any_jobs(root, lang, request):
    texts = load_corpus(root, lang)
    expected = summarize_result(evaluate(*texts, lang))
    request.getfixturevalue("small_tasks")
    for jobs in (1, 3):
        assert summarize_result(evaluate(*texts, lang, jobs=jobs)) == expected


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_threads_share_a_normalizer_with_empty_caches(root, small_tasks, lang):
    texts, switch_interval = load_corpus(root, lang), sys.getswitchinterval()
    options = {"terms": ["Threads"], "policy": Policy(extra_fillers=("cold",))}
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            actual = summarize_result(evaluate(*texts, lang, executor=pool, **options))
    finally:
        sys.setswitchinterval(switch_interval)
    assert actual == summarize_result(evaluate(*texts, lang, jobs=1, **options))


def test_a_dask_cluster(root, small_tasks):
    distributed = pytest.importorskip("distributed")
    texts = load_corpus(root, "vi")
    options = {"n_workers": 2, "threads_per_worker": 2, "dashboard_address": None}
    http = {"scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False}}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options, **http) as cluster,
        distributed.Client(cluster) as client,
    ):
        actual = evaluate(*texts, "vi", executor=client.get_executor())
    assert summarize_result(actual) == summarize_result(evaluate(*texts, "vi", jobs=1))


def test_shards_add_up(root):
    refs, hyps = (dict(enumerate(side)) for side in load_corpus(root, "vi"))
    first, second = (
        evaluate({n: refs[n] for n in rows}, {n: hyps[n] for n in rows}, "vi")
        for rows in (range(100), range(100, len(refs)))
    )
    assert summarize_result(first + second) == summarize_result(evaluate(refs, hyps, "vi"))
    with pytest.raises(InputError, match="different settings"):
        first + evaluate("a", "a", "vi", "raw")


def test_shards_of_meetings_add_up():
    ref = [
        Segment("xin chào", None, s, speaker, n, n + 1)
        for s in "xy"
        for n, speaker in enumerate("AB")
    ]
    hyp = [segment._replace(speaker="1") for segment in ref]
    total = evaluate(ref[:2], hyp[:2], "vi") + evaluate(ref[2:], hyp[2:], "vi")
    assert (total.cpwer.errors, total.tcpwer.errors, total.der.rate) == (8, 8, 0.5)


SCRIPT = """
import multiprocessing, normlang
def main(jobs):
    multiprocessing.set_start_method("spawn")
    print("started", flush=True)
    refs, hyps = ["xin chào các bạn nhé"] * 30_000, ["xin cháo các bạn nhé"] * 30_000
    print(normlang.evaluate(refs, hyps, "vi", jobs=jobs).wer.errors)
"""


@pytest.mark.parametrize(
    "call", ["main(None)", "if __name__ == '__main__': main(2)"], ids=["unguarded", "guarded"]
)
def test_a_script_under_spawn(tmp_path, call):
    (script := tmp_path / "script.py").write_text(SCRIPT + call, "utf-8")
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (result.stdout.split(), result.stderr) == (["started", "30000"], "")


def build_long_command(tmp_path, line_count):
    """Return a command that runs many tasks, and shows its progress bar without a delay."""
    (path := tmp_path / "ref.txt").write_text(
        "".join(f"giá {n} đồng một cái\n" for n in range(line_count)), "utf-8"
    )
    code = (
        "from normlang.cli import main, options; from normlang.metrics import scorer;"
        "options._PROGRESS_DELAY_SECONDS = -1; scorer._BATCH_CHARACTERS = 3000; main()"
    )
    return [sys.executable, "-c", code, "eval", "--lang", "vi", "--jobs", "2", path, path]


@posix_only
def test_a_terminal_shows_progress_and_ctrl_c_stops_cleanly(tmp_path):
    controller_descriptor, terminal_descriptor = os.openpty()
    process = subprocess.Popen(
        build_long_command(tmp_path, 200_000),
        stdout=subprocess.PIPE,
        stderr=terminal_descriptor,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    terminal_output = b""
    try:
        while b"Scoring" not in terminal_output:
            assert select.select([controller_descriptor], [], [], 60)[0], terminal_output
            terminal_output += os.read(controller_descriptor, 4096)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[0], process.returncode) == (b"", 130)
        while select.select([controller_descriptor], [], [], 0.1)[0]:
            terminal_output += os.read(controller_descriptor, 4096)
        with pytest.raises(ProcessLookupError):
            os.killpg(process.pid, 0)
    finally:
        process.kill()
        os.close(controller_descriptor)
        os.close(terminal_descriptor)
    assert b"interrupted" in terminal_output
    assert b"Traceback" not in terminal_output


def test_a_pipe_gets_no_progress_and_no_colour(tmp_path):
    result = subprocess.run(build_long_command(tmp_path, 1000), capture_output=True, check=True)
    assert result.stderr == b""
    assert b"\x1b" not in result.stdout


@posix_only
@pytest.mark.parametrize("options", ["--lang th", "--lang vi --unit word"])
def test_no_writable_home_is_needed(tmp_path, options):
    # Not even root can create a directory under a regular file.
    (tmp_path / "file").touch()
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHAINLP", "XDG"))}
    command = [sys.executable, "-m", "normlang", "eval", *options.split(), "--sample"]
    env["HOME"] = str(tmp_path / "file/home")
    result = subprocess.run(command, env=env, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
