// Walks the page, and returns the tree of all that shows on it. shot.py checks that against the pixels.

const CONTAINERS = /^(row|column|card|list|table|navbar|sidebar|tabbar)$/;
const ICON_SIZE = 48; // points; a larger picture is an image

/** A leaf for `rect`, in a list that is empty if it cannot be seen. */
function leaf(kind, element, rect, { sure = true, clip, ...more } = {}) {
  const seen = sight(element, rect, clip);
  if (!seen) return [];
  const cut = kind === "image" && seen.clear && Math.min(seen.rect.width, seen.rect.height) > 40; // still a picture
  return [{ kind, rect: seen.rect, sure: sure && (seen.sure || cut), ...more }];
}

/** A place where no label of `kind`'s plane is certain. It is no part of the program. */
const doubt = (kind, element, rect) => leaf(kind, element, rect, { sure: false, ghost: true });

function icon(element, rect, text = "") {
  const source = element.querySelector("use")?.href.baseVal ?? element.getAttribute("src")?.slice(-60) ?? "";
  const hints = [
    text,
    element.dataset.feather,
    element.dataset.lucide,
    element.getAttribute("name"),
    source.split(/[#/]/).at(-1),
    classOf(element),
  ];
  const sure = !isTurned(element); // a turned arrow no longer points where its name says
  return leaf("icon", element, rect, {
    sure,
    name: element.closest("[data-icon]")?.dataset.icon,
    hint: hints.filter(Boolean).join(" "),
  });
}

/** An <img>, <svg>, <canvas>, mask or background picture: an icon if it is small and no photograph. */
function picture(element, rect, source) {
  const [short, long] = [Math.min(rect.width, rect.height), Math.max(rect.width, rect.height)];
  if (short < 5) return [];
  const drawn = /svg/.test(source);
  const round = [element, parentOf(element)].some((part) => parseFloat(styleOf(part).borderRadius) >= short / 4);
  const photo = /\.jpe?g|image\/jpeg|avatar|face|user|profile/i.test(source + classOf(element)) || (round && !drawn);
  if (long <= (drawn ? ICON_SIZE : 32) && long < 2.2 * short && !(photo && source !== "svg"))
    return icon(element, rect);
  const lettered = source !== "svg" || long > 2 * short; // inline SVG has real text, unless it is a logo
  return [...leaf("image", element, rect), ...(lettered && long > ICON_SIZE ? doubt("text", element, rect) : [])];
}

/** What a box with no content of its own shows: a picture, a rule, or a shape that may pass for an icon. */
function decoration(element, style, rect, ground) {
  const [short, long] = [Math.min(rect.width, rect.height), Math.max(rect.width, rect.height)];
  if (style.maskImage.includes("url(")) return picture(element, rect, "svg");
  if (style.backgroundImage.includes("url(")) return picture(element, rect, style.backgroundImage.slice(0, 300));
  const { sides, filled } = paint(style, ground);
  if (!filled && !sides.length) return [];
  if (short <= 4 && long >= 24)
    return leaf("divider", element, rect, {
      sure: rect.width > rect.height && long >= 40 && !element.closest("[class*=progress], a, button"),
    });
  if (long <= 20 && short >= 3 && sides.length && sides.length < 3) {
    const turn = Math.round(
      (Math.atan2(new DOMMatrix(style.transform).b, new DOMMatrix(style.transform).a) * 180) / Math.PI,
    );
    if (sides.length === 1 || turn % 90) return leaf("icon", element, rect, { sure: false }); // a caret made of borders
  }
  return [];
}

function pseudoParts(element, which, within) {
  return pseudosOf(element)
    .filter((pseudo) => pseudo.which === which)
    .flatMap(({ style, rect, textRect, text }) => {
      if (!area(text ? textRect : rect)) return [];
      if (style.content.startsWith("url(")) return picture(element, rect, style.content.slice(0, 300));
      if (!text) return decoration(element, style, rect, groundOf(element));
      if (isGlyph(text, style)) return icon(element, textRect, text);
      if (!/[\p{L}\p{N}]/u.test(text) || text.includes("\\")) return doubt("text", element, textRect);
      const run = makeRun(element, style, text, textRect, contentClipOf(element));
      return run ? [{ ...within, run }] : [];
    });
}

/** Join consecutive runs to leaves of text, and those that touch on one line to lines. */
function joinRuns(parts) {
  const joined = [];
  for (const part of parts) {
    const { run } = part;
    if (!run) {
      joined.push(part);
      continue;
    }
    const last = joined.findLast((other) => !other.ghost);
    const line = last?.kind === part.kind && last.link === part.link && last.lines?.at(-1);
    const size = line && Math.max(line.size, run.size);
    const alike = line && Math.min(line.size, run.size) > 0.7 * size;
    const gap = line && run.rect.left - line.rect.right;
    if (
      alike &&
      Math.abs(run.baseline - line.baseline) < 0.3 * size &&
      gap > -size &&
      gap < (last.block === part.block ? 0.8 : 0.4) * size
    ) {
      Object.assign(line, {
        rect: join(line.rect, run.rect),
        text: line.text + (gap > 0.12 * size ? " " : "") + run.text,
        sure: line.sure && run.sure,
      });
    } else if (
      alike &&
      last.block === part.block &&
      run.baseline - line.baseline > 0.7 * size &&
      run.baseline - line.baseline < 2.4 * size
    ) {
      last.lines.push(run);
    } else {
      joined.push({ kind: part.kind, link: part.link, block: part.block, lines: [run] });
    }
  }
  return joined;
}

const leavesOf = (parts) => parts.flatMap((part) => (part.children ? leavesOf(part.children) : [part]));

/** A button, input or select, with the text and icons among `parts` inside it. */
function control(kind, element, rect, parts, sure) {
  const inner = leavesOf(joinRuns(parts));
  const lines = inner.flatMap((part) => part.lines ?? []);
  const beside = inner.filter((part) => !part.lines && part.kind !== "divider");
  if (kind === "button" && !lines.length && !element.dataset.kind) {
    if (beside.some((part) => !part.ghost)) return beside;
    return Math.max(rect.width, rect.height) <= 64
      ? icon(element, inset(rect, paintOf(element).surface ? 4 : 0))
      : doubt(kind, element, rect);
  }
  const arrow = (part) => kind === "select" && part.rect.left > rect.right - 48;
  const inside = beside
    .filter((part) => !arrow(part))
    .map((part) => (part.kind === "icon" ? part : { ...part, sure: false }));
  return leaf(kind, element, rect, { sure, lines, inside });
}

function containerKind(element) {
  const [rect, name] = [rectOf(element), `${element.localName} ${classOf(element)}`];
  const wide = rect.width > 0.6 * innerWidth && rect.height < 130;
  if (element.matches("table, [role=table], [role=grid]")) return "table";
  if (element.matches("tr, [role=row]")) return "row";
  if (wide && /tab-?bar|bottom-?nav|toolbar-bottom/.test(name)) return "tabbar";
  if (wide && rect.top < 130 && /^(nav|header) |navbar|app-?bar|topbar/.test(name)) return "navbar";
  if (
    /^(aside|nav) |side-?(bar|nav)|drawer/.test(name) &&
    rect.width < Math.min(380, innerWidth / 2) &&
    rect.height > 400
  )
    return "sidebar";
  const { surface } = paintOf(element);
  if (surface && rect.height >= 40 && rect.width < innerWidth - 1 && !element.matches("td, th, thead, tbody"))
    return "card";
  return element.matches("ul, ol, [role=list], .list-group") ? "list" : "";
}

/** What the content of `element` inherits: the kind of its text, and the link and block that it belongs to. */
function context(element, within) {
  const [style, marked] = [styleOf(element), element.dataset.kind];
  const badge = !element.matches("code, mark, kbd") && paintOf(element).surface;
  const block =
    /^(inline|contents)$/.test(style.display) && !badge && !element.matches("text") ? within.block : element;
  if (/^(text|heading|link)$/.test(marked))
    return { kind: marked, block, link: marked === "link" ? element : null, fixed: true };
  if (within.fixed) return { ...within, block };
  if (element.matches("h1, h2, h3, h4, h5, h6, [role=heading]")) return { kind: "heading", block, link: null };
  if (badge && /badge|pill|(^|\s)(tag|label|chip)(\s|$)/.test(classOf(element)))
    return { kind: "text", block, link: null };
  if (within.kind !== "heading" && element.matches("a:not([name]), [role=link]"))
    return { kind: "link", block, link: element };
  return { ...within, block };
}

function content(element, within, controls) {
  const style = styleOf(element);
  const visible = style.visibility === "visible";
  if (element.matches(`${FIELDS}, input:is(${BUTTONS})`)) {
    if (!visible) return [];
    if (element.matches("select") && (element.multiple || element.size > 1))
      return doubt("text", element, rectOf(element));
    const marked = element.type in DATE_MASKS || (style.backgroundImage.includes("url(") && !element.matches("select"));
    return [
      ...fieldRuns(element).map((run) => ({ ...within, run })),
      ...(marked ? doubt("icon", element, rectOf(element)) : []),
    ];
  }
  const parts = childrenOf(element).flatMap((node) => {
    if (node.nodeType === Node.ELEMENT_NODE) return visit(node, within, controls);
    const text = node.nodeType === Node.TEXT_NODE && visible && node.data.replace(/[\u200b-\u200d\ufeff]/g, "").trim();
    if (!text) return [];
    if (isGlyph(text, style))
      return pieces(node, contentClipOf(element)).flatMap(({ rect }) => icon(element, rect, text));
    return runsOf(node, element).map((run) => ({ ...within, run }));
  });
  return [...pseudoParts(element, "::before", within), ...parts, ...pseudoParts(element, "::after", within)];
}

/** The parts for an element that has no children to walk, or null for any other. */
function atom(element, within, controls) {
  const [rect, marked] = [rectOf(element), element.dataset.kind];
  if (marked === "icon")
    return icon(element, element.querySelector("svg, img") ? rectOf(element.querySelector("svg, img")) : rect);
  if (/^(system|image|divider|checkbox|radio|switch|slider)$/.test(marked))
    return leaf(marked, element, rect, { marked: true });
  if (marked) return null;
  if (element.matches("iframe, embed, object, audio"))
    return ["text", "image", "icon"].flatMap((kind) => doubt(kind, element, rect));
  if (element.matches("input[type=color]")) return doubt("input", element, rect);
  if (element.matches("progress, meter")) return [];
  if (element.matches("hr"))
    return leaf("divider", element, rect.height > 6 ? new DOMRect(rect.x, rect.y, rect.width, 1) : rect, {
      sure: rect.height <= 6,
    });
  if (element.matches("img, canvas, video, input[type=image]"))
    return picture(
      element,
      contentBox(styleOf(element), rect),
      (element.currentSrc ?? "").replace(/,.*/s, "").slice(-80),
    );
  if (!element.matches("svg")) return null;
  const texts =
    Math.max(rect.width, rect.height) > ICON_SIZE
      ? [...element.querySelectorAll("text, foreignObject")].filter(isShown)
      : [];
  const words = joinRuns(texts.flatMap((text) => content(text, { kind: "text", block: text, link: null }, controls)));
  return [...picture(element, rect, "svg").map((part) => ({ ...part, marked: words.length > 0 })), ...words];
}

/** The parts that `element` adds to its parent: runs, leaves, or one container. */
function visit(element, outer, controls) {
  const [style, marked] = [styleOf(element), element.dataset?.kind];
  if (!element.dataset || style.display === "none" || style.opacity === "0" || marked === "none") return [];
  const rect = rectOf(element);
  if (rect.top > innerHeight + 200 && style.position === "static") return [];
  const visible = style.visibility === "visible";
  const within = context(element, outer);
  const found = /^(button|input|select)$/.test(marked) ? { kind: marked, rect, sure: true } : controls.get(element);
  if (found?.alone) {
    const { kind, sure, on } = found;
    const others = element.matches("input, svg") ? [] : content(element, within, controls);
    const apart = (part) =>
      part.children || share((part.run ?? part.lines?.[0] ?? part).rect, inset(found.rect, -2)) < 0.5;
    return [...leaf(kind, element, found.rect, { sure, on }), ...others.filter(apart)];
  }
  const whole = visible && atom(element, within, controls);
  if (whole) return whole;

  const look = !found && !marked && visible && !outer.inControl && buttonLook(element);
  if ((found && visible) || look === "button" || look === "bare") {
    const parts = content(
      element,
      { kind: "text", block: element, link: null, fixed: true, inControl: true },
      controls,
    );
    if (look !== "bare" || rect.height <= 90)
      return control(found?.kind ?? "button", element, rect, parts, found?.sure ?? look === "button");
  }

  const parts = content(element, within, controls);
  const extras = look === "maybe" ? doubt("button", element, rect) : [];
  if (visible && !marked && area(rect) && !element.matches("html, body")) {
    const empty = !parts.some((part) => !part.ghost);
    if (empty) extras.push(...decoration(element, style, rect, groundOf(parentOf(element))));
    const { sides } = paintOf(element);
    // A row's border looks the same as a rule.
    if (!empty && sides.length < 3 && rect.width > 100 && !element.matches("td, th")) {
      for (const side of ["Top", "Bottom"].filter((side) => sides.includes(side))) {
        extras.push(
          ...doubt("divider", element, new DOMRect(rect.x, side === "Top" ? rect.top : rect.bottom - 1, rect.width, 1)),
        );
      }
    }
  }
  const kind = CONTAINERS.test(marked) ? marked : visible ? containerKind(element) : "";
  const flows = /^(inline|contents)/.test(style.display) && parts.every((part) => part.run);
  if (!kind && (flows || within.block !== element || (parts.length === 1 && parts[0].run)))
    return [...parts, ...extras];
  const children = [...joinRuns(parts), ...extras];
  return children.length ? [{ kind, rect: meet(rect, clipOf(element)), children, marked: Boolean(marked) }] : [];
}

function plain({ rect, link, block, lines, children, inside, baseline, ...rest }) {
  const lists = Object.entries({ lines, children, inside }).filter(([, list]) => list);
  return {
    ...rest,
    box: rect && [rect.x, rect.y, rect.width, rect.height],
    ...Object.fromEntries(lists.map(([name, list]) => [name, list.map(plain)])),
  };
}

function label(boxes) {
  memos.forEach((known) => known.clear());
  pseudoBoxes = boxes;
  const root = document.body ?? document.documentElement;
  return joinRuns(visit(root, { kind: "text", block: root, link: null }, findControls())).map(plain);
}
