"""Print JSX tags, and text that stays text in them."""

import re

from pix2code_tf.targets.source import backslashed, block, present


def quote(text: str) -> str:
    return '"' + backslashed(text, '"') + '"'


def child(text: str) -> str:
    return text if _is_bare(text) else f"{{{quote(text)}}}"


def string(text: str) -> str:
    """An attribute's value."""
    return f'"{text}"' if _is_bare(text) else f"{{{quote(text)}}}"


def tag(name: str, attributes: list[str], children: list[str], inline: bool = True) -> str:
    attributes = present(*attributes)
    end = ">" if children else "/>"
    opening = " ".join([f"<{name}", *attributes]) + (end if children else f" {end}")
    if len(opening) > 88 and len(attributes) > 1:
        opening = block(f"<{name}", attributes, end, 2)
    if not children:
        return opening
    line = f"{opening}{children[0]}</{name}>"
    if inline and len(children) == 1 and len(line) <= 88 and "\n" not in line:
        return line
    return block(opening, children, f"</{name}>", 2)


def _is_bare(text: str) -> bool:
    """Whether JSX keeps the text as it is: it decodes entities, and trims and joins white space."""
    return text.isprintable() and text == " ".join(text.split()) and not re.search(r'[{}<>&"\\]|^/[/*]', text)
