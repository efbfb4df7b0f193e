"""The one loop over folds. It runs on threads, or on the user's own joblib backend."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from functools import cache, partial
from itertools import product
from numbers import Integral
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any

import joblib
import numpy as np
from joblib.parallel import ThreadingBackend, get_active_backend
from sklearn import config_context, get_config

from dslib._progress import checkpoint, progress, reporting_to, silence, stop_signal
from dslib.study.folds import Folds
from dslib.study.process_state import libraries, parallel_work

Job = Callable[[Folds, int], Any]
Task = tuple[Callable[..., Any], tuple[Any, ...]]
Finished = Generator[tuple[int, Any] | None, None, None]  # a task's number and result; None: wait
_ATTEMPTS = 3
_POLL_SECONDS = 0.1  # on Windows, Ctrl-C cannot break into an endless wait
_cores = cache(joblib.cpu_count)


def over_folds(
    folds: Folds,
    jobs: Sequence[Job],
    n_jobs: int | None,
    description: str,
    *,
    costs: Sequence[float] | None = None,
    on_result: Callable[[int, Any], None] | None = None,
) -> list[list[Any]]:
    """Call `job(folds, number)` for each job and fold, and return the results as [job][fold].

    `costs` are the jobs' rough shares of the work, for the estimate of the time left.
    `on_result(number, result)` is called in this thread as soon as each call ends.

    The folds are taken in turn, so that few need be in memory. But the last job waits for all the
    others: if it is a short one, it then fills the cores that would stand idle at the end.
    """
    calls = list(product(range(len(folds)), range(len(jobs))))
    calls.sort(key=lambda call: call[1] == len(jobs) - 1)
    results = run_tasks(
        [(jobs[job], (folds, number)) for number, job in calls],
        n_jobs,
        description,
        None if costs is None else np.array([costs[job] for _, job in calls]),
        on_result and (lambda task, result: on_result(calls[task][0], result)),
    )
    by_call = dict(zip(calls, results, strict=True))
    return [[by_call[number, job] for number in range(len(folds))] for job in range(len(jobs))]


def run_tasks(
    tasks: Sequence[Task],
    n_jobs: Any,
    description: str,
    costs: np.ndarray | None = None,
    on_result: Callable[[int, Any], None] | None = None,
) -> list[Any]:
    """Return each `function(*arguments)`, in order, with a progress bar on long work."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise ValueError(f"n_jobs must be a number of workers, or -1 for all; got {n_jobs!r}.")
    # Asked to prefer threads, joblib reports one job whatever `parallel_config` says.
    n_jobs, backend = n_jobs or get_active_backend()[1] or -1, get_active_backend("threads")[0]
    results, shares_done = [None] * len(tasks), np.zeros(len(tasks))
    if isinstance(backend, ThreadingBackend):
        running = _on_threads(tasks, n_jobs, shares_done)
    else:
        running = _on_backend(tasks, n_jobs, backend.supports_return_generator)
    with parallel_work, progress(description) as report, closing(running):
        for finished in running:
            if finished:
                number, results[number] = finished
                shares_done[number] = 1
                if on_result:
                    on_result(*finished)
            checkpoint()
            report(float(np.average(shares_done, weights=costs)) * len(tasks), len(tasks))
    return results


def _on_threads(tasks: Sequence[Task], n_jobs: int, shares_done: np.ndarray) -> Finished:
    # joblib's own threads are polled every 10 ms, which is longer than a small study.
    stop, config, waiting = Event(), get_config(), iter(list(enumerate(tasks)))
    finished: SimpleQueue[tuple[int, Any, BaseException | None]] = SimpleQueue()

    def note(number: int, done: float, total: int) -> None:
        shares_done[number] = done / total

    def work() -> None:
        stop_signal.set(stop)
        # These limits belong to the thread that sets them, and end with it.
        libraries().select(internal_api=["openmp", "mkl"]).limit(limits=1)
        for number, (function, arguments) in waiting:
            try:
                checkpoint()
                with config_context(**config), reporting_to(partial(note, number)):
                    finished.put((number, function(*arguments), None))
            except BaseException as error:
                finished.put((number, None, error))
                return

    n_threads = min(n_jobs if n_jobs > 0 else max(1, _cores() + 1 + n_jobs), len(tasks))
    # Daemons, so that after Ctrl-C no long fit of a user's estimator keeps the process alive.
    threads = [Thread(target=work, name="dslib", daemon=True) for _ in range(n_threads)]
    try:
        for thread in threads:
            thread.start()
        left = len(tasks)
        while left:
            try:
                number, result, error = finished.get(timeout=_POLL_SECONDS)
            except Empty:
                yield None
                continue
            if error:
                raise error
            left -= 1
            yield number, result
    finally:
        stop.set()
        for thread in threads:
            with suppress(RuntimeError):  # interrupted before it started
                thread.join(_POLL_SECONDS)


def _in_worker(
    number: int, config: dict[str, Any], function: Callable[..., Any], *arguments: Any
) -> tuple[int, Any]:
    with parallel_work, config_context(**config), reporting_to(silence):
        return number, function(*arguments)


def _on_backend(tasks: Sequence[Task], n_jobs: int, streams: bool) -> Finished:
    """A cluster reruns a dead worker's tasks, unless the only copy of the table died with it."""
    left, config, failures = dict(enumerate(tasks)), get_config(), 0
    # A backend that gives no result until it has all of them gets a few tasks at a time.
    at_once = len(tasks) if streams else 4 * joblib.effective_n_jobs(n_jobs)
    while left:
        calls = [
            joblib.delayed(_in_worker)(number, config, function, *arguments)
            for number, (function, arguments) in list(left.items())[:at_once]
        ]
        parallel = joblib.Parallel(
            n_jobs, batch_size=1, return_as="generator_unordered" if streams else "list"
        )
        try:
            for number, result in parallel(calls):
                del left[number]
                yield number, result
        except Exception:
            failures += 1
            if failures == _ATTEMPTS:
                raise
