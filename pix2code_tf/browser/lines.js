// Runs of text: the part of one text node, or of a field's value, that lies on one line.

const ICON_FONT = /icon|awesome|material symbols|glyph|feather|themify|nucleo|lucide|phosphor|ionic/i;
const SYMBOL = /^[\p{Co}\p{Extended_Pictographic}×✕✖✓✔☰⋮⋯‹›❮❯←-⇿▲-◄★☆]\ufe0f?$/u;

const fontOf = (style) => `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
const metricsOf = memo((font) => {
  pen.font = font;
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = pen.measureText("x");
  return { ascent, height: ascent + descent };
});

const isGlyph = (text, style) =>
  ICON_FONT.test(style.fontFamily.split(",")[0]) || (SYMBOL.test(text) && !/[©®™]/.test(text));

function cased(text, { textTransform }) {
  if (textTransform === "capitalize") return text.replace(/(?<=^|[\s(-])\p{Ll}/gu, (letter) => letter.toUpperCase());
  return textTransform === "uppercase" ? text.toUpperCase() : textTransform === "lowercase" ? text.toLowerCase() : text;
}

/** The text of `node` in pieces that each lie on one line, without the words that `clip` hides. */
function pieces(node, clip) {
  const range = document.createRange();
  const rects = (start, end) => (
    range.setStart(node, start),
    range.setEnd(node, end),
    [...range.getClientRects()].filter((rect) => rect.width > 0)
  );
  const whole = rects(node.data.search(/\S/), node.data.trimEnd().length);
  if (!whole.some((rect) => share(rect, clip))) return [];
  if (whole.length === 1 && meet(whole[0], clip).width > whole[0].width - 2)
    return [{ text: node.data.trim(), rect: whole[0] }];
  const found = [];
  const add = (start, end) => {
    const parts = rects(start, end);
    if (!parts.length) return;
    const rect = parts.reduce(join);
    const shown = meet(rect, clip).width;
    if (end - start > 1 && (rect.height > 1.5 * parts[0].height || (shown && shown < rect.width - 2))) {
      for (let at = start; at < end; at++) add(at, at + 1); // a word that is broken or cut
    } else if (shown > rect.width / 2) {
      const last = found.at(-1);
      if (last && Math.abs(last.rect.y - rect.y) < rect.height / 2)
        Object.assign(last, { end, rect: join(last.rect, rect) });
      else found.push({ start, end, rect });
    }
  };
  for (const word of node.data.matchAll(/\S+/g)) add(word.index, word.index + word[0].length);
  return found.map(({ start, end, rect }) => ({ text: node.data.slice(start, end).toWellFormed(), rect }));
}

/** A run for `text` in the box of its font, `rect`; or null if it cannot be seen. */
function makeRun(element, style, text, rect, clip, color = element instanceof SVGElement ? style.fill : style.color) {
  const metrics = metricsOf(fontOf(style));
  const turned = isTurned(element);
  const ratio = rect.height / metrics.height; // transforms and view boxes scale text
  const zoom = turned || Math.abs(ratio - 1) < 0.07 ? 1 : ratio;
  const size = parseFloat(style.fontSize) * zoom;
  const baseline = rect.top + metrics.ascent * ratio;
  const seen =
    size >= 4 &&
    sight(element, turned ? rect : new DOMRect(rect.x, baseline - 0.95 * size, rect.width, 1.2 * size), clip);
  if (!seen) return null;
  const painted = style.backgroundClip === "text"; // by a gradient, which has no one colour
  const ink = painted ? [128, 128, 128] : over(rgba(color), groundOf(element), opacityOf(element));
  return {
    rect: seen.rect,
    sure: seen.sure && seen.open && !turned,
    text: cased(text.replace(/\s+/g, " "), style),
    size,
    baseline,
    color: ink.map(Math.round),
  };
}

function runsOf(node, element) {
  const clip = contentClipOf(element);
  return pieces(node, clip).flatMap(({ text, rect }) => makeRun(element, styleOf(element), text, rect, clip) ?? []);
}

function contentBox(style, rect) {
  const [top, right, bottom, left] = SIDES.map(
    (side) => parseFloat(style[`padding${side}`]) + parseFloat(style[`border${side}Width`]),
  );
  return span(rect.left + left, rect.top + top, rect.right - right, rect.bottom - bottom);
}

/** Runs for text that has no node to measure. It is set as `style` says in `box`: wrapped, or on its middle line. */
function setText(element, style, text, box, { wraps = false, align = style.textAlign, color } = {}) {
  const { height } = metricsOf(fontOf(style));
  pen.font = fontOf(style);
  const widthOf = (line) =>
    pen.measureText(cased(line, style)).width + line.length * (parseFloat(style.letterSpacing) || 0);
  const lines = [];
  for (const paragraph of text.split("\n")) {
    lines.push("");
    if (!wraps) {
      for (const letter of paragraph) if (widthOf((lines[lines.length - 1] += letter)) > box.width + 1) break;
      continue;
    }
    for (const word of paragraph.split(/(?<=[ -])/)) {
      if (!lines.at(-1) || widthOf(lines.at(-1) + word.trimEnd()) <= box.width) lines[lines.length - 1] += word;
      else lines.push(word);
    }
  }
  const leading = wraps ? parseFloat(style.lineHeight) || height : box.height;
  const pull = /center/.test(align) ? 0.5 : /right|end/.test(align) ? 1 : 0;
  return lines.flatMap((line, index) => {
    const [width, indent] = [Math.min(widthOf(line.trim()), box.width), widthOf(line.match(/^\s*/)[0])];
    const rect = new DOMRect(
      box.x + indent + (box.width - width) * pull,
      box.y + index * leading + (leading - height) / 2,
      width,
      height,
    );
    return (line.trim() && makeRun(element, style, line.trim(), rect, contentClipOf(element), color)) || [];
  });
}

const DATE_MASKS = {
  date: "mm/dd/yyyy",
  time: "--:-- --",
  "datetime-local": "mm/dd/yyyy, --:-- --",
  month: "--------- ----",
  week: "Week --, ----",
};

/** The runs of what the browser itself writes in an <input>, <textarea> or <select>. */
function fieldRuns(field) {
  const [style, type] = [styleOf(field), field.type];
  const box = contentBox(style, rectOf(field));
  box.x += parseFloat(style.textIndent) || 0;
  if (field.matches("select")) {
    if (style.appearance !== "none") box.x += 4; // Chromium's own padding
    return setText(field, style, field.selectedOptions[0]?.label ?? "", box);
  }
  if (/submit|reset|button/.test(type)) {
    return setText(field, style, field.value || { submit: "Submit", reset: "Reset", button: "" }[type], box, {
      align: "center",
    });
  }
  if (type === "file" || (type in DATE_MASKS && field.value))
    return [{ rect: meet(box, clipOf(field)), sure: false, text: "", size: 0 }];
  const value = type === "password" ? "•".repeat(field.value.length) : field.value || DATE_MASKS[type];
  const shown = value ? style : getComputedStyle(field, "::placeholder");
  if (!rgba(shown.color)[3] || shown.opacity === "0") return [];
  return setText(field, shown, value || field.placeholder, box, { wraps: type === "textarea", align: style.textAlign });
}
