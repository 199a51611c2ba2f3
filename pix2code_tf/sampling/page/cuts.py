"""Cut a set of parts along the clear lanes between them, into strips or into columns."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from pix2code_tf.dsl.boxes import middle
from pix2code_tf.sampling.page.parts import Part, extent

X, Y = 0, 1
GUTTER = 6  # points; the narrowest lane between two columns
Parts = list[Part]


def span(part: Part, axis: int) -> tuple[float, float]:
    """Where it starts and ends, less the little by which neighbours' boxes may overlap."""
    start, length = part.box[axis], part.box[axis + 2]
    slack = 1.6
    if axis == Y and part.is_prose:
        slack = max(length / len(part.lines) - 0.9 * part.look["size"], 0) / 2
    slack = min(slack, 0.4 * length)
    return start + slack, start + length - slack


def cut(parts: Sequence[Part], axis: int) -> list[Parts]:
    pieces: list[Parts] = []
    reach = -float("inf")
    for (start, end), part in sorted(((span(part, axis), part) for part in parts), key=lambda pair: pair[0]):
        if start >= reach:
            pieces.append([])
        pieces[-1].append(part)
        reach = max(reach, end)
    return pieces


def force_cut(parts: Sequence[Part]) -> tuple[int, list[Parts]]:
    """Where no lane is clear: the axis and the two sides of the cut that goes through the least."""
    options = []
    for axis in (Y, X):
        order = sorted(parts, key=lambda part: middle(part.box)[axis])
        starts, ends = zip(*(span(part, axis) for part in order), strict=True)
        reach, onset = list(accumulate(ends, max)), list(accumulate(starts[::-1], min))[::-1]
        depth, index = min((reach[i - 1] - onset[i], i) for i in range(1, len(order)))
        options.append((depth, axis, [order[:index], order[index:]]))
    return min(options, key=lambda option: option[0])[1:]


def columns(parts: Sequence[Part]) -> list[Parts]:
    """Side by side. Neighbours whose parts pair up row by row, as labels and switches do, stay together."""
    pieces = cut(parts, X)
    joined = [list(pieces[0])]
    for piece in pieces[1:]:
        if _pair_up(joined[-1], piece):
            joined[-1] += piece
        else:
            joined.append(list(piece))
    return joined


def _pair_up(left: Parts, right: Parts) -> bool:
    on_left = set(left)
    strips = cut(left + right, Y)
    sides = [([p for p in strip if p in on_left], [p for p in strip if p not in on_left]) for strip in strips]
    pairs = [(a, b) for a, b in sides if a and b]
    fewest = min(len(cut(left, Y)), len(cut(right, Y)))
    if len(pairs) == fewest == 1:
        low, high = sorted(extent(side).h for side in pairs[0])
        return low < 56 and (high < 100 or _level(*pairs[0]))
    if len(pairs) < 2 or sum(_level(a, b) for a, b in pairs) < 0.7 * fewest:
        return False
    if all(side[0].kind == "heading" for side in pairs[0]) and pairs[1][0][0].kind != "heading":
        return False
    # Cards without edges are level too. Their parts are alike across, and differ from one strip to the next.
    across = sum(_alike(a[0], b[0]) for a, b in pairs) / len(pairs)
    down = sum(_alike(a[0], b[0]) for (a, _), (b, _) in pairwise(pairs)) / (len(pairs) - 1)
    links = sum(part.kind == "link" for part in left + right) / len(left + right)
    return across < 0.7 or (down >= 0.5 and links < 0.6 and len(pairs) >= 0.8 * len(strips))


def _level(left: Parts, right: Parts) -> bool:
    if left[0].look.get("for") in right:  # a label and its field
        return True
    a, b = extent(left), extent(right)
    return min(abs(middle(a)[1] - middle(b)[1]), abs(a.y - b.y) - 1) < 4


def _alike(a: Part, b: Part) -> bool:
    if a.is_prose and b.is_prose:
        changes = (a.kind == "heading") != (b.kind == "heading"), a.look.get("bold") != b.look.get("bold")
        return sum(changes) + abs(a.look["size"] - b.look["size"]) < 2
    return a.kind == b.kind and (a.kind == "icon" or abs(a.box.h - b.box.h) < 0.3 * a.box.h)


def strips(parts: Sequence[Part]) -> list[Parts]:
    """One above another. Columns that merely have a gap at the same height stay in one strip."""
    pieces, result, start = cut(parts, Y), [], 0
    if len(pieces) > 1 and _has_sidebar(parts):
        return [list(parts)]
    while start < len(pieces):
        run = pieces[start : _end_of_gutter(pieces, start)]
        together = [part for piece in run for part in piece]
        result += [together] if len(run) > 1 and len(columns(together)) > 1 else _with_sequels(run)
        start += len(run)
    return result


def _has_sidebar(parts: Sequence[Part]) -> bool:
    """Whether a lane runs all the way down, between columns that both take up much of the height."""
    height = extent(parts).h
    return sum(len(side) > 3 and extent(side).h > 0.6 * height > 200 for side in columns(parts)) == 2


def lanes(spans: Sequence[tuple[float, float]], narrowest: float = GUTTER) -> list[tuple[float, float]]:
    """The stretches that `spans` cover, with those that are closer than `narrowest` made one."""
    covered: list[tuple[float, float]] = []
    for start, end in sorted(spans):
        if covered and start - covered[-1][1] < narrowest:
            covered[-1] = covered[-1][0], max(covered[-1][1], end)
        else:
            covered.append((start, end))
    return covered


def _end_of_gutter(pieces: Sequence[Parts], start: int) -> int:
    """The index of the first strip that closes the gutters of the one at `start`, or begins a new row."""
    covered = lanes([span(part, X) for part in pieces[start]])
    widest_gap, bottom = 12.0, max(part.bottom for part in pieces[start])
    for index in range(start + 1, len(pieces)):
        piece = pieces[index]
        own = lanes([span(part, X) for part in piece])
        merged, gap = lanes(covered + own), min(part.top for part in piece) - bottom
        gutters = [(a[1], b[0]) for a, b in pairwise(merged)]
        gutters = [(a, b) for a, b in gutters if covered[0][0] < a and b < covered[-1][1]]
        straddles = any(own[0][0] < a and b < own[-1][1] for a, b in gutters)
        are_titles = index == start + 1 and all(part.kind == "heading" for part in pieces[start])
        if (_is_row_of_cards(piece) and not are_titles) or _is_row_of_cards(pieces[start]):
            return index
        if not gutters or (straddles and gap > (1.6 * widest_gap if index > start + 1 else 40)):
            return index
        covered, widest_gap, bottom = merged, max(widest_gap, gap), max(part.bottom for part in piece)
    return len(pieces)


def _is_row_of_cards(strip: Parts) -> bool:
    box = extent(strip)
    return len(strip) > 1 and box.h > 56 and all(part.edged and part.box.h > box.h - 4 for part in strip)


def _with_sequels(run: Sequence[Parts]) -> list[Parts]:
    """Rows, each with the strips that go on under just one of its cells, as a description does."""
    rows = [list(run[0])]
    head, bottom = run[0], max(part.bottom for part in run[0])
    for piece in run[1:]:
        box = extent(piece)
        under = [part for part in head if part.left < box.x + box.w and box.x < part.right]
        indented = box.x > min(part.left for part in head) + 12
        if (
            under
            and len(under) < len(head)
            and len(piece) == 1
            and piece[0].lines
            and box.y - bottom < (40 if indented else 7)
        ):
            rows[-1] += piece
        else:
            rows.append(list(head := piece))
        bottom = box.y + box.h
    return rows
