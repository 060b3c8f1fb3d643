"""Exit statuses, standard streams and worker processes when something fails."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import click
import psutil
import pytest
from click.testing import CliRunner

from normlang.cli import cli, evaluate

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, /proc and /dev/full")
NORMLANG = [sys.executable, "-m", "normlang"]
TIMEOUT_SECONDS = 60

# Runs a command whose workers print their pid and then block.
BLOCKED_WORKERS_SCRIPT = """
import os, time, click
from normlang.cli import evaluate, main, options

def run_task(index):
    if index:
        os.write(1, b"%d\\n" % os.getpid())
        time.sleep(60)

@click.command()
def run_tasks():
    with options.start_workers(2) as workers:
        list(workers.map(run_task, int, 8))

evaluate.evaluate = run_tasks
main()
"""
# Prints whether any task ran in another process, and whether that process was forked.
START_METHOD_SCRIPT = """
import faulthandler, multiprocessing, os, threading
from normlang.parallel import Workers

is_inherited = False

def describe_process(index):
    return "parent" if not multiprocessing.parent_process() else "fork" if is_inherited else "spawn"

if __name__ == "__main__":
    is_inherited = True
    {setup}
    method_before = multiprocessing.get_start_method(allow_none=True)
    print(list(Workers({jobs}).map(describe_process, int, 8))[-1])
    assert multiprocessing.get_start_method(allow_none=True) == method_before
"""
START_NATIVE_THREAD = "faulthandler.dump_traceback_later(600)"
START_PYTHON_THREAD = "threading.Thread(target=threading.Event().wait, daemon=True).start()"


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ref.txt").write_text("xin chào các bạn\n" * 200, "utf-8")


def run_process(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=None, **options):
    return subprocess.run(
        command,
        stdout=stdout,
        stderr=stderr,
        env=os.environ | (env or {}),
        encoding="utf-8",
        timeout=TIMEOUT_SECONDS,
        **options,
    )


@pytest.fixture
def closed_pipe():
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    yield write_descriptor
    os.close(write_descriptor)


@pytest.fixture
def blocked_run():
    """Yield a running command and its two worker processes."""
    command = [sys.executable, "-c", BLOCKED_WORKERS_SCRIPT, "eval"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        yield parent, workers
        parent.kill()
        for worker in filter(psutil.Process.is_running, workers):
            worker.kill()


def test_a_misspelled_command_gets_a_suggestion():
    result = CliRunner().invoke(cli, ["evl", "--lang", "vi", "--sample"])
    assert result.exit_code == 2
    assert "Did you mean 'eval'?" in result.stderr


def test_every_listed_command_loads():
    for name in cli.list_commands(click.Context(cli)):
        result = CliRunner().invoke(cli, [name, "--help"])
        assert (result.exit_code, result.stderr) == (0, "")


def test_help_imports_no_command():
    result = run_process([sys.executable, "-X", "importtime", "-m", "normlang", "--help"])
    assert "scorecard" in result.stdout
    assert "normlang.cli.options" not in result.stderr
    assert "normlang.readers" not in result.stderr


def test_a_plugin_that_fails_to_import_is_named(tmp_path):
    Path("stale_plugin.py").write_text("import missing_dependency\n")
    (metadata_directory := Path("stale_plugin-1.0.dist-info")).mkdir()
    (metadata_directory / "METADATA").write_text("Name: stale-plugin\nVersion: 1.0\n")
    (metadata_directory / "entry_points.txt").write_text("[normlang]\nstale = stale_plugin\n")
    result = run_process([*NORMLANG, "languages"], env={"PYTHONPATH": str(tmp_path)})
    [message] = result.stderr.splitlines()
    assert result.returncode == 2
    assert "stale-plugin" in message


def invoke_failing_command(monkeypatch, error, env=None):
    def raise_error():
        raise error

    monkeypatch.setattr(evaluate, "evaluate", click.Command("eval", callback=raise_error))
    return CliRunner().invoke(cli, ["eval"], env=env)


@pytest.mark.parametrize(
    ("error", "expected_status", "expected_message"),
    [
        (ZeroDivisionError("first\nsecond"), 3, "unexpected ZeroDivisionError: first second"),
        (EOFError("truncated"), 3, "EOFError"),
        (MemoryError(), 3, "out of memory"),
        (click.FileError("a.txt"), 2, "a.txt"),
        (KeyboardInterrupt(), 130, "interrupted"),
    ],
)
def test_no_exception_exits_with_1(monkeypatch, error, expected_status, expected_message):
    result = invoke_failing_command(monkeypatch, error)
    [message] = result.stderr.splitlines()
    assert result.exit_code == expected_status
    assert expected_message in message


def test_the_traceback_is_available_on_request(monkeypatch):
    result = invoke_failing_command(monkeypatch, KeyError("x"), {"NORMLANG_TRACEBACK": "1"})
    assert result.exit_code == 3
    assert "in raise_error" in result.stderr


@linux_only
@pytest.mark.parametrize(
    "arguments",
    [
        "--help",
        "eval --lang vi ref.txt ref.txt --max-wer 90%",
        "eval --lang vi ref.txt ref.txt --utterances /dev/stdout",
        "normalize --lang vi ref.txt",
    ],
)
def test_a_closed_pipe_ends_quietly(closed_pipe, arguments):
    result = run_process([*NORMLANG, *arguments.split()], stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (141, "")


@linux_only
def test_a_usage_error_on_a_closed_pipe_is_no_alarm(closed_pipe):
    assert run_process([*NORMLANG, "evl"], stderr=closed_pipe).returncode == 141


@linux_only
def test_a_full_device_is_reported():
    with open("/dev/full", "w") as device:
        result = run_process([*NORMLANG, "languages"], stdout=device)
    [message] = result.stderr.splitlines()
    assert result.returncode == 2
    assert "standard output: cannot be written (No space left on device)" in message


@linux_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_short_write_is_reported(unbuffered):
    import resource

    with open("out.txt", "w") as output_file:
        result = run_process(
            [*NORMLANG, "normalize", "--lang", "vi", "ref.txt"],
            stdout=output_file,
            env={"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024)),
        )
    [message] = result.stderr.splitlines()
    assert result.returncode == 2
    assert "the output is incomplete" in message


@linux_only
def test_a_killed_worker_is_reported(blocked_run):
    parent, workers = blocked_run
    workers[0].kill()
    _, stderr = parent.communicate(timeout=TIMEOUT_SECONDS)
    [message] = stderr.splitlines()
    assert parent.returncode == 3
    assert f"worker process {workers[0].pid} was terminated by signal 9" in message
    assert "--jobs 1" in message


@linux_only
@pytest.mark.parametrize("signal_name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(blocked_run, signal_name):
    parent, _ = blocked_run
    parent.send_signal(signal.Signals[signal_name])
    # The workers inherited the pipes, which reach end-of-file only when all have exited.
    assert parent.communicate(timeout=20) == ("", "")


@linux_only
@pytest.mark.parametrize(
    ("setup", "jobs", "cpu_count", "expected"),
    [
        ("pass", None, 2, "fork"),
        ("pass", 2, 1, "fork"),
        ("pass", None, 1, "parent"),
        (START_NATIVE_THREAD, None, 2, "parent"),
        (START_NATIVE_THREAD, 2, 2, "spawn"),
        (START_PYTHON_THREAD, 2, 2, "spawn"),
        (f"multiprocessing.set_start_method('fork'); {START_NATIVE_THREAD}", 2, 2, "spawn"),
        ("multiprocessing.set_start_method('spawn')", 2, 2, "spawn"),
    ],
)
def test_start_method_selection(setup, jobs, cpu_count, expected):
    Path("script.py").write_text(START_METHOD_SCRIPT.format(setup=setup, jobs=jobs))
    command = [sys.executable, "-W", "always::DeprecationWarning", "script.py"]
    result = run_process(command, env={"PYTHON_CPU_COUNT": str(cpu_count)})
    assert (result.stdout.strip(), result.stderr) == (expected, "")
