"""A pool of processes for drawing on every core. One that dies or hangs ends the work with a message."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import cores

PATIENCE = 20  # seconds of CPU time for a page, which usually takes a hundredth of one

_deadline = float("inf")


def worker_pool(workers: int | None = None) -> ProcessPoolExecutor:
    """Spawned workers, one a core by default. They import only the main module and what their tasks need."""
    return _Pool(workers or cores(), multiprocessing.get_context("spawn"), _start)


def expect_progress(seconds: float = PATIENCE) -> None:
    """From now on, a worker ends unless it calls this again in time. Native code can be stopped in no other way."""
    global _deadline
    _deadline = time.process_time() + seconds


class _Pool(ProcessPoolExecutor):
    def submit(self, *arguments: Any, **options: Any) -> Future[Any]:
        with _explained(), _deaf():  # a worker may be spawned here
            return super().submit(*arguments, **options)

    def map(self, function: Callable[..., Any], *items: Iterable[Any], **options: Any) -> Iterator[Any]:
        started = super().map(function, *items, **options)

        def results() -> Iterator[Any]:
            with _explained():
                yield from started

        return results()

    def __exit__(self, *_: object) -> None:
        self.shutdown(cancel_futures=True)  # Ctrl-C must not wait for all that is queued


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BrokenProcessPool:
        raise Pix2CodeError(
            f"a process that draws screens was killed, ran out of memory, or spent {PATIENCE} seconds on one page. "
            "If this recurs with a kit of your own, leave out parts of its CSS to find the rule at fault."
        ) from None


@contextmanager
def _deaf() -> Iterator[None]:
    """Hold Ctrl-C back. A child inherits that, and so prints no traceback if it comes before `_start`."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent decides
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    while parent.is_alive() and time.process_time() < _deadline:
        parent.join(1)  # returns at once however the parent ends, SIGKILL included
    os._exit(1)
