"""Kotlin's calls and imports, and a view's look as Compose modifiers and arguments."""

import re

from pix2code_tf.targets.source import backslashed, block, indent, listed, present
from pix2code_tf.targets.view import Edges, Screen, View

_PACKAGES = {
    "foundation": "BorderStroke Image background border clickable horizontalScroll rememberScrollState verticalScroll",
    "foundation.layout": "Arrangement Box Column FlowRow IntrinsicSize Row Spacer fillMaxHeight fillMaxSize "
    "fillMaxWidth height heightIn padding size width widthIn",
    "foundation.selection": "selectable toggleable",
    "foundation.shape": "RoundedCornerShape",
    "material.icons": "Icons",
    "material3": "Button ButtonDefaults Card CardDefaults Checkbox CheckboxDefaults DropdownMenu DropdownMenuItem "
    "FilterChip FilterChipDefaults HorizontalDivider Icon IconButton MaterialTheme NavigationBar NavigationBarItem "
    "OutlinedButton OutlinedTextField OutlinedTextFieldDefaults RadioButton RadioButtonDefaults Scaffold Slider "
    "SliderDefaults Switch SwitchDefaults Text TextButton VerticalDivider darkColorScheme lightColorScheme",
    "runtime": "Composable mutableFloatStateOf mutableIntStateOf mutableStateOf remember",
    "runtime.saveable": "rememberSaveable",
    "ui": "Alignment Modifier",
    "ui.draw": "clip paint shadow",
    "ui.graphics": "Color",
    "ui.layout": "ContentScale",
    "ui.res": "painterResource",
    "ui.semantics": "Role heading semantics",
    "ui.text": "SpanStyle TextStyle buildAnnotatedString withStyle",
    "ui.text.font": "FontFamily FontWeight",
    "ui.text.style": "TextAlign TextDecoration",
    "ui.tooling.preview": "Preview",
}
# Names that are neither called nor followed by a dot, each with a pattern that shows it in use
_IMPORTS = [
    (r"\d\.dp\b", "ui.unit.dp"),
    (r"\d\.sp\b", "ui.unit.sp"),
    (r"\{ contentDescription =", "ui.semantics.contentDescription"),
    ("ExperimentalLayoutApi::", "foundation.layout.ExperimentalLayoutApi"),
    (" by remember", "runtime.getValue"),
    (" by remember", "runtime.setValue"),
]
_PLACES = {
    "center": ".align(Alignment.CenterVertically)",
    "end": ".align(Alignment.Bottom)",
    "stretch": ".fillMaxHeight()",
}
_FAMILIES = {"serif": "Serif", "mono": "Monospace"}


def imports_of(code: str, screen: Screen) -> list[str]:
    """The team's own, and those of Compose that the code uses and the team's do not stand in for."""
    code = re.sub(r'"(?:[^"\\\n]|\\.)*+"', '""', code)
    called = set(re.findall(r"\b\w++(?=[(.\n]| \{)", code))
    used = {
        f"{package}.{name}" for package, names in _PACKAGES.items() for name in called & set(names.split())
    }
    used |= {name for pattern, name in _IMPORTS if re.search(pattern, code)}
    used |= {f"material.icons.filled.{icon}" for icon in re.findall(r"Icons\.Default\.(\w+)", code)}
    mirrored = re.findall(r"Icons\.AutoMirrored\.Filled\.(\w+)", code)
    used |= {f"material.icons.automirrored.filled.{icon}" for icon in mirrored}
    own = {re.split(r"[. ]", line)[-1] for line in screen.imports}
    lines = {f"import androidx.compose.{name}" for name in used if name.rpartition(".")[2] not in own}
    return sorted(lines | set(screen.imports))


def quote(text: str) -> str:
    return '"' + backslashed(text, '"$') + '"'


def _color(color: str) -> str:
    return f"Color(0xFF{color[1:].upper()})"


def paint_of(parameter: str, color: str | None) -> str:
    return f"{parameter} = {_color(color)}" if color else ""


def colors_of(factory: str, **colors: str | None) -> str:
    given = present(*(paint_of(*pair) for pair in colors.items()))
    return f"colors = {call(factory, *given)}" if given else ""


def call(name: str, *arguments: object) -> str:
    return listed(f"{name}(", present(*arguments), ")", 4)


def holding(call: str, *content: str) -> str:
    return block(f"{call.removesuffix('()')} {{", content, "}", 4)


def lambda_of(code: str) -> str:
    return block("{", [code], "}", 4) if "\n" in code else f"{{ {code} }}"


def _padding(edges: Edges) -> str:
    if edges.is_even:
        return f".padding({edges.top}.dp)" if edges else ""
    sides = {"start": edges.left, "top": edges.top, "end": edges.right, "bottom": edges.bottom}
    if edges.left == edges.right and edges.top == edges.bottom:
        sides = {"horizontal": edges.left, "vertical": edges.top}
    return f".padding({', '.join(f'{side} = {points}.dp' for side, points in sides.items() if points)})"


def modifier_of(view: View, *own: object, outer: list[str] | None = None) -> str:
    plain_box = view.role not in ("button", "tab", "card", "divider", "input") and not view.is_plain_tab_bar
    size = view.width and view.height and f".size({view.width}.dp, {view.height}.dp)"
    height = view.height and not size and view.role != "divider" and f".height({view.height}.dp)"
    corners = f"RoundedCornerShape({view.surface_radius or 0}.dp)"
    backdrop = view.is_container and view.picture and f"painterResource(R.drawable.{view.picture.name})"
    steps = present(
        *(outer or present(view.fills and view.role != "divider" and ".fillMaxWidth()")),
        view.weight and f".weight({view.weight}f)",
        view.shrinks and ".weight(1f, fill = false)",
        _PLACES.get(view.place or ""),
        _padding(view.margin),
        size or (view.width and f".width({view.width}.dp)"),
        height,
        view.min_width and f".widthIn(min = {view.min_width}.dp)",
        view.min_height and f".heightIn(min = {view.min_height}.dp)",
        view.shadow and f".shadow(2.dp, {corners})",
        plain_box and view.radius and f".clip({corners})",
        plain_box and view.background and f".background({_color(view.background)})",
        backdrop and f".paint({backdrop}, sizeToIntrinsics = false, contentScale = ContentScale.Crop)",
        plain_box and view.border and f".border({_stroke(view)}, {corners})",
        view.role not in ("card", "input") and _padding(view.padding),
        *own,
    )
    if len("".join(steps)) > 50 and len(steps) > 1:
        return "modifier = Modifier\n" + indent("\n".join(steps), 4)
    return f"modifier = Modifier{''.join(steps)}" if steps else ""


def described(view: View) -> str:
    return f".semantics {{ contentDescription = {quote(view.label)} }}"


def font_of(view: View) -> list[str]:
    """The arguments that Text, TextStyle and SpanStyle share."""
    return present(
        paint_of("color", view.color),
        view.size and f"fontSize = {view.size}.sp",
        view.bold is not None and f"fontWeight = FontWeight.{'Bold' if view.bold else 'Normal'}",
        view.font and f"fontFamily = FontFamily.{_FAMILIES[view.font]}",
        view.underline and "textDecoration = TextDecoration.Underline",
    )


def shape_of(view: View) -> str:
    return "" if view.radius is None else f"shape = RoundedCornerShape({view.radius}.dp)"


def _stroke(view: View) -> str:
    return f"BorderStroke(1.dp, {_color(view.border)})" if view.border else ""


def outline_of(view: View) -> list[str]:
    return [shape_of(view), _stroke(view) and f"border = {_stroke(view)}"]
