"""Errors that a user can cause. Each message names the file, the place and the remedy."""

from importlib.util import find_spec


class Pix2CodeError(Exception):
    """Base of every error that is the input's fault rather than the program's."""


class ProgramError(Pix2CodeError):
    """A program that does not parse, or that breaks its kit's grammar."""

    def __init__(self, message: str, source: str = "<program>", line: int = 0, column: int = 0) -> None:
        super().__init__(message, source, line, column)
        self.message, self.source, self.line, self.column = message, source, line, column

    def __str__(self) -> str:
        place = f":{self.line}:{self.column}" if self.line else ""
        return f"{self.source}{place}: {self.message}"


def require_extra(extra: str, *modules: str) -> None:
    """Stop with the line that installs `extra` unless all of `modules` can be imported."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        raise Pix2CodeError(
            f"this needs the [{extra}] extra ({missing[0]} is missing). "
            f'In the pix2code checkout, run: pip install ".[{extra}]"'
        )
