import pytest
from PIL import Image

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.synth.own.resources import MAX_FILE_BYTES, Resources
from pix2code_tf.synth.own.stylesheet import read_css


def read(folder, css, markup='<p class="a">'):
    (folder / "main.css").write_text(css, "utf-8")
    return read_css(Resources(folder.resolve()), ["main.css"], {"a"}, markup)[0]


def test_only_rules_and_variables_that_can_apply_are_kept(tmp_path):
    css = ":root{--x:var(--y);--y:red;--z:blue}.a,.b,.a:hover,[lang] .a{color:var(--x)}.b{color:var(--z)}"
    assert read(tmp_path, css) == ":root{--x:var(--y);--y:red;}.a{color:var(--x);}"
    assert read(tmp_path, "p:not(.b){top:0}") == "p:not(.b){top:0;}"


def test_an_emptied_layer_keeps_its_place_in_the_order(tmp_path):
    assert read(tmp_path, "@layer low{.b{top:0}}@media print{.b{top:0}}").split() == ["@layer", "low{}"]


def test_selectors_follow_native_controls_to_their_stand_ins(tmp_path):
    css = read(tmp_path, ":is(input,.input):checked+p,select::placeholder{top:0}")
    assert css == ":is(p2c-input,.input)[checked]+p,p2c-select p2c-placeholder{top:0;}"


def test_imports_and_pictures_are_found_beside_the_file_that_names_them(tmp_path):
    (tmp_path / "parts").mkdir()
    Image.new("RGB", (2, 2)).save(tmp_path / "parts/a b.png")
    (tmp_path / "parts/p.css").write_text('@import "../main.css"; .a{background:url(a%20b.png?v=2)}', "utf-8")
    css = read(tmp_path, '@import "parts/p.css" layer(base);')
    assert css.startswith('@layer base{.a{background:url("data:image/png;base64,')


def test_nothing_outside_the_folder_is_read(tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "other.css").write_text("p{top:0}", "utf-8")
    assert "base64" not in read(tmp_path / "kit", ".a{background:url(../other.css)}")
    with pytest.raises(Pix2CodeError, match="outside the folder"):
        read(tmp_path / "kit", '@import "../other.css";')


def test_missing_and_oversized_files_are_refused(tmp_path):
    with pytest.raises(Pix2CodeError, match=r"gone\.css: no such stylesheet"):
        read(tmp_path, '@import "gone.css";')
    with pytest.raises(Pix2CodeError, match="past the limit"):
        read(tmp_path, " " * (MAX_FILE_BYTES + 1))
