// A table of texts, with some of its rows pointed out.

import { el, fill, set } from "../../player/dom.js";
import { Panel, scroller } from "../../player/panels/panel.js";

export class SheetPanel extends Panel {
  /**
   * @param {Context} context
   * @param {string} kind
   * @param {string} [note]
   */
  constructor(context, kind, note = "") {
    super(context, kind);
    this.box = scroller("table ensemble-table");
    this.hold(el("div", "stack", this.box, el("p", "note", note)));
    this.box.addEventListener("scroll", () => set(this.box, { "data-scrolled": this.box.scrollLeft > 0 }));
    this.rendered = "";
    this.own = Infinity;
    // The first frame is shown before the panel has its size.
    new ResizeObserver(() => scrollToEnd(this.box, this.own)).observe(this.box);
  }

  /**
   * @param {EnsembleSheet} sheet
   * @param {number} [own] From this column on, the cells are what the frame is about.
   */
  show({ title, head, rows, marked }, own = Infinity) {
    const { box } = this;
    const text = JSON.stringify([head, rows, marked]);
    this.setTitle(title);
    if (text === this.rendered) return;
    Object.assign(this, { rendered: text, own });
    const cells = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) =>
      texts.map((one, at) => el(tag, at >= own ? "own" : "", { scope: tag === "th" && "col" }, one));
    const lines = rows.map((row, at) => el("tr", marked.includes(at) ? "marked" : "", ...cells("td", row)));
    const top = head.length > 0 && el("thead", "", el("tr", "", ...cells("th", head)));
    fill(box, el("table", "", top, el("tbody", "", ...lines)));
    // Scrolling lays the page out, so let the other panels change first.
    queueMicrotask(() => {
      scrollToEnd(box, own);
      if (marked.length === 1) box.scrollTop = lines[marked[0]].offsetTop - box.clientHeight / 2;
    });
  }
}

/**
 * Show a wide table's last columns, with no scrap of an earlier one beside the first, which stays.
 * @param {HTMLElement} box
 * @param {number} own The first column that must not be scrolled past.
 */
function scrollToEnd(box, own) {
  if (own === Infinity) return;
  const [[first, ...others], { style }] = [box.querySelectorAll("th"), /** @type {HTMLElement} */ (box.firstChild)];
  style.borderRight = "";
  const hidden = box.scrollWidth - box.clientWidth;
  const starts = others.slice(0, own).map((cell) => cell.offsetLeft - first.offsetWidth);
  const spare = (starts.find((start) => start >= hidden) ?? hidden) - hidden;
  style.borderRight = `${spare}px solid transparent`;
  box.scrollLeft = hidden + spare;
}
