"""Find a kit's mistakes before training on it: elements that draw blank, look alike or never fit."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice, zip_longest

import numpy as np
from PIL import Image, ImageChops

from pix2code_tf.dsl import Node, Program
from pix2code_tf.dsl.grammar import ROOT
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import Kit
from pix2code_tf.synth.look import Look
from pix2code_tf.synth.own.compose import Composer
from pix2code_tf.synth.own.design import Design, forget_designs, load_design, place_of
from pix2code_tf.synth.own.pages import Window, lay_out, mask_rules, measure_page
from pix2code_tf.synth.own.snippets import Snippet
from pix2code_tf.synth.page import element_key
from pix2code_tf.synth.screens import Screen, draw
from pix2code_tf.synth.workers import worker_pool

_LOOKS = 12  # tried for each element, or one of each snippet if that is more
_SCREENS = 48
_HIDDEN = "opacity:0!important;color:#0000!important;background:none!important"  # opacity misses inline text
_FAINT = 3  # a difference in grey level that nobody sees


@dataclass(frozen=True)
class Report:
    screens: list[Screen]  # some that training could draw
    warnings: list[str]


def check_kit(kit: Kit) -> Report:
    """Raise a `Pix2CodeError` that lists the mistakes which would spoil training, if there are any."""
    warnings = []
    if kit.has_own_look:
        forget_designs()
        design = load_design(kit)
        if mistakes := list(_mistakes(design)):
            raise Pix2CodeError("\n".join(mistakes))
        if design.skipped:
            warnings.append(
                f"{kit.folder}: {len(design.skipped)} address(es) name no file in the folder, and are left out "
                f"when drawing. The first is {design.skipped[0]!r:.100}."
            )
    screens = [draw(kit, seed) for seed in range(_SCREENS)]
    seen = {node.kind for screen in screens for node in screen.program.walk()}
    warnings += [
        f"{place_of(kit, name)}: is on none of {_SCREENS} screens. Raise its 'weight', or see that it fits."
        for name, element in kit.elements.items()
        if element.weight and name not in seen
    ]
    return Report(screens, warnings)


def check_kit_apart(kit: Kit) -> Report:
    """`check_kit` in a spawned process, so that CSS on which the engine hangs or crashes gives an error too."""
    with worker_pool(1) as pool:
        return next(pool.map(check_kit, [kit]))


def _mistakes(design: Design) -> Iterator[str]:
    kit, paths = design.kit, _paths(design.kit)
    faulty: set[str] = set()
    for name in sorted(kit.elements, key=lambda name: len(paths[name])):
        if faulty.isdisjoint(paths[name]):  # what a faulty container holds cannot be judged
            faults = (_fault(design, paths[name], look) for look in _looks(design, name))
            if fault := next(filter(None, faults), None):
                faulty.add(name)
                yield f"{place_of(kit, name)}: {fault}"
    if not faulty:
        yield from _twins(design, paths)


def _paths(kit: Kit) -> dict[str, tuple[str, ...]]:
    """For each element, the shortest chain of containers that leads to it, itself included."""
    paths: dict[str, tuple[str, ...]] = {ROOT: ()}
    waiting = [ROOT]
    for parent in waiting:
        for kind in kit.grammar.rules[parent].kinds if parent in kit.grammar.rules else ():
            if kind not in paths:
                paths[kind] = (*paths[parent], kind)
                waiting.append(kind)
    return paths


def _looks(design: Design, name: str) -> list[Snippet]:
    groups = [random.Random(0).sample(group, len(group)) for group in design.snippets[name]]
    in_turn = (look for looks in zip_longest(*groups) for look in looks if look)
    return list(islice(in_turn, max(_LOOKS, len(groups))))


@dataclass(frozen=True)
class _Specimen:
    """One element alone on a page, inside the containers that it needs."""

    design: Design
    program: Program
    html: str
    window: Window

    @classmethod
    def of(cls, design: Design, path: tuple[str, ...], look: Snippet) -> "_Specimen":
        kit = design.kit
        node = _smallest(kit, path[-1])
        for kind in reversed(path[:-1]):
            node = Node(kind, (node,))
        pinned = {name: groups[0][0] for name, groups in design.snippets.items()} | {path[-1]: look}
        composer, program = (
            Composer(design, Look(random.Random(0), False, {}), pinned=pinned),
            Program((node,)),
        )
        width = kit.widths[1] if kit.widths else 400 if kit.device == "phone" else 1100
        return cls(design, program, composer.page(program), Window(width, 1000))

    def paint(self, rules: str = "") -> Image.Image:
        return lay_out(self.design, self.html, self.window, 1, rules).paint()

    def is_whole(self) -> bool:
        layout = lay_out(self.design, self.html, self.window, 1, mask_rules(self.design.kit, self.program))
        return measure_page(layout, self.program, self.window, 1) is not None


def _smallest(kit: Kit, kind: str) -> Node:
    """The element around its nearest leaf."""
    paths: list[tuple[str, ...]] = [(kind,)]
    for path in paths:
        if path[-1] in kit.leaves:
            break
        reached = {other[-1] for other in paths}
        paths += [(*path, child) for child in kit.grammar.rules[path[-1]].kinds if child not in reached]
    node = Node(path[-1], None if path[-1] in kit.leaves else ())
    for parent in reversed(path[:-1]):
        node = Node(parent, (node,))
    return node


def _fault(design: Design, path: tuple[str, ...], look: Snippet) -> str | None:
    container = bool(design.kit.elements[path[-1]].children)
    specimen, quoted = _Specimen.of(design, path, look), f"{' '.join(look.source.split()):.120}"
    if container:  # judged with a child that surely shows, so that it is not blamed for its children
        leaf = specimen.program.leaves()[:1]
        probe = '<div data-p2c="{p2c-key}" style="width:20px;height:20px;background:#f0f"></div>'
        probes = {node.kind: [[replace(look, engine=probe)]] for node in leaf}
        specimen = _Specimen.of(replace(design, snippets={**design.snippets, **probes}), path, look)
    key = element_key(len(path) - 1)
    hidden = specimen.paint(f"[data-p2c-of={key}],[data-p2c={key}],[data-p2c-of={key}] *{{{_HIDDEN}}}")
    if _alike(specimen.paint(), hidden):
        return f"draws blank: {quoted}\n  Check its class names, and that 'css' lists the file which styles them."
    if not specimen.is_whole():
        return (
            f"is clipped, covered or has no size, even alone on a page: {quoted}\n"
            "  Give it room, or put the attribute data-box on the tag that shows it."
        )
    return None


def _twins(design: Design, paths: dict[str, tuple[str, ...]]) -> Iterator[str]:
    kit, told = design.kit, set()
    for parent, rule in kit.grammar.rules.items():
        for slot in rule.slots:
            prints = {
                kind: {
                    hash(_Specimen.of(design, (*paths[parent], kind), look).paint().tobytes())
                    for look in _looks(design, kind)
                }
                for kind in slot.kinds
                if len(slot.kinds) > 1 and kind in kit.leaves
            }
            for first, second in combinations(sorted(prints), 2):
                if prints[first] & prints[second] and (first, second) not in told:
                    told.add((first, second))
                    yield (
                        f"{place_of(kit, first)}: can look exactly like [elements.{second}], so no model could "
                        "tell them apart. Check their class names, or make them one element."
                    )


def _alike(first: Image.Image, second: Image.Image) -> bool:
    return int(np.asarray(ImageChops.difference(first, second)).max()) <= _FAINT
