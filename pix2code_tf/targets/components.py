"""A team's own components: snippets that stand in for elements. They are data, and are never evaluated."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from textwrap import dedent
from typing import Any

from pix2code_tf.dsl.look import TEXT, Value
from pix2code_tf.dsl.settings import TABLE, check_settings
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.files import read_toml
from pix2code_tf.kits import Kit, builtin_kits
from pix2code_tf.kits.kit import CONTAINER_ROLES, LEAF_ROLES
from pix2code_tf.targets.code import TARGETS

WORDS = ("text", "label", "value")  # the placeholders that carry the screenshot's words
PLACEHOLDERS = (*WORDS, "id", "src", "children", "state", "set_state", "index")

_PLACEHOLDER = re.compile(r"\{\{ *([A-Za-z_][\w-]*) *\}\}")
_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|`[^`]*+`""")
_MARKUP = ("html", "storyboard", "android-xml")
_STATEFUL = ("input", "select", "checkbox", "radio", "switch", "slider", "tab")
_NEEDS = {"children": CONTAINER_ROLES, "state": _STATEFUL, "set_state": _STATEFUL, "src": ("image", "icon")}
_BY_TARGET = {target: Value("a table", TABLE.accepts) for target in TARGETS if target != "gui"}
_LINES = Value(
    "a quoted line, or a list of them",
    lambda v: isinstance(v, str) or (isinstance(v, list) and all(isinstance(line, str) for line in v)),
)


@dataclass(frozen=True)
class Component:
    code: str
    imports: tuple[str, ...]
    place: str  # for error messages

    def uses(self, *names: str) -> bool:
        return any(name in names for name in _PLACEHOLDER.findall(self.code))

    def fill(self, spell: Callable[[str, str], str]) -> str:
        """The code, with `spell(name, the code before it)` for each placeholder, indented like its line."""

        def replace(match: re.Match[str]) -> str:
            if match[1] not in PLACEHOLDERS:
                return match[0]
            before = self.code[: match.start()]
            line = before.rpartition("\n")[2]
            return spell(match[1], before).replace("\n", "\n" + line[: len(line) - len(line.lstrip())])

        return _PLACEHOLDER.sub(replace, self.code)


Components = Mapping[str, Mapping[str, Component]]  # by target, then by element or role


def load_components(path: Path | str) -> Components:
    """Read a TOML file with a `[TARGET.ELEMENT]` table for each component."""
    table = read_toml(Path(path))
    check_settings(table, _BY_TARGET, str(path))
    return {
        target: {key: _component(entry, target, f"{path}: [{target}.{key}]") for key, entry in group.items()}
        for target, group in table.items()
    }


def components_for(kit: Kit, target: str, components: Components) -> dict[str, Component]:
    """By element: the file's entry for its name, else the file's for its role, else the kit's own."""
    given = components.get(target, {})
    for key, component in given.items():
        # One file may serve several kits, so only what none of them knows is a mistake.
        kits = (kit, *builtin_kits().values())
        if key not in (*CONTAINER_ROLES, *LEAF_ROLES) and not any(key in k.elements for k in kits):
            raise Pix2CodeError(
                f"{component.place}: {key!r} is neither a role nor an element of the kit {kit.name!r}, "
                f"which has: {', '.join(kit.elements)}"
            )
    found = {}
    for name, element in kit.elements.items():
        own = _kit_components(element.components or {}, f"kit {kit.name!r}: [elements.{name}.components")
        by_role = None if element.role in kit.elements else given.get(element.role)
        if chosen := given.get(name) or by_role or own.get(target):
            _check_role(chosen, name, element.role)
            found[name] = chosen
    return found


def _kit_components(table: Mapping[str, Any], place: str) -> dict[str, Component]:
    check_settings(table, dict.fromkeys(_BY_TARGET, Value("anything", lambda v: True)), f"{place}]")
    return {target: _component(entry, target, f"{place}.{target}]") for target, entry in table.items()}


def _component(entry: Any, target: str, place: str) -> Component:
    settings = entry if isinstance(entry, dict) else {"code": entry}
    check_settings(settings, {"code": TEXT, "imports": _LINES}, place, ("code",))
    code = dedent(settings["code"]).strip()
    if not code:
        raise Pix2CodeError(f"{place}: 'code' is empty")
    for match in _PLACEHOLDER.finditer(code):
        close = get_close_matches(match[1], PLACEHOLDERS, 1, cutoff=0.8)
        is_jsx_object = target == "react" and code.endswith("=", 0, match.start()) and not close
        if match[1] not in PLACEHOLDERS and not is_jsx_object:
            known = ", ".join("{{" + name + "}}" for name in close or PLACEHOLDERS)
            hint = f"did you mean {known}?" if close else f"use one of: {known}"
            raise Pix2CodeError(f"{place}: unknown placeholder {match[0]}; {hint}")
        if match[1] == "set_state" and target != "react":
            raise Pix2CodeError(f"{place}: only react has {match[0]}; assign to {{{{state}}}} instead")
    if target not in _MARKUP:
        code = _STRING.sub(lambda string: _unquoted(string[0], place), code)
    if target == "storyboard" and "id" not in _PLACEHOLDER.findall(code):
        raise Pix2CodeError(f'{place}: constraints refer to it, so its outer element needs id="{{{{id}}}}"')
    imports = settings.get("imports", [])
    lines = imports.splitlines() if isinstance(imports, str) else imports
    if lines and target == "storyboard":
        raise Pix2CodeError(f"{place}: a storyboard has no imports; set customModule in the code")
    return Component(code, tuple(line.strip() for line in lines if line.strip()), place)


def _unquoted(string: str, place: str) -> str:
    """Words arrive as a whole literal. Inside another string, its quotes would turn them into code."""
    for match in _PLACEHOLDER.finditer(string):
        if match[1] in WORDS:
            if match[0] == string[1:-1]:
                return match[0]
            raise Pix2CodeError(f"{place}: {match[0]} is a whole string; move it out of {string}")
    return string


def _check_role(component: Component, name: str, role: str) -> None:
    for placeholder, roles in _NEEDS.items():
        if component.uses(placeholder) and role not in roles:
            raise Pix2CodeError(
                f"{component.place}: {name!r} has the role {role}, "
                f"and only these have {{{{{placeholder}}}}}: {', '.join(roles)}"
            )
    if role in CONTAINER_ROLES and not component.uses("children"):
        raise Pix2CodeError(
            f"{component.place}: {name!r} holds other elements; put {{{{children}}}} in the code"
        )
