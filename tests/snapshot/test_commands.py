import json
import os
import shutil

import pytest
from PIL import Image

from pix2code_tf.snapshot.classifier import Classifier
from pix2code_tf.snapshot.heat import heat_map
from pix2code_tf.snapshot.recipe import load_recipe
from pix2code_tf.snapshot.source import read_source
from pix2code_tf.training.code import MIN_STEPS, steps


def test_a_trained_model_labels_unseen_files(snapshot, data, run, tmp_path):
    result = snapshot("evaluate", data, "--model", run, "--json", "--confusion", tmp_path / "matrix.png")
    scores = json.loads(result.stdout)
    assert (scores["files"], scores["accuracy"], scores["labels"]) == (12, 1, ["greet", "größe", "sum"])
    assert (tmp_path / "matrix.png").read_bytes().startswith(b"\x89PNG")
    assert "100.00%" in snapshot("evaluate", data / "test", "--model", run).stdout
    assert list((run / "logs").glob("events.*"))


def test_predict_goes_on_past_a_bad_file_and_needs_no_tensorflow(pix2code, data, run, tmp_path):
    file = data / "test" / "sum" / "0.java"
    options = "--model", run, "--json", "--heat-maps", tmp_path
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    result = pix2code("snapshot", "predict", "missing.java", file, *options, check=False, env=environment)
    line = json.loads(result.stdout)
    assert (line["file"], line["label"]) == (str(file), "sum")
    assert sum(entry["probability"] for entry in line["top"]) == pytest.approx(1, abs=1e-4)
    assert "missing.java" in result.stderr
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "numpy" in imported and not imported & {"tensorflow", "keras"}
    with Image.open(line["heat_map"]) as image:
        assert image.mode == "RGB"


def test_the_heat_lies_on_words_that_tell_the_labels_apart(data, run):
    classifier = Classifier(run)
    (text,) = classifier.lay_out([read_source(data / "test" / "greet" / "0.java")])
    weights = heat_map(classifier, text)[1]
    assert max(weights, key=weights.get) in ("String", "hello", "System", "out", "println", '"', '";')


def test_export_makes_a_model_that_answers_as_the_run_does(snapshot, data, run, tmp_path):
    snapshot(run, "--out", tmp_path / "model", command="export")
    sources = [read_source(data / "test" / "sum" / "1.java")]
    assert Classifier(tmp_path / "model").predict(sources) == Classifier(run).predict(sources)
    assert "already exists" in snapshot(run, "--out", tmp_path / "model", command="export", status=1).stderr


def test_a_run_resumes_only_as_the_same_run(snapshot, data, run, tiny):
    command = "train", data, "--recipe", tiny("cells"), "--out", run
    assert "--resume" in snapshot(*command, status=1).stderr
    assert "seed changed" in snapshot(*command, "--resume", "--seed", 5, status=1).stderr
    assert snapshot(*command, "--resume").stdout.strip() == str(run)


def test_compare_trains_and_exports_each_baseline_and_prints_the_table(snapshot, data, tiny, tmp_path):
    names = "bilstm", "code2vec", "code2seq", "ngrams"
    recipes = [f"--recipe={tiny(name)}" for name in names]
    result = snapshot("compare", data, *recipes, "--as", "reformatted", "--as", "coloured", "--out", tmp_path)
    rows = [line.split(" | ") for line in result.stdout.splitlines()[2:]]
    assert [(row[0], row[1]) for row in rows] == [(f"| {name}", "reformatted") for name in names]
    assert all(float(row[2]) > 90 for row in rows)
    options = "--model", tmp_path / "ngrams-reformatted-0", "--heat-maps", tmp_path
    assert "no picture" in snapshot("predict", "a.java", *options, status=1).stderr


def test_data_that_cannot_train_a_classifier_is_explained(snapshot, data, tmp_path):
    assert "a folder per label" in snapshot("train", tmp_path, status=1).stderr
    shutil.copytree(data / "train" / "sum", tmp_path / "sum")
    assert "two or more" in snapshot("train", tmp_path, status=1).stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 9}, "newer"), ({"labels": ["a"]}, "does not match"), ({"labels": 3}, "config")],
)
def test_a_damaged_model_is_named(snapshot, run, tmp_path, change, message):
    shutil.copy(run / "model" / "model.tflite", tmp_path)
    config = json.loads((run / "model" / "snapshot.json").read_bytes())
    (tmp_path / "snapshot.json").write_text(json.dumps(config | change), encoding="utf-8")
    assert message in snapshot("predict", "a.java", "--model", tmp_path, status=1).stderr


def test_epochs_have_a_floor_and_a_ceiling_and_steps_override_them():
    recipe = load_recipe("default")
    assert [steps(recipe, count) for count in (10, 10**7)] == [MIN_STEPS, recipe.training.steps]
    assert steps(recipe.changed(steps=3), 10**7) == 3
