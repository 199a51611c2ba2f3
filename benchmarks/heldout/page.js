// Runs in Chromium: lays a page out, measures its elements, and sketches over it.

/** Show `html`, and return the height that it needs. */
async function lay(html) {
  document.body.innerHTML = html;
  const height = () => Math.ceil(document.querySelector(".x-screen").getBoundingClientRect().height);
  height(); // layout starts the loading of fonts
  await Promise.all([document.fonts.ready, ...[...document.images].map((image) => image.decode())]);
  return height();
}

const clear = (color) => /^rgba\(.*, 0\)$/.test(color);

function paints(style) {
  const sides = ["Top", "Right", "Bottom", "Left"];
  const bordered = sides.some((s) => parseFloat(style[`border${s}Width`]) && !clear(style[`border${s}Color`]));
  return bordered || !clear(style.backgroundColor) || style.backgroundImage !== "none";
}

function lines(node) {
  const range = document.createRange();
  range.selectNodeContents(node);
  return [...range.getClientRects()].filter((rect) => rect.width > 1);
}

/** The rectangles of what shows in `node`. `x-ink` marks a part that only pseudo-elements paint. */
function ink(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data.trim() ? lines(node) : [];
  const style = getComputedStyle(node);
  if (style.opacity === "0" || style.display === "none") return [];
  const solid = node.matches("svg, img, input, .x-ink, .x-rough") || paints(style);
  const own = solid ? [node.getBoundingClientRect()].filter((rect) => rect.width > 1) : [];
  return node.matches("svg") ? own : [...own, ...[...node.childNodes].flatMap(ink)];
}

function union(rects) {
  const [left, top] = ["left", "top"].map((side) => Math.min(...rects.map((rect) => rect[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...rects.map((rect) => rect[side])));
  return new DOMRect(left, top, right - left, bottom - top);
}

/** Each element's box and visible text; null if one leaves the screen or its parent, or meets its neighbour. */
function measure() {
  const boxes = new Map([[null, new DOMRect(0, 0, innerWidth, innerHeight)]]);
  const found = [];
  let last = new DOMRect();
  for (const element of document.querySelectorAll("[data-element]")) {
    const leaf = !element.querySelector("[data-element]");
    const box = leaf ? union(ink(element)) : element.getBoundingClientRect();
    boxes.set(element, box);
    const outer = boxes.get(element.parentElement.closest("[data-element]"));
    const both = union([box, outer]);
    if (!(both.width <= outer.width + 2 && both.height <= outer.height + 4)) return null;
    if (leaf) {
      const pair = union([box, last]);
      if (pair.width < box.width + last.width - 2 && pair.height < box.height + last.height - 2) return null;
      last = box;
    }
    const shown = leaf && !element.matches(".x-scribble");
    found.push([[box.x, box.y, box.width, box.height], shown ? element.innerText.replace(/\s+/g, " ").trim() : ""]);
  }
  return found;
}

/** Draw `x-rough` outlines, `x-marked` shading and `x-scribble` lines with rough.js, behind the text. */
function sketch({ fill, ...style }) {
  document.body.insertAdjacentHTML("afterbegin", '<svg class="x-paper"></svg>');
  const paper = document.body.firstChild;
  const pen = rough.svg(paper);
  const next = () => ({ ...style, seed: style.seed++ });
  for (const element of document.querySelectorAll(".x-rough")) {
    const { x, y, width, height } = element.getBoundingClientRect();
    paper.append(pen.rectangle(x, y, width, height, { ...next(), fill: element.matches(".x-marked") ? fill : undefined }));
  }
  for (const { x, y, width, height } of [...document.querySelectorAll(".x-scribble")].flatMap(lines)) {
    const wave = (_, step) => [x + step * 9, y + height / 2 + (step % 2 ? 2.5 : -2.5)];
    paper.append(pen.curve(Array.from({ length: width / 9 + 1 }, wave), { ...next(), roughness: 0.6 }));
  }
}
