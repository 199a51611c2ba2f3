"""A pool of processes for drawing on every core."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor

from pix2code_tf.files import cores


def worker_pool(workers: int | None = None) -> ProcessPoolExecutor:
    """Spawned workers, one a core by default. They import only the main module and what their tasks need."""
    return ProcessPoolExecutor(workers or cores(), multiprocessing.get_context("spawn"), _start)


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent decides
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()  # returns however the parent ends, SIGKILL included
    os._exit(1)
