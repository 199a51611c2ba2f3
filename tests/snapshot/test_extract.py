import csv
from pathlib import Path

import pytest

from pix2code_tf.snapshot.extract import load_selection
from pix2code_tf.snapshot.folders import Example, folder_names, hold_out, read_examples
from pix2code_tf.snapshot.source import Source

SHARED = "void close() { super.close(); }"


def project(root, name, *methods):
    (root / name / "src").mkdir(parents=True)
    (root / name / "src" / "A.java").write_text("class A {\n" + "\n".join(methods) + "\n}", encoding="utf-8")
    return root / name


def index(out):
    with (out / "index.tsv").open(encoding="utf-8") as file:
        return [
            (row["example"].split("/")[0], row["project"], row["label"])
            for row in csv.DictReader(file, delimiter="\t")
        ]


@pytest.fixture
def projects(tmp_path):
    many = [f"int get() {{ return {number}; }}" for number in range(12)]
    return [
        project(tmp_path, "big", *many, "void close() {/* a copy */super.close();}", "void close() { a(); }"),
        project(tmp_path, "one", "int get() { return a; }", "int get(int b) { return b; }", SHARED),
        project(tmp_path, "two", "int get() { return c; }", "void rare() {}", "abstract int get(long d);"),
    ]


def test_only_the_declared_name_is_masked_and_javadoc_is_left_out(snapshot, tmp_path):
    method = "  /** Closes é. */\n  @Override\n  void close() {\n    super.close();\n  }"
    snapshot("extract", project(tmp_path, "p", method), "--out", tmp_path / "out")
    (example,) = read_examples(tmp_path / "out" / "train", pytest.fail)
    assert example.label == "close"
    assert example.source.text == "@Override\nvoid METHOD_NAME() {\n  super.close();\n}\n"


def test_splits_are_by_project_and_a_copy_stays_out_of_training(snapshot, projects, tmp_path):
    snapshot("extract", *projects, "--test", "one", "--out", tmp_path / "out")
    rows = index(tmp_path / "out")
    assert {row[:2] for row in rows} == {("train", "big"), ("test", "one"), ("validation", "two")}
    assert [split for split, _, label in rows if label == "close"] == ["test", "train"]
    assert len(rows) == 17  # not the copy, the method with no body, or the name that training lacks


def test_a_test_list_keeps_apart_the_entries_that_match_several_methods(snapshot, projects, tmp_path):
    (tmp_path / "list.tsv").write_text(
        "label\tpaths\nget\tsrc/A.java\nclose\tsrc/A.java;B.java\n", encoding="utf-8"
    )
    snapshot(
        "extract", *projects, "--test", "one", "--test-list", tmp_path / "list.tsv", "--out", tmp_path / "out"
    )
    tested = [row for row in index(tmp_path / "out") if row[1] == "one"]
    assert tested == [("test", "one", "close"), ("test-ambiguous", "one", "get")]


def test_a_recipe_limits_labels_and_training_methods(snapshot, projects, tmp_path):
    (tmp_path / "r.toml").write_text('labels = ["get"]\nper_label = 5', encoding="utf-8")
    snapshot("extract", *projects, "--recipe", tmp_path / "r.toml", "--out", tmp_path / "out")
    assert [row for row in index(tmp_path / "out") if row[0] == "train"] == [("train", "big", "get")] * 5


def test_extract_refuses_a_missing_project_and_an_existing_folder(snapshot, projects, tmp_path):
    assert (
        "presto"
        in snapshot("extract", *projects, "--recipe", "top50", "--out", tmp_path / "out", status=1).stderr
    )
    assert not (tmp_path / "out").exists()
    assert "already exists" in snapshot("extract", *projects, "--out", projects[0], status=1).stderr


def test_the_shipped_recipes_have_the_papers_numbers_of_labels():
    assert [len(set(load_selection(name).labels)) for name in ("top10", "top50")] == [10, 50]


def test_labels_that_differ_only_in_case_survive_any_file_system(tmp_path):
    names = folder_names(["setup", "setUp", "aux"])
    assert names == {"aux": "aux~2", "setUp": "setUp", "setup": "setup~2"}
    for name in names.values():
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.java").write_text("int a;", encoding="utf-8")
        (tmp_path / name / ".DS_Store").write_bytes(b"\0")
    assert sorted(example.label for example in read_examples(tmp_path, pytest.fail)) == sorted(names)


def test_holding_out_takes_from_each_label_and_keeps_copies_together():
    examples = [
        Example(Source(Path(f"{n}"), f"{label} {n % 10}"), label) for label in "ab" for n in range(20)
    ]
    kept, held = hold_out([*examples, Example(Source(Path("c"), "c"), "c")], 0.2, seed=1)
    assert [example.label for example in held] == ["a"] * 4 + ["b"] * 4
    assert {example.source.text for example in kept}.isdisjoint(example.source.text for example in held)
    assert kept[-1].label == "c"
