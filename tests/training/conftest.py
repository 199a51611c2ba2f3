import pytest

TINY = """
format = 1
kit = "ios"
[model]
size = [64, 96]
widths = [8, 8, 8, 8]
units = 8
candidates = 16
[data]
validation_screens = 4
validation = 0.25
[training]
steps = 12
batch = 4
checkpoint_every = 2
"""


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    path = tmp_path_factory.mktemp("recipe") / "tiny.toml"
    path.write_text(TINY, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def pairs(pix2code, tmp_path_factory):
    """Eight generated pairs, half of them without boxes."""
    folder = tmp_path_factory.mktemp("pairs")
    pix2code("synth", "ios", "--count", 8, "--out", folder)
    for path in sorted(folder.glob("*.json"))[::2]:
        path.unlink()
    return folder


@pytest.fixture(scope="session")
def finished(pix2code, tiny, pairs, tmp_path_factory):
    """An unbroken run, and what it printed."""
    run = tmp_path_factory.mktemp("runs") / "unbroken"
    return run, pix2code("train", tiny, "--data", pairs, "--validate", pairs, "--out", run)
