"""Turn a screenshot into UI source code.

from pix2code_tf import Sampler

print(Sampler("ios").sample("shot.png").code("html"))
"""

from typing import TYPE_CHECKING, Any

from pix2code_tf.errors import Pix2CodeError

if TYPE_CHECKING:
    from pix2code_tf.sampling.sampler import Result, Sampler

__version__ = "0.1.0"
__all__ = ["Pix2CodeError", "Result", "Sampler"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `pix2code --help` and `compile` import neither NumPy nor LiteRT.
    if name in __all__:
        from pix2code_tf.sampling import sampler

        return getattr(sampler, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
