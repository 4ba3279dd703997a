// A titled card, and the rows and columns that scenes arrange cards in.

import { el, fill, iconButton } from "../dom.js";

export class Panel {
  /**
   * @param {Context} context
   * @param {string} kind Names the panel for its styles.
   * @param {string} [title]
   */
  constructor(context, kind, title = "") {
    this.context = context;
    this.heading = el("h3", "title name");
    this.tools = el("div", "tools");
    this.body = el("div", "body");
    const enlarge = iconButton("enlarge", context.translate("enlarge"), () => {}, "tool enlarge");
    this.handles = el("div", "handles", enlarge);
    const head = el("div", "head", this.heading, this.handles, this.tools);
    this.element = el("div", "panel", { "data-panel": kind }, head, this.body);
    this.setTitle(title);
  }

  /** @param {string} text */
  setTitle(text) {
    fill(this.heading, text);
    this.heading.title = text;
  }

  /**
   * Make one element the whole body, leaving it alone if it already is.
   * @param {HTMLElement} content
   */
  hold(content) {
    if (this.body.firstChild !== content) fill(this.body, content);
  }
}

/**
 * Content that scrolls when there is too much, also by keyboard.
 * @param {string} classes
 * @param {import("../dom.js").Child[]} children
 */
export function scroller(classes, ...children) {
  return el("div", `scroller ${classes}`, { tabindex: 0 }, ...children);
}

/**
 * @param {"row" | "column"} direction
 * @param {number} weight Its share of the space beside its neighbours.
 * @param {({element: HTMLElement} | HTMLElement)[]} parts
 */
export function group(direction, weight, ...parts) {
  const children = parts.map((part) => ("element" in part ? part.element : part));
  return el("div", direction, { style: `--weight: ${weight}` }, ...children);
}

/**
 * Big numbers, each over its label.
 * @param {[string, string | HTMLElement][]} facts
 */
export function factList(facts) {
  return el("dl", "facts", ...facts.map(([label, value]) => el("div", "", el("dt", "", label), el("dd", "", value))));
}
