"""A pool of processes for drawing on every core. One that dies or hangs ends the work with a message."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from ctypes import c_bool
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import cores

PATIENCE = 20  # seconds of CPU time for a page, which usually takes a hundredth of one

_deadline = float("inf")
_stopped: c_bool  # in a worker: whether its results are no longer wanted


def worker_pool(workers: int | None = None) -> ProcessPoolExecutor:
    """Spawned workers, one a core by default. They import only the main module and what their tasks need."""
    return _Pool(workers or cores())


def expect_progress(seconds: float = PATIENCE) -> None:
    """From now on, a worker ends unless it calls this again in time. Native code can be stopped in no other way."""
    global _deadline
    _deadline = time.process_time() + seconds


class _Pool(ProcessPoolExecutor):
    def __init__(self, workers: int) -> None:
        context = multiprocessing.get_context("spawn")
        self.stopped = context.RawValue(c_bool)  # an Event has a lock, which a killed worker could keep
        super().__init__(workers, context, _start, (self.stopped,))
        threading.Thread(target=self._end_with_any_worker, args=(self._processes,), daemon=True).start()

    def _end_with_any_worker(self, workers: Mapping[int, BaseProcess]) -> None:
        """The executor waits for ever for the rest of a dead worker's answer, unless nobody is left to send it."""
        answers: Any = self._result_queue
        while not self.stopped.value:
            running = list(workers.values())
            time.sleep(1)
            if wait([worker.sentinel for worker in running], timeout=0):
                time.sleep(1)  # after any other death, the executor has cleared up by now
                if not self._broken and not self.stopped.value:
                    for worker in list(workers.values()):
                        worker.kill()
                    answers._writer.close()
                return

    def submit(self, *arguments: Any, **options: Any) -> Future[Any]:
        with _explained(), _deaf():  # a worker may be spawned here
            return super().submit(*arguments, **options)

    def map(self, fn: Callable[..., Any], *items: Iterable[Any], **options: Any) -> Iterator[Any]:
        started = super().map(partial(_unless_stopped, fn), *items, **options)

        def results() -> Iterator[Any]:
            with _explained():
                yield from started

        return results()

    def __exit__(self, *_: object) -> None:
        self.stopped.value = True  # Ctrl-C must wait neither for the queue nor for the rest of a chunk
        self.shutdown(cancel_futures=True)


def _unless_stopped(function: Callable[..., Any], *arguments: Any) -> Any:
    return None if _stopped.value else function(*arguments)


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


def _start(stopped: c_bool) -> None:
    global _stopped
    _stopped = stopped
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent decides
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    while parent.is_alive() and time.process_time() < _deadline:
        parent.join(1)  # returns at once however the parent ends, SIGKILL included
    os._exit(1)
