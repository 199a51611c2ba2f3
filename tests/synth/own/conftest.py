import json

import pytest

from pix2code_tf.kits import load_kit


@pytest.fixture
def make_kit(tmp_path):
    """Write a kit of leaves, given as name=(role, html), and load it."""

    def make(css="", top="", **leaves):
        folder = tmp_path / "kit"
        folder.mkdir(exist_ok=True)
        tables = "".join(
            f'[elements.{name}]\nrole = "{role}"\n' + f"html = {json.dumps(html)}\n" * bool(html)
            for name, (role, html) in leaves.items()
        )
        head = f'name = "mine"\ncss = "style.css"\nchildren = "({"|".join(leaves)})+"\n{top}\n'
        (folder / "kit.toml").write_text(head + tables, "utf-8")
        (folder / "style.css").write_text(css, "utf-8")
        return load_kit(folder)

    return make
