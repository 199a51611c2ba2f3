import numpy as np
import pytest

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.sampling.config import find_model, load_config
from pix2code_tf.training import runs

IOS = load_config(find_model("ios"))
IMAGE = np.zeros((*IOS.architecture.size[::-1], 3), "uint8")


def test_a_recipes_name_cannot_put_its_run_elsewhere():
    assert runs.default_folder("../../x", resume=False).parent == runs.RUNS


def test_claiming_a_run_removes_a_half_written_checkpoint(tmp_path):
    (draft := tmp_path / ".checkpoint.npz.0123abcd.partial.npz").touch()
    with runs.claim(tmp_path, {}, chief=True):
        assert not draft.exists()


@pytest.mark.parametrize(
    "arrays", [{}, {"image0": IMAGE[:8], "tokens0": [1, 2]}, {"image0": IMAGE, "tokens0": [1, 999]}]
)
def test_damaged_validation_screens_are_refused(tmp_path, arrays):
    np.savez(tmp_path / runs.VALIDATION, **arrays)
    with pytest.raises(Pix2CodeError, match=r"validation\.npz: damaged"):
        runs.read_validation(tmp_path, IOS)
