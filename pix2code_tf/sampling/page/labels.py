"""Tie each field, toggle and icon to the text that names it."""

from collections.abc import Iterator, Sequence

from pix2code_tf.dsl import Box
from pix2code_tf.dsl.boxes import grow, middle
from pix2code_tf.sampling.page.parts import FIELDS, TOGGLES, Near, Part, extent, group


def tie_labels(parts: Sequence[Part]) -> list[Part]:
    """The parts of one panel, with a control and a label that is close to it made into one.

    A label's `for` holds its control until the program is written.
    """
    near = Near((part.box, part) for part in parts)
    groups, used = [], set()
    for control in parts:
        if control.kind not in (*FIELDS, *TOGGLES, "slider"):
            continue
        for kind, label in _candidates(control, near):
            if label.kind in ("text", "heading") and label.is_prose and "for" not in label.look:
                label.kind, label.look["for"] = "text", control
                if kind and len(near.touching(grow(extent([label, control]), -1, -1))) == 2:
                    groups.append(group(kind, [control, label] if kind == "row" else [label, control]))
                    used |= {label, control}
                break
    for icon in parts:
        if icon.kind == "icon" and (caption := _caption(icon, near)) and caption not in used:
            groups.append(group("row", [icon, caption]))
            used |= {icon, caption}
    return [part for part in parts if part not in used] + groups


def _caption(icon: Part, near: Near[Part]) -> Part | None:
    """The line that follows a small icon closely."""
    level = grow(icon.box, 20, -0.4 * icon.box.h)
    beside = sorted(
        (p for p in near.touching(level) if p is not icon),
        key=lambda p: max(p.left - icon.right, icon.left - p.right),
    )
    if (
        not beside
        or len(beside[0].lines) != 1
        or beside[0].left < icon.left
        or icon.box.h > 2 * beside[0].box.h
    ):
        return None
    is_level = abs(middle(beside[0].box)[1] - middle(icon.box)[1]) < 4
    return (
        beside[0] if is_level and len(near.touching(grow(extent([icon, beside[0]]), -2, -2))) == 2 else None
    )


def _candidates(control: Part, near: Near[Part]) -> Iterator[tuple[str | None, Part]]:
    """Its nearest neighbours, the likeliest label first, each with the container that the two would make."""

    def within(box: Box) -> list[Part]:
        return [part for part in near.touching(box) if part is not control]

    y = control.top + min(control.box.h / 2, 18) - 4
    before = max(within(Box(control.left - 700, y, 700, 8)), key=lambda part: part.right, default=None)
    if control.kind in TOGGLES:
        if after := min(within(Box(control.right, y, 32, 8)), key=lambda part: part.left, default=None):
            yield "row", after
    else:
        over = within(Box(control.left, control.top - 22, min(control.box.w, 40), 22))
        above = max(over, key=lambda part: part.bottom, default=None)
        if above and abs(above.left - control.left) < 18 and above.look.get("size", 0) < 22:
            higher = within(Box(above.left, above.top - 12, 20, 11))
            # Between a bold label and its field there may be a hint.
            titles = [part for part in higher if part.kind == "text" and part.look.get("bold")]
            if titles and not above.look.get("bold"):
                yield None, titles[0]
            gap = control.top - above.bottom
            # Text that is nearer to the field above it is that field's help.
            if not any(p.kind in FIELDS and above.top - p.bottom < gap - 2 for p in higher):
                yield "column", above
    if before and (control.kind in TOGGLES or control.left - middle(before.box)[0] < 320):
        yield None, before
