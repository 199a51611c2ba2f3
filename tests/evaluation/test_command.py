import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pix2code_tf.cli import main

RED, GREEN = "row { single { btn-red } }", "row { single { btn-green } }"


@pytest.fixture
def run(monkeypatch, fake_sampler):
    monkeypatch.setattr("pix2code_tf.sampling.sampler.Sampler", fake_sampler)
    return lambda *arguments: CliRunner().invoke(
        main, ["evaluate", "--model", "web", *map(str, arguments)], catch_exceptions=False
    )


def test_figures_go_to_stdout(run, add_pair):
    result = run(add_pair("a", RED, GREEN))
    assert (result.exit_code, result.stderr) == (0, "")
    assert ["Token", "error", "8.33%"] in [line.split() for line in result.stdout.splitlines()]


def test_json_has_null_for_what_was_not_measured(run, add_pair):
    figures = json.loads(run(add_pair("a", RED, GREEN), "--json", "--ignore-colours").stdout)
    assert (figures["exact"], figures["box_iou"], figures["calibration"][0]["screens"]) == (1, None, 1)


def test_bad_pairs_are_named_and_the_rest_are_scored(run, add_pair):
    for name in ("alone", "broken", "good", "unparsed"):
        folder = add_pair(name, RED)
    (folder / "alone.gui").unlink()
    (folder / "broken.png").write_bytes(b"not a picture")
    (folder / "unparsed.gui").write_text("row {", encoding="utf-8")
    result = run(folder, "--json")
    assert result.exit_code == 1
    assert all(name in result.stderr for name in ("alone.png", "broken.png", "unparsed.gui:1:5"))
    assert json.loads(result.stdout)["screens"] == 1


def test_pairs_of_another_kit_give_no_figures(run, add_pair):
    result = run(add_pair("a", "stack { row { label } }", RED))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "reads the web kit" in result.stderr


def test_a_report_is_replaced_only_by_force(run, add_pair, tmp_path):
    folder, report = add_pair("a", RED, GREEN), tmp_path / "report.html"
    report.write_text("mine", encoding="utf-8")
    assert "--force" in run(folder, "--report", report).stderr
    assert report.read_text(encoding="utf-8") == "mine"
    assert run(folder, "--report", report, "--force").exit_code == 0
    assert "a.png" in report.read_text(encoding="utf-8")


def test_it_needs_only_the_base_install():
    code = "import sys, pix2code_tf.evaluation.report; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"tensorflow", "keras", "matplotlib"} & set(loaded.split())
