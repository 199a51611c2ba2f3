// Drawing the screenshot with its boxes, the preview and the code.

const LONGEST = 2.5; // in widths; a longer screenshot is a whole page, and not one screen

export const $ = (id) => document.getElementById(id);

export function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function showScreenshot(image, { size: [width, height], elements, gui }) {
  URL.revokeObjectURL($("screenshot").src);
  $("screenshot").src = URL.createObjectURL(image);
  $("work").style.setProperty("--ratio", width / height);
  $("work").classList.toggle("wide", width > height);
  $("work").classList.toggle("long", height > LONGEST * width);
  $("boxes").setAttribute("viewBox", `0 0 ${width} ${height}`);
  $("boxes").ariaLabel = `Boxes around ${elements.length} elements`;
  const containers = new Set(gui.match(/^\S+(?= \{$)/gm));
  $("boxes").replaceChildren(...elements.filter(({ box }) => box).map((element) => outline(element, containers)));
}

function outline({ kind, box, text }, containers) {
  const [rect, title] = ["rect", "title"].map((tag) => document.createElementNS($("boxes").namespaceURI, tag));
  ["x", "y", "width", "height"].forEach((name, i) => rect.setAttribute(name, box[i]));
  rect.classList.toggle("container", containers.has(kind));
  title.textContent = `${kind} ${text}`;
  rect.append(title);
  return rect;
}

export function showCode({ highlighted, preview, viewport: [width, height] }) {
  $("code").innerHTML = highlighted; // Pygments has escaped it
  // Without the base, the preview's links would lead its frame to this page.
  const srcdoc = preview.replace("<head>", '<head><base href="about:srcdoc">');
  const old = $("preview").firstElementChild;
  if (old.srcdoc === srcdoc) return;
  const frame = Object.assign(old.cloneNode(), { srcdoc }); // a new frame adds nothing to the tab's history
  Object.assign(frame.style, { width: `${width}px`, height: `${height}px` });
  $("preview").style.setProperty("--ratio", width / height);
  old.replaceWith(frame);
  fitPreview();
}

/** The frame is laid out at the screen's own size, then scaled. */
function fitPreview() {
  const frame = $("preview").firstElementChild;
  frame.style.scale = $("preview").getBoundingClientRect().width / frame.offsetWidth;
}

new ResizeObserver(fitPreview).observe($("preview"));
