"""Generated programs with text, looks and pictures, for the tests and `benchmarks/check_targets.py`."""

import io
import random
from dataclasses import replace
from pathlib import Path

from PIL import Image

from pix2code_tf.dsl import Node, look, parse, read_program, to_gui
from pix2code_tf.kits import builtin_kits, load_kit
from pix2code_tf.synth.programs import random_program

EVERY_ROLE = load_kit(Path(__file__).parent / "every_role")
UI_SCREENS = {path.stem: read_program(path) for path in sorted(Path(__file__).parent.glob("ui/*.gui"))}
KITS = builtin_kits() | {EVERY_ROLE.name: EVERY_ROLE}

WORDS = [
    "Wi-Fi",
    "Save",
    "Dark mode",
    "Café",
    "2FA",
    "class",
    "in",
    "set",
    "Text",
    "設定",
    "Terms of use",
    "",
]
TRAPS = [
    *"\"'<>&{}$\\@?%#*_`[]() \n\t\r",
    *(
        "$name",
        "${x}",
        "\\(x)",
        "\\n",
        "\\u0041",
        "{{text}}",
        "{% raw %}",
        "&amp;",
        "&#60;",
        "]]>",
        "-->",
        "*/",
        "//",
    ),
    *(
        "</script>",
        "</style>",
        "@string/ok",
        "?attr/x",
        "@null",
        "**bold**",
        "%d",
        "%@",
        '"""',
        "  ",
        "true",
        "12",
    ),
    *(
        "\x00",
        "\x01",
        "\x1b[0m",
        "\x7f",
        "\x85",
        "\xa0",
        "\u2028",
        "\u202e",
        "\ufeff",
        "\uffff",
        "🙂",
        "👩\u200d💻",
        "שלום",
    ),
]
STEMS = ["List", "Text", "1 Login", "class", "View", "State", "Image", "設定", "a&b <i>", "$x", "it's", "-"]


def awkward_text(rng):
    return "".join(rng.choices(TRAPS + WORDS[:-1], k=rng.randint(1, 5)))


def dressed_program(kit, rng):
    """A third are bare like the paper's files. The rest carry any attribute on any element."""
    program = random_program(kit, rng)
    if rng.random() < 1 / 3:
        return program
    assets = {}

    def color():
        return f"#{rng.getrandbits(24):06x}"

    def text():
        return awkward_text(rng) if rng.random() < 0.2 else rng.choice(WORDS)

    values = {
        "color": color,
        "background": color,
        "border": color,
        "rule": color,
        "accent": color,
        "size": lambda: rng.choice([11, 14, 17.5, 24]),
        "width": lambda: rng.choice([0, 24, 90.5, 160, 640]),
        "height": lambda: rng.choice([0, 24, 45.5]),
        "radius": lambda: rng.choice([0, 6, 22]),
        "align": lambda: rng.choice(["start", "center", "end", "spread"]),
        "position": lambda: rng.choice([0, 1, rng.random()]),
        "value": text,
        "icon": lambda: rng.choice(look.ICON_NAMES),
        "lines": lambda: rng.choice([1, 3]),
        "font": lambda: rng.choice(["serif", "mono"]),
        "leading": lambda: rng.choice([12, 20.5]),
        "grow": lambda: rng.choice([0, 0.5, 1, 3]),
        "cross": lambda: rng.choice(["start", "center", "end", "stretch"]),
        "place": lambda: rng.choice(["start", "center", "end"]),
        **dict.fromkeys(["id", "for"], lambda: rng.choice(["email", "class", "a-1"])),
        **dict.fromkeys(
            [*look.SPACING, "margin-top", "margin-left"], lambda: rng.choice([0, 3, 8.5, 16, 120])
        ),
    }

    def flag():
        return rng.random() < 0.5

    def dress(node):
        chosen = {
            name: values.get(name, flag)() for name in look.ELEMENT if name != "src" and rng.random() < 0.2
        }
        if rng.random() < (0.7 if kit.elements[node.kind].role in ("image", "icon") else 0.05):
            chosen["src"] = f"picture-{len(assets)}"
            assets[chosen["src"]] = png(color())
        if node.children and kit.is_general and node.kind == "row" and rng.random() < 0.15:
            runs = tuple(Node(rng.choice(["text", "link"])) for _ in node.children)
            node, chosen = replace(node, children=runs), chosen | {"inline": True}
        return replace(node, text=text() if node.children is None else None, look=chosen)

    screen = {"background": color(), "color": color(), "accent": color(), "dark": flag(), "measured": True}
    screen |= {"width": rng.choice([375.5, 1280]), "gap": 4, "pad-left": 40}
    program = replace(program.map(dress), look={k: v for k, v in screen.items() if flag()}, assets=assets)
    return parse(to_gui(program))


def named_programs(kit, count):
    """`count` programs, by file stems that differ and are awkward."""
    rng = random.Random(kit.name)
    return {f"{rng.choice(STEMS)} {kit.name} {n}": dressed_program(kit, rng) for n in range(count)}


def png(color):
    file = io.BytesIO()
    Image.new("RGB", (8, 6), color).save(file, "PNG")
    return file.getvalue()
