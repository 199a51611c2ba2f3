"""What each network takes as input, as arrays whose first axis may differ in length from file to file."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count

import numpy as np

from pix2code_tf.snapshot.layout import shown
from pix2code_tf.snapshot.paths import MAX_LENGTH, contexts
from pix2code_tf.snapshot.pictures import sheet
from pix2code_tf.snapshot.recipe import Recipe
from pix2code_tf.snapshot.syntax import parse, text_of, tokens

PADDING, UNKNOWN, FIRST_ID = 0, 1, 2
MAX_SUBTOKENS = 5
MAX_TOKENS = 2000
NGRAM_SIZES = (3, 4, 5)

Arrays = dict[str, np.ndarray]
Ids = Callable[[str, Iterable[str]], list[int]]  # (vocabulary's name, words) -> their ids
# Which vocabulary each input's ids are from.
VOCABULARIES = {"tokens": "token", "leaves": "token", "paths": "path"}
VOCABULARIES |= {"subtokens": "subtoken", "nodes": "node", "ngrams": "ngram"}


@dataclass(frozen=True)
class Encoder:
    recipe: Recipe
    vocabularies: Mapping[str, Sequence[str]]  # none for pictures

    def __call__(self, text: str) -> Arrays:
        return _encode(text, self.recipe, self._ids)

    def _ids(self, name: str, words: Iterable[str]) -> list[int]:
        known = self._numbers[name]
        return [known.get(word, UNKNOWN) for word in words]

    @cached_property
    def _numbers(self) -> dict[str, dict[str, int]]:
        return {name: dict(zip(words, count(FIRST_ID))) for name, words in self.vocabularies.items()}


def learn(texts: Sequence[str], recipe: Recipe) -> tuple[Encoder, list[Arrays]]:
    """A baseline's vocabularies, of the commonest words that are in two texts or more, and the texts encoded."""
    numbers: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(count(FIRST_ID).__next__))
    encoded = [
        _encode(text, recipe, lambda name, words: list(map(numbers[name].__getitem__, words)))
        for text in texts
    ]
    vocabularies = {}
    for key in encoded[0].keys() & VOCABULARIES:
        words = np.array(["", "", *numbers[VOCABULARIES[key]]], object)
        files = np.zeros(len(words), "int64")
        for arrays in encoded:
            files[arrays[key]] += 1  # once, however often an id is repeated
        files[:FIRST_ID] = 0
        kept = np.argsort(-files, kind="stable")[: min(recipe.model.vocabulary, int((files > 1).sum()))]
        renumbered = np.full(len(words), UNKNOWN, "int32")
        renumbered[PADDING], renumbered[kept] = PADDING, np.arange(len(kept)) + FIRST_ID
        for arrays in encoded:
            arrays[key] = renumbered[arrays[key]]
        vocabularies[VOCABULARIES[key]] = list(words[kept])
    return Encoder(recipe, dict(sorted(vocabularies.items()))), encoded


def stack(examples: Sequence[Arrays]) -> Arrays:
    """A batch, padded to its longest example: pictures with white, all else with zeros."""
    batch = {}
    for name, first in examples[0].items():
        shape = len(examples), max(len(example[name]) for example in examples), *first.shape[1:]
        batch[name] = np.full(shape, 255 if name == "image" else PADDING, first.dtype)
        for row, example in zip(batch[name], examples, strict=True):
            row[: len(example[name])] = example[name]
    return batch


@lru_cache(2**16)
def subtokens(word: str) -> list[str]:
    return [part.lower() for part in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", word)] or [word]


def _encode(text: str, recipe: Recipe, ids: Ids) -> Arrays:
    network, view = recipe.model.network, recipe.view
    if recipe.sees_pixels:
        return {"image": sheet(text, recipe).pixels()}
    if network == "ngrams":
        flat = " ".join(shown(text, view).lower().split())
        counts = Counter([flat[at : at + n] for n in NGRAM_SIZES for at in range(len(flat) - n + 1)])
        weights = 1 + np.log(_rows(list(counts.values()) or [1]), dtype="float32")
        return {"ngrams": _rows(ids("ngram", counts)), "weights": weights}
    if network == "bilstm":
        words = [shown(text_of(token), view) for token in tokens(parse(text))]
        return {"tokens": _rows(ids("token", words[:MAX_TOKENS]))}

    found = contexts(text, recipe.model.contexts)
    leaves = [leaf for start, _, end in found for leaf in (start, end)]
    if network == "code2vec":
        plain = {leaf: "".join(subtokens(shown(leaf, view))) for leaf in dict.fromkeys(leaves)}
        return {
            "leaves": _rows(ids("token", map(plain.__getitem__, leaves)), 2),
            "paths": _rows(ids("path", (" ".join(nodes) for _, nodes, _ in found))),
        }
    parts = {
        leaf: _padded(ids("subtoken", subtokens(shown(leaf, view))[:MAX_SUBTOKENS]), MAX_SUBTOKENS)
        for leaf in dict.fromkeys(leaves)
    }
    return {
        "subtokens": _rows([parts[leaf] for leaf in leaves], 2, MAX_SUBTOKENS),
        "nodes": _rows(
            [_padded(ids("node", nodes), MAX_LENGTH + 1) for _, nodes, _ in found], MAX_LENGTH + 1
        ),
    }


def _padded(ids: list[int], length: int) -> list[int]:
    return ids + [PADDING] * (length - len(ids))


def _rows(ids: Sequence[int] | Sequence[list[int]], *shape: int) -> np.ndarray:
    """With nothing to encode, one row of padding, as a network cannot take an empty array."""
    return np.array(ids, "int32").reshape(-1, *shape) if ids else np.zeros((1, *shape), "int32")
