"""Pictures for the reports, which embed them."""

from PIL import Image

from pix2code_tf.encoding import data_uri, image_bytes

LARGEST = (1200, 6000)


def embedded(picture: Image.Image) -> str:
    small = picture.copy()
    small.thumbnail(LARGEST)
    return data_uri(image_bytes(small, "JPEG", quality=85, subsampling=0), "image/jpeg")
