"""Draw a program's boxes over its screenshot."""

from PIL import Image, ImageColor, ImageDraw, ImageFont

from pix2code_tf.dsl import Program

MIN_SIDE = 640  # smaller screenshots are enlarged, to leave room for the names


def draw_boxes(image: Image.Image, program: Program) -> Image.Image:
    """A copy of `image` with each element's box and name, in one colour for each kind of element."""
    zoom = max(1.0, MIN_SIDE / max(image.size))
    canvas = image.convert("RGB").resize((round(image.width * zoom), round(image.height * zoom)))
    size = max(11, round((canvas.width * canvas.height) ** 0.5 / 60))
    font, pen = ImageFont.load_default(size), ImageDraw.Draw(canvas)
    boxes = [(node, [v * zoom for v in node.box.corners]) for node in program.walk() if node.box]
    kinds = dict.fromkeys(node.kind for node, _ in boxes)
    # Steps of the golden angle keep any number of hues apart.
    colors = {kind: ImageColor.getrgb(f"hsl({i * 137 % 360}, 90%, 33%)") for i, kind in enumerate(kinds)}
    for node, (left, top, right, bottom) in boxes:
        width = max(1, size // (7 if node.children is None else 14))
        pen.rectangle((left, top, max(left, right), max(top, bottom)), outline=colors[node.kind], width=width)
    for node, (left, top, right, bottom) in boxes:
        w, h = font.getlength(node.kind) + size / 2, size * 1.25
        # A container shares its top left corner with its first child, so its name goes opposite.
        x, y = (left, top - h) if node.children is None else (right - w, bottom - h)
        x, y = max(0, min(x, canvas.width - w)), max(0, min(y, canvas.height - h))
        pen.rectangle((x, y, x + w, y + h), fill=colors[node.kind])
        pen.text((x + w / 2, y + h / 2), node.kind, fill="white", font=font, anchor="mm")
    return canvas
