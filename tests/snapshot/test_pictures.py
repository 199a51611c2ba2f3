import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pix2code_tf.snapshot import reformat
from pix2code_tf.snapshot.colours import COMMENT, KEYWORD, METHOD, NUMBER, PLAIN, STRING, colours
from pix2code_tf.snapshot.layout import lay_out, shown
from pix2code_tf.snapshot.pictures import CELL, MAX_PIXELS, draw, sheet
from pix2code_tf.snapshot.recipe import REPRESENTATIONS, View, load_recipe
from pix2code_tf.snapshot.source import Source, read_source

MESSY = '/** Doc. */\nint  f( int a ){\n\n\t// note\n\tif(a>0){g("// kept");}\n  return a/* x */+1;}\n'
TIDY = 'int f(int a) {\n    if (a > 0) {\n        g("// kept");\n    }\n    return a + 1;\n}'


def java(text):
    return Source(Path("a.JAVA"), text)


def test_reformatting_drops_comments_and_prints_one_layout():
    assert lay_out([java(MESSY), java(TIDY)], View()) == [TIDY, TIDY]


def test_other_languages_keep_their_layout_and_what_java_would_call_a_comment():
    source = Source(Path("a.py"), "def f(a):\n\n\treturn a // 2\n")
    assert lay_out([source], View("redacted")) == ["def f(a):\n    return a // 2"]


def test_redaction_turns_every_letter_and_digit_into_x():
    assert shown("é_1 = Ab9(2.5);", View("redacted")) == "x_x = xxx(x.x);"


def test_a_text_that_stops_the_formatter_leaves_its_neighbours_formatted(monkeypatch):
    real = subprocess.run

    def stuck(command, cwd, **options):
        if any(b"slow" in path.read_bytes() for path in Path(cwd).iterdir()):
            raise subprocess.TimeoutExpired(command, 1)
        return real(command, cwd=cwd, **options)

    monkeypatch.setattr(subprocess, "run", stuck)
    assert reformat.reformat(["int  slow;", "int  a;"], 80, 2) == ["int  slow;", "int a;"]


def test_colours_follow_tokens_after_characters_of_several_bytes():
    text = 'int f() { g("é€"); return 7; } // ü'
    kinds = colours(text)
    found = [kinds[text.index(part)] for part in ("int", "g(", "€", "return", "7", "}", "ü")]
    assert found == [KEYWORD, METHOD, STRING, KEYWORD, NUMBER, PLAIN, COMMENT]


def test_the_window_is_fixed_and_the_original_canvas_fits_the_text():
    short, long = java("int a;"), java("int a;\n" * 50)
    assert {image.size for image in draw([short, long], "reformatted")} == {(2783, 2170)}
    small, large = draw([short, long], "original")
    assert small.width == large.width < 200
    assert large.height == pytest.approx(50 * small.height, rel=0.01)


def test_spaces_at_the_ends_of_lines_do_not_widen_the_original():
    assert lay_out([Source(Path("A.java"), "int a;  \n \nint b;\t\n")], View("original")) == [
        "int a;\n\nint b;"
    ]


def test_a_huge_file_gets_a_bounded_canvas():
    (image,) = draw([Source(Path("a.txt"), "w" * 5000 + "\n" * 9000 + "w")], "original")
    assert image.width * image.height <= 1.01 * MAX_PIXELS


def test_a_character_has_the_same_pixels_in_every_cell_and_no_two_are_alike():
    recipe, (width, height) = load_recipe("default"), CELL
    pixels = sheet("ab\n  a", recipe).pixels()
    assert pixels.shape == (2 * height, recipe.view.columns * width, 1)
    assert np.array_equal(pixels[:height, :width], pixels[height:, 2 * width : 3 * width])
    assert len({sheet(chr(code), recipe).pixels().tobytes() for code in range(32, 127)}) == 95


@settings(max_examples=20)
@given(st.text(st.characters(exclude_categories=["Cs"])), st.sampled_from(REPRESENTATIONS))
def test_any_text_can_be_drawn(text, representation):
    recipe = load_recipe("default").changed(representation)
    assert sheet(text, recipe).pixels().shape[2] == (3 if representation == "coloured" else 1)


def test_a_bom_crlf_and_tabs_change_nothing_and_a_stray_byte_only_itself(tmp_path):
    (tmp_path / "a.java").write_bytes(b"\xef\xbb\xbfint f() {\r\n\treturn 1; // caf\xe9\r\n}\r\n")
    assert lay_out([read_source(tmp_path / "a.java")], View("original")) == [
        "int f() {\n    return 1; // caf\ufffd\n}"
    ]


def test_render_names_bad_files_and_draws_the_rest(snapshot, tmp_path):
    (tmp_path / "other").mkdir()
    files = {"a.java": b"void f( { if (", "other/A.java": b"// only this", "b.bin": b"\0\1", "c.java": b" \n"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    paths = [tmp_path / name for name in (*files, "missing.java")]
    result = snapshot("render", *paths, "--recipe", "default", "--out", tmp_path / "out", status=1)
    assert len(result.stdout.split()) == len(list((tmp_path / "out").iterdir())) == 2 * len(REPRESENTATIONS)
    assert all(name in result.stderr for name in ("b.bin", "c.java", "missing.java"))
    with Image.open(tmp_path / "out" / "a.coloured.png") as image:
        assert np.ptp(np.asarray(image), axis=2).max() > 50
    assert (tmp_path / "out" / "A.redacted-2.png").exists()


def test_render_replaces_a_picture_only_with_force(snapshot, tmp_path):
    (tmp_path / "a.py").write_text("pass", encoding="utf-8")
    (tmp_path / "a.original.png").write_bytes(b"mine")
    command = "render", tmp_path / "a.py", "--as", "original", "--out", tmp_path
    assert "--force" in snapshot(*command, status=1).stderr
    assert (tmp_path / "a.original.png").read_bytes() == b"mine"
    snapshot(*command, "--force")
    assert (tmp_path / "a.original.png").read_bytes().startswith(b"\x89PNG")
