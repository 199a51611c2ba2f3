"""Run a command in a process group of its own, to be stopped at a chosen moment."""

import os
import resource
import signal
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from subprocess import run
from tempfile import TemporaryFile

import psutil

PATIENCE = 600  # seconds
_MARK = "PIX2CODE_FAULTS_JOB"


class Job:
    """`pix2code ARGUMENTS`, forked from this process so that it need not import TensorFlow again."""

    def __init__(self, *arguments: object, before: Callable[[], object] = lambda: None) -> None:
        _import()
        self.output, self.mark, self.status = TemporaryFile(), uuid.uuid4().hex, None  # noqa: SIM115
        sys.stdout.flush()
        self.pid = os.fork()
        if not self.pid:
            os.setsid()
            os.environ[_MARK] = self.mark
            signal.signal(signal.SIGINT, signal.default_int_handler)
            for descriptor in (1, 2):
                os.dup2(self.output.fileno(), descriptor)
            before()
            sys.stdout = os.fdopen(1, "w", closefd=False)
            raise Forked([*map(str, arguments)])

    @property
    def running(self) -> bool:
        if self.status is None and (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            self.status = os.waitstatus_to_exitcode(ended[1])
        return self.status is None

    @property
    def cpu(self) -> float:
        """Seconds used. Moments are told in these, so that they fall alike on a busy machine."""
        with suppress(psutil.Error):
            return sum(psutil.Process(self.pid).cpu_times()[:2])
        return 0

    @property
    def text(self) -> str:
        return os.pread(self.output.fileno(), 2**24, 0).decode(errors="replace")

    def until(self, condition: Callable[[], object]) -> bool:
        """Wait for that or for the end, and say whether it still runs."""
        deadline = time.monotonic() + PATIENCE
        while self.running and not condition():
            if time.monotonic() > deadline:
                self.signal_group(signal.SIGKILL)
                raise AssertionError(f"it hangs: {self.text[-300:]}")
            time.sleep(0.02)
        return self.running

    def signal_group(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.pid, number)

    def kill(self) -> None:
        """Only the main process, as when memory runs out. The others must follow it."""
        if self.running:
            os.kill(self.pid, signal.SIGKILL)
        self.end()

    def offspring(self) -> list[psutil.Process]:
        """Chromium leaves the group and rewrites its environment, so it is known by its parents."""
        marked = [
            p for p in psutil.process_iter(["environ"]) if (p.info["environ"] or {}).get(_MARK) == self.mark
        ]
        with suppress(psutil.Error):
            marked += psutil.Process(self.pid).children(recursive=True) if self.running else []
        return list({process.pid: process for process in marked}.values())

    def workers(self) -> list[psutil.Process]:
        return [
            child
            for child in psutil.Process(self.pid).children()
            if "spawn_main" in " ".join(child.cmdline())
        ]

    def end(self, known: list[psutil.Process] | None = None) -> str:
        """Wait for the end, check that it was clean, and return the status and the last message."""
        self.until(lambda: False)
        left, deadline = [*self.offspring(), *(known or ())], time.monotonic() + 60
        while (left := list(filter(_is_alive, left))) and time.monotonic() < deadline:
            time.sleep(0.2)
        for process in left:
            process.kill()
        assert not left, f"processes were left behind: {left}"
        assert "Traceback" not in self.text, self.text[-3000:]
        _, error, message = self.text.rpartition("Error: ")
        last = " ".join(message.split()) if error else "".join(self.text.strip().splitlines()[-1:])
        return f"status {self.status}, {last[:240]!r}"

    def succeeds(self) -> None:
        outcome = self.end()
        assert self.status == 0, outcome

    def fails(self, saying: str, known: list[psutil.Process] | None = None) -> str:
        outcome = self.end(known)
        assert self.status == 1 and saying in self.text, outcome
        return outcome


class Forked(SystemExit):
    """Carries a child's arguments up to `main`, so that it runs and exits as the real command does."""


@cache
def _import() -> None:
    from pix2code_tf.cli.tensorflow import load_tensorflow

    load_tensorflow()  # it starts no threads until it computes, which only the children do
    import_module("pix2code_tf.training.train")


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def small_disk(folder: Path, kilobytes: int) -> Iterator[Callable[[], None]]:
    """Mount a disk of that size. Without the right to, what is yielded limits the size of a job's files instead."""
    folder.mkdir()
    owner = os.getpid()
    mounted = not run(
        ["mount", "-t", "tmpfs", "-o", f"size={kilobytes}k", "tmpfs", folder], capture_output=True
    ).returncode
    try:
        yield lambda: None if mounted else resource.setrlimit(resource.RLIMIT_FSIZE, (kilobytes * 256,) * 2)
    finally:
        if mounted and os.getpid() == owner:
            run(["umount", folder], check=True)
