// Every threshold of one feature as a table, as it is worked on paper.

import { button, el, fill, set, table } from "../../player/dom.js";
import { countList } from "../../player/panels/bars.js";
import { Panel, scroller } from "../../player/panels/panel.js";
import { amount, print } from "../../player/text.js";

/** A node with at most this many thresholds shows them unasked. */
const FEW = 8;

/** @param {Rival | undefined} rival */
export function hasFewThresholds(rival) {
  const count = rival?.curve && !rival.curve.note ? rival.curve.thresholds.length : 0;
  return count > 1 && count <= FEW;
}

export class ThresholdsPanel extends Panel {
  /**
   * @param {Context} context
   * @param {(at: number) => void} choose
   */
  constructor(context, choose) {
    super(context, "thresholds", context.translate("tab_thresholds"));
    this.choose = choose;
    this.sheet = scroller("table thresholds");
    this.rows = /** @type {HTMLElement[]} */ ([]);
    /** @type {[Curve, number] | null} */
    this.rendered = null;
    this.hold(this.sheet);
  }

  showNone() {
    const { translate } = this.context;
    this.rendered = null;
    this.setTitle(translate("tab_thresholds"));
    fill(this.sheet, el("p", "note", translate("no_thresholds")));
  }

  /**
   * @param {Search} search
   * @param {Rival} rival
   * @param {number} at The current threshold.
   * @param {number} known How many thresholds have been worked out so far.
   */
  show(search, { feature, curve, branches }, at, known) {
    const { board, translate } = this.context;
    if (!curve || branches) return this.showNone();
    if (curve !== this.rendered?.[0] || known !== this.rendered[1]) {
      this.rendered = [curve, known];
      this.setTitle(translate("thresholds", { feature: board.rows.columns[feature].name }));
      const titles = ["threshold", "left_side", "right_side", "after", "gain"].map((key) =>
        translate(key, { measure: board.measure, sign: board.signs[key === "left_side" ? 0 : 1] }),
      );
      this.rows = curve.thresholds.map((_, row) => this.row(search, feature, curve, row, row < known));
      fill(this.sheet, table(titles, this.rows), curve.note && el("p", "note", curve.note));
    }
    for (const [row, line] of this.rows.entries()) set(line, { "aria-current": row === at && "true" });
    // Scrolling lays the page out, so let the other panels change first.
    queueMicrotask(() => {
      const { offsetTop, offsetHeight } = this.rows[at];
      const { scrollTop, clientHeight } = this.sheet;
      if (offsetTop < scrollTop + offsetHeight || offsetTop + offsetHeight > scrollTop + clientHeight)
        this.sheet.scrollTop = offsetTop - clientHeight / 2;
    });
  }

  /**
   * @param {Search} search
   * @param {number} feature
   * @param {Curve} curve
   * @param {number} at
   * @param {boolean} known
   */
  row({ places }, feature, curve, at, known) {
    const { board, translate } = this.context;
    const number = (/** @type {number} */ value) => (known ? print(board, value, places) : translate("deciding"));
    const side = (/** @type {number[] | number} */ value, /** @type {number} */ position) => {
      const rows = Array.isArray(value) ? countList(board, value) : `ŷ ${print(board, value)}`;
      const impurity = known && `${board.measure}\u00a0${number(curve.impurities[at][position])}`;
      return el("td", "", rows, " ", el("span", "muted", impurity));
    };
    const threshold = button("", {}, () => this.choose(at), amount(board, feature, curve.thresholds[at]));
    return el(
      "tr",
      "",
      el("th", "", { scope: "row" }, threshold),
      ...curve.values[at].map(side),
      el("td", "", number(curve.after[at])),
      el("td", "", number(curve.gain[at])),
    );
  }
}
