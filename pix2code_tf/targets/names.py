"""Identifiers that are valid in every target, made from any text. They are snake_case until printed."""

import re
import unicodedata
import zlib
from collections import Counter


def words(text: str) -> list[str]:
    """The text's ASCII words in lower case, with accents dropped and camelCase taken apart."""
    plain = re.sub("['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", plain).casefold())


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def camel(name: str) -> str:
    return name[:1] + pascal(name)[1:]


def screen_name(stem: str) -> str:
    """`List` is `list_screen` and `1 Login` is `screen_1_login`: neither a keyword nor a framework's type."""
    found = [word[:24] for word in words(stem)[:8]]
    if any(letter.isalpha() and not words(letter) for letter in stem):  # keeps other scripts' names apart
        found.append(f"{zlib.crc32(unicodedata.normalize('NFC', stem).encode(errors='replace')) % 10**6}")
    if found[-1:] == ["screen"]:
        found.pop()
    return _joined(found or ["main"], "screen")


class Names:
    """Hands out each name once, however it is later spelled."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._count: Counter[str] = Counter()

    def take(self, text: str, noun: str) -> str:
        """A name of the text's first words and `noun`, which keeps it from being a keyword."""
        base = _joined([word[:20] for word in words(text[:200])[:4]], noun)
        while True:
            self._count[base] += 1
            name = base if self._count[base] == 1 else f"{base}_{self._count[base]}"
            key = name.replace("_", "")
            if self._taken.isdisjoint(spellings := {key, f"set{key}"}):  # React adds a setter
                self._taken |= spellings
                return name


def _joined(found: list[str], noun: str) -> str:
    return "_".join([noun, *found] if found and found[0][0].isdigit() else [*found, noun])
