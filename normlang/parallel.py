"""Runs tasks in a process pool or on any executor, and returns their results in order."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from normlang.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from multiprocessing.process import BaseProcess

# With fewer tasks, starting a process pool costs more than it saves.
_MIN_POOL_TASKS = 4
# Limits on submitted tasks. Submitting all at once would hold the corpus in memory twice.
_EXECUTOR_BUFFER_SIZE = 64
_BUFFERED_TASKS_PER_PROCESS = 3

_inherited_function: Callable[[int], Any] | None = None
"""In a forked worker, the function from a task's index to its result."""


def get_cpu_count() -> int:
    """Return the number of CPUs that this process may use. `PYTHON_CPU_COUNT` overrides it."""
    return os.process_cpu_count() or 1


class Workers:
    """Specifies where tasks run.

    `executor` takes precedence over `jobs`, the number of processes. If both are None, tasks run
    on every CPU when forking is safe, and otherwise in this process. `progress` is called after
    each task with the number of completed tasks and the total.
    """

    def __init__(
        self,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        if jobs is not None and jobs < 1:
            raise InputError(f"jobs is {jobs}; give 1 or more")
        self.jobs = jobs
        self.executor = executor
        self.progress = progress

    def map[T, R](
        self, function: Callable[[T], R], build_task: Callable[[int], T], task_count: int
    ) -> Iterator[R]:
        """Yield `function(build_task(index))` for each index in `range(task_count)`.

        Task 0 should be short, because a process pool starts only after it has completed.
        """
        results = self._run_tasks(function, build_task, task_count)
        for completed_count, result in enumerate(results, 1):
            if self.progress:
                self.progress(completed_count, task_count)
            yield result

    def _run_tasks[T, R](
        self, function: Callable[[T], R], build_task: Callable[[int], T], task_count: int
    ) -> Iterator[R]:
        tasks = map(build_task, range(task_count))
        if self.executor is not None:
            from concurrent.futures import Executor

            # The base implementation needs only `submit`. Dask's override rejects `buffersize`.
            yield from Executor.map(
                self.executor, function, tasks, buffersize=_EXECUTOR_BUFFER_SIZE
            )
            return
        process_count = min(self.jobs or get_cpu_count(), task_count // 2)
        if task_count < _MIN_POOL_TASKS or process_count == 1:
            yield from map(function, tasks)
            return
        # Forked workers inherit the modules and caches that task 0 loads. It may also start
        # threads, so the start method is selected afterwards.
        yield function(next(tasks))
        match self._select_start_method():
            case None:
                yield from map(function, tasks)
            case "fork":
                # A forked worker inherits the corpus, so only task indices are pickled.
                yield from _map_in_pool(
                    _call_inherited_function,
                    range(1, task_count),
                    process_count,
                    "fork",
                    inherited_function=lambda index: function(build_task(index)),
                )
            case start_method:
                yield from _map_in_pool(function, tasks, process_count, start_method)

    def _select_start_method(self) -> str | None:
        """Return a multiprocessing start method, or None to stay in this process.

        Methods other than fork import the caller's script again, so they need an explicit `jobs`.
        """
        import multiprocessing

        if multiprocessing.current_process().daemon:  # A daemon may not have child processes.
            return None
        configured_method = multiprocessing.get_start_method(allow_none=True)
        if self.jobs is not None and configured_method not in (None, "fork"):
            return configured_method
        if _is_fork_safe():
            return "fork"
        return None if self.jobs is None else "spawn"


def _is_fork_safe() -> bool:
    """Return True on Linux if this process has one thread, native threads included.

    A forked child deadlocks on any lock that another thread of its parent held.
    """
    try:
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


def _map_in_pool[T, R](
    function: Callable[[T], R],
    tasks: Iterable[T],
    process_count: int,
    start_method: str,
    inherited_function: Callable[[int], R] | None = None,
) -> Iterator[R]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    context = multiprocessing.get_context(start_method)
    unrelated_processes = set(multiprocessing.active_children())
    worker_processes: set[BaseProcess] = set()
    try:
        with ProcessPoolExecutor(
            process_count, context, _initialize_worker, (inherited_function,)
        ) as pool:
            buffer_size = _BUFFERED_TASKS_PER_PROCESS * process_count
            results = pool.map(function, tasks, buffersize=buffer_size)
            worker_processes = set(multiprocessing.active_children()) - unrelated_processes
            yield from results
    except BrokenProcessPool as error:
        raise BrokenProcessPool(_describe_termination(worker_processes)) from error


def _describe_termination(worker_processes: Iterable[BaseProcess]) -> str:
    for process in worker_processes:
        # The pool itself sends SIGTERM to the remaining workers.
        if (exit_code := process.exitcode) and exit_code != -signal.SIGTERM:
            cause = f"by signal {-exit_code}" if exit_code < 0 else f"with status {exit_code}"
            return f"worker process {process.pid} was terminated {cause}"
    return "a worker process was terminated"


def _initialize_worker(inherited_function: Callable[[int], Any] | None) -> None:
    global _inherited_function
    _inherited_function = inherited_function
    # Scoring creates few reference cycles, and a collection would copy the parent's memory pages.
    gc.disable()
    # Only the parent handles Ctrl-C, by cancelling the tasks that have not started.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Block until the parent process has ended, even by SIGKILL, and then end this process."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _call_inherited_function(task_index: int) -> Any:
    assert _inherited_function is not None
    return _inherited_function(task_index)
