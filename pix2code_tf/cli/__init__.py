"""The `pix2code` command. Each subcommand is a module here, and imports what is heavy only when it runs."""

import errno
import io
import sys
from importlib import import_module
from typing import Any

import click

from pix2code_tf import __version__
from pix2code_tf.errors import Pix2CodeError

COMMANDS = ("sample", "compile", "serve", "train", "export", "evaluate", "synth", "kit", "snapshot")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return import_module(f"{__name__}.{name}").command if name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Pix2CodeError as error:
            raise click.ClickException(str(error)) from None
        except MemoryError:
            raise click.ClickException(
                "out of memory. Give a smaller input, or close other programs."
            ) from None
        except OSError as error:
            if error.errno == errno.EPIPE:  # click ends quietly when the reader has gone
                raise
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Turn a screenshot into UI source code, offline."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # source code is UTF-8 whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
