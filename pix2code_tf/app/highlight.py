"""Source code as HTML for the page to colour."""

import re
from typing import ClassVar

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import RegexLexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Keyword, Name, Number, String, Text

from pix2code_tf.dsl.program import NAME

MAX_HIGHLIGHTED = 200_000  # characters; longer code stays plain, so that the answer stays quick

_LANGUAGES = {"storyboard": "xml", "android-xml": "xml", "swiftui": "swift", "compose": "kotlin"}
_LANGUAGES |= {"html": "html", "react": "tsx", "flutter": "dart"}
_PICTURE = re.compile(r"(iVBORw0KGgo)[A-Za-z0-9+/=]+")  # how every PNG file starts in base64


class _GuiLexer(RegexLexer):
    tokens: ClassVar = {
        "root": [
            (r'"(\\.|[^"\\])*"', String),
            (r"@\w+", Keyword),
            (r"[0-9.]+|(true|false)\b", Number),
            (rf"{NAME}(?==)", Name.Attribute),
            (NAME, Name.Tag),
            (r"(?s:.)", Text),
        ]
    }


def highlighted(code: str, target: str) -> str:
    code = _PICTURE.sub(r"\1…", code)
    language = "text" if len(code) > MAX_HIGHLIGHTED else _LANGUAGES.get(target)
    return highlight(
        code, get_lexer_by_name(language) if language else _GuiLexer(), HtmlFormatter(nowrap=True)
    )
