"""A view's layout, surface and type as Tailwind classes."""

from pix2code_tf.targets import web
from pix2code_tf.targets.flexbox import WIDE_SPACE
from pix2code_tf.targets.source import present
from pix2code_tf.targets.view import Screen, View

_FONT_SIZES = {12: "xs", 14: "sm", 16: "base", 18: "lg", 20: "xl", 24: "2xl", 30: "3xl", 36: "4xl"}


def class_name(view: View, screen: Screen, *own: object) -> str:
    """The `className` attribute: the `own` classes that are not empty, then those of the view's look."""
    classes = present(*own, *_box(view, screen), *_surface(view), *_type(view))
    return f'className="{" ".join(dict.fromkeys(classes))}"' if classes else ""


def length(utility: str, points: int | None) -> str:
    if not points:
        return ""
    return f"{utility}-{points // 4}" if points % 4 == 0 else f"{utility}-[{points}px]"


def font_size(view: View) -> str:
    """A named size brings a line height of its own, which a measured view must not have."""
    named = not view.measured and _FONT_SIZES.get(view.font_size)
    return f"text-{named or f'[{view.font_size}px]'}"


def flow(view: View, screen: Screen) -> list[str]:
    """How a container lays its children out."""
    if view.is_grid:
        layout = ["grid grid-cols-12" if screen.phone else "flex flex-col sm:grid sm:grid-cols-12"]
    elif view.is_row:
        justify = {"start": "", "spread": "justify-between"}.get(view.align, f"justify-{view.align}")
        is_tall = screen.phone and not screen.general and view.role == "row" and not view.min_height
        layout = present(
            f"flex items-{view.cross}", view.crowded and "flex-wrap", justify, is_tall and "min-h-11"
        )
    else:
        aligns_text = view.align != "start" and not screen.general
        layout = present(f"flex flex-col items-{view.align}", aligns_text and f"text-{view.align}")
    if view.folds_below:
        roles = {child.role for child in view.children}
        folded = present(
            "flex-wrap",
            not view.gap and "gap-y-3",
            view.has_weights and "*:basis-auto",
            "card" in roles and "[&>section]:grow",
            *("[&>aside]:grow", "[&>aside,&>aside>div]:min-h-0", "[&>aside]:pb-4") * ("sidebar" in roles),
        )
        layout += [f"max-[{view.folds_below}px]:{name}" for name in folded]
    return [*layout, gap(view)]


def gap(view: View) -> str:
    return (_across if view.is_row else length)("gap", view.gap)


def arbitrary(value: str) -> str:
    return value.replace(" ", "_")


def _across(utility: str, points: int) -> str:
    return f"{utility}-[{arbitrary(web.across(points))}]" if points > WIDE_SPACE else length(utility, points)


def _padding(view: View) -> list[str]:
    top, right, bottom, left = view.padding
    if view.padding.is_even and top <= WIDE_SPACE:
        return [length("p", top)]
    sides = [_across("px", left)] if left == right else [_across("pl", left), _across("pr", right)]
    return sides + ([length("py", top)] if top == bottom else [length("pt", top), length("pb", bottom)])


def _box(view: View, screen: Screen) -> list[object]:
    has_ratio = web.keeps_ratio(view, screen.general)
    may_shrink = view.weight or (screen.general and not (view.fills or view.is_rigid))
    limit = view.width and view.role != "icon" and "max-w-full"
    if view.margin.left:
        limit = f"max-w-[calc(100%_-_{arbitrary(web.across(view.margin.left))})]"
    return [
        view.span and f"col-span-{view.span}",
        view.weight and not view.span and f"{'grow' if view.width else 'flex'}-{view.weight}",
        may_shrink and not view.min_width and "min-w-0",
        screen.general and view.is_rigid and "shrink-0",
        view.fills and "w-full",
        length("w", view.width),
        limit,
        f"aspect-{view.width}/{view.height}" if has_ratio else length("h", view.height),
        length("min-w", view.min_width),
        length("min-h", view.min_height),
        view.place and f"self-{view.place}",
        length("mt", view.margin.top),
        _across("ml", view.margin.left),
        *_padding(view),
    ]


def _surface(view: View) -> list[object]:
    return [
        view.radius and f"rounded-[{view.radius}px]",
        web.clips(view) and "overflow-clip",
        view.has_surface and "bg-(--surface)",
        view.background and f"bg-[{view.background}]",
        view.is_container and view.picture and "bg-cover bg-center",
        view.border and f"border border-[{view.border}]",
        view.rule and f"border-b border-b-[{view.rule}]",
        view.shadow and f"shadow-[{arbitrary(web.SHADOW)}]",
    ]


def _type(view: View) -> list[object]:
    return [
        view.color and f"text-[{view.color}]",
        view.accent and f"[--accent:{view.accent}]",
        view.size and view.role != "icon" and font_size(view),
        view.bold and "font-bold",
        view.font and f"font-{view.font}",
        length("leading", view.leading),
        view.underline and "underline",
        view.text_align and f"text-{view.text_align}",
        view.text != " ".join(view.text.split()) and "whitespace-pre-wrap",
    ]
