import pytest

from pix2code_tf.browser import Browser
from pix2code_tf.errors import Pix2CodeError


def test_a_missing_browser_gets_a_remedy(monkeypatch, tmp_path):
    monkeypatch.setenv("PIX2CODE_CHROMIUM", str(tmp_path / "nothing"))
    with pytest.raises(Pix2CodeError, match="set PIX2CODE_CHROMIUM"), Browser():
        pass
