import pickle
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from fontTools.ttLib import TTFont

from pix2code_tf.dsl import Box, parse
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import load_kit
from pix2code_tf.pairs import find_pairs
from pix2code_tf.synth import draw, draw_foreign
from pix2code_tf.synth.assets import package_folder
from pix2code_tf.synth.look import Look
from pix2code_tf.synth.own.compose import Composer
from pix2code_tf.synth.own.design import load_design
from pix2code_tf.synth.own.pages import Window, lay_out, mask_rules, measure_page
from pix2code_tf.synth.own.start import new_kit

EXAMPLE = Path(__file__).parents[3] / "examples/bulma"


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    return load_kit(new_kit(tmp_path_factory.mktemp("starter"))[0])


def render(kit, gui):
    design, program, window = load_design(kit), parse(gui), Window(600, 300)
    html = Composer(design, Look(random.Random(0), False, {})).page(program)
    layout = lay_out(design, html, window, 1, mask_rules(kit, program))
    boxed = measure_page(layout, program, window, 1)
    return np.asarray(layout.paint()), boxed


def extent(pixels):
    ys, xs = np.nonzero(pixels)
    return Box.from_corners(xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)


def test_screens_are_seeded_varied_and_fit_the_grammar(starter):
    screens = [draw(starter, seed, held_out=seed % 2 == 1, size=(416, 384)) for seed in range(10)]
    for screen in screens:
        starter.grammar.check(screen.program)
        assert all(node.box.w > 0 for node in screen.program.walk())
        assert all(bool(n.text) == starter.elements[n.kind].has_text for n in screen.program.leaves())
    assert len({screen.image.size for screen in screens}) == 10
    assert draw(pickle.loads(pickle.dumps(starter)), 0, size=(416, 384)) == screens[0]
    assert all(draw_foreign(starter, seed, size=(416, 384)).foreign for seed in range(6))


def test_a_kit_sent_to_a_worker_is_not_read_again(starter):
    assert load_design(pickle.loads(pickle.dumps(starter))) is load_design(starter)


def test_boxes_hug_text_and_follow_inline_elements_among_blocks(make_kit):
    kit = make_kit(
        "h1{color:#00f} button{background:#f00;color:#f00;border:0;width:80px;height:30px}",
        title=("heading", "<h1>{text}</h1>"),
        go=("button", "<button>{text}</button>"),
    )
    pixels, program = render(kit, "title, go")
    title, button = (node.box for node in program.nodes)
    ink = extent((pixels[..., 0] < 128) & (pixels[..., 2] > 200))
    assert abs(title.x - ink.x) < 5 and abs(title.w - ink.w) < 8
    assert np.allclose(button, extent((pixels[..., 0] > 200) & (pixels[..., 2] < 128)), atol=1.5)


@pytest.mark.parametrize(
    "html",
    [
        '<input placeholder="{value}">',
        "<select><option>{value}</option></select>",
        "<textarea>{value}</textarea>",
        '<input type="checkbox" checked>',
        '<input type="range">',
        '<progress value="0.5"></progress>',
    ],
)
def test_native_controls_are_drawn_and_take_the_kits_css(make_kit, html):
    css = "select,textarea,::placeholder{color:red} input,progress{accent-color:red}"
    pixels = render(make_kit(css, field=("input", html)), "field")[0].astype(int)
    assert (pixels[..., 0] - pixels[..., 1] > 100).sum() > 20


def test_a_float_beside_text_is_drawn(make_kit):
    css = "p{padding-left:30px} i{float:left;margin-left:-24px;width:16px;height:16px;background:red}"
    pixels, program = render(make_kit(css, item=("text", "<p><i></i>{text}</p>")), "item")
    assert extent(pixels[..., 0] > pixels[..., 1]).corners[2] < program.nodes[0].box.x


def test_a_page_with_a_covered_element_is_not_labelled(make_kit):
    kit = make_kit(
        top="count = [2, 2]", go=("button", '<button style="position:fixed;width:300px">{text}</button>')
    )
    with pytest.raises(Pix2CodeError, match="no page could be drawn"):
        draw(kit, 0, size=(192, 192))


def test_words_stay_text(make_kit):
    composer = Composer(
        load_design(make_kit(word=("text", "<p>{text}</p>"))), Look(random.Random(0), False, {})
    )
    composer.some_words = lambda count: '<b>"{number}'
    assert "&lt;b&gt;&quot;{number}" in composer.page(parse("word"))


def test_the_tutorials_kit_loads():
    assert load_kit(EXAMPLE).has_own_look


@pytest.mark.tools
def test_the_tutorials_scripts_draw_pairs_and_grab_markup(starter, tmp_path):
    def run(script, *arguments):
        command = [sys.executable, EXAMPLE / script, *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    run("chromium_pairs.py", starter.folder, tmp_path / "pairs", "--count", "2")
    pairs, problems = find_pairs(tmp_path / "pairs")
    assert len(pairs) == 2 and not problems
    assert all(node.box for pair in pairs for node in pair.program(starter).walk())
    page = tmp_path / "page.html"
    page.write_text("<body><script>document.body.innerHTML = '<button id=x>Save</button>'</script>", "utf-8")
    assert '"<button>{text}</button>"' in run("grab_markup.py", page.as_uri(), "button")


def test_text_under_a_bar_is_not_labelled(tmp_path):
    def bar_at(top):
        (tmp_path / "kit.toml").write_text(
            f"""name = "bars"
            children = "title bar"
            elements.title = {{role = "heading"}}
            elements.tab = {{role = "tab"}}
            [elements.bar]
            role = "nav-bar"
            children = "tab"
            html = '<nav style="position:absolute;top:{top}px;padding:0 0 30px 300px">{{children}}</nav>'
            """,
            "utf-8",
        )
        return render(load_kit(tmp_path), "title bar { tab }")[1]

    assert bar_at(100) and not bar_at(10)


def test_a_web_font_in_the_folder_is_used_under_its_css_name(make_kit):
    kit = make_kit(
        "@font-face{font-family:Brand;src:url(b.woff)} p{font:40px Brand}", word=("text", "<p>iiii</p>")
    )
    font = TTFont(next(package_folder("fontpkg_inconsolata").glob("files/*.ttf")))
    font.flavor = "woff"
    font.save(kit.folder / "b.woff")
    assert extent(render(kit, "word")[0][..., 0] < 128).w > 65  # a proportional font's are half as wide
