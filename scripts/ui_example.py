"""Draw the `ui` model's example screenshot from ui_example.html, with Inter and Lucide's icons."""

from functools import partial
from pathlib import Path

from jinja2 import Template
from lucide.jinja import lucide

from pix2code_tf.browser import Browser
from pix2code_tf.files import read_text, shipped
from pix2code_tf.synth.assets import package_folder

font = package_folder("fontpkg_inter") / "files/Inter[opsz,wght].ttf"
template = Template(read_text(Path(__file__).with_suffix(".html")))
with Browser() as browser:
    shot = browser.shoot(
        template.render(font=font.as_uri(), icon=partial(lucide, size=20)), 1080, 656, scale=2
    )
shot.image.save(shipped("app") / "examples/ui.png", optimize=True)
