import base64
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from pix2code_tf.cli import main
from pix2code_tf.cli.output import Output
from pix2code_tf.targets import TARGETS
from tests.targets.programs import EVERY_ROLE, png

PICTURED = (
    'stack {{ row {{ img (src="a"), label "{}" }} }}\n@asset "a" "'
    + base64.b64encode(png("red")).decode()
    + '"'
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def screen(name, words="Hello"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(PICTURED.format(words), encoding="utf-8")
    return name


def run(*arguments):
    return CliRunner().invoke(main, ["compile", *map(str, arguments)], catch_exceptions=False)


def written():
    return {path.as_posix(): path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


def test_code_goes_to_stdout_and_a_note_on_its_pictures_to_stderr():
    result = run(screen("List.gui"), "--to", "swiftui")
    assert result.exit_code == 0
    assert "struct ListScreen: View" in result.stdout
    assert "--out" in result.stderr


def test_the_target_is_required():
    assert "Missing option '--to'" in run(screen("a.gui")).stderr


def test_bad_files_are_named_and_the_others_still_done():
    Path("bad.gui").write_text("stack {\n  row { lable, img }\n}", encoding="utf-8")
    result = run("bad.gui", "absent.gui", screen("good.gui"), "--to", "html", "--out", "out")
    assert result.exit_code == 1
    assert "bad.gui:2:9: unknown element 'lable'" in result.stderr
    assert "absent.gui" in result.stderr
    assert list(written()) == ["out/good.html"]
    assert result.stdout == ""


def test_output_is_the_same_in_every_process_and_locale(pix2code):
    arguments = ["compile", screen("設定.gui", "Café 🙂"), "--to", "compose"]
    first, second = (
        pix2code(*arguments, env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONIOENCODING": encoding}).stdout
        for seed, encoding in [("1", "utf-8"), ("2", "ascii")]
    )
    assert first == second
    assert "Café 🙂" in first


def test_a_kit_folder_and_components_are_used():
    Path("map.toml").write_text("[html]\naction = '<my-button>{{text}}</my-button>'", encoding="utf-8")
    options = ["--kit", EVERY_ROLE.folder, "--components", "map.toml", "--to", "html"]
    assert "<my-button>Sign out</my-button>" in run(EVERY_ROLE.folder / "account.gui", *options).stdout


@pytest.mark.parametrize("target", TARGETS)
def test_inputs_with_like_names_never_overwrite_each_other(target):
    names = ["a/log in.gui", "b/log in.gui", "c/Log In.gui", "c/log-in.gui", "c/log in-2.gui", "c/login.gui"]
    inputs = [screen(name, f"Word{n}") for n, name in enumerate(names)]
    assert run(*inputs, "--to", target, "--out", "out", "--force").exit_code == 0
    files = written()
    assert len({name.casefold() for name in files}) == len(files)
    assert all(any(f"Word{n}".encode() in content for content in files.values()) for n in range(len(names)))


def test_an_edited_file_stops_its_whole_screen_until_forced():
    arguments = [screen("a.gui"), "--to", "react", "--out", "out"]
    run(*arguments)
    original = written()
    assert run(*arguments).exit_code == 0  # the same bytes

    Path("out/a.tsx").unlink()
    Path("out/assets/a_screen_image_1.png").write_bytes(b"edited")
    refused = run(*arguments)
    assert refused.exit_code == 1
    assert "Use --force" in refused.stderr
    assert written() == {"out/assets/a_screen_image_1.png": b"edited"}

    assert run(*arguments, "--force").exit_code == 0
    assert written() == original


def test_no_input_is_overwritten_even_before_it_is_read():
    inputs = [screen("a.gui", "First"), screen("out/a.gui", "Second")]
    result = run(*inputs, "--to", "gui", "--out", "out", "--force")
    assert "is an input" in result.stderr
    assert Path("out/a.gui").read_text(encoding="utf-8") == PICTURED.format("Second")


def test_a_folder_that_cannot_be_made_is_reported():
    Path("out").mkdir()
    Path("out/res").touch()
    result = run(screen("a.gui"), "--to", "android-xml", "--out", "out")
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: a.gui: ")


def test_side_files_share_their_screens_stem():
    output = Output("html", Path("out"), False, None)
    for source in ("a/x.png", "b/x.png"):
        output.save(Path(source), ".boxes.png", source.encode())
    assert written() == {"out/x.boxes.png": b"a/x.png", "out/x-2.boxes.png": b"b/x.png"}
