"""Load `serve` with many clients, and check every answer against the Python API's.

python benchmarks/serve.py [--requests 1000] [--clients 16] [--no-text]
"""

import io
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import httpx
import numpy as np
import psutil

from pix2code_tf import Sampler
from pix2code_tf.files import cores
from pix2code_tf.kits import builtin_kits, load_kit
from pix2code_tf.sampling.config import shipped_models
from pix2code_tf.synth import draw
from pix2code_tf.targets import TARGETS

CLI = Path(__file__).parent.parent / "cli.py"


@dataclass(frozen=True)
class Case:
    image: bytes
    query: dict[str, Any]
    expected: dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    verdict: str  # right, wrong or lost
    seconds: float
    memory: int  # the server's resident bytes, just after the answer


def make_cases(count: int, text: bool) -> Iterator[Case]:
    """Screens of every size, as PNG and JPEG, each for one of the models and one of the targets."""
    samplers = [Sampler(model, text=text) for model in shipped_models()]
    kits = [kit for kit in builtin_kits().values() if not kit.is_general]  # those drawn without Chromium
    for seed in range(count):
        sampler, file = samplers[seed % len(samplers)], io.BytesIO()
        kit = kits[seed % len(kits)] if sampler.kit.is_general else load_kit(sampler.kit.name)
        draw(kit, seed, held_out=True).image.save(file, "PNG" if seed % 5 else "JPEG")
        result, target = sampler.sample(file.getvalue()), TARGETS[seed // len(samplers) % len(TARGETS)]
        expected = result.to_json() | {"program": result.code("gui"), "code": result.code(target)}
        del expected["image"]
        yield Case(file.getvalue(), {"model": sampler.name, "text": text, "to": target}, expected)


@contextmanager
def server() -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, str(CLI), "serve", "--port", "0"]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process,
        ThreadPoolExecutor(1) as echo,
    ):
        try:
            address = next((m[0] for line in process.stderr if (m := re.search(r"http://\S+", line))), None)
            if address is None:
                raise click.ClickException("the server did not start. Run `pix2code serve` to see why.")
            echo.submit(sys.stderr.writelines, process.stderr)  # a full pipe would stall it
            yield address, psutil.Process(process.pid)
        finally:
            process.terminate()


def ask(client: httpx.Client, process: psutil.Process, case: Case) -> Outcome:
    start = time.perf_counter()
    try:
        answer = client.post("/api/sample", content=case.image, params=case.query).raise_for_status().json()
    except httpx.HTTPError as error:
        click.echo(repr(error), err=True)
        verdict = "lost"
    else:
        verdict = "right" if case.expected.items() <= answer.items() else "wrong"
    return Outcome(verdict, time.perf_counter() - start, process.memory_info().rss)


@click.command(help=__doc__)
@click.option("--requests", type=click.IntRange(10), default=1000, show_default=True)
@click.option("--clients", type=click.IntRange(1), default=16, show_default=True)
@click.option("--screens", type=click.IntRange(1), default=120, show_default=True, help="Different images.")
@click.option("--text/--no-text", default=True, show_default=True)
def main(requests: int, clients: int, screens: int, text: bool) -> None:
    cases = list(make_cases(min(screens, requests), text))
    with (
        server() as (address, process),
        httpx.Client(base_url=address, timeout=120, trust_env=False) as client,
        ThreadPoolExecutor(clients) as threads,
    ):
        client.get("/api/options")  # waits until it is up
        start = time.perf_counter()
        outcomes = list(threads.map(lambda i: ask(client, process, cases[i % len(cases)]), range(requests)))
        elapsed = time.perf_counter() - start
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    median, p99 = np.percentile([1000 * outcome.seconds for outcome in outcomes], [50, 99])
    tenths = np.array_split([outcome.memory / 1e6 for outcome in outcomes], 10)
    click.echo(f"{requests} requests, {clients} clients, {len(cases)} screens, text {text}, {cores()} cores")
    click.echo(f"right {verdicts['right']}, wrong {verdicts['wrong']}, lost {verdicts['lost']}")
    click.echo(
        f"median {median:.0f} ms, 99th percentile {p99:.0f} ms, {requests / elapsed:.1f} answers a second"
    )
    click.echo(f"server's peak MB in each tenth of the run: {' '.join(f'{t.max():.0f}' for t in tenths)}")
    sys.exit(verdicts["right"] < requests)


if __name__ == "__main__":
    main()
