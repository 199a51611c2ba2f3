"""What a corrected page teaches the general model: its own finds, changed as the program was."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.dsl.boxes import grow, share_in
from pix2code_tf.kits import Kit
from pix2code_tf.sampling.finds import CONTROLS, LINES, Find
from pix2code_tf.sampling.page.parts import Near
from pix2code_tf.sampling.page.tidy import FRAMES

_OWNED = 0.6  # of a find's area, in the leaf that it is part of


def corrected_finds(
    finds: Sequence[Find], read: Program, corrected: Program, kit: Kit, size: tuple[int, int]
) -> Iterator[Find]:
    """`read` was made of `finds`, and `corrected` has its boxes. What neither program settles is doubtful."""
    roles = {name: element.role for name, element in kit.elements.items()}
    was, now = ({leaf.box: roles[leaf.kind] for leaf in p.leaves() if leaf.box} for p in (read, corrected))
    near = Near((box, box) for box in was)
    for find in finds:
        owners = [box for box in near.touching(find.box) if share_in(find.box, box) > _OWNED]
        if not owners or find.kind == "system":  # such as a status bar, or a rule that became a row's look
            yield replace(find, score=0)
            continue
        role = now.get(min(owners, key=lambda box: box.w * box.h))
        if find.kind in LINES and role in (*LINES, *FRAMES):
            yield Find(role if role in LINES else "text", find.box)
    for leaf in corrected.leaves():
        if leaf.box:
            yield from _kept(leaf.box, was[leaf.box], roles[leaf.kind])
        else:
            yield from _added(leaf, roles[leaf.kind], Box(0, 0, *size))


def _kept(box: Box, before: str, role: str) -> Iterator[Find]:
    if role in FRAMES and before in LINES:  # the box is its text's, and its edge is somewhere around that
        yield Find(role, grow(box, 4 * box.h, box.h), score=0)
    elif role in (*CONTROLS, "icon"):
        yield Find(role, box)
    if role in (*LINES, *FRAMES, "image"):  # it may hold a line that the model missed
        yield Find("text", box, score=0)
    if role in (*FRAMES, "image"):
        yield Find("icon", box, score=0)


def _added(leaf: Node, role: str, page: Box) -> Iterator[Find]:
    """It could be anywhere, so no place on the page may be taught to be empty of its like."""
    yield Find(role if role in (*CONTROLS, "icon") else "text", page, score=0)
    if role in FRAMES and (leaf.text or "value" in leaf.look):
        yield Find("text", page, score=0)
