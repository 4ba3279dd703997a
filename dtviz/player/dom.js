// Building elements. Text always goes in as text, never as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Attributes | Child} Part */

/**
 * @template {Element} E
 * @param {E} element
 * @param {string} classes
 * @param {Part[]} parts
 */
function build(element, classes, parts) {
  if (classes) set(element, { class: classes.trim().replace(/\S+/g, "dtviz-$&") });
  for (const part of parts) {
    if (!part) continue;
    if (part instanceof Node || typeof part === "string") element.append(part);
    else set(element, part);
  }
  return element;
}

/**
 * An HTML element. Each class in `classes` gets the `dtviz-` prefix, since the page's styles are not isolated.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Part[]} parts Its attributes, if it has any, and its children.
 */
export function el(tag, classes = "", ...parts) {
  return build(document.createElement(tag), classes, parts);
}

/**
 * An SVG element, like `el`.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Part[]} parts
 */
export function svg(tag, classes = "", ...parts) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

/**
 * @param {string[]} titles
 * @param {HTMLElement[]} rows
 */
export function table(titles, rows, classes = "") {
  const head = el("tr", "", ...titles.map((title) => el("th", "", { scope: "col" }, title)));
  return el("table", classes, el("thead", "", head), el("tbody", "", ...rows));
}

/**
 * Set attributes; null, undefined and false remove one.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** @type {WeakMap<Element, string>} */
const sizes = new WeakMap();

/**
 * An element's width and height, for drawing in it.
 * @param {Element} element
 */
export function measure(element) {
  const size = [element.clientWidth, element.clientHeight];
  sizes.set(element, size.join());
  return size;
}

/**
 * Whether an element can be seen at another size than it was last measured at.
 * @param {Element} element
 */
export function resized(element) {
  const [before, size] = [sizes.get(element), measure(element)];
  return size[0] > 0 && size.join() !== before;
}

/**
 * Replace an element's children, skipping the empty ones.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const kept = /** @type {(Node | string)[]} */ (children.filter(Boolean));
  // Writing the same text again would lay it out again.
  if (kept.length === 1 && element.childNodes.length === 1 && element.firstChild?.nodeValue === kept[0]) return;
  element.replaceChildren(...kept);
}

/**
 * Make an element's children look like these, keeping what is alike: a new element must be styled and laid out anew.
 * For children with no listeners of their own, which nothing else holds.
 * @param {Node} element
 * @param {Child[]} children
 */
export function patch(element, ...children) {
  let old = element.firstChild;
  for (const child of children) {
    if (!child) continue;
    const [wanted, next] = [typeof child === "string" ? new Text(child) : child, old?.nextSibling ?? null];
    if (!old) element.appendChild(wanted);
    else if (old.nodeName !== wanted.nodeName) old.replaceWith(wanted);
    else if (old instanceof Element && wanted instanceof Element) {
      for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
      for (const name of wanted.getAttributeNames()) set(old, { [name]: wanted.getAttribute(name) });
      patch(old, ...wanted.childNodes);
    } else if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    old = next;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

/**
 * Like `fill`, and the keyboard's focus stays at the same position among the children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = [...element.children].indexOf(/** @type {Element} */ (document.activeElement));
  fill(element, ...children);
  /** @type {HTMLElement | undefined} */ (element.children[focused])?.focus({ preventScroll: true });
}

/**
 * A name that may be too long for its place: cut by CSS, whole on hover.
 * @param {string} text
 * @param {string} [classes]
 * @param {string} [whole]
 */
export function name(text, classes = "", whole = text) {
  return el("span", `name ${classes}`, { title: whole }, text);
}

/**
 * @param {string} classes
 * @param {Attributes} attributes
 * @param {(event: MouseEvent) => void} action
 * @param {Child[]} children
 */
export function button(classes, attributes, action, ...children) {
  const element = el("button", classes, { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

const ICONS = {
  first: "M5 4v12M15 4l-6 6 6 6",
  back: "M13 4l-6 6 6 6",
  next: "M7 4l6 6-6 6",
  last: "M15 4v12M5 4l6 6-6 6",
  play: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M10 3v5M4 17v-5h12v5M10 8v9",
  enlarge: "M12 4h4v4M8 16H4v-4M16 4l-5 5M4 16l5-5",
  down: "M5 8l5 5 5-5",
  close: "M5 5l10 10M15 5L5 15",
  present: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  help: "M7 7a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M10 16v.1",
  camera: "M3 7h3l1.5-2h5L14 7h3v9H3zM10 9a2.3 2.3 0 1 0 .01 0",
  up: "M5 12l5-5 5 5",
  share: "M10 13V3M6 7l4-4 4 4M4 12v5h12v-5",
  export: "M10 3v10M6 9l4 4 4-4M4 17h12",
};

/** @param {keyof typeof ICONS} shape */
export function icon(shape) {
  return svg("svg", "icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", "", { d: ICONS[shape] }));
}

/**
 * A button that shows only an icon, and says its label on hover and to screen readers.
 * @param {keyof typeof ICONS} shape
 * @param {string} label
 * @param {(event: MouseEvent) => void} action
 * @param {string} [classes]
 */
export function iconButton(shape, label, action, classes = "tool") {
  return button(classes, { title: label, "aria-label": label }, action, icon(shape));
}

/** A finger that moves fewer pixels has no direction yet. */
const SLOP = 10;

/**
 * Call `move` while a pointer that went down on `element` is held.
 * @param {HTMLElement} element
 * @param {(event: PointerEvent) => void} move
 */
export function onDrag(element, move) {
  /** A finger that may yet scroll the page. It counts once it moves sideways, or is lifted. @type {PointerEvent | null} */
  let landed = null;
  element.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    landed = event.pointerType === "mouse" ? null : event;
    if (!landed) move(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const { clientX, clientY } = event;
    if (landed && Math.abs(clientX - landed.clientX) < Math.max(SLOP, Math.abs(clientY - landed.clientY))) return;
    landed = null;
    move(event);
  });
  element.addEventListener("pointerup", (event) => landed?.pointerId === event.pointerId && move(event));
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/**
 * The position of the value that is nearest to `goal`.
 * @param {number[]} values
 * @param {number} goal
 */
export function nearest(values, goal) {
  return values.reduce((best, value, at) => (Math.abs(value - goal) < Math.abs(values[best] - goal) ? at : best), 0);
}
