// The search panel: a node's rows before the search, then one feature's curve or branches, or all at once.

import { button, el, fill, name, set, svg } from "../dom.js";
import { print } from "../text.js";
import { bar, classLines, countList } from "./bars.js";
import { CurveView } from "./curve.js";
import { markerSize } from "./markers.js";
import { Panel, scroller } from "./panel.js";
import { jitter, Plot, padded } from "./plot.js";

export class SearchPanel extends Panel {
  /**
   * @param {Context} context
   * @param {import("../tree/model.js").TreeModel} model
   * @param {(rival: number) => void} choose
   */
  constructor(context, model, choose) {
    super(context, "search");
    this.model = model;
    this.choose = choose;
    this.curve = new CurveView(context, model);
    this.values = new Plot(context);
    this.all = false;
    this.switch = button("link", {}, () => {
      this.all = !this.all;
      context.redraw();
    });
    fill(this.tools, this.switch);
  }

  /**
   * @param {string} title
   * @param {HTMLElement} content
   */
  present(title, content, searching = false) {
    this.setTitle(title);
    this.hold(content);
    set(this.switch, { hidden: !searching });
    fill(this.switch, this.context.translate(this.all ? "one_feature" : "all_features"));
  }

  /**
   * What a node holds, with no word of its features.
   * @param {TreeNode} node
   * @param {Decision} decision
   */
  async showRows(node, { shares }) {
    const { board, translate } = this.context;
    const { counts } = node;
    if (!counts || !board.classes) {
      this.present(translate("node_rows"), this.values.element);
      return this.showValues(node);
    }
    this.present(translate("node_rows"), scroller("centred", classLines(board, counts, shares)));
  }

  /**
   * A regression node's targets along the whole table's range, each joined to their mean.
   * @param {TreeNode} node
   */
  async showValues(node) {
    const { board, translate } = this.context;
    const plot = this.values;
    const rows = this.model.rowsOf(node.id);
    const x = (/** @type {number} */ row) => board.rows.target[row];
    const heights = new Map(
      rows.map((row, at) => [row, rows.length > 40 ? jitter(row) : 0.6 * ((at + 0.5) / rows.length - 0.5)]),
    );
    const y = (/** @type {number} */ row) => heights.get(row) ?? 0;
    const drawn = await plot.draw("values", () => ({
      traces: [],
      axes: {
        xaxis: { range: padded(board.rows.range), showgrid: true },
        yaxis: { range: [-0.34, 0.42], visible: false },
      },
      across: board.target,
      up: "",
      left: 12,
    }));
    if (!drawn) return;
    plot.scatter(String(node.id), () => [{ rows, x, y, size: markerSize(rows.length), opacity: 1 }]);
    const { top, bottom, left, right } = plot.area;
    const mean = plot.x(node.spread?.[2] ?? 0);
    const onLeft = mean > (left + right) / 2;
    fill(
      plot.under,
      svg("path", "residuals", { d: rows.map((row) => `M${plot.x(x(row))} ${plot.y(y(row))}H${mean}`).join("") }),
    );
    fill(
      plot.over,
      svg("line", "cursor", { x1: mean, x2: mean, y1: top, y2: bottom }),
      svg(
        "text",
        "cursor-label",
        { x: mean + (onLeft ? -8 : 8), y: top + 12, "text-anchor": onLeft ? "end" : "start" },
        translate("mean", { value: node.prediction }),
      ),
    );
  }

  /**
   * @param {TreeNode} node
   * @param {Decision} decision
   * @param {number} chosen A position in the ranking.
   * @param {number} at One of its thresholds.
   * @param {boolean} alone Whether the other features are kept back.
   */
  async showSearch(node, decision, chosen, at, alone) {
    const { board, translate } = this.context;
    const search = /** @type {Search} */ (decision.search);
    const rival = search.rivals[chosen];
    if (this.all && !alone) return this.present(translate("multiples"), this.multiples(search, chosen), true);
    if (rival.branches)
      return this.present(
        translate("branches", { feature: board.rows.columns[rival.feature].name }),
        this.branches(search, rival),
        !alone,
      );
    this.present(translate("curve"), this.curve.element, !alone);
    return this.curve.show(node.id, decision, rival, at, "all");
  }

  /**
   * Have the winner's curve drawn while something else is shown. It stands in the panel, unseen, just to be measured.
   * @param {TreeNode} node
   * @param {Decision} decision
   */
  prepare(node, decision) {
    const rival = decision.search?.rivals[0];
    if (!rival?.curve || rival.branches || this.curve.element.isConnected) return;
    const stand = el("div", "layer", { style: "display: flex; visibility: hidden" }, this.curve.element);
    this.body.append(stand);
    this.curve.show(node.id, decision, rival, rival.curve.best, "all");
    queueMicrotask(() => stand.remove());
  }

  /**
   * @param {Search} search
   * @param {number} limit How many of the best to show.
   */
  showAll(search, limit) {
    this.present(
      this.context.translate("multiples"),
      this.multiples({ ...search, rivals: search.rivals.slice(0, limit) }, 0),
    );
  }

  /**
   * A split that the student is trying, with the rest of the search kept back.
   * @param {TreeNode} node
   * @param {Decision} decision
   * @param {Rival} rival
   * @param {Reveal} reveal
   */
  async showTrial(node, decision, rival, reveal) {
    const { board, translate } = this.context;
    const title = translate(rival.branches ? "branches" : "try_threshold", {
      feature: board.rows.columns[rival.feature].name,
    });
    if (this.body.firstChild !== this.curve.element) this.curve.rendered = null;
    if (rival.branches) {
      // A feature of 0s and 1s has just the one threshold.
      this.curve.at = 0;
      return this.present(title, this.branches(/** @type {Search} */ (decision.search), rival, reveal));
    }
    this.present(title, this.curve.element);
    return this.curve.show(node.id, decision, rival, null, reveal);
  }

  /**
   * @param {Search} search
   * @param {Rival} rival
   * @param {Reveal} [reveal]
   */
  branches(search, { branches = [], after, score, unanswered }, reveal = "all") {
    const { board, translate } = this.context;
    const maxRows = Math.max(...branches.map(({ rows }) => rows));
    const lines = branches.map((branch) =>
      el(
        "div",
        "branch",
        name(branch.answer, "strong"),
        el(
          "span",
          "branch-bar",
          { style: branch.counts && `width: ${Math.max(2, (100 * branch.rows) / maxRows)}%` },
          bar(board, branch),
        ),
        branch.counts
          ? countList(board, branch.counts)
          : el("span", "", `${translate("side_rows", { count: print(board, branch.rows) })} · ŷ ${branch.mean}`),
        el("span", "muted", reveal !== "sides" && branch.rows > 0 && `${board.measure} ${branch.impurity}`),
      ),
    );
    const before = print(board, search.before, search.places);
    const key = unanswered ? "known_branches" : after === before ? "unchanged" : "weighted";
    const total = translate(key, { measure: board.measure, after, before });
    return el(
      "div",
      "stack",
      scroller("centred", el("div", "branches", ...lines)),
      reveal !== "sides" &&
        el("p", "total", reveal === "gain" || unanswered ? `${total} · ${board.rankedBy} ${score}` : total),
    );
  }

  /**
   * Every feature's search as a small picture, all on one scale.
   * @param {Search} search
   * @param {number} chosen
   */
  multiples({ rivals, before }, chosen) {
    const { board } = this.context;
    const height = (/** @type {number} */ value) => 96 - (88 * value) / (before || 1);
    const sketch = (/** @type {Curve} */ { thresholds, after, best }) => {
      const [low, high] = padded(thresholds);
      const across = (/** @type {number} */ at) => (100 * (thresholds[at] - low)) / (high - low);
      return svg(
        "svg",
        "sketch",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
        svg("path", "reference", { d: `M0 ${height(before)}H100` }),
        svg("path", "sketch-line", { d: `M${after.map((value, at) => `${across(at)} ${height(value)}`).join("L")}` }),
        svg("path", "sketch-best", { d: `M${across(best)} ${height(after[best])}h0.01` }),
      );
    };
    const cards = rivals.map(({ question, score, curve, branches = [] }, at) => {
      const open = () => {
        this.all = false;
        this.choose(at);
      };
      const picture =
        curve && !branches.length
          ? sketch(curve)
          : el("span", "sketch sketch-bars", ...branches.slice(0, 8).map((branch) => bar(board, branch)));
      return button(
        "multiple",
        { "aria-pressed": String(at === chosen) },
        open,
        el("span", "entry-head", name(question), el("strong", "", score)),
        picture,
      );
    });
    return scroller("multiples", ...cards);
  }
}
