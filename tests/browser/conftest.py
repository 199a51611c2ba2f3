import pytest

from pix2code_tf.browser import Browser

STYLE = "<!doctype html><style>body { margin: 0; font: 20px/30px sans-serif }</style>"


@pytest.fixture(scope="module")
def browser():
    with Browser() as opened:
        yield opened


@pytest.fixture
def shoot(browser):
    return lambda body, **options: browser.shoot(STYLE + body, 400, 300, **options)
