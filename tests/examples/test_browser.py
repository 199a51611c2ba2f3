import base64
import io
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect, sync_playwright

from pix2code_tf import Sampler
from pix2code_tf.app.api import EXAMPLES
from pix2code_tf.dsl import to_gui
from pix2code_tf.kits import load_kit
from pix2code_tf.sampling.images import fit, load_image
from pix2code_tf.sampling.reading import read_screen
from pix2code_tf.synth import draw

pytestmark = pytest.mark.tools

BLOB = "await (await fetch(`data:;base64,${file}`)).blob()"
SAMPLE = f"""async ([name, file]) => {{
  const {{ loadModel, sample }} = await import("./pix2code.js");
  window[name] ??= await loadModel(`../../saved_models/${{name}}`);
  const result = await sample(window[name], {BLOB});
  return {{ ...result, first_scores: result.firstScores }};
}}"""
STRETCH = f"""async ([size, file]) => {{
  const {{ decode, stretch }} = await import("./pixels.js");
  return [...stretch(await decode({BLOB}), ...size).data];
}}"""


@pytest.fixture(scope="module")
def page(pytestconfig):
    root = pytestconfig.rootpath
    assert shutil.which("chromium"), "these tests need chromium on the PATH"
    assert (root / "examples/browser/node_modules").is_dir(), "run: npm install --prefix examples/browser"
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as server,
        sync_playwright() as playwright,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/examples/browser/")
        page.wait_for_selector("input:enabled")
        yield page
        server.shutdown()


def call(page, script, argument, file):
    return page.evaluate(script, [argument, base64.b64encode(file).decode()])


def png(image, **options):
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1, **options)
    return file.getvalue()


def test_the_browser_gives_the_reference_outputs(page, model, folder, reference, compare):
    for case in reference["cases"]:
        compare(call(page, SAMPLE, model, (folder / case["image"]).read_bytes()), case)


def test_the_browser_gives_the_programs_of_pythons_first_reading(page, model):
    sampler = Sampler(model, text=False)
    for seed in range(5):
        file = png(draw(load_kit(model), seed, held_out=True).image)
        image = fit(load_image(file), sampler.config.architecture.size)
        program = read_screen(sampler.run, sampler.config, image).program
        assert call(page, SAMPLE, model, file)["gui"] == to_gui(program.plain())


def test_the_page_shows_the_program_of_a_chosen_file(page, model):
    page.get_by_label("Model").select_option(model)
    page.set_input_files("input", EXAMPLES / f"{model}.png")
    expected = Sampler(model, text=False).sample(EXAMPLES / f"{model}.png").to_json()["gui"]
    expect(page.locator("pre")).to_have_js_property("textContent", expected, timeout=30_000)


def test_a_slow_earlier_choice_does_not_replace_the_last(page):
    page.reload()
    page.wait_for_selector("input:enabled")
    held = []
    page.route("**/ios/config.json", lambda route: held.append(route), times=1)
    page.get_by_label("Model").select_option("ios")
    page.set_input_files("input", EXAMPLES / "android.png")
    page.get_by_label("Model").select_option("android")
    page.wait_for_timeout(1000)  # long enough for the second choice to overtake the first, if it can
    held[0].continue_()
    page.wait_for_timeout(1000)
    expected = Sampler("android", text=False).sample(EXAMPLES / "android.png").to_json()["gui"]
    expect(page.locator("pre")).to_have_js_property("textContent", expected, timeout=30_000)


@pytest.mark.parametrize("size", [(24, 44), (1, 1), (17, 31), (47, 87), (101, 229), (300, 50)])
def test_images_of_any_size_are_stretched_as_python_does(page, size):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (*size[::-1], 3), "uint8"))
    got = call(page, STRETCH, (24, 44), png(noise))
    assert np.abs(got - fit(noise, (24, 44)).ravel()).max() <= 1


def test_a_rotated_transparent_image_is_put_upright_on_white(page):
    image, exif = Image.new("RGBA", (8, 4)), Image.Exif()
    image.paste("red", (0, 0, 3, 2))
    exif[ExifTags.Base.Orientation] = 6
    file = png(image, exif=exif)
    assert call(page, STRETCH, (4, 8), file) == list(load_image(file).tobytes())
