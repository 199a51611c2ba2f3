"""The generator: labelled screens of any kit, in endless looks. Names load on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pix2code_tf.synth.folder import write_screens
    from pix2code_tf.synth.own.check import check_kit
    from pix2code_tf.synth.programs import random_program
    from pix2code_tf.synth.screens import Screen, draw, draw_foreign
    from pix2code_tf.synth.sheet import contact_sheet
    from pix2code_tf.synth.workers import worker_pool

__all__ = [
    "Screen",
    "check_kit",
    "contact_sheet",
    "draw",
    "draw_foreign",
    "random_program",
    "worker_pool",
    "write_screens",
]

_MODULES = {
    "Screen": "screens",
    "check_kit": "own.check",
    "contact_sheet": "sheet",
    "draw": "screens",
    "draw_foreign": "screens",
    "random_program": "programs",
    "worker_pool": "workers",
    "write_screens": "folder",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
