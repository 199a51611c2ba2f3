"""Pictures for the reports, which embed them."""

import base64
import io

from PIL import Image

LARGEST = (1200, 6000)


def data_uri(picture: Image.Image) -> str:
    small, file = picture.copy(), io.BytesIO()
    small.thumbnail(LARGEST)
    small.save(file, "JPEG", quality=85, subsampling=0)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
