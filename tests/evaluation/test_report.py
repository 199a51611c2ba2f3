import shutil

import pytest
from playwright.sync_api import sync_playwright

from pix2code_tf.evaluation.report import mark_differences, render_report
from pix2code_tf.evaluation.scores import evaluate


def test_ignored_colours_are_not_marked(add_pair, fake_sampler):
    folder = add_pair("a", "row { single { text btn-red } }", "row { single { btn-green } }")
    true, predicted = mark_differences(evaluate(folder, fake_sampler(), ignore_colours=True).worst[0])
    assert [token for _, token, differs in true + predicted if differs] == ["text"]


def test_a_report_without_mistakes_says_so(add_pair, fake_sampler):
    assert "Every program was exact" in render_report(
        evaluate(add_pair("a", "row { }"), fake_sampler()), "web"
    )


@pytest.mark.tools
def test_the_report_draws_offline_with_differences_marked_and_names_as_text(add_pair, fake_sampler):
    truth, predicted = 'row { single { text "hi", btn-red } }', "row { single { text, btn-green } }"
    scores = evaluate(add_pair("a&amp;b", truth, predicted, warnings=["<i>odd</i>"]), fake_sampler())
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        requests = []
        page.on("request", requests.append)
        page.set_content(render_report(scores, "<b>web</b>"))
        assert page.inner_text("h1") == "<b>web</b>"
        assert page.inner_text("h3").endswith("a&amp;b.png")
        assert "<i>odd</i>" in page.inner_text("article")
        assert page.inner_text("pre") == "row {\n  single {\n    text, btn-red\n  }\n}"
        assert page.locator("del, ins").all_inner_texts() == ["btn-red", "btn-green"]
        assert page.evaluate("document.images[0].naturalWidth") > 0
        assert page.evaluate("document.querySelector('polyline').getBBox().width") == 200
        assert page.locator("circle").count() == 1
        assert not requests
