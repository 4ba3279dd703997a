// The working: formulas with the numbers filled in, and the remarks that go with a frame.

import { button, el, fill, name, patch, set } from "../dom.js";
import { shrinkToFit } from "../fit.js";
import { grouped } from "../text.js";
import { Panel, scroller } from "./panel.js";

/**
 * One line of working, as its label and its formula.
 * @param {Board} board
 * @param {WorkingLine} line
 */
export function workingLine({ shapes }, [label, ...pieces]) {
  const formula = el("span", "formula");
  for (const [shape, ...numbers] of pieces) {
    // A shape is MathML that Python made from symbols alone.
    formula.insertAdjacentHTML("beforeend", shapes[shape]);
    const slots = formula.lastElementChild?.querySelectorAll("mn") ?? [];
    for (const [at, slot] of slots.entries()) slot.textContent = grouped(numbers[at]);
  }
  const last = formula.lastElementChild;
  if (/^[=≈]/.test(last?.textContent ?? "")) last?.classList.add("dtviz-result");
  return el("div", "line", label && name(label, "line-label"), formula);
}

export class WorkingPanel extends Panel {
  /**
   * @param {Context} context
   * @param {boolean} [roomy] Whether there is always room for the details.
   */
  constructor(context, roomy = false) {
    super(context, "working", context.translate("working"));
    this.roomy = roomy;
    this.rendered = /** @type {unknown[]} */ ([]);
    this.lines = scroller("lines");
    this.more = button("link", {}, () => {
      context.display.set("steps", !context.display.has("steps"));
      context.redraw();
    });
    fill(this.tools, this.more);
    this.hold(this.lines);
  }

  /**
   * @param {Working} working
   * @param {string} [subject] What the working is for.
   * @param {boolean} [stepwise] Show a split's steps as on a blackboard: each branch, their sum, then the gain.
   */
  show(working, subject = "", stepwise = false) {
    const { board, translate, display } = this.context;
    const steps = display.has("steps");
    if (this.rendered[0] === working && this.rendered[1] === steps && this.rendered[2] === stepwise) return;
    this.rendered = [working, steps, stepwise];
    const open = (stepwise || this.roomy || steps) && working.details.length > 0;
    this.setTitle(subject ? `${translate("working")}: ${subject}` : translate("working"));
    if (subject)
      patch(
        this.heading,
        `${translate("working")}: `,
        el("span", "subject", subject.replace(/ ([≤<=]) /, "\u00a0$1\u00a0")),
      );
    fill(this.more, translate(open ? "working_less" : "working_more"));
    set(this.more, { hidden: stepwise || this.roomy || !working.details.length, "aria-expanded": String(open) });
    set(this.element, { "data-open": open });
    const lines = (/** @type {WorkingLine[]} */ list) => list.map((line) => workingLine(board, line));
    if (stepwise) {
      // The first line is the node's own impurity, which an earlier frame has worked out.
      const branches = el("div", "step-lines", ...lines(working.details.slice(1)));
      fill(this.lines, branches, el("div", "main-lines", ...lines(working.lines)));
      // A clicker cannot scroll.
      return shrinkToFit(this.lines);
    }
    this.lines.style.fontSize = "";
    fill(
      this.lines,
      el("div", "main-lines", ...lines(working.lines)),
      open && el("div", "detail-lines", ...lines(working.details)),
    );
  }

  /**
   * Working that a scene has laid out for itself.
   * @param {string} title
   * @param {HTMLElement} content
   */
  present(title, content) {
    this.rendered = [];
    this.lines.style.fontSize = "";
    this.setTitle(title);
    set(this.more, { hidden: true });
    set(this.element, { "data-open": true });
    fill(this.lines, content);
  }
}

/** @param {Context} context */
export function remarksView({ host }) {
  const element = el("div", "remarks", { "aria-live": "polite" });
  /** @type {Frame | null} */
  let shown = null;
  return {
    element,
    /**
     * @param {Frame} frame
     * @param {string} [path] The node that an offer would change.
     */
    show(frame, path) {
      if (frame === shown) return;
      shown = frame;
      const take = (/** @type {string} */ label, /** @type {number} */ offer) =>
        button("button small", { title: label }, () => host.send?.({ type: "choose", path, offer }), name(label));
      fill(
        element,
        ...frame.remarks.map(({ text, offers }) => el("p", "", `${text} `, ...(host.send ? offers.map(take) : []))),
      );
    },
  };
}
