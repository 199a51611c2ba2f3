// What can be seen of an element: its box, its paint, what clips it and what covers it.

const SIDES = ["Top", "Right", "Bottom", "Left"];
let memos = [];

/** `compute`, remembered until the next page is labelled. */
function memo(compute) {
  const known = new Map();
  memos.push(known);
  return (key) => (known.has(key) || known.set(key, compute(key)), known.get(key));
}

const span = (left, top, right, bottom) => new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
const meet = (a, b) =>
  span(Math.max(a.left, b.left), Math.max(a.top, b.top), Math.min(a.right, b.right), Math.min(a.bottom, b.bottom));
const join = (a, b) =>
  span(Math.min(a.left, b.left), Math.min(a.top, b.top), Math.max(a.right, b.right), Math.max(a.bottom, b.bottom));
const area = (rect) => rect.width * rect.height;
const share = (rect, within) => area(meet(rect, within)) / (area(rect) || 1);
const inset = (rect, by) => span(rect.left + by, rect.top + by, rect.right - by, rect.bottom - by);

const styleOf = memo((element) => getComputedStyle(element));
const rectOf = memo((element) => element.getBoundingClientRect());
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
const classOf = (element) => element.getAttribute("class") ?? "";

function childrenOf(element) {
  const assigned = element.assignedNodes?.() ?? [];
  if (element.matches("details:not([open])")) return [...element.querySelectorAll(":scope > summary")];
  return assigned.length ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Red, green, blue (0-255) and alpha (0-1) of a computed colour. */
const rgba = memo((color) => {
  if (color.startsWith("rgb")) return [...color.match(/[\d.e-]+/g).map(Number), 1].slice(0, 4);
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = color;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
});
const over = (top, under, opacity = 1) => under.map((value, i) => value + (top[i] - value) * top[3] * opacity);
const differs = (color, under) => over(color, under).some((value, i) => Math.abs(value - under[i]) > 3);

/** The colour that an element's content is drawn on, as far as its ancestors say. */
const groundOf = memo((element) =>
  element ? over(rgba(styleOf(element).backgroundColor), groundOf(parentOf(element))) : [255, 255, 255],
);
const opacityOf = memo((element) => (element ? styleOf(element).opacity * opacityOf(parentOf(element)) : 1));
const isTurned = memo((element) => {
  if (!element) return false;
  const { transform, writingMode } = styleOf(element);
  return (
    (transform !== "none" && Math.abs(new DOMMatrix(transform).b) > 0.1) ||
    writingMode !== "horizontal-tb" ||
    isTurned(parentOf(element))
  );
});

/** How a box with `style` stands out from `ground`: its bordered sides, and whether it is a `surface`. */
function paint(style, ground) {
  const bordered = (side) =>
    parseFloat(style[`border${side}Width`]) > 0 && differs(rgba(style[`border${side}Color`]), ground);
  const sides = style.borderWidth === "0px" ? [] : SIDES.filter(bordered);
  const filled =
    style.backgroundClip !== "text" &&
    (differs(rgba(style.backgroundColor), ground) || style.backgroundImage.includes("gradient("));
  const shadows = style.boxShadow.match(/\w+\([^)]*\)[^,]*/g) ?? [];
  const shaded = shadows.some(
    (shadow) => /[1-9]\d*px|\.\d+px/.test(shadow) && differs(rgba(shadow.match(/.*\)/)[0]), ground),
  );
  return { sides, filled, surface: filled || shaded || sides.length > 2 };
}
const paintOf = memo((element) => paint(styleOf(element), groundOf(parentOf(element))));

/** What is left of `rect` by the `clip` and `clip-path` of `style`, which is how text is kept for screen readers. */
function ownClip(style, rect) {
  if (/^inset\((50|100)%|^circle\(0/.test(style.clipPath)) return new DOMRect();
  const edges = /absolute|fixed/.test(style.position) && style.clip.match(/-?[\d.]+/g)?.map(Number);
  return edges?.length === 4 ? span(rect.x + edges[3], rect.y + edges[0], rect.x + edges[1], rect.y + edges[2]) : null;
}

/** The part of the capture in which an element may paint. */
const clipOf = memo((element) => {
  const style = styleOf(element);
  let holder = parentOf(element);
  if (style.position === "absolute" || style.position === "fixed") {
    const holds = ({ position, transform }) =>
      transform !== "none" || (style.position === "absolute" && position !== "static");
    while (holder && !holds(styleOf(holder))) holder = parentOf(holder);
  }
  const outer = holder ? contentClipOf(holder) : new DOMRect(0, 0, innerWidth, innerHeight);
  return meet(outer, ownClip(style, rectOf(element)) ?? outer);
});

const contentClipOf = memo((element) => {
  const [style, clip] = [styleOf(element), clipOf(element)];
  if (style.overflow === "visible" || /^(inline|contents)$/.test(style.display) || element.matches("html, body"))
    return clip;
  const across = style.overflowX === "visible" ? clip : rectOf(element);
  const down = style.overflowY === "visible" ? clip : rectOf(element);
  return meet(clip, span(across.left, down.top, across.right, down.bottom));
});

function holds(outer, inner) {
  while (inner && inner !== outer) inner = parentOf(inner);
  return Boolean(inner);
}

/** How opaque, from 0 to 1, all that lies over `element` is at a point. */
function veil(element, x, y) {
  const root = element.getRootNode();
  const top = root.elementFromPoint(x, y);
  if (!top || holds(element, top) || holds(top, element)) return 0;
  let clear = 1;
  for (const other of root.elementsFromPoint(x, y)) {
    if (holds(other, element)) break;
    if (holds(element, other)) continue;
    const solid = other.matches("video, iframe, img:not([src*='.svg'], [src*='.png'])");
    clear *= 1 - (solid ? 1 : rgba(styleOf(other).backgroundColor)[3]) * opacityOf(other);
  }
  return 1 - clear;
}

/** The visible part of `rect`, which `element` paints, and whether it is `sure` to be recognised; or null. */
function sight(element, rect, clip = clipOf(element)) {
  const shown = meet(rect, clip);
  if (shown.width < 0.5 || shown.height < 0.5 || opacityOf(element) < 0.08) return null;
  const places = shown.width > 40 ? [0.1, 0.5, 0.9] : [0.5];
  const veils = places.map((place) => veil(element, shown.x + shown.width * place, shown.y + shown.height / 2));
  if (Math.min(...veils) > 0.9) return null;
  const whole = shown.height > 0.7 * rect.height && shown.width > Math.min(0.6 * rect.width, 3 * rect.height);
  const clear = veils.filter((value) => value > 0.35).length < places.length / 2 && opacityOf(element) > 0.2;
  return { rect: shown, sure: whole && clear, clear, open: Math.max(...veils) < 0.9 };
}

let pseudoBoxes = {};

/** The ::before and ::after of an element that are drawn, each with its `style` and `rect`. */
const pseudosOf = memo((element) =>
  ["::before", "::after"].flatMap((which) => {
    const own = rectOf(element);
    const same = ([[x, y, w, h]]) =>
      Math.abs(x - own.x) + Math.abs(y - own.y) + Math.abs(w - own.width) + Math.abs(h - own.height) < 3;
    const boxes = pseudoBoxes[element.nodeName + which]?.find(same);
    const style = boxes && getComputedStyle(element, which);
    if (!style || style.content === "none" || style.visibility !== "visible" || style.opacity < 0.08) return [];
    return [
      {
        which,
        style,
        rect: new DOMRect(...boxes[1]),
        textRect: new DOMRect(...boxes[2]),
        text: style.content.match(/^"(.*?)"(?: \/|$)/)?.[1].trim() ?? "",
      },
    ];
  }),
);
