"""`snapshot.json`: all that is needed, beside the TFLite file, to turn source code into a label."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pix2code_tf.dsl.settings import check_format
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import inside, read_json, write_file
from pix2code_tf.snapshot.features import Encoder
from pix2code_tf.snapshot.recipe import FORMAT, NAMES, Recipe, recipe_from_table

CONFIG = "snapshot.json"
SIGNATURE = "classify"


@dataclass(frozen=True)
class Config:
    recipe: Recipe
    labels: Sequence[str]
    vocabularies: Mapping[str, Sequence[str]]

    @cached_property
    def encode(self) -> Encoder:
        return Encoder(self.recipe, self.vocabularies)

    def save(self, folder: Path) -> None:
        content = {"recipe": self.recipe.table(), "labels": self.labels, "vocabularies": self.vocabularies}
        write_file(folder / CONFIG, json.dumps({"format": FORMAT} | content) + "\n")


def load_config(folder: Path) -> Config:
    source = str(folder / CONFIG)
    try:
        content = read_json(inside(folder, CONFIG))
        check_format(content["format"], FORMAT, source)
        labels, vocabularies = content["labels"], content["vocabularies"]
        if not all(map(NAMES.accepts, (labels, *vocabularies.values()))):
            raise ValueError("its labels and vocabularies must be lists of text")
        config = Config(recipe_from_table(content["recipe"], source), labels, vocabularies)
        config.encode("int a;")  # finds a missing vocabulary
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise Pix2CodeError(f"{source}: not a model's config ({error!r}). Export the model again.") from None
    return config
