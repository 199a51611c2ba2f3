import json
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from pix2code_tf import Sampler
from pix2code_tf.recipes import load_recipe

CLI = Path(__file__).parents[2] / "cli.py"


def first_image(pairs):
    return min(pairs.glob("*.png"))


def test_a_run_says_where_it_is_and_ends_as_a_model(finished, pairs):
    run, printed = finished
    assert printed.stdout.strip() == str(run)
    for part in ("1 x CPU (MirroredStrategy)", f"run: {run}", "tensorboard --logdir", "12/12"):
        assert part in printed.stderr
    assert "<html" in Sampler(run, text=False, beam=2).sample(first_image(pairs)).code("html")
    assert (run / "model/saved_model/saved_model.pb").is_file()
    ops = {op["op_name"] for op in Interpreter(str(run / "model/model.tflite"))._get_ops_details()}
    assert "CONV_2D" in ops and not any(name.startswith("Flex") or name == "CUSTOM" for name in ops)


def test_tensorboard_has_loss_scores_throughput_and_pictures(finished):
    tags = set(EventAccumulator(str(finished[0] / "logs")).Reload().Tags()["tensors"])
    scores = {
        f"{a}/{b}"
        for a in ("pairs", "generated", "validate")
        for b in ("token_error", "exact", "predictions")
    }
    assert {"loss/total", "throughput/windows_per_second", "throughput/waiting_for_batches", *scores} <= tags


def test_a_killed_run_resumes_as_the_unbroken_one(pix2code, finished, tiny, pairs, tmp_path):
    arguments = ["train", str(tiny), "--data", str(pairs), "--out", str(tmp_path)]
    with subprocess.Popen([sys.executable, CLI, *arguments], stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / "checkpoint.npz").exists() and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    assert 0 < np.load(tmp_path / "checkpoint.npz")["state/0"] < 12
    assert (
        "has not finished" in pix2code("sample", first_image(pairs), "--model", tmp_path, check=False).stderr
    )
    pix2code(*arguments, "--resume")
    resumed, unbroken = np.load(tmp_path / "checkpoint.npz"), np.load(finished[0] / "checkpoint.npz")
    for name in unbroken:
        np.testing.assert_allclose(resumed[name], unbroken[name], atol=1e-5, err_msg=name)


def test_a_run_is_not_overwritten_nor_resumed_with_other_steps_or_data(
    pix2code, finished, tiny, pairs, tmp_path
):
    run = finished[0]
    before = (run / "checkpoint.npz").read_bytes()
    assert "already holds a run" in pix2code("train", tiny, "--out", run, check=False).stderr
    changed = shutil.copytree(pairs, tmp_path / "changed")
    shutil.copy(max(changed.glob("*.png")), first_image(changed))
    refusal = pix2code("train", tiny, "--data", changed, "--steps", 14, "--out", run, "--resume", check=False)
    assert "steps changed from 12 to 14" in refusal.stderr and "the data changed" in refusal.stderr
    assert (run / "checkpoint.npz").read_bytes() == before


def test_two_workers_train_together_and_only_the_chief_writes(pix2code, tiny, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as two:
        cluster = {"worker": [f"127.0.0.1:{server.getsockname()[1]}" for server in (one, two)]}

    def work(index):
        config = json.dumps({"cluster": cluster, "task": {"type": "worker", "index": index}})
        out = tmp_path / str(index)
        return pix2code("train", tiny, "--steps", 3, "--out", out, env=os.environ | {"TF_CONFIG": config})

    with ThreadPoolExecutor(2) as threads:
        chief, _ = threads.map(work, (0, 1))
    assert "2 x CPU on 2 workers" in chief.stderr
    assert (tmp_path / "0/model/model.tflite").is_file() and not (tmp_path / "1").exists()


def test_the_papers_recipe_trains_exports_and_samples(pix2code, pairs, tmp_path):
    recipe = (CLI.parent / "pipelines/paper.toml").read_text(encoding="utf-8")
    small = (
        recipe.replace("[256, 256]", "[64, 64]")
        .replace("batch = 64", "batch = 2")
        .replace("screens = 8", "screens = 4")
    )
    (tmp_path / "small.toml").write_text(small, encoding="utf-8")
    assert load_recipe(tmp_path / "small.toml").model.size == (64, 64)
    pix2code("train", tmp_path / "small.toml", "--data", pairs, "--steps", 2, "--out", tmp_path / "run")
    printed = pix2code("sample", first_image(pairs), "--model", tmp_path / "run", "--to", "storyboard")
    assert "<viewController" in printed.stdout
