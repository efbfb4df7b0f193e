"""One progress bar for all long work, which an explorer can redirect, and a way to stop."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[int, int], None]

_QUIET_SECONDS = 1.0
_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)
stop_signal: ContextVar[Event | None] = ContextVar("stop_signal", default=None)


def checkpoint() -> None:
    """End a worker thread's task if its caller was interrupted: Ctrl-C reaches only the caller."""
    stop = stop_signal.get()
    if stop is not None and stop.is_set():
        raise KeyboardInterrupt


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """Call `listener(done, total)` instead of drawing a bar, for work done inside the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def silence(done: int, total: int) -> None:
    """The listener for inner work whose caller already shows a bar."""


def track(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    """Yield `items`, showing progress once they take over a second. TQDM_DISABLE=1 hides it."""
    listener = _listener.get()
    if listener is not None:
        for done, item in enumerate(items, start=1):
            yield item
            listener(done, total)
    elif os.environ.get("TQDM_DISABLE"):
        yield from items
    else:
        yield from _with_a_bar(iter(items), total, description)


def _with_a_bar(items: Iterator[Item], total: int, description: str) -> Iterator[Item]:
    """The bar is made only when it will show: even a hidden one outlasts a small study."""
    # Before any worker starts: this import hides a warning, which is not safe among threads.
    from tqdm.auto import tqdm

    started = monotonic()
    for done, item in enumerate(items, start=1):
        yield item
        if done < total and monotonic() - started > _QUIET_SECONDS:
            yield from tqdm(items, desc=description, total=total, initial=done, leave=False)
