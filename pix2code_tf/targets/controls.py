"""Give each view its accessible label, its identifier and its state."""

from pix2code_tf.targets.names import Names
from pix2code_tf.targets.view import FIELDS, TEXTS, TOGGLES, Paint, Screen, State, View

# The noun that ends the name of each control's variable
_NOUNS = {"switch": "enabled", "checkbox": "checked", "slider": "level", "input": "text", "select": "choice"}


def wire(screen: Screen) -> None:
    views, ids, names = list(screen.walk()), Names(), Names()
    for view in views:
        _tie_labels(view)
    for view in views:
        view.label = view.label or view.text or (view.icon.title if view.icon else "")
        view.id = ids.take(view.label, view.role.replace("-", "_"))
        if view.role in _NOUNS:
            value: dict[str, float | str] = {
                "slider": view.position,
                "input": view.value,
                "select": view.value or view.text,
            }
            name = names.take(view.label or view.role, _NOUNS[view.role])
            view.state = State(name, value.get(view.role, view.on))
        if view.role in (*FIELDS, *TOGGLES, "button", "link", "tab"):
            view.label = view.label or view.role.title()
    for group in _radio_groups(views):
        _share(group, names.take("selected", "option"))
    for view in views:
        if tabs := [child for child in view.children if child.role == "tab"]:
            if view.role == "tab-bar" and not any(tab.on for tab in tabs):
                tabs[0].on = True
            _share(tabs, names.take("selected", "tab"))
            _share_paint(tabs)


def tie(text: View, control: View) -> None:
    control.label = control.label or text.text
    if text.role == "text":
        text.label_for = control


def _tie_labels(parent: View) -> None:
    """A control with no words takes those of the text beside it; in a column, of the text above it."""
    children = parent.children
    for at, control in enumerate(children):
        if (
            control.role not in (*FIELDS, *TOGGLES)
            or control.label
            or (control.text and control.role in TOGGLES)
        ):
            continue
        neighbours = children[max(at - 1, 0) : at] + (children[at + 1 : at + 2] if parent.is_row else [])
        if control.role in ("checkbox", "radio") and children[0].role != "text":
            neighbours.reverse()
        for text in neighbours:
            if text.role == "text" and text.text and not text.label_for:
                tie(text, control)
                break


def _radio_groups(views: list[View]) -> list[list[View]]:
    """Runs of radio buttons, which only their rows and labels come between. A run has one that is on."""
    groups: list[list[View]] = [[]]
    chosen = False
    options = (
        row for row in views if row.is_row and sum(child.role == "radio" for child in row.children) == 1
    )
    beside = (child for row in options for child in row.children if child.role == "column")
    notes = {id(view) for column in beside for view in column.walk() if view.role in ("column", *TEXTS)}
    for view in views:
        is_radio = view.role == "radio"
        belongs = is_radio or view.role == "row" or (view.label_for and view.label_for.role == "radio")
        belongs = belongs or id(view) in notes
        if not belongs or (is_radio and view.on and chosen):
            groups.append([])
            chosen = False
        if is_radio:
            groups[-1].append(view)
            chosen = chosen or view.on
    return [group for group in groups if group]


def _share(group: list[View], name: str) -> None:
    state = State(name, next((index for index, view in enumerate(group) if view.on), -1))
    for index, view in enumerate(group):
        view.state, view.index = state, index


def _share_paint(tabs: list[View]) -> None:
    """A screenshot shows each tab in one state. Its neighbours show how it looks in the other."""
    seen = {tab.on: Paint(tab.color, tab.background) for tab in reversed(tabs)}
    for tab in tabs:
        paints = seen | {tab.on: Paint(tab.color, tab.background)}
        tab.chosen, tab.idle = paints.get(True, Paint()), paints.get(False, Paint())
        tab.color = tab.background = None
