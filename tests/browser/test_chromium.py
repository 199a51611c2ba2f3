import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from PIL import Image

from pix2code_tf.errors import Pix2CodeError

pytestmark = pytest.mark.tools


def test_boxes_are_pixels_at_the_scale_asked_for(shoot):
    shot = shoot(
        '<button style="position: absolute; left: 10px; top: 20px; width: 100px; height: 40px">Go</button>',
        scale=2,
    )
    assert (shot.image.size, shot.labels.scale, shot.program.look["width"]) == ((800, 600), 2, 400)
    assert shot.program.leaves()[0].box == (20, 40, 200, 80)


def test_a_full_page_keeps_the_height_of_sections_sized_by_the_viewport(shoot):
    page = '<div style="height: 100vh">Hero</div><div style="height: 500px">Below</div>'
    shot = shoot(page, most=700)
    assert shot.image.size == (400, 700)
    assert 300 < shot.blocks[1].box.y < 315
    assert [block.text for block in shoot(page).blocks] == ["Hero"]


def test_dark_is_the_preferred_colour_scheme_for_one_shot(shoot):
    page = "<style>@media (prefers-color-scheme: dark) { body { background: black } }</style>"
    assert [shoot(page, dark=dark).image.getpixel((5, 5)) for dark in (True, False)] == [
        (0, 0, 0),
        (255, 255, 255),
    ]


def test_local_files_load_from_text_and_from_a_file(browser, shoot, tmp_path):
    Image.new("RGB", (90, 90), "red").save(tmp_path / "é #1.png")
    (tmp_path / "page.html").write_text('<meta charset="utf-8"><img src="é %231.png">', encoding="utf-8")
    shots = (
        browser.shoot(tmp_path / "page.html", 400, 300),
        shoot(f'<img src="{(tmp_path / "é #1.png").as_uri()}">'),
    )
    assert [shot.image.getpixel((50, 50)) for shot in shots] == [(255, 0, 0)] * 2


def test_a_page_reaches_no_server(shoot):
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        shot = shoot(f'<link rel="stylesheet" href="{url}/a.css"><img src="{url}/b.png">Still drawn')
        server.shutdown()
    assert (asked, shot.blocks[0].text) == ([], "Still drawn")


def test_a_missing_file_is_named_and_the_browser_goes_on(browser, shoot, tmp_path):
    with pytest.raises(Pix2CodeError, match=r"gone\.html"):
        browser.shoot(tmp_path / "gone.html", 400, 300)
    assert shoot("Next").blocks[0].text == "Next"
