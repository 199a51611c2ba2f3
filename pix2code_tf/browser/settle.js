// Brings a page to rest, so that its picture and its labels show the same moment.

const STILL = `*, ::before, ::after {
  transition: none !important; caret-color: transparent !important; scroll-behavior: auto !important;
  scrollbar-width: none !important;
  pointer-events: auto !important; /* so that hit tests meet all that paints */
}`;
let heights = new Map();

/** Wait for fonts and pictures, stop all that moves, and return the height of the page. */
async function settle(mayGrow) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STILL);
  document.adoptedStyleSheets = [
    ...document.adoptedStyleSheets.filter((old) => !old.still),
    Object.assign(sheet, { still: true }),
  ];
  document.documentElement.offsetHeight; // layout starts the loading of fonts
  const pictures = [...document.images].map((image) => Object.assign(image, { loading: "eager" }).decode());
  await Promise.allSettled([document.fonts.ready, ...pictures]);
  if (document.scripts.length) {
    for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id);
    for (let id = requestAnimationFrame(() => {}); id > 0; id--) cancelAnimationFrame(id);
  }
  for (const animation of document.getAnimations()) {
    if (animation.playbackRate && Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    else animation.cancel();
  }
  scrollTo(0, 0);
  heights = new Map(
    mayGrow ? [...document.querySelectorAll("*")].map((element) => [element, element.offsetHeight]) : [],
  );
  return document.scrollingElement?.scrollHeight ?? innerHeight;
}

/** After the viewport has grown to the page, give back their heights to sections that were sized by it. */
function pin() {
  const fixed = (element) =>
    element && (getComputedStyle(element).position === "fixed" || fixed(element.parentElement));
  const grown = [...heights].filter(([element, height]) => element.offsetHeight !== height && !fixed(element));
  for (const [element, height] of grown) {
    element.style.setProperty("box-sizing", "border-box", "important");
    for (const name of ["height", "min-height", "max-height"])
      element.style.setProperty(name, `${height}px`, "important");
  }
}
