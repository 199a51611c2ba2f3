"""Where `sample` and `compile` put their results: on stdout, or in a folder without losing any file."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import click

from pix2code_tf.dsl import Program
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import write_file
from pix2code_tf.kits import Kit
from pix2code_tf.targets import TARGETS, compile_program, load_components
from pix2code_tf.targets.names import screen_name

Command = Callable[..., Any]


def output_options(command: Command, default: str | None = "gui") -> Command:
    """Add `target`, `out`, `force` and `components`. With no `default`, `--to` is required."""
    choice: dict[str, Any] = {"default": default, "show_default": True} if default else {"required": True}
    options = [
        click.option("--to", "target", type=click.Choice(TARGETS), help="What to write.", **choice),
        click.option(
            "--out",
            type=click.Path(file_okay=False, path_type=Path),
            help="Write the code and its pictures into this folder, not to stdout.",
        ),
        click.option("--force", is_flag=True, help="Replace files that are already in --out."),
        click.option(
            "--components",
            type=click.Path(path_type=Path),
            metavar="MAP.toml",
            help="Use your own components in place of the built-in code.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


class Output:
    """One run's results. Give all `inputs`, so that those still to be read are safe from `--force` too."""

    def __init__(
        self, target: str, out: Path | None, force: bool, components: Path | None, inputs: Iterable[Path] = ()
    ) -> None:
        self.target, self.out, self.force = target, out, force
        self.components = load_components(components) if components else None
        self.failed = False
        self._inputs = {_identity(path) for path in inputs}
        self._stems: dict[Path, str] = {}
        self._taken: set[str] = set()
        self._last_number: dict[str, int] = {}

    def emit(self, source: Path, program: Program, kit: Kit | None) -> None:
        """Compile one screen, and print or write it. A failure goes to `fail`."""
        try:
            name = self._stem(source)
            code = compile_program(program, self.target, kit=kit, name=name, components=self.components)
        except Pix2CodeError as error:
            self.fail(error)
            return
        if self.out:
            self._write(source, code.files)
            return
        click.echo(code.text, nl=False, color=True)  # `color` keeps click from editing the text
        if len(code.files) > 1:
            click.echo(f"{source}: this code needs resource files, which --out DIR writes.", err=True)

    def save(self, source: Path, suffix: str, content: bytes) -> None:
        """Write a side file, named like the screen's code, into `out` or else the current folder."""
        self._write(source, {self._stem(source) + suffix: content})

    def fail(self, error: Exception | str) -> None:
        self.failed = True
        click.echo(f"Error: {error}", err=True)

    def finish(self) -> None:
        if self.failed:
            raise click.exceptions.Exit(1)

    def _stem(self, source: Path) -> str:
        """The input's stem, numbered if an earlier input would give the same file, type or resource name."""
        if source not in self._stems:
            stem = source.stem
            while not self._taken.isdisjoint(keys := self._keys(stem)):
                number = self._last_number[source.stem] = self._last_number.get(source.stem, 1) + 1
                stem = f"{source.stem}-{number}"
            self._taken |= keys
            self._stems[source] = stem
        return self._stems[source]

    def _keys(self, stem: str) -> set[str]:
        keys = {unicodedata.normalize("NFC", stem).casefold()}
        return keys if self.target in ("gui", "html") else keys | {"/" + screen_name(stem).replace("_", "")}

    def _write(self, source: Path, files: Mapping[str, bytes]) -> None:
        self._inputs.add(_identity(source))
        paths = {(self.out or Path()) / name: content for name, content in files.items()}
        try:
            # Every file is checked before the first is written, so that a screen is never half replaced.
            for path in [path for path, content in paths.items() if self._is_due(path, content)]:
                write_file(path, paths[path])
        except (Pix2CodeError, OSError) as error:
            self.fail(f"{source}: {error}")
        else:
            click.echo(f"{source} -> {next(iter(paths))}", err=True)

    def _is_due(self, path: Path, content: bytes) -> bool:
        if not path.exists():
            return True
        if not path.is_file():
            raise Pix2CodeError(f"{path} is in the way, and is not a file. Choose another --out.")
        if path.stat().st_size == len(content) and path.read_bytes() == content:
            return False
        if _identity(path) in self._inputs:
            raise Pix2CodeError(f"{path} is an input, and is never replaced. Choose another --out.")
        if not self.force:
            raise Pix2CodeError(f"{path} already exists. Use --force to replace it.")
        return True


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of a file: through links, or in another case."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
