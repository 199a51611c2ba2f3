"""`config.json`: all that a client needs, beside the TFLite file, to turn pixels into a program."""

import json
import math
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from pix2code_tf.dsl.look import ICON_NAMES
from pix2code_tf.dsl.settings import check_format
from pix2code_tf.dsl.table import Table, vocabulary
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import inside, read_text, shipped
from pix2code_tf.kits import Kit, kit_from_table
from pix2code_tf.recipes import Architecture, section
from pix2code_tf.sampling.finds import KINDS, PLANES

FORMAT = 1
DEFAULT_MODEL = "ui"
CONFIG, TFLITE, WEIGHTS = "config.json", "model.tflite", "weights.npz"


@dataclass(frozen=True)
class Config:
    kit: Kit
    architecture: Architecture
    # Slope and intercept, from the network's logit to a true chance.
    calibration: tuple[float, float] = (1.0, 0.0)
    precision: str = "float32"  # of the TFLite file's weights

    @property
    def punctuated(self) -> bool:
        return self.architecture.punctuated

    @property
    def max_tokens(self) -> int:
        return 150 if self.punctuated else 4 * self.architecture.candidates

    @cached_property
    def vocabulary(self) -> list[str]:
        """What the network's outputs stand for: tokens, or for pages the kinds of find and then the icons."""
        if self.architecture.reads_pages:
            return [*KINDS, *ICON_NAMES]
        return vocabulary(self.kit.grammar, self.punctuated)

    @cached_property
    def table(self) -> Table:
        return Table.build(self.kit.grammar, self.punctuated)

    def chance(self, logit: float) -> float:
        """That a program is exactly right or, for pages, that a find is."""
        slope, intercept = self.calibration
        return (1 + math.tanh((slope * logit + intercept) / 2)) / 2

    def to_json(self) -> str:
        """The vocabulary, grammar and preprocessing follow from the rest; they are written out for other clients."""
        width, height = self.architecture.size
        for_pages = {
            "preprocessing": {"pixels": "uint8 sRGB", "resize": "one pixel per point"},
            "planes": PLANES,
            "icons": ICON_NAMES,
        }
        for_programs = {
            "preprocessing": {"width": width, "height": height, "pixels": "uint8 sRGB", "resize": "stretch"},
            "containers": [kind for kind in self.vocabulary if kind in self.kit.grammar.rules],
            "grammar": asdict(self.table),
            "max_tokens": self.max_tokens,
        }
        content = {
            "format": FORMAT,
            "vocabulary": self.vocabulary,
            **(for_pages if self.architecture.reads_pages else for_programs),
            "calibration": self.calibration,
            "precision": self.precision,
            "model": asdict(self.architecture),
            "kit": self.kit.portable(),
        }
        return "{\n" + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in content.items()) + "\n}\n"


def shipped_models() -> list[str]:
    return sorted(path.parent.name for path in shipped("saved_models").glob(f"*/{CONFIG}"))


def find_model(model: str | Path) -> Path:
    """The folder of a shipped model by its name, of an exported model, or of a finished run's model."""
    if model in shipped_models():
        return shipped("saved_models") / model
    for folder in (Path(model), Path(model) / "model"):
        if (folder / CONFIG).is_file():
            inside(Path(model), str(folder.relative_to(model)))  # a run's `model` may be a link
            return folder
    if (Path(model) / "run.json").is_file():
        raise Pix2CodeError(
            f"{model}: this run has not finished. Resume it, or `export` its last checkpoint."
        )
    raise Pix2CodeError(
        f"{model}: not a model. Give {', '.join(shipped_models())} or a folder with a {CONFIG}."
    )


def load_config(folder: Path) -> Config:
    source = str(folder / CONFIG)
    try:
        content = json.loads(read_text(inside(folder, CONFIG)))
        check_format(content["format"], FORMAT, source)
        slope, intercept = map(float, content["calibration"])
        if not math.isfinite(slope + intercept):
            raise ValueError("its calibration is not a number")
        architecture = Architecture(**section("model", content["model"], source))
        config = Config(
            kit_from_table(content["kit"], source), architecture, (slope, intercept), content["precision"]
        )
        if config.vocabulary != content["vocabulary"]:
            raise ValueError("its vocabulary is not its kit's")
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise Pix2CodeError(f"{source}: not a model's config ({error!r}). Export the model again.") from None
    return config
