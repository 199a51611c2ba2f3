import shutil
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

from pix2code_tf.app.api import EXAMPLES
from pix2code_tf.targets import compile_program

pytestmark = pytest.mark.tools
expect.set_options(timeout=30_000)

CORRECTION = 'stack {\n  row {\n    label "<img src=x> corrected", switch\n  }\n}\n'
SEND_FILE = """([type, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "sent.png"));
  const Event = type === "paste" ? ClipboardEvent : DragEvent;
  document.body.dispatchEvent(new Event(type, { clipboardData: data, dataTransfer: data, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def browser():
    assert shutil.which("chromium"), "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, address):
    """The empty page. It must raise nothing, break no policy and ask no other server."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on(
            "request", lambda r: r.url.startswith("http") and address not in r.url and faults.append(r.url)
        )
        page.goto(address)
        expect(page.get_by_text("Drop or paste")).to_be_visible()
        yield page
    assert not faults


@pytest.fixture
def opened(page):
    page.get_by_role("button", name="iOS example").press("Enter")
    expect(page.locator("#code")).to_contain_text("<!DOCTYPE html>")
    return page


def editor(page):
    return page.get_by_role("textbox", name="Program")


def click(page, name):
    page.get_by_role("button", name=name).click()


def test_an_example_shows_boxes_preview_and_code_at_any_width(opened, result):
    expect(opened.locator("rect")).to_have_count(len(result.program.elements()))
    expect(opened.get_by_role("status")).to_contain_text(
        f"{int(100 * round(result.confidence, 4))}% confidence"
    )
    words = next(node.text for node in result.program.leaves() if node.text)
    expect(opened.frame_locator("iframe").locator("body")).to_contain_text(words)
    assert "@asset" in result.code("gui")
    assert "@asset" not in editor(opened).input_value()
    for width in (320, 800, 1440):
        opened.set_viewport_size({"width": width, "height": 800})
        assert opened.evaluate("document.documentElement.scrollWidth") == width
        assert opened.locator("#preview").bounding_box()["width"] > 200


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_a_screenshot_can_be_dropped_or_pasted(page, screenshot, event):
    page.evaluate(SEND_FILE, [event, list(screenshot)])
    expect(page.locator("#code")).to_contain_text("<title>sent</title>")


def test_a_bad_file_is_explained_and_the_next_one_is_read(page):
    page.set_input_files("#file", {"name": "a.png", "mimeType": "image/png", "buffer": b"%PDF-1.7"})
    expect(page.get_by_role("alert")).to_contain_text("a PDF")
    page.set_input_files("#file", EXAMPLES / "android.png")
    expect(page.get_by_role("status")).to_contain_text("android: read by the General UI model")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_code_follows_a_correction_which_outlasts_a_reload(opened, result, pairs):
    opened.get_by_label("Target").select_option("swiftui")
    editor(opened).fill(CORRECTION)
    expect(opened.locator("#code")).to_contain_text('"<img src=x> corrected"')
    opened.reload()
    expect(editor(opened)).to_have_value(CORRECTION)
    expect(opened.locator("#code")).to_contain_text("import SwiftUI")
    expect(opened.frame_locator("iframe").locator("body")).to_contain_text("<img src=x> corrected")
    expect(opened.locator("#screenshot")).to_have_js_property("naturalWidth", result.size[0])
    click(opened, "Save pair")
    expect(opened.get_by_role("status")).to_contain_text("without its boxes")
    assert "corrected" in next(pairs.glob("ios/ios-*.gui")).read_text("utf-8")


def test_an_example_opens_with_its_own_model_and_the_next_screenshot_with_the_chosen_one(opened):
    status = opened.get_by_role("status")
    expect(status).to_contain_text("iOS model")
    opened.set_input_files("#file", EXAMPLES / "ui.png")
    expect(status).to_contain_text("ui: read by the General UI model")
    click(opened, "Close")
    opened.get_by_label("Model").select_option("android")
    opened.set_input_files("#file", EXAMPLES / "android.png")
    expect(status).to_contain_text("Android model")


def test_saving_names_an_added_element_that_has_no_box(page):
    click(page, "General UI example")
    expect(page.frame_locator("iframe").get_by_text("Save changes")).to_be_visible()
    editor(page).fill(editor(page).input_value().replace("\n", "\nslider\n", 1))
    click(page, "Save pair")
    expect(page.get_by_role("status")).to_contain_text("with its boxes")
    expect(page.locator("#unplaced")).to_contain_text("slider on line 2.")


def test_a_mistake_is_placed_as_if_there_were_no_hidden_pictures(opened):
    text = editor(opened).input_value()
    for before, place in [("  $", "Line 1, column 3"), ("\n\n $", "Line 3, column 2")]:
        editor(opened).fill(before + text)
        click(opened, f"{place}: unexpected character")
        expect(editor(opened)).to_have_js_property("selectionStart", before.index("$"))
    expect(opened.get_by_role("button", name="Save pair")).to_be_disabled()
    click(opened, "Reset")
    expect(editor(opened)).to_have_value(text)
    expect(opened.get_by_role("button", name="Save pair")).to_be_enabled()


def test_a_correction_can_be_brought_back_after_switching_model(opened):
    editor(opened).fill(CORRECTION)
    opened.get_by_label("Model").select_option("web")
    expect(opened.locator("#warnings")).to_contain_text("web kit")
    click(opened, "Bring back your correction")
    expect(editor(opened)).to_have_value(CORRECTION)
    expect(opened.locator("#code")).to_contain_text("corrected")


def test_copy_and_download_give_the_code_with_its_pictures(opened, result):
    click(opened, "Copy")
    expect(opened.get_by_role("status")).to_contain_text("Copied")
    assert (
        opened.evaluate("navigator.clipboard.readText()")
        == compile_program(result.program, "html", name="ios").text
    )
    opened.get_by_label("Target").select_option("flutter")
    with opened.expect_download() as download:
        click(opened, "Download zip")
    assert download.value.suggested_filename == "ios-flutter.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.namelist() == list(compile_program(result.program, "flutter", name="ios").files)


def test_the_preview_is_sandboxed_and_its_links_lead_nowhere(opened):
    expect(opened.locator("iframe")).to_have_attribute("sandbox", "")
    assert opened.evaluate("document.querySelector('iframe').contentDocument") is None
    link = opened.frame_locator("iframe").get_by_role("link").first
    link.press("Enter")
    expect(opened.frame_locator("iframe").locator("a:any-link").first).to_be_visible()
    assert opened.frames[1].evaluate("location.href") == "about:srcdoc#"
