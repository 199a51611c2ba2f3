"""From source code to the lines of text that a picture shows."""

import re
import unicodedata
from collections.abc import Sequence

from pix2code_tf.snapshot.recipe import View
from pix2code_tf.snapshot.reformat import reformat
from pix2code_tf.snapshot.source import Source
from pix2code_tf.snapshot.syntax import without_comments

TAB = 4


def lay_out(sources: Sequence[Source], view: View) -> list[str]:
    """Whole and not yet redacted, so that they still parse. Only Java has a formatter; others lose blank lines."""
    texts = [unicodedata.normalize("NFC", source.text) for source in sources]
    if view.representation == "original":
        return ["\n".join(map(str.rstrip, text.expandtabs(TAB).split("\n"))).rstrip() for text in texts]
    java = [number for number, source in enumerate(sources) if source.is_java]
    bare = [without_comments(texts[number]).strip() for number in java]
    for number, text in zip(java, reformat(bare, view.columns, view.indent), strict=True):
        texts[number] = text
    return ["\n".join(filter(str.strip, text.expandtabs(TAB).split("\n"))) for text in texts]


def shown(text: str, view: View) -> str:
    """In `redacted`, each letter and digit is an x."""
    return re.sub(r"[^\W_]", "x", text) if view.representation == "redacted" else text
