"""Line a table's columns up with the cells of its first row."""

from pix2code_tf.targets.view import TEXTS, Track, View

_NARROWEST_COLUMN = 96  # points; where there is less room, the table scrolls


def line_up(table: View) -> list[View]:
    """Give the table its tracks, and return the rows that follow them. Anything but rows makes it a column."""
    rows = table.children
    if table.component or not rows or any(row.role != "row" for row in rows):
        return []
    first = rows[0]
    table.tracks = tuple(
        Track(None, cell.width or cell.weight) if cell.weight else Track(cell.width, 0 if cell.width else 1)
        for cell in first.children
    )
    table.tracks += (Track(None, 1),) * (max(len(row.children) for row in rows) - len(table.tracks))
    if not table.tracks:
        return []
    names = [cell for cell in first.children if cell.role in TEXTS]
    table.has_header = len(rows) > 1 and 2 * len(names) > len(first.children)
    for cell in first.children:
        cell.width = cell.width if cell.is_rigid or cell.role == "image" else None
        if table.has_header and cell.role in TEXTS and cell.bold is None and not table.measured:
            cell.bold = True
    least = sum(min(track.width or _NARROWEST_COLUMN, _NARROWEST_COLUMN) for track in table.tracks)
    for row in rows:
        row.component, row.crowded, row.align, row.width = None, False, "start", None
        row.gap, row.cross = first.gap, row.cross or "center"
        row.padding = row.padding._replace(left=first.padding.left, right=first.padding.right)
        row.min_width = least + row.padding.across + row.gap * (len(table.tracks) - 1)
        for cell in row.children:
            cell.span = cell.weight = 0
            cell.place = None
            if cell.role in ("image", "divider"):
                cell.height = cell.height or cell.width or (40 if cell.role == "image" else 1)
                cell.width = cell.width or (cell.height if cell.role == "image" else None)
            cell.fills = cell.is_container or cell.role in ("input", "select", "slider", "divider")
            cell.fills = (cell.fills or cell.role in TEXTS) and not cell.width
    return rows
