"""Pretty-print Java with clang-format, which needs no JVM and takes fragments and broken code."""

import json
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from clang_format import get_executable

from pix2code_tf.files import cores, read_text

FILES_PER_PROCESS = 200  # starting it costs as much as formatting ten methods
TIMEOUT = 20  # seconds; its search for line breaks can explode on deeply nested expressions
_STYLE = {
    "BasedOnStyle": "Google",
    "AlignAfterOpenBracket": "DontAlign",
    "AlignOperands": "DontAlign",
    "AllowShortFunctionsOnASingleLine": "None",
    "AllowShortIfStatementsOnASingleLine": "Never",
    "AllowShortLoopsOnASingleLine": False,
    "BreakStringLiterals": False,
    "MaxEmptyLinesToKeep": 0,
    "SortIncludes": "Never",
}


def reformat(texts: Sequence[str], columns: int, indent: int) -> list[str]:
    """A text on which the formatter fails comes back as it is."""
    sizes = {"ColumnLimit": columns, "IndentWidth": indent, "ContinuationIndentWidth": 2 * indent}
    style = json.dumps(_STYLE | sizes)
    groups = [texts[start : start + FILES_PER_PROCESS] for start in range(0, len(texts), FILES_PER_PROCESS)]
    with ThreadPoolExecutor(cores()) as pool:
        return [text for group in pool.map(lambda group: _format(group, style), groups) for text in group]


def _format(texts: Sequence[str], style: str) -> list[str]:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.java") for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode())
        command = [get_executable("clang-format"), f"--style={style}", "-i", *(path.name for path in paths)]
        try:
            subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=TIMEOUT)
        except subprocess.SubprocessError:
            # One at a time, so that the text at fault does not change its neighbours' pictures.
            return [_format([text], style)[0] for text in texts] if len(texts) > 1 else list(texts)
        return [read_text(path) for path in paths]
