// Runs in Chromium before a page's own scripts. `mend` makes up for what the page would have fetched.

// Time runs fast, so that charts and splash screens are done when the page is captured.
{
  const SPEED = 30;
  const [now, start, timeout, frame] = [
    performance.now.bind(performance),
    Date.now(),
    setTimeout,
    requestAnimationFrame,
  ];
  const first = now();
  performance.now = () => (now() - first) * SPEED;
  Date.now = () => Math.round(start + performance.now());
  window.requestAnimationFrame = (callback) => frame(() => callback(performance.now()));
  window.setTimeout = (callback, delay = 0, ...more) =>
    timeout(callback, delay < 2500 ? delay / SPEED : delay, ...more);
  window.pause = (delay) => new Promise((resolve) => timeout(resolve, delay));
  let seed = 1;
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
}

/** Set text whose font is missing in the one of `fonts` with its name, or in `usual`. With `force`, all in `usual`. */
function mendFonts(fonts, usual, force) {
  const loaded = new Set(
    [...document.fonts].filter((face) => face.status === "loaded").map((face) => face.family.replaceAll('"', "")),
  );
  const stacks = [...document.querySelectorAll("body, body *")].map((element) => [
    element,
    getComputedStyle(element).fontFamily,
  ]);
  const used = new Set();
  for (const [element, stack] of stacks) {
    const first = stack.split(",")[0].replaceAll('"', "");
    if (/icon|awesome|glyph|feather|nucleo|themify|weui|mono/i.test(stack)) continue;
    if (!force && (loaded.has(first) || /^(arial|GDS)/i.test(first))) continue;
    const serif = /(^|, )serif$/.test(stack) && "PT Serif";
    const family =
      (!force && (Object.keys(fonts).find((name) => first.startsWith(name.replace(/ 3$/, ""))) ?? serif)) || usual;
    element.style.setProperty("font-family", `"local ${family}", sans-serif`, "important");
    used.add(family);
  }
  for (const family of used) {
    for (const [url, weight] of fonts[family])
      document.fonts.add(new FontFace(`local ${family}`, `url("${url}")`, { weight }));
  }
}

/** Fill in some fields and set some controls, as a user would have. */
function use(random, words) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  for (const field of document.querySelectorAll("input, textarea, select")) {
    if (random() > 0.35) continue;
    if (/checkbox|radio/.test(field.type)) field.checked = !field.checked;
    else if (field.matches("select")) field.selectedIndex = Math.floor(random() * field.length);
    // A floating label would lie on a value that the page's script has not seen.
    else if (/text|email|password|search/.test(field.type) && field.placeholder.trim()) field.value = pick(words);
  }
}

/** Mend the page, and return whether its stylesheets and icon fonts have loaded. */
async function mend({ fonts, usual, force, photos, seed, words }) {
  await pause(document.querySelector("canvas, [class*=chart], [class*=loader]") ? 350 : 60);
  await document.fonts.ready;
  mendFonts(fonts, usual, force);
  let at = 0;
  for (const image of document.images) {
    if (!image.complete || image.naturalWidth) continue;
    if (!photos.length) image.style.visibility = "hidden";
    else
      Object.assign(image, { srcset: "", src: photos[at++ % photos.length] }).style.cssText +=
        "; max-width: 100%; object-fit: cover";
  }
  if (seed) {
    use(() => (seed = (seed * 16807) % 2147483647) / 2147483647, words);
    // Start a long page further down at times, since only its top is captured.
    const tall = [...document.querySelectorAll("body *")].findLast(
      (element) => element.children.length > 2 && element.offsetHeight > 4000,
    );
    const sections = [...(tall?.children ?? [])];
    for (const section of sections.slice(0, seed % 3 ? seed % sections.length : 0))
      section.style.setProperty("display", "none", "important");
  }
  const styled = [...document.styleSheets].some((sheet) => {
    try {
      return sheet.cssRules.length > 30;
    } catch {
      return false; // it did not load
    }
  });
  return (
    styled &&
    ![...document.fonts].some((face) => face.status === "error" && /icon|awesome|glyph|nucleo/i.test(face.family))
  );
}
