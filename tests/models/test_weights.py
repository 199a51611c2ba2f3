import keras
import numpy as np
import pytest

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.models import weights


def test_a_file_that_is_pickled_packed_cut_or_elsewhere_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "MAX_INFLATION", 10**5)
    (folder := tmp_path / "model").mkdir()
    np.savez(tmp_path / "good.npz", a=np.ones(3))
    np.savez(folder / "pickled.npz", a=np.array([{}]))
    np.savez_compressed(folder / "packed.npz", a=np.zeros(10**5))
    (folder / "cut.npz").write_bytes((tmp_path / "good.npz").read_bytes()[:-30])
    (folder / "link.npz").symlink_to(tmp_path / "good.npz")
    assert weights.read_arrays(tmp_path / "good.npz")["a"].sum() == 3
    for name, message in {
        "pickled": "pickle",
        "packed": "limit",
        "cut": "not a zip",
        "link": "outside",
    }.items():
        with pytest.raises(Pix2CodeError, match=message):
            weights.read_arrays(folder / f"{name}.npz")


@pytest.mark.parametrize("arrays", [{}, {"a": np.ones(3)}, {"a": np.array(["x", "y"])}])
def test_an_array_that_is_missing_or_does_not_fit_is_named(arrays):
    with pytest.raises(Pix2CodeError, match=r"do not fit the network \(a\)"):
        weights.assign(keras.Variable(np.zeros(2)), arrays, "a")
