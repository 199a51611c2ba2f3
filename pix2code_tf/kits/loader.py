"""Read a kit's `kit.toml`, explain its mistakes, and find the kit that a program belongs to."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pix2code_tf.dsl import Program
from pix2code_tf.dsl.grammar import ROOT, Rule
from pix2code_tf.dsl.look import FLAG, TEXT, WORD, Value, number
from pix2code_tf.dsl.settings import TABLE, check_format, check_settings, one_of, whole_number
from pix2code_tf.dsl.table import LONGEST, Table
from pix2code_tf.errors import Pix2CodeError, ProgramError
from pix2code_tf.files import inside, read_toml
from pix2code_tf.kits.kit import CONTAINER_ROLES, DEVICES, ICONS, LEAF_ROLES, TONES, Element, Kit

FORMAT = 1
MAX_ELEMENTS = 200
MAX_SLOTS = 1000  # in all of its rules; each is a row of the grammar's table

_TEXTS = Value(
    "quoted text, or a list of such",
    lambda v: isinstance(v, str) or (isinstance(v, list) and all(isinstance(item, str) for item in v)),
)


def _range(low: int, high: int) -> Value:
    return Value(
        f"[least, most], from {low} to {high}",
        lambda v: isinstance(v, list) and [type(n) for n in v] == [int, int] and low <= v[0] <= v[1] <= high,
    )


_CONTAINER = {
    "children": TEXT,
    "html": _TEXTS,
    "count": _range(0, 50),
    "patterns": _TEXTS,
    "free": number(0, 1),
}
_KIT = {
    "format": whole_number(1, FORMAT),
    "name": WORD,
    "device": one_of(DEVICES),
    "css": _TEXTS,
    "widths": _range(240, 2560),
    "dark": number(0, 1),
}
_ELEMENT = _CONTAINER | {
    "role": one_of(CONTAINER_ROLES + LEAF_ROLES),
    "caption": FLAG,
    "icon": one_of(ICONS),
    "tone": one_of(TONES),
    "selected": FLAG,
    "span": whole_number(0, 12),
    "level": whole_number(1, 6),
    "weight": number(0, 1000),
    "words": _range(1, 200),
    "components": TABLE,
}


@cache
def builtin_kits() -> dict[str, Kit]:
    return {path.parent.name: _read(path) for path in sorted(Path(__file__).parent.glob("*/kit.toml"))}


def load_kit(name: str | Path) -> Kit:
    """A built-in kit by its name, or the kit in a folder."""
    if isinstance(name, str) and name in builtin_kits():
        return builtin_kits()[name]
    path = Path(name) if Path(name).name == "kit.toml" else Path(name) / "kit.toml"
    if not path.is_file():
        raise Pix2CodeError(
            f"{name}: not a kit. Give {', '.join(builtin_kits())} or a folder with a kit.toml."
        )
    return _read(path)


def kit_for(program: Program, kit: Kit | None = None) -> Kit:
    """Check `program` against `kit`, else the built-in kit that it names, else the only one that fits.

    A general kit shares names with the others, and is chosen only where none of them accepts the program.
    """
    if kit is None and program.kit is not None:
        if program.kit not in builtin_kits():
            raise ProgramError(
                f"written for the kit {program.kit!r}; give its folder with --kit", program.source
            )
        kit = builtin_kits()[program.kit]
    if kit is None:
        kinds = {node.kind for node in program.walk()}
        if not kinds:
            raise ProgramError("the program is empty", program.source)
        known = [k for k in builtin_kits().values() if kinds <= k.elements.keys()]
        fitting = [k for k in known if not k.is_general and _accepts(k, program)]
        if len(fitting) > 1:
            names = " and ".join(k.name for k in fitting)
            raise ProgramError(f"fits the kits {names}; choose one with --kit", program.source)
        # Where none fits, the closest one explains why.
        kit = max(
            fitting or builtin_kits().values(),
            key=lambda k: (len(kinds & k.elements.keys()), k.is_general == (k in known)),
        )
    kit.grammar.check(program)
    return kit


def _accepts(kit: Kit, program: Program) -> bool:
    try:
        kit.grammar.check(program)
    except ProgramError:
        return False
    return True


def kit_from_table(table: Mapping[str, Any], source: str, folder: Path | None = None) -> Kit:
    check_format(table.get("format", FORMAT), FORMAT, source)
    check_settings(table, _KIT | _CONTAINER | {"elements": TABLE}, source, ("name", "children", "elements"))
    if len(table["elements"]) > MAX_ELEMENTS:
        raise Pix2CodeError(f"{source}: more than the limit of {MAX_ELEMENTS} elements")
    elements = {}
    for name, settings in table["elements"].items():
        place = f"{source}: [elements.{name}]"
        if not WORD.accepts(name) or not TABLE.accepts(settings):
            raise Pix2CodeError(f"{place} must be a table with {WORD.description}")
        check_settings(settings, _ELEMENT, place, ("role",))
        elements[name] = _element(name, settings, table["elements"], place)
    screen = {key: value for key, value in table.items() if key in _CONTAINER} | {"role": "column"}
    root = _element(ROOT, screen, elements, source)
    css = _tuple(table.get("css", ()))
    widths, dark = _tuple(table.get("widths", ())) or None, table.get("dark", 0)
    kit = Kit(table["name"], table.get("device", "desktop"), root, elements, table, css, folder, widths, dark)
    _check_reach(kit, source)
    return kit


def _read(path: Path) -> Kit:
    return kit_from_table(read_toml(inside(path.parent, path.name)), str(path), path.parent)


def _tuple(value: Any) -> tuple[Any, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def _element(name: str, settings: Mapping[str, Any], kinds: Mapping[str, Any], place: str) -> Element:
    lists = {key: _tuple(settings[key]) for key in ("html", "count", "patterns", "words") if key in settings}
    element = Element(name, **{**settings, **lists})
    if element.role not in CONTAINER_ROLES:
        if element.children:
            raise Pix2CodeError(f"{place}: only these roles have children: {', '.join(CONTAINER_ROLES)}")
        return element
    try:
        rule = Rule.parse(element.children)
    except ValueError as error:
        raise Pix2CodeError(f"{place}: 'children' is wrong: {error}") from None
    if unknown := [kind for kind in rule.kinds if kind not in kinds]:
        raise Pix2CodeError(
            f"{place}: 'children' names {unknown[0]!r}, but there is no [elements.{unknown[0]}]"
        )
    for pattern in element.patterns:
        state: int | None = 0
        for kind in pattern.split():
            state = None if state is None else rule.moves(state).get(kind)
        if state is None or rule.missing(state):
            raise Pix2CodeError(
                f"{place}: the pattern {pattern!r} does not fit children = {element.children!r}"
            )
    return element


def _check_reach(kit: Kit, source: str) -> None:
    if sum(len(rule.slots) for rule in kit.grammar.rules.values()) > MAX_SLOTS:
        raise Pix2CodeError(
            f"{source}: more than the limit of {MAX_SLOTS:,} slots. Join some, as in (one|other)*."
        )
    reached = [ROOT]
    for kind in reached:
        if kind in kit.grammar.rules:
            reached += [child for child in kit.grammar.rules[kind].kinds if child not in reached]
    if unused := [name for name in kit.elements if name not in reached]:
        raise Pix2CodeError(f"{source}: {unused[0]!r} can never appear. Add it to some element's 'children'.")
    if not kit.leaves or -1 in Table.build(kit.grammar, punctuated=False).finish:
        raise Pix2CodeError(
            f"{source}: containers must hold each other without end, or past the limit of {LONGEST:,} tokens. "
            "Let one hold a leaf."
        )
