"""The methods in a Java source tree, each with its declared name masked."""

import textwrap
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from pix2code_tf.snapshot.source import Report, files_under, is_java, read_sources
from pix2code_tf.snapshot.syntax import find, parse, text_of, without_comments

MASK = "METHOD_NAME"


@dataclass(frozen=True)
class Method:
    project: str
    file: str  # relative to the project, with forward slashes
    line: int
    name: str
    text: str  # without its Javadoc. Other uses of the name, as in `super.close()`, stay, as in the paper.

    @property
    def identity(self) -> tuple[str, str]:
        """The same for copies that differ only in comments and white space."""
        return self.name, "".join(without_comments(self.text).split())


def methods_in(project: Path, names: Collection[str], report: Report) -> Iterator[Method]:
    """Those that have a body and parse. With no `names`, of any name."""
    title = project.resolve().name
    paths = (path for path in files_under(project) if is_java(path) and path.stat().st_size)
    for source in read_sources(paths, report):
        file = source.path.relative_to(project).as_posix()
        for node in find(parse(source.text), "(method_declaration body: (_))"):
            name = node.child_by_field_name("name")
            if name is None or node.has_error or (names and text_of(name) not in names):
                continue
            data, start = node.text or b"", node.start_byte
            masked = data[: name.start_byte - start] + MASK.encode() + data[name.end_byte - start :]
            yield Method(title, file, node.start_point[0] + 1, text_of(name), _dedent(masked.decode()))


def _dedent(text: str) -> str:
    """The node starts after its first line's indentation, which the closing brace shares."""
    first, _, rest = text.partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".rstrip() + "\n"
