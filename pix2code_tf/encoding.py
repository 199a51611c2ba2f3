"""Pictures as the bytes of a file, and files as data URIs."""

import base64
import io
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # compiling a program needs no Pillow
    from PIL import Image


def image_bytes(image: "Image.Image", format: str = "PNG", **options: Any) -> bytes:
    """`options` are those of `Image.save`."""
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def data_uri(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
