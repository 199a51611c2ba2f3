"""Run the app on uvicorn, on loopback only."""

import contextlib
import errno
import os
import socket
from collections.abc import Callable, Sequence
from pathlib import Path

import uvicorn

from pix2code_tf.app.api import create_app
from pix2code_tf.app.service import Service
from pix2code_tf.errors import Pix2CodeError

HOST = "127.0.0.1"


def serve(port: int, models: Sequence[str], pairs: Path, on_ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `on_ready` gets the page's address once it can be opened."""
    with _listen(port) as listener, contextlib.suppress(KeyboardInterrupt):
        config = uvicorn.Config(create_app(Service(models, pairs)), log_level="warning", ws="none")
        on_ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = (
            "is in use" if error.errno == errno.EADDRINUSE else f"is closed ({os.strerror(error.errno or 0)})"
        )
        raise Pix2CodeError(
            f"port {port} {cause}. Give another with --port, or 0 for any free one."
        ) from None
    # asyncio sets this only on sockets that it made itself. Without it, small answers wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
