// The program's editor: line numbers, the place of a mistake, and pictures kept out of the way.

const [field, gutter, mistake] = ["program", "lines", "mistake"].map((id) => document.getElementById(id));
const ASSET = /^@asset ("[^"]+") .*\n/gm;
let place = null;

/** What the editor shows of a program: all but the lines that hold its pictures. */
export function editable(program) {
  return program.replace(ASSET, "");
}

/** `text` with the pictures of `original` that it still uses. They go first, on line 1, so no line moves. */
export function withAssets(text, original) {
  const used = [...original.matchAll(ASSET)].filter(([, name]) => text.includes(name) && !text.includes(`@asset ${name}`));
  return used.map(([line]) => line.replace("\n", " ")).join("") + text;
}

export function show(text) {
  field.value = text;
  field.scrollTop = 0;
  mark(null);
}

/** Shows the error that compiling `program` gave, or with null, that there is none. */
export function mark(error, program) {
  const hidden = error?.line === 1 ? program.length - field.value.length : 0;
  place = error?.line ? { line: error.line, column: Math.max(1, error.column - hidden) } : null;
  mistake.textContent = (place ? `Line ${place.line}, column ${place.column}: ` : "") + (error?.message ?? "");
  mistake.hidden = !error;
  field.ariaInvalid = Boolean(place);
  numberLines();
}

function numberLines() {
  const numbers = field.value.split("\n").map((_, i) => (i + 1 === place?.line ? `<mark>${i + 1}</mark>` : i + 1));
  gutter.innerHTML = numbers.join("\n");
  gutter.scrollTop = field.scrollTop;
}

function goToMistake() {
  field.focus();
  if (!place) return;
  const lines = field.value.split("\n").slice(0, place.line);
  lines.push([...lines.pop()].slice(0, place.column - 1).join("")); // a column counts an emoji once
  const offset = lines.join("\n").length;
  field.setSelectionRange(offset, offset);
  field.scrollTop = (place.line - 3) * parseFloat(getComputedStyle(field).lineHeight);
}

field.addEventListener("input", numberLines);
field.addEventListener("scroll", () => (gutter.scrollTop = field.scrollTop));
mistake.addEventListener("click", goToMistake);
