"""The process's one browser, started on first use and closed at exit.

It lives on a thread of its own, as Playwright serves only the thread that started it, and keeps that thread
from starting asyncio or another Playwright.
"""

import atexit
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cache
from queue import SimpleQueue

from pix2code_tf.browser import Browser, Shot

Job = tuple[Callable[[Browser], Shot], Future[Shot]]
_PATIENCE = 10  # seconds that closing may take


def with_browser(work: Callable[[Browser], Shot]) -> Shot:
    result: Future[Shot] = Future()
    _jobs().put((work, result))
    return result.result()


@cache
def _jobs() -> SimpleQueue[Job | None]:
    jobs: SimpleQueue[Job | None] = SimpleQueue()
    # A daemon, since Python waits for other threads before it calls what `atexit` holds.
    thread = threading.Thread(target=_serve, args=(jobs,), daemon=True)
    thread.start()
    atexit.register(thread.join, _PATIENCE)
    atexit.register(jobs.put, None)  # called first
    return jobs


def _serve(jobs: SimpleQueue[Job | None]) -> None:
    with ExitStack() as stack:
        browser = cache(lambda: stack.enter_context(Browser()))
        while job := jobs.get():
            work, result = job
            try:
                result.set_result(work(browser()))
            except Exception as error:
                result.set_exception(error)
