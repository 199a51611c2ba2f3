"""The faults. Each trial raises `AssertionError`, or yields a line on what happened."""

import json
import os
import random
import shutil
import signal
import socket
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from benchmarks.faults.jobs import Job, small_disk
from pix2code_tf.files import write_file
from pix2code_tf.pairs import find_pairs

STEPS, SCREENS = 120, 48
SMALL = "[model]\nsize = [64, 96]\nwidths = [8, 8, 8, 8]\nunits = 8\ncandidates = 16\n"
SCHEDULE = "[data]\nvalidation_screens = 4\n[training]\nsteps = {}\nbatch = 2\ncheckpoint_every = {}\n"
RECIPES = {
    "ios": f'kit = "ios"\n{SMALL}{SCHEDULE.format(STEPS, 3)}',
    "ui": f'kit = "ui"\n{SMALL}network = "page"\n{SCHEDULE.format(6, 2)}',
    "snapshot": "[view]\nlines = 12\ncolumns = 48\n[model]\nembedding = 8\nunits = 16\n"
    '[fitting]\nkeep = "last"\n[training]\nsteps = 40\nbatch = 4\ncheckpoint_every = 10\n',
}


@dataclass
class Bench:
    folder: Path
    kills: int
    rng: random.Random

    def train(self, recipe: str, run: Path, before: Callable[[], object] = lambda: None) -> Job:
        path = self.folder / f"{recipe}.toml"
        write_file(path, RECIPES[recipe])
        command = ("snapshot", "train", self.sources, "--recipe") if recipe == "snapshot" else ("train",)
        return Job(*command, path, "--out", run, "--resume", before=before)

    def unbroken(self, recipe: str) -> Path:
        run = self.folder / f"unbroken-{recipe}"
        if not (run / "model").exists():
            self.train(recipe, run).succeeds()
        return run

    def unfinished(self, name: str) -> Path:
        """A copy of a run that was killed after its first checkpoint."""
        run = self.folder / "unfinished"
        if not run.exists():
            job = self.train("ios", run)
            job.until(partial(steps_done, run))
            job.kill()
        return shutil.copytree(run, self.folder / name, dirs_exist_ok=True)

    @cached_property
    def sources(self) -> Path:
        for label, body in {"add": "return a + {};", "show": "System.out.println({});"}.items():
            (self.folder / "sources" / label).mkdir(parents=True, exist_ok=True)
            for number in range(8):
                code = f"int run(int a) {{ {body.format(number)} }}"
                (self.folder / "sources" / label / f"{number}.java").write_text(code, encoding="utf-8")
        return self.folder / "sources"


def steps_done(run: Path) -> int:
    if not (run / "checkpoint.npz").exists():
        return 0
    with np.load(run / "checkpoint.npz") as arrays:
        return int(arrays["state/0"])


def drafts(folder: Path) -> list[Path]:
    return list(folder.glob(".*.partial*"))


def check_alike(run: Path, unbroken: Path, name: str = "checkpoint.npz") -> None:
    with np.load(run / name) as ours, np.load(unbroken / name) as theirs:
        assert all(np.array_equal(ours[key], theirs[key]) for key in theirs), (
            f"{name} is not the unbroken run's"
        )
    assert not drafts(run) and (run / "model/model.tflite").exists()


def kill_training(bench: Bench) -> Iterator[str]:
    """Every other kill falls in the start, and the rest at a step or, in the end, in the export."""
    run, rng, reached = bench.folder / "chain", bench.rng, [0]
    steps = iter(sorted([*rng.sample(range(1, STEPS), max(bench.kills // 2 - 1, 0)), STEPS]))
    for number in range(bench.kills):
        job = bench.train("ios", run)
        if number % 2:
            step = next(steps)
            job.until(lambda step=step: steps_done(run) >= step)
        moment = job.cpu + rng.uniform(0, 0.1 if number % 2 and step < STEPS else 3)
        assert job.until(lambda job=job, moment=moment: job.cpu >= moment), job.end()
        job.kill()
        reached.append(steps_done(run))
        assert reached[-1] >= reached[-2] and len(drafts(run)) <= 1
    bench.train("ios", run).succeeds()
    check_alike(run, bench.unbroken("ios"))
    yield f"killed with checkpoints at {reached[1:]}; the weights equal the unbroken run's"


def kill_pages(bench: Bench) -> Iterator[str]:
    run = bench.folder / "pages"
    for whole_group in (False, True):
        job, done = bench.train("ui", run), steps_done(run)
        assert job.until(lambda done=done: steps_done(run) > done), job.end()
        known = job.offspring()
        browsers = sum("chrom" in process.name().lower() for process in known)
        job.signal_group(signal.SIGKILL) if whole_group else os.kill(job.pid, signal.SIGKILL)
        job.end(known)
        assert browsers
        yield f"killed {'the group' if whole_group else 'the main process'}; its {browsers} Chromium processes ended"
    bench.train("ui", run).succeeds()
    check_alike(run, bench.unbroken("ui"))
    yield "the weights equal the unbroken run's"


def kill_snapshot(bench: Bench) -> Iterator[str]:
    """The second kill comes between the last checkpoint and its validation, which chooses the weights."""
    run = bench.folder / "snapshot"
    for step in (10, 40):
        job = bench.train("snapshot", run)
        assert job.until(lambda step=step: steps_done(run) >= step), job.end()
        job.kill()
    bench.train("snapshot", run).succeeds()
    for name in ("checkpoint.npz", "best.npz"):
        check_alike(run, bench.unbroken("snapshot"), name)
    yield "killed twice; the last and the kept weights equal the unbroken run's"


def kill_synth(bench: Bench) -> Iterator[str]:
    clean, out, counts = bench.folder / "screens", bench.folder / "killed-screens", []
    synth = partial(Job, "synth", "ios", "--count", SCREENS, "--force", "--out")
    synth(clean).succeeds()
    for _ in range(bench.kills):
        for path in out.glob("[!.]*"):
            path.unlink()
        job, files = synth(out), bench.rng.randrange(1, SCREENS)
        job.until(lambda files=files: len(list(out.glob("[!.]*"))) >= files)
        job.signal_group(signal.SIGKILL)
        job.end()
        assert all(path.read_bytes() == (clean / path.name).read_bytes() for path in out.glob("[!.]*"))
        counts.append(len(find_pairs(out)[0]))
        assert all(pair.boxes for pair in find_pairs(out)[0]) and len(drafts(out)) <= os.cpu_count()
    synth(out).succeeds()
    assert sorted(path.name for path in out.iterdir()) == sorted(path.name for path in clean.iterdir())
    yield f"killed with {counts} pairs written; each file equals the unbroken run's, and no draft is left"


def kill_export(bench: Bench) -> Iterator[str]:
    run, out, found = bench.unbroken("ios"), bench.folder / "exports/model", Counter()
    job, times = Job("export", run, "--out", bench.folder / "exported"), []
    job.until(lambda: times.append(job.cpu))
    job.succeeds()
    for _ in range(bench.kills):
        job, moment = Job("export", run, "--out", out), bench.rng.uniform(0, max(times))
        job.until(lambda job=job, moment=moment: job.cpu >= moment)
        job.kill()
        assert len(drafts(out.parent)) <= 1
        found["a whole model" if out.exists() else "no model"] += 1
        if out.exists():
            assert (out / "config.json").read_bytes() == (run / "model/config.json").read_bytes()
            check_alike(out.parent, run, "model/weights.npz")
            shutil.rmtree(out)
    Job("export", run, "--out", out).succeeds()
    check_alike(out.parent, run, "model/weights.npz")
    yield f"left {dict(found)}; the next export gives the run's weights, and no draft is left"


def fill_disk(bench: Bench) -> Iterator[str]:
    with small_disk(bench.folder / "synth-disk", 300) as limit:
        out = bench.folder / "synth-disk"
        yield "synth: " + Job("synth", "ios", "--out", out, before=limit).fails("Make room")
        assert not drafts(out)
    run = bench.unfinished("roomy")
    size = sum(path.stat().st_size for path in run.rglob("*")) // 1024
    with small_disk(bench.folder / "run-disk", size + 100) as limit:
        run = shutil.copytree(run, bench.folder / "run-disk/run")
        before = steps_done(run)
        yield "train: " + bench.train("ios", run, limit).fails("Error")
        assert steps_done(run) >= before and not drafts(run)
    with small_disk(bench.folder / "model-disk", 60) as limit:
        out = bench.folder / "model-disk/model"
        yield "export: " + Job("export", bench.folder / "roomy", "--out", out, before=limit).fails("Error")
        assert not list(out.parent.iterdir())


def kill_a_drawing_process(bench: Bench) -> Iterator[str]:
    out = bench.folder / "pool-screens"
    job = Job("synth", "ios", "--count", 5000, "--out", out)
    job.until(lambda: any(out.glob("*.gui")))
    job.workers()[0].kill()
    yield "synth: " + job.fails("a process that draws")
    run = bench.unfinished("pool-run")
    job, done = bench.train("ios", run), steps_done(run)
    job.until(lambda: steps_done(run) > done)
    job.workers()[0].kill()
    yield "train: " + job.fails("a process that draws")


def kill_one_of_two_workers(bench: Bench) -> Iterator[str]:
    """On loopback. The second pair resumes what the first left, and then loses its chief."""
    run = bench.folder / "cluster"
    for victim in (1, 0):
        with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as two:
            cluster = {"worker": [f"127.0.0.1:{server.getsockname()[1]}" for server in (one, two)]}
        configs = (json.dumps({"cluster": cluster, "task": {"type": "worker", "index": i}}) for i in (0, 1))
        done = steps_done(run)
        jobs = [bench.train("ios", run, partial(os.environ.update, TF_CONFIG=config)) for config in configs]
        try:
            assert jobs[0].until(lambda done=done: steps_done(run) > done), jobs[0].end()
            jobs[victim].kill()
            yield f"killed worker {victim}; the other: " + jobs[1 - victim].fails("--resume")
        finally:
            for job in jobs:
                job.signal_group(signal.SIGKILL)


def interrupt(bench: Bench) -> Iterator[str]:
    def stop(job: Job, when: Callable[[], object]) -> str:
        assert job.until(when), job.end()
        known = job.offspring()
        job.signal_group(signal.SIGINT)
        return job.fails("Aborted", known)

    out, run = bench.folder / "interrupted-screens", bench.unfinished("interrupted")
    job = Job("synth", "ios", "--count", 5000, "--out", out)
    yield "synth, as its workers start: " + stop(job, job.workers)
    job = Job("synth", "ui", "--count", 5000, "--out", out)
    yield "synth ui: " + stop(job, lambda: any(out.glob("ui*.gui")))
    assert not find_pairs(out)[1] and not drafts(out)
    job = bench.train("ios", run)
    yield "train, as it starts: " + stop(job, lambda: job.cpu > 2)
    done = steps_done(run)
    yield "train: " + stop(bench.train("ios", run), lambda: steps_done(run) > done)
    job = Job("export", run, "--out", run / "early")
    yield "export: " + stop(job, lambda: job.cpu > 4)
    assert not drafts(run) and not (run / "early").exists()
    job = Job("sample", *[min(out.glob("ui*.png"))] * 500, "--model", "web", "--no-text", "--json")
    yield "sample: " + stop(job, lambda: '"gui"' in job.text)


def close_the_pipe(bench: Bench) -> Iterator[str]:
    def closed(descriptor: int) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        os.dup2(writer, descriptor)

    out = bench.folder / "piped-screens"
    Job("synth", "ios", "--count", 2, "--out", out, "--force").succeeds()
    for command in (
        ("sample", *out.glob("*.png"), "--model", "ios", "--no-text"),
        ("compile", *out.glob("*.gui"), "--to", "html"),
        ("evaluate", out, "--model", "ios"),
    ):
        job = Job(*command, before=partial(closed, 1))
        yield f"{command[0]}: " + job.fails("")
        assert "Error" not in job.text
    run = bench.unfinished("piped-run")
    yield "train, without stderr: " + bench.train("ios", run, partial(closed, 2)).end()
    assert steps_done(run) and not drafts(run)


def lose_the_numbers(bench: Bench) -> Iterator[str]:
    """A NaN in the optimiser's state reaches the weights after one step, and then the loss."""
    path = bench.unfinished("nan") / "checkpoint.npz"
    arrays = dict(np.load(path))
    arrays["state/4"] = arrays["state/4"] * np.nan
    np.savez(path, **arrays)
    before = path.read_bytes()
    yield bench.train("ios", path.parent).fails("checkpoint")
    assert path.read_bytes() == before


TRIALS = {
    "train": kill_training,
    "train-ui": kill_pages,
    "snapshot": kill_snapshot,
    "synth": kill_synth,
    "export": kill_export,
    "disk": fill_disk,
    "pool": kill_a_drawing_process,
    "cluster": kill_one_of_two_workers,
    "ctrl-c": interrupt,
    "pipe": close_the_pipe,
    "nan": lose_the_numbers,
}
