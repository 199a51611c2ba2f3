"""The wall time and peak memory of a command, a library call, or requests to a server."""

import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import click
import httpx
import psutil

from benchmarks.serve import CLI, server
from pix2code_tf.files import cores

_POLL = 0.02  # seconds
_POLLS_A_SEARCH = 25  # looking for workers reads all of /proc, which would slow what is timed


class Timed(NamedTuple):
    seconds: float
    megabytes: float  # the peak, of the process and its workers together
    output: str = ""


def watch(process: psutil.Process, work: Callable[[], object]) -> Timed:
    """How long `work` takes, and the memory of `process` meanwhile."""
    done = threading.Event()

    def peak() -> int:
        family, most = [process], 0
        for poll in count(1):
            with suppress(psutil.NoSuchProcess):
                if not poll % _POLLS_A_SEARCH:
                    family = [process, *process.children(recursive=True)]
                most = max(most, sum(member.memory_info().rss for member in family))
            if done.wait(_POLL):
                break
        return most

    with ThreadPoolExecutor(1) as watcher:
        memory, began = watcher.submit(peak), time.perf_counter()
        try:
            work()
            seconds = time.perf_counter() - began
        finally:
            done.set()
    return Timed(seconds, memory.result() / 1e6)


def python(*arguments: object, cwd: Path = CLI.parent) -> Timed:
    """A whole process, start-up included."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        command = [sys.executable, *map(str, arguments)]
        with subprocess.Popen(command, stdout=output, stderr=errors, cwd=cwd) as process:
            result = watch(psutil.Process(process.pid), process.wait)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise click.ClickException(f"{' '.join(command[1:6])}: {errors.read().decode()[-2000:]}")
        return result._replace(output=output.read().decode())


def cli(*arguments: object, cwd: Path = CLI.parent) -> Timed:
    return python(CLI, *arguments, cwd=cwd)


def call(function: Callable[..., Any], *arguments: object) -> Timed:
    """One of `calls`, in a process of its own. Its imports and set-up are not timed."""
    result = python("-m", function.__module__, function.__name__, json.dumps(arguments, default=str))
    return result._replace(seconds=float(result.output.split()[-1]))


def http(path: str, warm_up: Mapping[str, Any], requests: Sequence[Mapping[str, Any]]) -> Timed:
    """Post to a new server that has answered `warm_up`, from a client for each core."""
    with (
        server() as (address, process),
        httpx.Client(base_url=address, timeout=300, trust_env=False) as client,
        ThreadPoolExecutor(cores()) as clients,
    ):

        def post(request: Mapping[str, Any]) -> None:
            client.post(path, **request).raise_for_status()

        post(warm_up)
        return watch(process, lambda: list(clients.map(post, requests)))


def median(repeats: int, measure: Callable[[], Timed]) -> Timed:
    return sorted(measure() for _ in range(repeats))[repeats // 2]
