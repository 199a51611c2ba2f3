"""Seeded inputs, in looks that training never sees. Each is made once, and kept in a folder."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count, cycle
from pathlib import Path

from PIL import Image

from pix2code_tf.dsl import Program, read_program, to_gui
from pix2code_tf.files import whole, write_file
from pix2code_tf.kits import load_kit
from pix2code_tf.recipes import load_recipe
from pix2code_tf.synth import draw, write_screens
from pix2code_tf.synth.ui.pages import page_html, paint

SEED = 7007
WINDOW = 1280, 800  # points
_STATEMENTS = {
    "sum": "for (int i = 0; i < {a}.length; i++) {{ total += {a}[i] * {n}; }}",
    "check": 'if ({a}.length > {n}) {{ throw new IllegalStateException("{a} is full"); }}',
    "search": "while (total < {a}.length && {a}[total] != {n}) {{ total++; }}",
}


@dataclass(frozen=True)
class Inputs:
    folder: Path

    def kept(self, name: str, make: Callable[[Path], object]) -> Path:
        """The file or folder of this name, which `make` writes if it is missing."""
        path = self.folder / name
        if not path.exists():
            with whole(path) as draft:
                make(draft)
        return path

    def pairs(self, kit: str, number: int) -> Path:
        return self.kept(
            f"{kit}-{number}",
            lambda path: list(write_screens(load_kit(kit), path, number, seed=SEED, held_out=True)),
        )

    def screenshots(self, kit: str, number: int) -> list[Path]:
        return sorted(self.pairs(kit, number).glob("*.png"))

    def programs(self, kit: str, number: int) -> list[Path]:
        return sorted(self.pairs(kit, number).glob("*.gui"))

    def page(self, windows: int, scale: int = 1) -> Path:
        """A desktop page of this many windows, one below the other. They repeat, so the work grows evenly."""
        width, height = (side * scale for side in WINDOW)

        def make(path: Path) -> None:
            documents = (page_html(seed, held_out=True) for seed in count(SEED))
            document = next(document for document in documents if not document.phone)
            window = paint(replace(document, width=WINDOW[0], height=WINDOW[1]), scale).image
            page = Image.new("RGB", (width, height * windows), "white")
            for number in range(windows):
                page.paste(window, (0, number * height))
            page.save(path)

        return self.kept(f"page-{windows}-at-{scale}x.png", make)

    def phone(self, size: tuple[int, int]) -> Path:
        def make(path: Path) -> None:
            draw(load_kit("ios"), SEED, held_out=True, size=size).image.resize(size).save(path)

        return self.kept(f"phone-{size[0]}x{size[1]}.png", make)

    def long_program(self, repeats: int) -> Path:
        def make(path: Path) -> None:
            programs = map(read_program, self.programs("ui", 2))
            program: Program = max(programs, key=lambda program: len(program.leaves()))
            write_file(path, to_gui(replace(program, nodes=program.nodes * repeats)))

        return self.kept(f"program-{repeats}.gui", make)

    def java(self, number: int) -> Path:
        """A folder per label, of methods that mostly hold that label's kind of statement."""

        def make(path: Path) -> None:
            rng = random.Random(SEED)
            for index, label in zip(range(number), cycle(_STATEMENTS)):
                kinds = rng.choices([*_STATEMENTS, label, label, label], k=rng.randint(4, 16))
                name = rng.choice(("values", "a", "pendingItems"))
                body = "\n".join(_STATEMENTS[kind].format(a=name, n=rng.randrange(999)) for kind in kinds)
                method = f"int run(int[] {name}) {{\nint total = 0;\n{body}\nreturn total;\n}}\n"
                write_file(path / label / f"{index}.java", method)

        return self.kept(f"java-{number}", make)


def write_recipe(path: Path, name: str, steps: int, screens: int, round_: int) -> Path:
    """A shipped recipe, cut to so many steps, validation screens, and steps between checkpoints."""
    table = load_recipe(name).table()
    table["data"] |= {"validation_screens": screens}
    table["training"] |= {"steps": steps, "checkpoint_every": min(round_, steps)}
    lines = []
    for key, value in table.items():  # the sections come last, and JSON's plain values are TOML's too
        settings = value if isinstance(value, dict) else {key: value}
        lines += [f"[{key}]"] * (settings is value) + [f"{k} = {json.dumps(v)}" for k, v in settings.items()]
    write_file(path, "\n".join(lines))
    return path
