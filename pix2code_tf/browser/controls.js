// Which elements are controls, and the box of what is drawn for each.

const TOGGLES = "input[type=checkbox], input[type=radio], [role=checkbox], [role=radio], [role=switch]";
const FIELDS =
  "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=hidden], [type=submit], [type=reset], [type=button], [type=image], [type=color])";
const SELECTS = `[role=combobox]:not(input, :has(input)), [aria-haspopup=listbox]:not(input, :has(input)), .select2-selection, .select2-choice, .ts-control, .choices__inner, .selectize-input,
  .chosen-single, .chosen-choices, .nice-select, .ui.selection.dropdown, .bootstrap-select > button, input.select-dropdown`;
const SLIDERS = "input[type=range], .noUi-target, .ui-slider, .irs, .range-slider, .slider-horizontal, .ui.slider";
const BUTTONS = "button, input[type=submit], input[type=reset], input[type=button], [role=button]";
const MENUS =
  "nav li, [role=tab], [role=menuitem], [class*=pagination], [class*=nav-], [class*=menu], [class*=list-group], [class*=dropdown-item], [class*=sidebar], [class*=tabs]";

function isShown(element) {
  const rect = rectOf(element);
  const drawn = element.checkVisibility({ visibilityProperty: true }) && opacityOf(element) > 0.08;
  return drawn && rect.width > 3 && rect.height > 3 && share(rect, clipOf(element)) > 0;
}

/** Whether an element has a fill or an outline, of its own or from a pseudo-element of its size. */
function hasSurface(element) {
  const own = rectOf(element);
  const backs = ({ style, rect }) =>
    share(own, rect) > 0.8 && area(rect) < 1.5 * area(own) && paint(style, groundOf(element)).surface;
  return paintOf(element).surface || pseudosOf(element).some(backs);
}

/** The drawn box of a checkbox, radio button or switch: its own, or one that is painted near a hidden input. */
function toggleBox(toggle) {
  const fits = ({ width, height }) => height >= 9 && height <= 48 && width >= 0.75 * height && width <= 3.6 * height;
  const drawn = (style, ground) => paint(style, ground).surface || style.backgroundImage !== "none";
  const native = toggle.matches("input") && styleOf(toggle).appearance !== "none";
  const own = rectOf(toggle);
  if (isShown(toggle) && native) {
    const side = Math.min(own.width, own.height);
    return {
      element: toggle,
      rect: new DOMRect(own.x + (own.width - side) / 2, own.y + (own.height - side) / 2, side, side),
    };
  }
  if (isShown(toggle) && fits(own) && drawn(styleOf(toggle), groundOf(parentOf(toggle))))
    return { element: toggle, rect: own };
  const parent = toggle.parentElement;
  const near = toggle.matches("input")
    ? [...toggle.labels, toggle.nextElementSibling, parent?.querySelectorAll(TOGGLES).length === 1 && parent]
    : [];
  const parts = [];
  for (const element of new Set(
    [toggle, ...near].filter(Boolean).flatMap((root) => [root, ...[...root.querySelectorAll("*")].slice(0, 12)]),
  )) {
    if (
      !element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) ||
      element.closest("svg *, .btn, button:not([role])")
    )
      continue;
    const worded = !/^(on|off|yes|no|\s)*$/i.test(element.textContent);
    const painted = element.matches("svg") || drawn(styleOf(element), groundOf(parentOf(element)));
    if (painted && !worded && isShown(element)) parts.push({ element, rect: rectOf(element) });
    for (const { style, rect, text } of pseudosOf(element)) {
      if (drawn(style, groundOf(element)) || (text && isGlyph(text, style))) parts.push({ element, rect });
    }
  }
  const [main, ...others] = parts.filter(({ rect }) => fits(rect)).sort((a, b) => area(b.rect) - area(a.rect));
  // A switch's knob may stand out of its track.
  return (
    main && {
      element: main.element,
      rect: others
        .map(({ rect }) => rect)
        .filter((rect) => share(rect, main.rect) > 0.3)
        .reduce(join, main.rect),
    }
  );
}

/** The element that draws a field's outline: the field, or a wrapper of about its size. Null if none does. */
function fieldFrame(field) {
  const own = rectOf(field);
  for (let element = field, up = 0; element && up < 4; element = element.parentElement, up++) {
    const rect = rectOf(element);
    if (
      up &&
      (rect.height > own.height + 44 || rect.width > 2 * own.width + 80 || element.querySelectorAll(FIELDS).length > 1)
    )
      break;
    if (
      hasSurface(element) ||
      paintOf(element).sides.includes("Bottom") ||
      (!up && field.matches("select") && styleOf(field).appearance !== "none")
    )
      return element;
  }
  return null;
}

function sliderBox(slider) {
  const rect = rectOf(slider);
  const knobs = [...slider.querySelectorAll("[class*=handle], [class*=thumb], [class*=knob]")].map(rectOf).filter(area);
  const least = Math.max(0, 16 - rect.height) / 2; // a native thumb stands out of a thin track
  return knobs.length ? knobs.reduce(join, rect) : span(rect.left, rect.top - least, rect.right, rect.bottom + least);
}

/** The controls whose drawn part may be another element than their own, by that element. */
function findControls() {
  const controls = new Map();
  const each = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (element) => !element.closest("[data-kind=none], [data-kind=system]") && !isMarkedLeaf(element),
    );
  for (const field of each(`${FIELDS}, ${SELECTS}`).filter(isShown)) {
    if (field.parentElement.closest(SELECTS)) continue;
    const frame = fieldFrame(field);
    const kind = field.matches(`select, ${SELECTS}`) ? "select" : "input";
    controls.set(frame ?? field, { kind, rect: rectOf(frame ?? field), sure: Boolean(frame) });
  }
  // A transparent field over a drawing of one
  for (const field of each("select, input[type=file]").filter(
    (field) => styleOf(field).opacity === "0" && rectOf(field).width > 40,
  )) {
    const frame = field.parentElement;
    if (share(rectOf(frame), rectOf(field)) < 0.6 || frame.querySelector(SELECTS)) continue;
    const listed = field.matches("select");
    controls.set(frame, {
      kind: listed ? "select" : "input",
      rect: rectOf(frame),
      sure: listed && paintOf(frame).surface,
    });
  }
  for (const slider of each(SLIDERS)) {
    const rect = sliderBox(slider);
    if (area(rectOf(slider)))
      controls.set(slider, { kind: "slider", rect, sure: rect.width > rect.height, alone: true });
  }
  for (const toggle of each(TOGGLES)) {
    const { element, rect } = toggleBox(toggle) ?? {};
    if (!element) continue;
    const kind =
      rect.width > 1.4 * rect.height ? "switch" : toggle.matches("[type=radio], [role=radio]") ? "radio" : "checkbox";
    const on = toggle.checked ?? toggle.ariaChecked === "true";
    controls.set(element, { kind, rect, on, sure: kind === "switch" || rect.height <= 44, alone: true });
  }
  return controls;
}

const isMarkedLeaf = (element) =>
  /^(button|input|select|checkbox|radio|switch|slider|image|icon)$/.test(element.closest("[data-kind]")?.dataset.kind);

/** "button" for what looks like one, "bare" for one with no surface, "maybe" for a menu item or a tile with one. */
function buttonLook(element) {
  const name = classOf(element);
  const named =
    /(^|\s)([\w-]*[-_])?(btn|button)(\s|$)/i.test(name) &&
    !element.querySelector("a, button, input:not([type=radio], [type=checkbox])");
  if (!named && !element.matches(`a, ${BUTTONS}`)) return null;
  const { height } = rectOf(element);
  if (!hasSurface(element)) return element.matches("button, input") || named ? "bare" : null;
  if (/badge|avatar|(^|\s)(tag|label|chip)(\s|$)/.test(name) && !named) return null;
  if (height > 90 || element.querySelector("p, h1, h2, h3, h4, h5, h6")) return height < 160 ? "maybe" : null;
  if (named) return "button";
  const item = element.matches("a")
    ? element.matches(MENUS) || element.parentElement.matches(`li, ${MENUS}`)
    : element.matches(`${MENUS}, [class*=accordion]`);
  return item || height < 20 ? "maybe" : "button";
}
